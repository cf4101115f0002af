"""Computes bin edges as NumPy does, and caches them with their plans."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiptune import _core
from hiptune._array import Array
from hiptune._bins import Bins, levels_for
from hiptune._host_copy import host_copy
from hiptune._libraries import PyTorch
from hiptune._totals import INTEGER_TYPES

_MAX_CACHED_BINS = 32


class Edges:
    """Bin edges, with the bins that they make and the copies from which a call returns them."""

    def __init__(self, dtype: str, values: NDArray[Any], bounds: tuple[Any, Any] = (None, None)) -> None:
        """`bounds` is the range from which even edges were computed."""
        self.values = values
        self.bins: Bins | None = None
        self._copies: dict[str, _core.DeviceBytes] = {}
        self._dtype = values.dtype.name
        if len(values) < 2:
            return
        levels = levels_for(values, dtype)
        # NumPy compares integer samples with an integer range exactly, even where the edges are rounded.
        if dtype in INTEGER_TYPES and isinstance(bounds[0], (int, np.integer)):
            levels = np.maximum(levels, np.longdouble(bounds[0]))
        if dtype in INTEGER_TYPES and isinstance(bounds[1], (int, np.integer)):
            levels = np.minimum(levels, np.longdouble(bounds[1]) + 1)
        self.bins = Bins(dtype, levels, len(values) - 1)

    def like(self, samples: Array) -> Any:
        """Returns a new array of the edges, of the samples' library and on their device."""
        if samples.library.xp is np:
            return self.values.copy()
        dtype = samples.library.available(self._dtype)
        result = samples.empty(self.values.shape, dtype)
        if self.values.size > 0:
            if dtype not in self._copies:
                self._copies[dtype] = _core.DeviceBytes(samples.view.device, self.values.astype(dtype).tobytes())
            self._copies[dtype].copy_to(result.view)
        return result.result()


def require_few_bins(count: int, cause: str) -> None:
    if count > _core.max_histogram_bins:
        raise ValueError(f"{cause} needs {count} bins, and hiptune counts at most {_core.max_histogram_bins}")


# The device is part of each key because the plans belong to it. So are the types of the bounds, because they decide
# the type of the edges.
@lru_cache(maxsize=_MAX_CACHED_BINS, typed=True)
def _even_edges(device: _core.Device, dtype: str, count: int, lower: Any, upper: Any) -> Edges:
    require_few_bins(count, "bins")
    edges = np.histogram_bin_edges(np.empty(0, dtype), count, (lower, upper))
    return Edges(dtype, edges, (lower, upper) if lower != upper else (None, None))


@lru_cache(maxsize=2 * _MAX_CACHED_BINS, typed=True)
def _joint_even_edges(device: _core.Device, dtype: str, count: int, lower: Any, upper: Any) -> Edges:
    """histogramdd computes its edges in other types than histogram does, and compares only with them."""
    require_few_bins(count, "bins")
    if count < 1:
        raise ValueError(f"`bins` must be positive on every axis, and one has {count}")
    edges = np.histogramdd(np.empty((0, 1), dtype), [count], [(lower, upper)])[1][0]
    # A subnormal width is rounded so coarsely that the edges can pass the end of the range.
    if (edges[1:] < edges[:-1]).any():
        raise ValueError(f"{edges.dtype} is too coarse for {count} bins from {lower} to {upper}: use fewer bins, or "
                         "convert the samples to a wider type")
    return Edges(dtype, edges)


@lru_cache(maxsize=_MAX_CACHED_BINS)
def _listed_edges(device: _core.Device, dtype: str, edge_type: np.dtype[Any], contents: bytes) -> Edges:
    edges = np.frombuffer(contents, edge_type)
    if np.isnan(edges).any():
        raise ValueError("`bins` must not contain NaN")
    return Edges(dtype, np.histogram_bin_edges(np.empty(0, dtype), edges))


@lru_cache(maxsize=_MAX_CACHED_BINS)
def unit_bins(device: _core.Device, dtype: str, count: int) -> Bins:
    return Bins(dtype, np.array([0, count], np.longdouble), count)


def compared_type(samples: Array) -> str:
    """Returns a NumPy type that has exactly the samples' values."""
    return {"bool": "uint8", "bfloat16": "float32"}.get(samples.view.dtype, samples.view.dtype)


def extremes(samples: Array) -> tuple[Any, Any]:
    """Returns the least and the greatest sample as Python numbers, which waits for the device."""
    x = samples.native
    # PyTorch has no reductions for these types. A double holds a uint64 as well as NumPy's edges do.
    if isinstance(samples.library, PyTorch) and samples.view.dtype in ("uint16", "uint32", "uint64"):
        x = samples.library.astype(x, "float64")
    return x.min().item(), x.max().item()


def bounds_of(samples: Array, dtype: str, given: Any) -> tuple[Any, Any]:
    if given is not None:
        try:
            lower, upper = given
        except (TypeError, ValueError) as error:
            raise type(error)(f"range must be a pair of numbers: {error}") from None
        if isinstance(lower, (int, float, np.number)) and isinstance(upper, (int, float, np.number)):
            return lower, upper
        lower, upper = host_copy(lower), host_copy(upper)
        if any(bound.ndim != 0 or bound.dtype.kind not in "biuf" for bound in (lower, upper)):
            raise TypeError(f"range must be a pair of numbers, and it is {given!r}")
        return lower[()], upper[()]
    if samples.view.size == 0:
        return 0, 1
    lower, upper = extremes(samples)
    if not (np.isfinite(lower) and np.isfinite(upper)):
        raise ValueError(f"the range of a sample array, [{lower}, {upper}], is not finite: give a range, or the edges as bins")
    # PyTorch's doubles may be rounded past the largest uint64.
    scalar = np.float64 if isinstance(lower, float) and dtype in INTEGER_TYPES else np.dtype(dtype).type
    return scalar(lower), scalar(upper)


def edges_of(samples: Array, bins: Any, bounds: Any, is_joint: bool = False) -> Edges:
    """Returns the edges that numpy.histogram makes for the samples, or numpy.histogramdd for one coordinate."""
    dtype = compared_type(samples)
    device = samples.view.device
    if isinstance(bins, str) and is_joint:
        raise TypeError("`bins` of a joint histogram must be numbers or edges, and not the name of an estimator")
    if isinstance(bins, str):
        # NumPy's estimators need percentiles or moments of all samples.
        values = host_copy(samples.astype(dtype).native if samples.view.dtype == "bfloat16" else samples.native)
        values = values.astype(dtype, copy=False)
        bins = len(np.histogram_bin_edges(values, bins, None if bounds is None else bounds_of(samples, dtype, bounds)))
        bins -= 1
    elif not isinstance(bins, int):
        bins = host_copy(bins)
        if bins.ndim > 1:
            raise ValueError("`bins` must be 1d, when an array")
        if bins.dtype.kind not in ("iu" if bins.ndim == 0 else "biuf"):
            raise TypeError("`bins` must be an integer, a string, or an array of real numbers")
        if bins.ndim == 1:
            return _listed_edges(device, dtype, bins.dtype, bins.tobytes())
    return (_joint_even_edges if is_joint else _even_edges)(device, dtype, int(bins), *bounds_of(samples, dtype, bounds))
