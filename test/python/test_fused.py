"""Convolutions, short-time transforms and cosine transforms agree with SciPy and PyTorch."""

import random

import numpy as np
import pytest
import scipy.fft
import scipy.signal
from fft_checks import assert_same_transform, random_array

import hiptune

TYPES = ("float32", "float32", "float64", "complex64", "int16")


@pytest.mark.parametrize("seed", range(18))
def test_a_random_convolution_agrees_with_scipy(library, seed):
    rng = random.Random(seed)
    rank, mode = rng.randint(1, 4), ("full", "same", "valid")[seed % 3]
    axes = rng.sample(range(rank), rng.randint(1, min(rank, 2)))
    shapes = [[rng.randint(4, 9) for _ in range(rank)] for _ in range(2)]
    for axis in range(rank):
        if axis not in axes:
            shapes[1][axis] = shapes[0][axis]
        elif mode == "valid":
            shapes[seed % 2][axis] = rng.randint(2, 4)
        if rng.random() < 0.3:
            shapes[rng.randrange(2)][axis] = 1
    first, second = (random_array(shape, rng.choice(TYPES), seed + i) for i, shape in enumerate(shapes))
    print(mode, axes, shapes, first.dtype, second.dtype)

    result = hiptune.fftconvolve(library.array(first), library.array(second), mode, axes)

    # SciPy transforms each array in its own precision, and gives integers back if it only has to multiply.
    dtype = np.result_type(*(np.float64 if x.dtype.kind == "i" else x.dtype for x in (first, second)))
    assert_same_transform(library.to_numpy(result), scipy.signal.fftconvolve(first.astype(dtype), second.astype(dtype), mode, axes))


def test_correlation_and_the_further_modes(library):
    x, h = random_array((3, 40), "complex128"), random_array((1, 6), "complex128", 1)

    def ours(function, mode):
        return library.to_numpy(function(library.array(x), library.array(h), mode, axes=-1))

    for mode in ("same", "valid"):
        assert_same_transform(ours(hiptune.fftcorrelate, mode), scipy.signal.correlate(x, h, mode))
    assert_same_transform(ours(hiptune.fftconvolve, "causal"), scipy.signal.lfilter(h[0], 1, x))
    assert_same_transform(ours(hiptune.fftcorrelate, "circular"), np.fft.ifft(np.fft.fft(x) * np.fft.fft(h, 40).conj()))


@pytest.mark.parametrize(("first", "second"), [((1,), (2,)), ((1,), (5,)), ((1, 9), (2, 3)), ((6, 1), (2, 4))])
def test_a_correlation_with_a_single_sample_keeps_the_tap_that_scipy_does(first, second):
    x, h = random_array(first, "float64"), random_array(second, "float64", 1)
    assert_same_transform(hiptune.fftcorrelate(x, h, "same"), scipy.signal.correlate(x, h, "same"))


def test_views_that_are_strided_or_misaligned_are_copied(library):
    host = random_array(41, "float32")
    x = library.array(host)
    assert_same_transform(library.to_numpy(hiptune.fftconvolve(x[1:], x[:12:2])), np.convolve(host[1:], host[:12:2]))


def test_scalars_and_empty_arrays_are_as_in_scipy():
    assert hiptune.fftconvolve(2.0, 3.0) == pytest.approx(6)
    assert hiptune.fftconvolve([], [1.0]).shape == (0,)
    assert hiptune.fft.dct(np.ones((0, 4))).shape == (0, 4)


@pytest.mark.parametrize("seed", range(16))
def test_a_random_cosine_or_sine_transform_agrees_with_scipy(library, seed):
    rng = random.Random(seed)
    name = rng.choice(("", "i")) + ("dct", "dst")[seed % 2] + rng.choice(("", "n"))
    shape = [rng.choice((2, 3, 8, 15)) for _ in range(rng.randint(1, 3))]
    arguments = {"type": seed // 2 % 4 + 1, "norm": rng.choice((None, "ortho", "forward")),
                 "orthogonalize": rng.choice((None, None, True, False))}
    axes = rng.sample(range(len(shape)), rng.randint(1, min(2, len(shape))))
    lengths = [max(2, shape[axis] + rng.randint(-2, 2)) for axis in axes]
    arguments |= {"s": lengths, "axes": axes} if name.endswith("n") else {"n": lengths[0], "axis": axes[0]}
    host = random_array(shape, rng.choice(TYPES), seed)
    print(name, shape, host.dtype, arguments)

    result = getattr(hiptune.fft, name)(library.array(host), **arguments)

    # SciPy leaves `orthogonalize` out when it transforms the two parts of a complex array.
    expected = getattr(scipy.fft, name)(host.real, **arguments)
    if host.dtype.kind == "c":
        expected = expected + np.complex64(1j) * getattr(scipy.fft, name)(host.imag, **arguments)
    assert_same_transform(library.to_numpy(result), expected)


STFT_CASES = [
    {"n_fft": 16},
    {"n_fft": 20, "hop_length": 7, "win_length": 9, "pad_mode": "constant"},
    {"n_fft": 15, "hop_length": 4, "win_length": 12, "window": True, "pad_mode": "circular", "normalized": True},
    {"n_fft": 32, "hop_length": 8, "window": True, "center": False},
]


def numpy_stft(x, n_fft, hop_length=None, win_length=None, window=None, center=True, pad_mode="reflect", normalized=False):
    window = np.ones(win_length or n_fft, x.dtype) if window is None else window
    left = (n_fft - len(window)) // 2
    window = np.pad(window, (left, n_fft - len(window) - left)) / x.dtype.type(n_fft**0.5 if normalized else 1)
    x = np.pad(x, [(0, 0), (n_fft // 2 * center,) * 2], pad_mode.replace("circular", "wrap"))
    frames = np.lib.stride_tricks.sliding_window_view(x, n_fft, axis=-1)[:, ::hop_length or n_fft // 4]
    return scipy.fft.rfft(frames * window).swapaxes(-1, -2)


def with_window(case, convert):
    window = random_array(case.get("win_length", case["n_fft"]), "float32", 1)
    return case | {"window": convert(window)} if "window" in case else case


@pytest.mark.parametrize("case", STFT_CASES)
def test_stft_agrees_with_its_definition(library, case):
    host = random_array((2, 101), "float32")
    expected = numpy_stft(host, **with_window(case, np.asarray))
    power = (None, 1, 2, None)[STFT_CASES.index(case)]
    result = hiptune.stft(library.array(host), **with_window(case, library.array), power=power)
    assert_same_transform(library.to_numpy(result), expected if power is None else abs(expected) ** power)


@pytest.mark.filterwarnings("ignore:A window was not provided")
@pytest.mark.parametrize("case", STFT_CASES)
def test_stft_agrees_with_pytorch(case):
    torch = pytest.importorskip("torch")
    x, arguments = torch.from_numpy(random_array((2, 101), "float32")), with_window(case, torch.from_numpy)
    assert_same_transform(hiptune.stft(x, **arguments).numpy(), torch.stft(x, **arguments, return_complex=True).numpy())


X = np.ones((4, 6), np.float32)


@pytest.mark.parametrize(("call", "exception", "words"), [
    (lambda: hiptune.fftconvolve(X, X[0]), ValueError, "same number of dimensions"),
    (lambda: hiptune.fftconvolve(X, X.T, "valid"), ValueError, r"\(4, 6\) and \(6, 4\)"),
    (lambda: hiptune.fftconvolve(X, X[:3], axes=1), ValueError, "along axis 0"),
    (lambda: hiptune.fftconvolve(X, X, "wrap"), ValueError, "mode must be"),
    (lambda: hiptune.fftconvolve(X[:2], X, "circular"), ValueError, "4 x 6 must not be longer than the signal of 2 x 6"),
    (lambda: hiptune.fftconvolve(np.ones((2,) * 4), np.ones((2,) * 4)), NotImplementedError, "at most 3 axes"),
    (lambda: hiptune.stft(X, 4, win_length=5), ValueError, "window of 5 is longer than its frame of 4"),
    (lambda: hiptune.stft(X, 4, window=X[0]), ValueError, r"\(4,\) of win_length, not \(6,\)"),
    (lambda: hiptune.stft(X, 12), ValueError, "at least 7 samples"),
    (lambda: hiptune.stft(X, 4, 0), ValueError, "hop_length"),
    (lambda: hiptune.stft(X, 3), ValueError, "n_fft // 4 by default"),
    (lambda: hiptune.stft(X, 4, onesided=np.False_), NotImplementedError, "one-sided"),
    (lambda: hiptune.stft(X + 1j, 4), NotImplementedError, "real input"),
    (lambda: hiptune.fft.dct(X, 5), ValueError, "type must be"),
    (lambda: hiptune.fft.dct(X, 1, n=1), ValueError, "at least 2"),
])
def test_bad_arguments_are_named(call, exception, words):
    with pytest.raises(exception, match=words):
        call()
