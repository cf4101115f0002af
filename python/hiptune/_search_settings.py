"""Translates Kernel Tuner's strategies, objectives and metrics."""

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from hiptune._sweep import Record

#: For each strategy, its budget when none is given. The names are also those of a T1 file.
_STRATEGIES: dict[str, dict[str, float]] = {
    "brute_force": {},
    "random_sample": {"fraction": 0.1},
    "bayes_opt": {"max_fevals": 100},
}
_BUDGET_TYPES = {
    "max_fevals": "ConfigurationCount",
    "time_limit": "TuningDuration",
    "fraction": "ConfigurationFraction",
}
#: The objectives whose direction need not be stated.
_RATES = ("fitness", "GFLOP/s", "TFLOP/s", "GB/s", "TB/s", "GFLOPS/W", "TFLOPS/W", "GFLOP/J", "TFLOP/J")
_COSTS = ("time", "energy", "cost", "loss")


class Search:
    """A strategy and its budget."""

    def __init__(self, strategy: Any, options: Mapping[str, Any] | None) -> None:
        name = "brute_force" if strategy is None else strategy
        if not isinstance(name, str) or name not in _STRATEGIES:
            raise NotImplementedError(
                f"strategy is {strategy!r}, and hiptune has only {', '.join(_STRATEGIES)}. Of these, bayes_opt is the one "
                "that learns from the times so far"
            )
        limits = dict(options or {})
        for key, limit in limits.items():
            if key not in _BUDGET_TYPES:
                raise NotImplementedError(
                    f"strategy_options has {key!r}, and hiptune takes only {', '.join(_BUDGET_TYPES)}"
                )
            if not isinstance(limit, Real) or not 0 < float(limit) <= (1 if key == "fraction" else math.inf):
                bound = "from above 0 to 1" if key == "fraction" else "above 0"
                raise ValueError(f"strategy_options[{key!r}] must be a number {bound}, and it is {limit!r}")
        self._name, self._limits = name, limits or _STRATEGIES[name]

    def keys(self, known_configs: int) -> Record:
        """Returns the Search and the Budget of a T1 file. `known_configs` are cached, and count towards max_fevals."""
        limits = dict(self._limits)
        if "max_fevals" in limits:
            limits["max_fevals"] = max(1, limits["max_fevals"] - known_configs)
        budget = [{"Type": _BUDGET_TYPES[key], "BudgetValue": min(float(limit), 1e9)} for key, limit in limits.items()]
        return {"Search": {"Name": self._name}, "Budget": budget}


def _metric(name: str, given: Any) -> Callable[[Record], Any]:
    if callable(given):
        function: Callable[[Record], Any] = given
        return function
    if not isinstance(given, str):
        raise TypeError(f"metrics[{name!r}] must be a function or a string, and it is {given!r}")
    code = compile(given.strip(), f"metrics[{name!r}]", "eval")
    return lambda result: eval(code, {"math": math, **result})


class Ranking:
    """Computes the metrics of a result, and compares results by the objective."""

    def __init__(self, metrics: Mapping[str, Any] | None, objective: str | None, higher_is_better: bool | None) -> None:
        if not isinstance(metrics, Mapping | None):
            raise TypeError("metrics must be a dict that maps each name to a function or a string")
        self.metrics = {name: _metric(name, given) for name, given in (metrics or {}).items()}
        self.objective = "time" if objective is None else objective
        if self.objective not in ("time", *self.metrics):
            raise ValueError(f"objective is {objective!r}, which is neither 'time' nor one of the metrics")
        if higher_is_better is None and self.objective not in _RATES + _COSTS:
            raise ValueError(f"give objective_higher_is_better, because {objective!r} has no usual direction")
        self.higher_is_better = self.objective in _RATES if higher_is_better is None else bool(higher_is_better)

    def with_metrics(self, measured: Record) -> Record:
        result = dict(measured)
        for name, compute in self.metrics.items():
            result[name] = compute(result)
        return result

    def best(self, results: list[Record]) -> Record | None:
        """A config whose output differs from the first config's is never the best."""
        eligible = [each for each in results if not each.get("output_differs") and not math.isnan(each[self.objective])]
        choose = max if self.higher_is_better else min
        return choose(eligible, key=lambda each: each[self.objective]) if eligible else None

    def steering_keys(self, call: Callable[..., str]) -> Record:
        """Returns the keys of a T1 file that make a guided search follow the objective. `call` is Space.call."""
        if self.objective == "time" and not self.higher_is_better:
            return {}

        def figure(config: Record, time: float) -> float:
            found = float(self.with_metrics(config | {"time": time, "times": [time]})[self.objective])
            if not 0 < found < math.inf:
                raise ValueError(f"bayes_opt needs an objective above 0, and {self.objective} is {found} for {config}")
            return found

        return {
            "Metrics": [{"Name": "_objective", "Expression": call(figure, more=["time"])}],
            "General": {"Objective": "_objective", "Minimize": not self.higher_is_better},
        }
