"""histogram and bincount, with NumPy's arguments and results."""

import operator
from typing import Any

import numpy as np

from hiptune._array import Array, take
from hiptune._edges import compared_type, edges_of, extremes, require_few_bins, unit_bins
from hiptune._host_copy import host_copy
from hiptune._totals import INTEGER_TYPES, from_host, take_numbers, totals_in


def _weights_of(weights: Any, samples: Array) -> Array | None:
    if weights is None:
        return None
    taken = take_numbers(weights, "weights", samples)
    if taken.view.shape != samples.view.shape:
        raise ValueError(f"weights must have the samples' shape {samples.view.shape}, but have {taken.view.shape}")
    return taken


def histogram(
    a: Any, bins: Any = 10, range: Any = None, density: bool | None = None, weights: Any = None, *, add_to: Any = None
) -> tuple[Any, Any]:
    """Computes the histogram of all elements of `a`, and returns (counts, edges) as numpy.histogram does.

    `bins` is a number of even bins, the edges, or the name of one of NumPy's estimators. `range` gives the ends of even
    bins, which by default are the least and the greatest sample. The last bin includes its upper edge, and samples
    outside the edges are dropped, as is NaN. With `density`, the counts are divided by their sum and the bins' widths.
    With `weights` of a's shape, a bin holds the exact sum of its weights, converted to their type.

    `add_to` is an array to which the counts are added in place, and which is returned. Its type is int64, or float64
    for floating-point weights. It needs bins that do not depend on the samples.

    Both results are arrays of a's library, on its device. For a CuPy or PyTorch array the work is queued on the current
    stream. The call waits only to find the range, for an estimator, for edges on a GPU, for `density`, and the first
    time that it sees these bins.
    """
    samples = take_numbers(a, "a")
    taken = _weights_of(weights, samples)
    if isinstance(bins, str) and taken is not None:
        raise TypeError("an estimator cannot choose the bins for weighted samples")
    if add_to is not None and (density or isinstance(bins, str) or (range is None and host_copy(bins).ndim == 0)):
        raise ValueError("add_to needs the edges, or a number of bins and a range, and cannot be a density")
    edges = edges_of(samples, bins, range)
    if edges.bins is None:
        empty = take(from_host(samples, np.empty(0, np.float64 if density else np.int64)), "counts")
        return (empty.astype(taken.view.dtype) if taken and not density else empty).native, edges.like(samples)
    totals = totals_in([edges.bins], [samples], taken, add_to)
    if density:
        sums = host_copy(totals.native)
        if taken is not None and taken.view.dtype == "uint64":
            sums = sums.view(np.uint64)
        return from_host(samples, sums / np.diff(edges.values).astype(np.float64) / sums.sum()), edges.like(samples)
    if taken is not None and add_to is None:
        totals = totals.astype(taken.view.dtype)
    return totals.native, edges.like(samples)


def bincount(x: Any, /, weights: Any = None, minlength: int = 0) -> Any:
    """Counts how often each of 0, 1, 2 and so on occurs in the one-dimensional array `x`, as numpy.bincount does.

    The result is an array of x's library, with at least `minlength` counts. Its length depends on the greatest sample,
    so the call waits for the device. With `weights`, it holds the exact sums of their float64 values, rounded
    once.
    """
    try:
        count = operator.index(minlength)
    except TypeError:
        raise TypeError(f"minlength must be an integer, and it is {minlength!r}") from None
    if count < 0:
        raise ValueError("minlength must not be negative")
    require_few_bins(count, "minlength")
    # NumPy would give an empty list a floating-point type.
    samples = take(np.empty(0, np.int64) if isinstance(x, (list, tuple)) and not x else x, "x")
    dtype = samples.view.dtype
    if len(samples.view.shape) != 1:
        raise ValueError(f"x must have one dimension, and it has {len(samples.view.shape)}")
    if dtype not in INTEGER_TYPES:
        raise TypeError(f"x must hold integers, but its dtype is {dtype}")
    taken = _weights_of(weights, samples)
    if samples.view.size > 0:
        least, greatest = extremes(samples)
        if least < 0:
            raise ValueError(f"x must have no negative elements, and it has {least}")
        count = max(count, int(greatest) + 1)
        require_few_bins(count, "the greatest element of x")
    if count == 0:
        return from_host(samples, np.empty(0, np.int64))
    # NumPy ignores the weights of an empty array.
    if samples.view.size == 0:
        taken = None
    # Sums of 64-bit integers could wrap around, which NumPy's doubles do not.
    if taken is not None and taken.view.dtype in ("int64", "uint64"):
        taken = taken.astype("float64")
    totals = totals_in([unit_bins(samples.view.device, compared_type(samples), count)], [samples], taken)
    return totals.astype("float64").native if taken else totals.native
