"""Weighted and joint histograms give NumPy's results, and sums of weights are exact."""

import os
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from array_libraries import only

import hiptune

torch_only = only("torch_cpu", "torch_gpu")


def assert_same(library, found, expected):
    np.testing.assert_array_equal(library.to_numpy(found), expected, strict=True)


def eighths(random, size, dtype):
    """NumPy's own sums of such weights are exact, in any order."""
    return (random.integers(-80, 800, size) / 8).astype(dtype)


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32"])
def test_histogram_and_bincount_sum_weights_as_numpy_does(library, dtype):
    random = np.random.default_rng(list(dtype.encode()))
    x, weights = random.integers(0, 50, (30, 40)), eighths(random, (40, 30), dtype)
    for options in ({"bins": 7}, {"bins": [-np.inf, 3.5, 3.5, 20]}):
        found = hiptune.histogram(library.array(x), weights=library.transpose(library.array(weights), (1, 0)), **options)
        # NumPy's sums for listed edges are differences of a running sum in the weights' type.
        expected = np.histogram(x, weights=weights.T.astype("float64"), **options)
        assert_same(library, found[0], expected[0].astype(dtype))
    found = hiptune.bincount(library.array(x.ravel()), library.array(weights.ravel()), 60)
    assert_same(library, found, np.bincount(x.ravel(), weights.ravel(), 60))


@pytest.mark.parametrize(("dtype", "reach"), [("float64", 2), ("float64", 1000), ("float32", 120)])
def test_a_sum_is_the_exact_sum_rounded_once(dtype, reach):
    random = np.random.default_rng(reach)
    x = random.integers(0, 20, 3000)
    weights = np.ldexp(random.normal(size=3000), random.integers(-reach - 20, reach, 3000)).astype(dtype)
    # The largest weights cancel, so that the small ones decide the result.
    large = np.abs(weights) > 1
    x, weights = np.append(x, x[large]), np.append(weights, -weights[large])
    expected = [float(sum(map(Fraction, weights[x == each].tolist()))) for each in range(20)]
    assert hiptune.bincount(x, weights).tolist() == expected


def test_infinite_and_nan_weights_stay_in_their_bins():
    x, weights = [0, 1, 1, 2, 3, 3], [np.inf, np.inf, -np.inf, np.nan, 1, 2]
    np.testing.assert_array_equal(hiptune.bincount(x, weights), [np.inf, np.nan, np.nan, 3])


@pytest.mark.parametrize(("x_type", "y_type"), [("float32", "float32"), ("int16", "float64"), ("uint8", "uint8")])
def test_histogram2d_is_numpys(library, x_type, y_type):
    random = np.random.default_rng(list(x_type.encode()))
    x, y = ((random.integers(0, 101, 2000) / 10).astype(dtype) for dtype in (x_type, y_type))
    for options in ({}, {"bins": [3, 20], "range": [(0.3, 7), None]}, {"bins": [0, 0.3, 0.3, 10]},
                    {"bins": [[1, 2, 9], 5], "density": True}, {"weights": eighths(random, 2000, "float32")}):
        ours = {**options, "weights": library.array(options["weights"])} if "weights" in options else options
        found = hiptune.histogram2d(library.array(x), library.array(y), **ours)
        for each, expected in zip(found, np.histogram2d(x, y, **options), strict=True):
            assert_same(library, each, expected)


@pytest.mark.parametrize("shape", [(500,), (500, 1), (0, 2), (500, 3)])
def test_histogramdd_is_numpys(library, shape):
    table = np.random.default_rng(len(shape)).normal(size=shape).round(1)
    expected, expected_edges = np.histogramdd(table, 4)
    samples = [library.array(table)] + ([[library.array(column) for column in table.T]] if shape[1:] == (3,) else [])
    for sample in samples:
        found, edges = hiptune.histogramdd(sample, 4)
        for each, right in zip([found, *edges], [expected, *expected_edges], strict=True):
            assert_same(library, each, right)


def test_add_to_counts_data_that_arrives_in_pieces():
    x, weights = np.arange(100) % 7, np.arange(100) / 4
    counts, sums, joint = np.zeros(7, "int64"), np.zeros(7), np.zeros((7, 2), "int64")
    for piece in (slice(30), slice(30, None)):
        assert hiptune.histogram(x[piece], 7, (0, 7), add_to=counts)[0] is counts
        hiptune.histogram(x[piece], 7, (0, 7), weights=weights[piece], add_to=sums)
        hiptune.histogram2d(x[piece], x[piece], [7, 2], [(0, 7)] * 2, add_to=joint)
    assert counts.tolist() == np.bincount(x).tolist()
    assert sums.tolist() == np.bincount(x, weights).tolist()
    assert joint.tolist() == np.histogram2d(x, x, [7, 2], [(0, 7)] * 2)[0].tolist()


def test_add_to_may_be_a_memory_mapped_file(tmp_path):
    counts = np.memmap(tmp_path / "counts", "int64", "w+", shape=2)
    for _ in range(2):
        hiptune.histogram([0.25, 0.75, 0.75], 2, (0, 1), add_to=counts)
    assert counts.tolist() == [2, 4]


def test_a_density_of_unsigned_weights_is_positive_beyond_the_signed_range():
    weights = np.array([2**63, 2**62], "uint64")
    found = hiptune.histogram([0.1, 0.9], 2, weights=weights, density=True)[0]
    np.testing.assert_allclose(found, np.histogram([0.1, 0.9], 2, weights=weights, density=True)[0])


def test_cached_plans_keep_no_work_memory():
    def resident_mib():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    sizes = []
    for upper in range(1, 6):
        hiptune.histogram2d([0.5], [0.5], 400, [(0, upper)] * 2, weights=[1.0])
        sizes.append(resident_mib())
    # Each of these plans needs 44 MiB of work memory.
    assert sizes[-1] - sizes[0] < 90


def test_bins_that_a_joint_histogram_cannot_have_are_refused():
    x = np.array([0, 1e-3], "float16")
    with pytest.raises(ValueError, match="float16 is too coarse for 256 bins"):
        hiptune.histogram2d(x, x, 256)
    with pytest.raises(ValueError, match="positive on every axis, and one has 0"):
        hiptune.histogram2d(x, x, [3, 0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"add_to": np.zeros(2, "int64")}, "needs the edges"),
        ({"range": (0, 1), "add_to": np.zeros(2)}, "dtype int64"),
        ({"range": (0, 1), "add_to": np.zeros(4, "int64")[::2]}, "contiguous"),
        ({"range": (0, 1), "add_to": np.zeros(20, "int64")[::10]}, "add_to must be a contiguous"),
        ({"range": (0, 1), "add_to": np.zeros(2, ">i8")}, "written to"),
        ({"range": (0, 1), "add_to": [0, 0]}, "written to"),
        ({"range": (0, 1), "add_to": np.frombuffer(bytes(16), "int64")}, "written to"),
    ],
)
def test_an_array_that_cannot_be_added_to_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        hiptune.histogram([0.5], 2, **options)


@torch_only
def test_bfloat16_samples_and_weights_are_read_in_place(library):
    x = np.arange(64, dtype="float32") / 4
    stored = library.array(x).bfloat16()
    assert_same(library, hiptune.histogram(stored, 5)[0], np.histogram(x, 5)[0])
    assert_same(library, hiptune.bincount(library.array(np.zeros(64, "int32")), stored), np.array([504.0]))
