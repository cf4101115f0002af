"""The short-time Fourier transform with the arguments of torch.stft."""

from math import prod, sqrt
from typing import Any, Literal, SupportsIndex

from hiptune import _core
from hiptune._array import Array, take
from hiptune._fft_arguments import integer
from hiptune._fused_plans import common_type, dense, fused_plan, is_double, run

_PADDINGS = {"reflect": "reflect", "constant": "zeros", "circular": "circular"}
_OUTPUTS: dict[float | None, str] = {None: "complex", 1: "magnitude", 2: "power"}


def _positive(value: SupportsIndex, name: str) -> int:
    number = integer(value, name)
    if number < 1:
        raise ValueError(f"{name} must be at least 1, not {number}")
    return number


def _window(signal: Array, window: Any, length: int, frame: int) -> Array | None:
    if window is not None:
        given = take(window, "window")
        if given.view.shape != (length,):
            raise ValueError(f"window must have the shape ({length},) of win_length, not {given.view.shape}")
        return given
    if length == frame or signal.view.size == 0:
        return None
    xp = signal.library.xp
    return signal.derived(xp.broadcast_to(xp.ones_like(signal.native[(0,) * len(signal.view.shape)]), (length,)))


def stft(input: Any, n_fft: SupportsIndex, hop_length: SupportsIndex | None = None,
         win_length: SupportsIndex | None = None, window: Any = None, center: bool = True,
         pad_mode: Literal["reflect", "constant", "circular"] = "reflect", normalized: bool = False,
         onesided: bool | None = None, return_complex: bool | None = None, *, power: float | None = None) -> Any:
    """Returns the spectra of the frames along the last axis of a real array, as torch.stft does.

    The result has the shape (..., n_fft // 2 + 1, frames), and each frame's spectrum is contiguous. With power=1 it holds
    the magnitudes, and with power=2 their squares.
    """
    signal = take(input, "input")
    frame = _positive(n_fft, "n_fft")
    if hop_length is None:
        hop = _positive(frame // 4, "hop_length, which is n_fft // 4 by default,")
    else:
        hop = _positive(hop_length, "hop_length")
    length = frame if win_length is None else _positive(win_length, "win_length")
    if not signal.view.shape:
        raise ValueError("input must have at least one dimension")
    if power not in _OUTPUTS:
        raise ValueError(f"power must be None, 1 or 2, not {power!r}")
    if center and pad_mode not in _PADDINGS:
        wrong = NotImplementedError if str(pad_mode) == "replicate" else ValueError
        raise wrong(f'pad_mode must be "reflect", "constant" or "circular", not {pad_mode!r}')
    weights = _window(signal, window, length, frame)
    dtype = common_type(input=signal) if weights is None else common_type(input=signal, window=weights)
    if dtype.startswith("complex") or not all(option is None or option for option in (onesided, return_complex)):
        raise NotImplementedError("hiptune computes only the one-sided, complex spectra of a real input and window")

    *batch, samples = signal.view.shape
    plan = fused_plan(_core.plan_stft, signal.view.device, is_double(dtype), samples, frame, hop,
                      0 if weights is None else length, prod(batch), _PADDINGS[pad_mode] if center else "none",
                      _OUTPUTS[power], 1 / sqrt(frame) if normalized else 1.0)
    output_type = dtype if power is not None else "complex128" if is_double(dtype) else "complex64"
    result = run(plan, dense(signal, dtype), None if weights is None else dense(weights, dtype),
                 (*batch, *plan.output_shape[1:]), output_type)
    return signal.library.xp.moveaxis(result, -1, -2)
