"""Runs a histogram's plan on arrays whose bins are known, and returns the counts or the sums of the weights."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiptune import _core
from hiptune._array import Array, take
from hiptune._bins import Bins
from hiptune._host_copy import host_copy

INTEGER_TYPES = ("bool", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")
_NUMBER_TYPES = frozenset((*INTEGER_TYPES, "float16", "bfloat16", "float32", "float64"))
_MAX_PLANS_OF_AN_AXIS = 16


def take_numbers(x: Any, name: str, like: Array | None = None) -> Array:
    """Takes samples or weights. They must be of the same library and on the same device as `like`."""
    array = take(x, name)
    if array.view.dtype not in _NUMBER_TYPES:
        raise TypeError(f"{name} must hold integers or real floating-point numbers, but its dtype is {array.view.dtype}")
    if like is not None:
        _require_beside(array, name, like)
    return array


def _require_beside(array: Array, name: str, like: Array) -> None:
    def place(each: Array) -> tuple[Any, ...]:
        return type(each.library), each.view.is_on_host, each.view.device.backend, each.view.device.index

    if place(array) != place(like):
        raise TypeError(f"{name} must be an array of the same library and on the same device as the samples")


def from_host(like: Array, values: NDArray[Any]) -> Any:
    """Returns the values as an array of the same library as `like`, and on its device."""
    dtype = like.library.available(values.dtype.name)
    result = like.empty(values.shape, dtype)
    if values.size > 0:
        copy = _core.DeviceBytes(like.view.device, values.astype(dtype).tobytes())
        copy.copy_to(result.view)
        result.view.synchronize()
    return result.result()


def _is_contiguous(array: Array) -> bool:
    shape, strides = array.view.shape, array.view.strides
    return all(shape[axis] <= 1 or strides[axis] == math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _packed(array: Array) -> Array:
    packed = array.empty(array.view.shape, array.view.dtype)
    packed.native[...] = array.native
    return packed


def _contiguous(array: Array) -> Array:
    return array if array.view.size == 0 or _is_contiguous(array) else _packed(array)


def _earlier_totals(add_to: Any, like: Array, shape: tuple[int, ...], dtype: str) -> Array:
    totals = take(add_to, "add_to")
    _require_beside(totals, "add_to", like)
    if totals.view.shape != shape or totals.view.dtype != dtype:
        raise ValueError(f"add_to must have the shape {shape} and the dtype {dtype}, but it has {totals.view.shape} "
                         f"and {totals.view.dtype}")
    # An array that had to be converted is a copy, and JAX's arrays are immutable.
    if isinstance(add_to, np.ndarray):
        is_usable = add_to.flags.writeable and add_to.flags.c_contiguous and np.may_share_memory(add_to, totals.native)
    else:
        is_usable = totals.native is add_to and not like.library.xp.__name__.startswith("jax") and _is_contiguous(totals)
    if not is_usable:
        raise ValueError("add_to must be a contiguous array that can be written to")
    return totals


def _plan_for(axes: Sequence[Bins], first: Array, arrays: int, weights: Array | None, counter: str,
              accumulates: bool) -> _core.HistogramPlan:
    points = first.view.size * arrays // len(axes)
    options = (arrays < len(axes), weights.view.dtype if weights else "", int(counter[-2:]), accumulates)
    # The fastest config depends on the size only roughly, and a plan can run any size.
    key = (*axes[1:], first.view.dtype, points.bit_length(), *options)
    plans = axes[0].plans
    plan = plans.get(key)
    if plan is None:
        # One axis may be paired with any number of others.
        if len(axes) > 1 and len(plans) >= _MAX_PLANS_OF_AN_AXIS:
            plans.pop(next(iter(plans)), None)
        plan = plans[key] = _core.HistogramPlan(
            first.view.device, first.view.dtype, [axis.levels for axis in axes], [axis.count for axis in axes],
            *options, max(points, 1))
    return plan


def totals_in(axes: Sequence[Bins], coordinates: Sequence[Array], weights: Array | None, add_to: Any = None) -> Array:
    """Queues the histogram, and returns its totals: int64 counts or sums, or float64 for floating-point weights.

    `coordinates` has one array for each axis, or one array with the coordinates interleaved. If `add_to` is given, the
    totals are added to it.
    """
    first = coordinates[0]
    shape = tuple(axis.count for axis in axes)
    if math.prod(shape) > _core.max_histogram_bins:
        raise ValueError(f"bins needs {math.prod(shape)} bins, and hiptune counts at most {_core.max_histogram_bins}")
    dtype = "float64" if weights and weights.view.dtype not in INTEGER_TYPES else "int64"
    if weights is None:
        dtype = first.library.available(dtype)
    if dtype == "int32" and first.view.size >= 2**31:
        raise OverflowError(f"{first.view.size} samples could overflow int32 counts: enable JAX's 64-bit types")
    # JAX may lack the 64-bit type of the sums, and they are then converted on the host.
    is_disguised = first.library.available(dtype) != dtype
    if add_to is not None:
        totals = _earlier_totals(add_to, first, shape, dtype)
    else:
        totals = first.empty((*shape, 2), "uint32") if is_disguised else first.empty(shape, dtype)
    plan = _plan_for(axes, first, len(coordinates), weights, dtype, add_to is not None)

    if len(axes) == 1 and weights is None:
        if not plan.execute(first.view, totals.view):
            plan.execute(_packed(first).view, totals.view)
    else:
        _execute_points(plan, [_contiguous(array) for array in coordinates], len(axes),
                        _contiguous(weights) if weights else None, totals)
    # The caller may convert the totals with the library's own functions.
    totals.result()
    if is_disguised:
        return take(from_host(first, host_copy(totals.native).view(dtype)[..., 0]), "totals")
    return totals


def _execute_points(plan: _core.HistogramPlan, coordinates: Sequence[Array], axes: int, weights: Array | None,
                    totals: Array) -> None:
    # The library's allocator reuses memory in the order of its stream, so the call need not wait.
    has_work = plan.work_bytes > 0 and not totals.view.is_on_host
    work = totals.empty((plan.work_bytes,), "uint8") if has_work else None
    points = coordinates[0].view.size * len(coordinates) // axes
    plan.execute_points([array.view for array in coordinates], points, weights.view if weights else None, totals.view,
                        work.view if work else None)
    # This waits for a library that has no current stream, while the copies and the work memory are still referenced.
    totals.result()
