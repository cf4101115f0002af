"""Convolution and correlation with the arguments of scipy.signal.fftconvolve."""

from collections.abc import Iterable
from math import prod
from typing import Any, Literal, SupportsIndex

from hiptune import _core
from hiptune._array import Array, take
from hiptune._fft_arguments import distinct_axes, integers
from hiptune._fused_plans import common_type, dense, fused_plan, is_double, run
from hiptune._libraries import Shape

_Mode = Literal["full", "same", "valid", "causal", "circular"]
_Axes = SupportsIndex | Iterable[SupportsIndex] | None
_MAX_AXES = 3


def fftconvolve(in1: Any, in2: Any, mode: _Mode = "full", axes: _Axes = None) -> Any:
    """Convolves two arrays of the same rank along up to three axes, as scipy.signal.fftconvolve does.

    Along every other axis the arrays are broadcast. Besides SciPy's modes there are "causal", which keeps the first
    results up to the length of in1, and "circular", for which in1 repeats.
    """
    return _filtered(take(in1, "in1"), take(in2, "in2"), mode, integers(axes, "axes"), correlates=False)


def fftcorrelate(in1: Any, in2: Any, mode: _Mode = "full", axes: _Axes = None) -> Any:
    """Is fftconvolve with in2 reversed along `axes` and conjugated, as scipy.signal.correlate defines it.

    In the mode "circular", result i is the sum of in1[(i + j) % n] * conj(in2[j]). In the mode "valid", in2 must not be
    the longer array.
    """
    return _filtered(take(in1, "in1"), take(in2, "in2"), mode, integers(axes, "axes"), correlates=True)


def _checked_axes(first: Shape, second: Shape, mode: str, axes: Shape | None) -> Shape:
    if mode not in ("full", "same", "valid", "causal", "circular"):
        raise ValueError(f'mode must be "full", "same", "valid", "causal" or "circular", not {mode!r}')
    if len(first) != len(second):
        raise ValueError(f"in1 and in2 must have the same number of dimensions, but their shapes are {first} and {second}")
    if axes == ():
        raise ValueError("axes must not be empty")
    chosen = tuple(range(len(first))) if axes is None else tuple(sorted(distinct_axes(axes, len(first))))
    for axis, lengths in enumerate(zip(first, second, strict=True)):
        if axis not in chosen and 1 not in lengths and lengths[0] != lengths[1]:
            raise ValueError(f"in1 and in2 have the shapes {first} and {second}, which do not broadcast along axis {axis}")
    return chosen


def _ordered(signal: Array, taps: Array, mode: str, axes: Shape) -> tuple[Array, Array, Shape]:
    """For the modes in which a convolution commutes, returns the larger array first, and the axes that remain."""
    first, second = signal.view.shape, taps.view.shape
    axes = tuple(axis for axis in axes if first[axis] > 1 and second[axis] > 1)
    first_fits, second_fits = (all(a[axis] >= b[axis] for axis in axes) for a, b in ((first, second), (second, first)))
    if mode == "valid" and not (first_fits or second_fits):
        raise ValueError(f'in the mode "valid", one array must be at least as long as the other along every axis, but '
                         f"their shapes are {first} and {second}")
    swaps = not first_fits if mode == "valid" else taps.view.size > signal.view.size
    return (taps, signal, axes) if swaps else (signal, taps, axes)


def _filtered(signal: Array, taps: Array, mode: str, given_axes: Shape | None, *, correlates: bool) -> Any:
    dtype = common_type(in1=signal, in2=taps)
    axes = _checked_axes(signal.view.shape, taps.view.shape, mode, given_axes)
    if signal.view.size == 0 or taps.view.size == 0:
        return signal.empty((0,), dtype).result()
    if mode in ("full", "valid") and not correlates:
        signal, taps, axes = _ordered(signal, taps, mode, axes)
    lengths, xp = signal.view.shape, signal.library.xp
    if mode == "same":
        # SciPy cuts the result to the shape of in1 along the broadcast axes too.
        # A correlation reverses the filter, so of two middle taps it keeps the other one.
        kept = (k // 2 if correlates and axis in axes else (k - 1) // 2 for axis, k in enumerate(taps.view.shape))
        middle = tuple(slice(tap, tap + 1) if n == 1 else slice(None) for n, tap in zip(lengths, kept, strict=True))
        taps = taps.derived(taps.native[middle]) if middle else taps
    filter_lengths = taps.view.shape
    axes = tuple(axis for axis in axes if filter_lengths[axis] > 1)
    if len(axes) > _MAX_AXES:
        raise NotImplementedError(f"hiptune convolves along at most {_MAX_AXES} axes, and these arrays have {len(axes)}")

    # A plan's arrays have the batch first, then the channels, which each have their own filter, and then the signal.
    batch = tuple(axis for axis, k in enumerate(filter_lengths) if k == 1)
    channels = tuple(axis for axis, k in enumerate(filter_lengths) if k > 1 and axis not in axes)
    broadcast = tuple(filter_lengths[axis] if axis in channels else n for axis, n in enumerate(lengths))
    if broadcast != lengths:
        signal = signal.derived(xp.broadcast_to(signal.native, broadcast))
    order, in_order = batch + channels + axes, tuple(range(len(lengths)))
    if order != in_order:
        signal, taps = (each.derived(xp.moveaxis(each.native, order, in_order)) for each in (signal, taps))

    plan = fused_plan(_core.plan_convolution, signal.view.device, is_double(dtype), dtype.startswith("complex"),
                      tuple(lengths[axis] for axis in axes) or (1,), tuple(filter_lengths[axis] for axis in axes) or (1,),
                      prod(lengths[axis] for axis in batch), prod(broadcast[axis] for axis in channels), mode, correlates)
    shape = (*(broadcast[axis] for axis in batch + channels), *plan.output_shape[2:2 + len(axes)])
    result = run(plan, dense(signal, dtype), dense(taps, dtype), shape, dtype)
    return result if order == in_order else xp.moveaxis(result, in_order, order)
