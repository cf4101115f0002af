"""Checks the arguments of scipy.fft's transforms, and fills in their defaults."""

from math import prod
from operator import index
from typing import Any, NamedTuple, SupportsIndex

from numpy.exceptions import AxisError

from hiptune import _core
from hiptune._libraries import Shape


class Kind(NamedTuple):
    """Which of SciPy's six transforms is meant."""

    is_forward: bool  #: The exponent is negative, and norm="backward" does not scale.
    has_real_input: bool = False
    has_real_output: bool = False


FFT = Kind(True)
IFFT = Kind(False)
RFFT = Kind(True, has_real_input=True)
IRFFT = Kind(False, has_real_output=True)
HFFT = Kind(True, has_real_output=True)
IHFFT = Kind(False, has_real_input=True)

NORMS = (None, "backward", "ortho", "forward")


def integer(value: SupportsIndex, name: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None


def integers(value: Any, name: str) -> Shape | None:
    if value is None:
        return None
    try:
        is_sequence = hasattr(value, "__iter__") and getattr(value, "ndim", 1) != 0
        return tuple(map(index, value)) if is_sequence else (index(value),)
    except TypeError:
        raise ValueError(f"{name} must be an integer or a sequence of integers, not {value!r}") from None


def check_options(norm: object, workers: object, plan: object) -> None:
    if norm not in NORMS:
        raise ValueError(f'norm must be "backward", "ortho", "forward" or None, not {norm!r}')
    if workers is not None:
        raise NotImplementedError("workers is not supported, because the transform runs on the GPU: leave it out")
    if plan is not None:
        raise NotImplementedError("plan is not supported, because hiptune caches its own plans: leave it out")


def normalized_axes(axes: Shape, rank: int, name: str) -> Shape:
    for axis in axes:
        if not -rank <= axis < rank:
            # SciPy raises an IndexError for `axis` and a ValueError for `axes`, and this class is both.
            raise AxisError(f"{name} has the value {axis}, which is out of bounds for an array of {rank} dimensions")
    return tuple(axis % rank for axis in axes)


def distinct_axes(axes: Shape, rank: int) -> Shape:
    normalized = normalized_axes(axes, rank, "axes")
    if len(set(normalized)) != len(axes):
        raise ValueError(f"axes must all be different, but they are {axes}")
    return normalized


def _axes(rank: int, s: Shape | None, axes: Shape | None) -> Shape:
    if axes is None:
        if s is not None and len(s) > rank:
            raise ValueError(f"s has {len(s)} lengths, but x has only {rank} dimensions")
        return tuple(range(0 if s is None else rank - len(s), rank))
    normalized = distinct_axes(axes, rank)
    if s is not None and len(s) != len(axes):
        raise ValueError(f"s and axes must have the same length, but they are {s} and {axes}")
    return normalized


def lengths_and_axes(kind: Kind, shape: Shape, s: Shape | int | None, axes: Shape | int | None) -> tuple[Shape, Shape]:
    """Returns the transform's lengths, which are those of the real array if there is one, and its axes.

    If `axes` is an int, then `s` and `axes` are the `n` and `axis` of a one-dimensional transform.
    """
    name = "n" if isinstance(axes, int) else "s"
    given = (s,) if isinstance(s, int) else s
    axes = normalized_axes((axes,), len(shape), "axis") if isinstance(axes, int) else _axes(len(shape), given, axes)
    if not axes and (kind.has_real_input or kind.has_real_output):
        raise ValueError("axes is empty, but a real or Hermitian transform needs at least one axis")
    if given is None:
        lengths = tuple(shape[axis] for axis in axes)
        if kind.has_real_output:
            # SciPy takes one bin to be one sample here, but refuses it in a one-dimensional call.
            lengths = (*lengths[:-1], 1 if lengths[-1] == 1 and name == "s" else 2 * (lengths[-1] - 1))
    else:
        lengths = tuple(shape[axis] if n == -1 and name == "s" else n for n, axis in zip(given, axes, strict=True))
    cause = f"x has the shape {shape} and {name} is {s}"
    if min(lengths, default=1) < 1:
        raise ValueError(f"invalid number of data points ({min(lengths)}): {cause}")
    if prod(lengths) > _core.fft_max_points:
        raise MemoryError(f"a transform has at most {_core.fft_max_points} points, but {cause}")
    return lengths, axes
