"""Inputs that random calls seldom reach."""

import inspect

import numpy as np
import pytest
import scipy.fft
import scipy.signal
from fft_checks import TRANSFORMS, assert_same_transform, random_array

from hiptune import fft


def check(name, x, *args, **kwargs):
    assert_same_transform(getattr(fft, name)(x, *args, **kwargs), getattr(scipy.fft, name)(x, *args, **kwargs))


@pytest.mark.parametrize("name", [*TRANSFORMS, "fftshift", "ifftshift", "fftfreq", "rfftfreq"])
def test_the_signature_is_scipys(name):
    def parameters(module):
        return [(p.name, p.kind, p.default) for p in inspect.signature(getattr(module, name)).parameters.values()]

    assert parameters(fft) == parameters(scipy.fft)


@pytest.mark.parametrize(("name", "dtype", "shape"), [
    ("fft", "complex64", (3, 100000)), ("fft", "float32", (65536,)), ("rfft", "float64", (2, 65536)),
    ("hfft", "complex64", (32769,)), ("ihfft", "float32", (65536,)), ("irfftn", "complex64", (48, 40, 33)),
])
def test_a_transform_of_several_steps_agrees_with_scipy(library, name, dtype, shape):
    host = random_array(shape, dtype)
    result = getattr(fft, name)(library.array(host), norm="ortho")
    assert_same_transform(library.to_numpy(result), getattr(scipy.fft, name)(host, norm="ortho"))


@pytest.mark.parametrize("name", ["fftn", "ihfftn", "hfftn"])
def test_more_than_eight_axes_can_be_transformed(name):
    check(name, random_array((2,) * 9 + (3,), "float32" if name == "ihfftn" else "complex64"), norm="forward")


def test_more_than_eight_batch_axes_that_cannot_be_merged():
    check("fft", random_array((3,) + (2,) * 10).T[::-1])


def test_an_empty_batch_gives_an_empty_result(library):
    result = fft.rfft(library.array(np.zeros((0, 8), "float32")))
    assert_same_transform(library.to_numpy(result), np.zeros((0, 5), "complex64"))


def test_an_empty_axis_can_be_padded():
    check("fft", np.zeros((2, 0), "complex64"), n=4)


@pytest.mark.parametrize("name", ["irfftn", "hfft2"])
def test_a_last_axis_of_one_bin_gives_one_sample(name):
    x = random_array((4, 1), "complex128")
    assert_same_transform(getattr(fft, name)(x), getattr(scipy.fft, name)(x))


def test_no_axes_leave_the_array_as_it_is():
    x = random_array((2, 3))
    assert fft.fftn(x, axes=()) is x


def test_whatever_numpy_can_convert_is_taken():
    fields = np.zeros(4, [("tag", "f4"), ("z", "c8")])
    fields["z"] = random_array(4)
    unaligned = np.frombuffer(b"\0" + np.arange(4.0).tobytes(), offset=1)
    for x in ([1, 2, 3, 5], range(4), np.arange(4, dtype=">f8"), np.array([1, 2.5, 3, 4], object), unaligned,
              fields["z"], np.ma.array([1.0, 2, 3, 4])):
        assert_same_transform(fft.fft(x), scipy.fft.fft(np.array(x)))


def test_an_array_that_has_only_dlpack_is_taken():
    host = random_array(4)

    class Exporter:
        __dlpack__ = host.__dlpack__
        __dlpack_device__ = host.__dlpack_device__

    assert_same_transform(fft.fft(Exporter()), scipy.fft.fft(host))


def test_overlapping_frames_and_one_column_of_a_matrix():
    check("rfft", np.lib.stride_tricks.sliding_window_view(random_array(100, "float32"), 16)[::3])
    check("fft", random_array((16, 500))[::-1, 7])


def test_lengths_and_axes_may_be_numpy_integers_and_scalars():
    x = random_array((4, 6))
    check("fft", x, np.int64(4), np.int8(0), None, True)
    check("fftn", x, s=4, axes=np.array([0]))


def test_overwrite_x_leaves_x_as_it_is():
    x = random_array(4)
    assert not np.shares_memory(fft.fft(x, overwrite_x=True), x)
    np.testing.assert_array_equal(x, random_array(4))


def test_a_nan_stays_in_its_own_row():
    x = random_array((2, 4), "float32")
    x[0, 1] = np.nan
    assert np.isnan(fft.rfft(x)).any(axis=1).tolist() == [True, False]


def test_the_module_is_a_backend_of_scipy():
    x, taps = random_array(40, "float64"), random_array(9, "float64")
    with scipy.fft.set_backend(fft, only=True):
        spectrum = scipy.fft.rfft(x=x, norm="ortho")
        filtered = scipy.signal.fftconvolve(x, taps)
        with pytest.raises(NotImplementedError):
            scipy.fft.fht(x, 0.1, 0.0)
    assert_same_transform(spectrum, scipy.fft.rfft(x, norm="ortho"))
    assert_same_transform(filtered, np.convolve(x, taps))


def test_the_backend_leaves_other_functions_to_scipy_but_not_unsupported_arguments():
    x = random_array(8, "float64")
    expected = scipy.fft.fht(x, 0.1, 0.0)
    with scipy.fft.set_backend(fft):
        assert_same_transform(scipy.fft.fht(x, 0.1, 0.0), expected)
        with pytest.raises(NotImplementedError, match="workers"):
            scipy.fft.fft(x, workers=2)


def test_the_backend_returns_the_callers_kind_of_array(library):
    host = random_array(4)
    x = library.array(host)
    with scipy.fft.set_backend(fft, only=True):
        result = scipy.fft.fft(x)
    assert type(result) is type(x)
    assert_same_transform(library.to_numpy(result), scipy.fft.fft(host))


@pytest.mark.parametrize("axes", [None, -1, (0, 2)])
@pytest.mark.parametrize("name", ["fftshift", "ifftshift"])
def test_the_shifts_agree_with_scipy(library, name, axes):
    host = random_array((3, 4, 5))
    result = getattr(fft, name)(library.array(host), axes)
    np.testing.assert_array_equal(library.to_numpy(result), getattr(scipy.fft, name)(host, axes))


def test_the_frequencies_and_fast_lengths_agree_with_scipy():
    np.testing.assert_array_equal(fft.fftfreq(7, 0.1), scipy.fft.fftfreq(7, 0.1))
    np.testing.assert_array_equal(fft.rfftfreq(8, 0.1, xp=np), scipy.fft.rfftfreq(8, 0.1))
    for target in [*range(300), 93059, 10**9 + 7]:
        for real in (False, True):
            assert fft.next_fast_len(target, real) == scipy.fft.next_fast_len(target, real)
