"""Translates Kernel Tuner's parameters, restrictions and launch sizes into the expressions of a T1 file."""

import inspect
import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from hiptune._parameter_reads import parameters_read
from hiptune._sweep import Record, Rejected, Sweep

_BLOCK_NAMES = ("block_size_x", "block_size_y", "block_size_z")
_DEFAULT_BLOCK = (256, 1, 1)
_MAX_BLOCK_THREADS = 1024

# Each result has these keys beside those of the parameters and the metrics.
RESULT_KEYS = ("time", "times", "timestamp", "output_differs")


def _plain_values(name: Any, values: Any) -> list[Any]:
    if not isinstance(name, str) or not (name.isidentifier() and name.isascii()):
        raise ValueError(f"tune_params has the key {name!r}, which is not an identifier")
    if name in RESULT_KEYS:
        raise ValueError(f"tune_params cannot have the key {name!r}, which the results use")
    if isinstance(values, (str, bytes)) or not isinstance(values, Iterable):
        raise TypeError(f"tune_params[{name!r}] must be a list of values, and it is {values!r}")
    plain = [each.item() if isinstance(each, np.generic) else each for each in values]
    for each in plain:
        if not isinstance(each, (int, float, str)) or (isinstance(each, float) and not math.isfinite(each)):
            raise TypeError(f"tune_params[{name!r}] has {each!r}, which is neither a finite number nor a string")
        if isinstance(each, int) and not -(2**63) <= each < 2**63:
            raise ValueError(f"tune_params[{name!r}] has {each}, which does not fit in 64 bits")
    # A value that is listed twice is one config.
    return list(dict.fromkeys(plain))


def _is_sequence(x: Any) -> bool:
    return isinstance(x, (list, tuple)) or (isinstance(x, np.ndarray) and x.ndim > 0)


class Space:
    """The tunable parameters. A function of them becomes an expression that calls back into this process."""

    def __init__(self, tune_params: Mapping[str, Iterable[Any]], sweep: Sweep) -> None:
        if not isinstance(tune_params, Mapping):
            raise TypeError("tune_params must be a dict that maps each parameter's name to a list of values")
        self.values = {name: _plain_values(name, values) for name, values in tune_params.items()}
        # JSON does not tell 2.0 from 2, so a value that comes back is replaced by the listed one that equals it.
        self._listed = {name: {each: each for each in values} for name, values in self.values.items()}
        self._sweep = sweep

    def config_in(self, record: Mapping[str, Any]) -> Record:
        return {name: listed[record[name]] for name, listed in self._listed.items()}

    def has(self, record: Mapping[str, Any]) -> bool:
        return all(record.get(name) in values for name, values in self.values.items())

    def parameters(self, default: Mapping[str, Any] | None) -> list[Record]:
        return [
            {"Name": name, "Values": values, **({"Default": default[name]} if default else {})}
            for name, values in self.values.items()
        ]

    def call(self, function: Callable[..., Any], names: Sequence[str] | None = None, more: Sequence[str] = ()) -> str:
        """Returns an expression for function(config, *more), where config has the parameters in `names`, or all."""
        used = list(self.values if names is None else names)

        def with_config(*values: Any) -> Any:
            config = {name: self._listed[name][each] for name, each in zip(used, values, strict=False)}
            return function(config, *values[len(used) :])

        return f"_callback({', '.join([str(self._sweep.register(with_config)), *used, *more])})"

    def conditions(self, restrictions: Any) -> list[str]:
        if restrictions is None:
            return []
        listed = restrictions if isinstance(restrictions, (list, tuple)) else [restrictions]
        return [each if isinstance(each, str) else self._condition(each) for each in listed]

    def _condition(self, function: Any) -> str:
        if not callable(function):
            raise TypeError(f"restrictions must be strings or functions, and one is {function!r}")
        parameters = inspect.signature(function).parameters.values()
        # A parameter with a default value is how a lambda in a loop keeps the loop's variable.
        names = [each.name for each in parameters if each.default is each.empty or each.name in self.values]
        kinds = {each.kind for each in parameters}
        is_named = all(name in self.values for name in names) and inspect.Parameter.POSITIONAL_ONLY not in kinds
        takes_keywords = is_named or inspect.Parameter.VAR_KEYWORD in kinds
        takes_dict = not takes_keywords and len(names) == 1 and inspect.Parameter.VAR_POSITIONAL not in kinds

        def holds(config: Record) -> bool:
            try:
                if takes_dict:
                    return bool(function(config))
                return bool(function(**config) if takes_keywords else function(*config.values()))
            except Exception as error:
                # The tuner reports this only if no other restriction excludes the config.
                raise Rejected(f"it raises {error!r}") from error

        if takes_dict:
            return self.call(holds, parameters_read(function, self.values))
        return self.call(holds, names if is_named else None)

    def grid(self, problem_size: Any, divisors: Sequence[Any], block_names: Sequence[str] | None) -> Record:
        """Returns the keys of a KernelSpecification that give the grid and the block."""
        sizes = {"ProblemSize": self._problem_size(problem_size), "LocalSize": self._block(block_names)}
        return sizes | self._grid_divisors(divisors)

    def size(self, given: Any, name: str) -> int | str:
        """Translates a whole number, an expression, or a function of the config. An error calls it `name`."""
        if isinstance(given, str):
            return given if given.isidentifier() else f"int({given})"
        if callable(given):
            return self.call(lambda config: int(given(config)))
        try:
            return operator.index(given)
        except TypeError:
            raise TypeError(f"{name} must hold integers, strings or functions, and it has {given!r}") from None

    def _problem_size(self, given: Any) -> list[int | str]:
        if callable(given):

            def extent(axis: int) -> str:
                def of(config: Record) -> int:
                    sizes = given(config)
                    sizes = list(sizes) if _is_sequence(sizes) else [sizes]
                    if len(sizes) > 3:
                        raise ValueError(f"problem_size returns {len(sizes)} sizes, and a grid has at most 3")
                    return int(sizes[axis]) if axis < len(sizes) else 1

                return self.call(of)

            return [extent(axis) for axis in range(3)]
        sizes = [self.size(each, "problem_size") for each in (given if _is_sequence(given) else [given])]
        if not 1 <= len(sizes) <= 3:
            raise ValueError(f"problem_size must have 1 to 3 sizes, and it has {len(sizes)}")
        return sizes

    def _grid_divisors(self, divisors: Sequence[Any]) -> Record:
        """Takes grid_div_x, grid_div_y and grid_div_z."""
        keys: Record = {}
        for axis, given in zip("xyz", divisors, strict=True):
            if given is not None:
                listed = given if _is_sequence(given) else [given]
                # An empty list in a T1 file would mean the block's size.
                keys[f"GridDiv{axis.upper()}"] = [self.size(each, f"grid_div_{axis}") for each in listed] or [1]
        return keys

    def _block(self, names: Sequence[str] | None) -> dict[str, int | str]:
        """Returns the block's size on each axis, given block_size_names."""
        if names is not None and (isinstance(names, str) or len(names) > 3):
            raise ValueError("block_size_names must be a list of up to 3 names")
        for name in names or ():
            if name not in self.values and name not in _BLOCK_NAMES:
                raise ValueError(f"block_size_names has {name!r}, which is not in tune_params")
        # Kernel Tuner also knows the usual names in any other case, such as BLOCK_SIZE_X.
        usual = [next((name for name in self.values if name.lower() == each), each) for each in _BLOCK_NAMES]
        chosen = [*(names or ()), *usual[len(names or ()) :]]
        return {
            axis: name if name in self.values else default
            for axis, name, default in zip("XYZ", chosen, _DEFAULT_BLOCK, strict=True)
        }


def block_limit(block: Mapping[str, int | str]) -> str:
    """Returns the condition that leaves out blocks that no GPU can launch, as Kernel Tuner does."""
    return f"{' * '.join(map(str, block.values()))} <= {_MAX_BLOCK_THREADS}"
