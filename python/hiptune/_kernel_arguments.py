"""Writes a kernel's arguments and expected outputs to files, and describes them and their checks for a T1 file."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hiptune._host_copy import host_copy
from hiptune._sweep import Record, Sweep

_TYPE_NAMES = {"complex64": "float2", "complex128": "double2", "float16": "half"}
#: Kernel Tuner compares with numpy.allclose, whose relative tolerance this is.
_RELATIVE_TOLERANCE = 1e-5


def _on_host(given: Any, name: str) -> NDArray[Any]:
    if not hasattr(given, "dtype"):
        raise TypeError(
            f"{name} has the type {type(given).__name__}, but it must be an array, or a NumPy scalar such as "
            "numpy.int32(5), so that its type in the kernel is known"
        )
    array = host_copy(given)
    if array.dtype.kind not in "biufcV" or array.dtype.hasobject or array.dtype.char in "gG":
        raise TypeError(f"{name} has the dtype {array.dtype}, which a kernel cannot take")
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def _order_of(array: NDArray[Any]) -> Any:
    """The kernel sees an array as it lies in memory, so a Fortran-ordered one stays so."""
    return "F" if np.isfortran(array) else "C"


class Arguments:
    """The keys of a KernelSpecification that give its arguments and say how the outputs are checked.

    Each of the three methods that choose the check returns a description of it.
    """

    def __init__(self, arguments: Sequence[Any], cmem_args: Mapping[str, Any] | None, sweep: Sweep) -> None:
        if not isinstance(arguments, (list, tuple)):
            raise TypeError(f"arguments must be a list, and it is a {type(arguments).__name__}")
        if not isinstance(cmem_args, Mapping | None):
            raise TypeError("cmem_args must be a dict that maps each __constant__ variable's name to an array")
        self._sweep = sweep
        self._files = 0
        self._arrays = [_on_host(each, f"arguments[{i}]") for i, each in enumerate(arguments)]
        self._passed = [self._describe(f"arguments[{i}]", array) for i, array in enumerate(self._arrays)]
        symbols = [
            self._describe(name, _on_host(each, f"cmem_args[{name!r}]")) | {"MemoryType": "Symbol"}
            for name, each in (cmem_args or {}).items()
        ]
        self.keys: Record = {"Arguments": self._passed + symbols}

    def _store(self, array: NDArray[Any], order: Any) -> str:
        self._files += 1
        name = f"{self._files}.raw"
        array.ravel(order).tofile(self._sweep.folder / name)
        return name

    def _describe(self, name: str, array: NDArray[Any]) -> Record:
        described: Record = {"Name": name, "DataSource": self._store(array, _order_of(array))}
        if array.dtype.kind == "V":
            described |= {"Type": "custom", "TypeSize": array.itemsize}
        else:
            described["Type"] = _TYPE_NAMES.get(array.dtype.name, array.dtype.name)
        return described | ({"Size": array.size} if array.ndim > 0 else {})

    def _outputs(self, answer: Sequence[Any] | None) -> list[int]:
        """Returns the positions of the arrays that have an answer, or of all arrays."""
        if answer is None:
            return [i for i, array in enumerate(self._arrays) if array.ndim > 0]
        if not isinstance(answer, (list, tuple)) or len(answer) != len(self._arrays):
            raise TypeError(
                f"answer must be a list of {len(self._arrays)} items, with None for each unchecked argument"
            )
        positions = [i for i, each in enumerate(answer) if each is not None]
        if not positions:
            raise ValueError("every item of answer is None, so nothing would be checked")
        for i in positions:
            if self._arrays[i].ndim == 0:
                raise TypeError(f"answer[{i}] must be None, because a kernel cannot change a scalar argument")
        return positions

    def compare_configs(self, atol: float) -> str:
        """Marks each config whose outputs differ from those of the first config."""
        self.keys["_Checks"] = {"OnlyMarkDifferences": True, "AbsoluteTolerance": atol}
        return f"the first config within {atol}"

    def compare_with(self, answer: Sequence[Any], atol: float) -> str:
        references: list[Record] = []
        for i in self._outputs(answer):
            array, expected = self._arrays[i], _on_host(answer[i], f"answer[{i}]")
            if expected.size != array.size:
                raise TypeError(f"answer[{i}] has {expected.size} values, and arguments[{i}] has {array.size}")
            converted = expected.astype(array.dtype) if np.can_cast(expected.dtype, array.dtype, "same_kind") else None
            if array.dtype.kind in "biu" and expected.dtype.kind in "biuf":
                with np.errstate(invalid="ignore"):
                    converted = expected.astype(array.dtype)
                converted = converted if np.array_equal(converted, expected) else None
            if converted is None:
                raise TypeError(f"answer[{i}] has {expected.dtype} values that {array.dtype} cannot hold")
            name = f"answer[{i}].raw"
            converted.reshape(array.shape).ravel(_order_of(array)).tofile(self._sweep.folder / name)
            references.append(
                {
                    "TargetName": f"arguments[{i}]",
                    "DataSource": name,
                    "ValidationThreshold": atol,
                    "RelativeThreshold": _RELATIVE_TOLERANCE if array.dtype.kind in "fc" else 0,
                }
            )
        self.keys["ReferenceArguments"] = references
        return f"an answer within {atol}"

    def verify_with(self, verify: Callable[..., Any], answer: Sequence[Any] | None, atol: float) -> str:
        """Passes each config's outputs to verify(answer, outputs), with None for the other arguments."""
        if not callable(verify):
            raise TypeError(f"verify must be a function, and it is {verify!r}")
        parameters = inspect.signature(verify).parameters.values()
        options = {"atol": atol} if any(each.name == "atol" or each.kind is each.VAR_KEYWORD for each in parameters) else {}
        positions = self._outputs(answer)
        for i in positions:
            self._passed[i]["Output"] = 1

        def accepts() -> bool:
            outputs = [self._read_output(i) if i in positions else None for i in range(len(self._arrays))]
            return bool(np.all(verify(answer, outputs, **options)))

        self.keys["_Checks"] = {"Verify": self._sweep.register(accepts), "Folder": str(self._sweep.folder)}
        return f"a function with {options}"

    def _read_output(self, position: int) -> NDArray[Any]:
        array = self._arrays[position]
        flat = np.fromfile(self._sweep.folder / f"arguments[{position}].out", array.dtype)
        return flat.reshape(array.shape, order=_order_of(array))
