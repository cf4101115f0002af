"""tune_kernel and run_kernel, with Kernel Tuner's arguments and return values."""

import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from hiptune import _core
from hiptune._kernel_arguments import Arguments
from hiptune._kernel_cache import Cache
from hiptune._kernel_launch import check_digest, kernel_keys, refuse_unsupported, run_spec
from hiptune._kernel_results import Results
from hiptune._kernel_space import RESULT_KEYS, Space, block_limit
from hiptune._search_settings import Ranking, Search
from hiptune._sweep import Record, new_sweep


def _whole_number(given: Any, name: str, least: int) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        raise TypeError(f"{name} must be an integer, and it is {given!r}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, and it is {number}")
    return number


def _flags(device: Any, iterations: Any, timeout: float, seed: Any = None) -> list[str]:
    if not 0 < timeout < float("inf"):
        raise ValueError(f"timeout must be finite and above 0, and it is {timeout!r}")
    return [
        f"--device={_whole_number(device, 'device', 0)}",
        f"--trials={_whole_number(iterations, 'iterations', 1)}",
        f"--timeout={float(timeout)}",
        f"--seed={'random' if seed is None else _whole_number(seed, 'seed', 0)}",
    ]


def _as_stored(problem_size: Any) -> Any:
    if callable(problem_size):
        return "callable"
    if isinstance(problem_size, (list, tuple)):
        return [_as_stored(each) for each in problem_size]
    return problem_size.tolist() if hasattr(problem_size, "tolist") else problem_size


def tune_kernel(
    kernel_name: str,
    kernel_source: "str | os.PathLike[str]",
    problem_size: Any,
    arguments: Sequence[Any],
    tune_params: Mapping[str, Iterable[Any]],
    grid_div_x: Any = None,
    grid_div_y: Any = None,
    grid_div_z: Any = None,
    restrictions: Any = None,
    answer: Sequence[Any] | None = None,
    atol: float = 1e-6,
    verify: Callable[..., Any] | None = None,
    verbose: bool = False,
    lang: str | None = None,
    device: int = 0,
    platform: int = 0,
    smem_args: Mapping[str, Any] | None = None,
    cmem_args: Mapping[str, Any] | None = None,
    texmem_args: None = None,
    compiler: None = None,
    compiler_options: Sequence[str] | None = None,
    defines: None = None,
    log: None = None,
    iterations: int = 7,
    block_size_names: Sequence[str] | None = None,
    quiet: bool = False,
    strategy: str | None = None,
    strategy_options: Mapping[str, Any] | None = None,
    cache: "str | os.PathLike[str] | None" = None,
    metrics: Mapping[str, Any] | None = None,
    simulation_mode: bool | None = None,
    parallel: None = None,
    observers: None = None,
    objective: str | None = None,
    objective_higher_is_better: bool | None = None,
    objectives: None = None,
    seed: int | None = None,
    *,
    timeout: float = 60,
) -> tuple[list[Record], Record]:
    """Compiles, checks and times the configs of a CUDA or HIP kernel, and returns (results, env) as Kernel Tuner does.

    Each result is a dict with a config's parameters, its median `time` and all `times` in milliseconds, and the
    metrics. Only the configs that passed are results. env has `best_config`, `failed_configs`, `interrupted` and the
    device's name. Ctrl-C ends the tuning, and returns the results so far.

    Outputs are checked against `answer`, or by `verify(answer, outputs, atol=atol)`. With neither, a config whose
    output differs from the first config's is marked `output_differs` and cannot be the best. `timeout` limits the
    seconds for checking and timing one config. The arguments are copied, and never changed.

    The kernels run in other processes, so one that crashes or hangs fails alone. Functions that are passed in run in
    the calling thread. Raises ValueError or TypeError for a mistake in the arguments, NotImplementedError for an
    argument that hiptune does not support, and RuntimeError if no config passes.
    """
    refuse_unsupported(
        platform=platform,
        texmem_args=texmem_args,
        compiler=compiler,
        defines=defines is not None,
        log=log,
        simulation_mode=simulation_mode,
        parallel=parallel,
        observers=observers,
        objectives=objectives,
    )
    if not 0 <= atol < float("inf"):
        raise ValueError(f"atol must be finite and not negative, and it is {atol!r}")
    flags = _flags(device, iterations, timeout, seed)
    ranking = Ranking(metrics, objective, objective_higher_is_better)
    stored = Cache(cache)
    with new_sweep() as sweep:
        space = Space(tune_params, sweep)
        if clashes := ranking.metrics.keys() & {*space.values, *RESULT_KEYS}:
            raise ValueError(f"metrics has the key {min(clashes)!r}, which the results use already")
        results = Results(sweep, space, stored, ranking, quiet, verbose)
        search = Search(strategy, strategy_options)
        steering = ranking.steering_keys(space.call) if strategy == "bayes_opt" else {}
        kernel = kernel_keys(space, kernel_name, kernel_source, lang, compiler_options, smem_args)
        kernel |= space.grid(problem_size, (grid_div_x, grid_div_y, grid_div_z), block_size_names)
        conditions = space.conditions(restrictions)
        limit_name = f"restrictions[{len(conditions)}]"
        conditions.append(block_limit(kernel["LocalSize"]))

        passed = Arguments(arguments, cmem_args, sweep)
        if verify is not None:
            check = passed.verify_with(verify, answer, float(atol))
        elif answer is not None:
            check = passed.compare_with(answer, float(atol))
        else:
            check = passed.compare_configs(float(atol))

        sizes = _as_stored(problem_size)
        stored.require("kernel_name", kernel_name, "another kernel")
        stored.require("problem_size", sizes, "another problem_size")
        stored.require("tune_params_keys", list(space.values), "other tune_params")
        if cache is not None:
            stored.require("hiptune_digest", check_digest(kernel, check), "another source, launch, option or check")
        stored.describe(tune_params=space.values, objective=ranking.objective)

        def run(more_conditions: list[str]) -> None:
            parameters = {
                "TuningParameters": space.parameters(results.first_cached),
                "Conditions": conditions + more_conditions,
            }
            spec = search.keys(len(results.entries) - (results.first_cached is not None)) | steering
            spec |= {"ConfigurationSpace": parameters, "KernelSpecification": kernel | passed.keys}
            try:
                run_spec(sweep, spec, flags, results.add)
            except ValueError as refusal:
                if str(refusal).startswith(limit_name):
                    raise ValueError(str(refusal).replace(limit_name, "the limit on a block's threads")) from None
                if not (more_conditions and str(refusal).startswith(f"restrictions[{len(conditions)}]")
                        and "leaves no config" in str(refusal)):
                    raise

        try:
            # Only the tuner evaluates restrictions, so a first run, which times nothing, finds the cached configs that
            # meet them.
            if results.cached:
                run([space.call(results.take_if_cached)])
            if not sweep.interrupted:
                run([space.call(results.needs_timing)] if results.entries else [])
        finally:
            stored.save()
        found, outcome = results.conclude()
        return found, outcome | {
            "device_name": sweep.heading.get("device"),
            "target": sweep.heading.get("target"),
            "compiler_version": sweep.heading.get("compiler"),
            "compiler_options": kernel["CompilerOptions"],
            "iterations": operator.index(iterations),
            "problem_size": sizes,
            "hiptune_version": _core.version,
        }


def run_kernel(
    kernel_name: str,
    kernel_source: "str | os.PathLike[str]",
    problem_size: Any,
    arguments: Sequence[Any],
    params: Mapping[str, Any],
    grid_div_x: Any = None,
    grid_div_y: Any = None,
    grid_div_z: Any = None,
    lang: str | None = None,
    device: int = 0,
    platform: int = 0,
    smem_args: Mapping[str, Any] | None = None,
    cmem_args: Mapping[str, Any] | None = None,
    texmem_args: None = None,
    compiler: None = None,
    compiler_options: Sequence[str] | None = None,
    defines: None = None,
    block_size_names: Sequence[str] | None = None,
    quiet: bool = False,
    log: None = None,
) -> list[Any]:
    """Runs one config, and returns the arguments as the kernel leaves them, with each array as a new NumPy array.

    It serves to compute tune_kernel's `answer` with a simple kernel. It starts the tuner, so it takes a second or so,
    and it prints nothing. Raises RuntimeError if the kernel fails, and otherwise what tune_kernel raises.
    """
    refuse_unsupported(
        platform=platform, texmem_args=texmem_args, compiler=compiler, defines=defines is not None, log=log
    )
    outputs: list[Any] = []
    records: list[Record] = []

    def keep(answer: None, found: list[Any]) -> bool:
        outputs[:] = [given if output is None else output for given, output in zip(arguments, found, strict=True)]
        return True

    with new_sweep() as sweep:
        space = Space({name: [each] for name, each in params.items()}, sweep)
        kernel = kernel_keys(space, kernel_name, kernel_source, lang, compiler_options, smem_args)
        kernel |= space.grid(problem_size, (grid_div_x, grid_div_y, grid_div_z), block_size_names)
        passed = Arguments(arguments, cmem_args, sweep)
        passed.verify_with(keep, None, 0)
        parameters = {"TuningParameters": space.parameters(None)}
        spec = {"ConfigurationSpace": parameters, "KernelSpecification": kernel | passed.keys}
        run_spec(sweep, spec, _flags(device, 1, 600), records.append)
        if sweep.interrupted:
            raise KeyboardInterrupt
    if "failure" in records[0]:
        raise RuntimeError(f"{kernel_name} failed: {records[0]['failure']}: {records[0]['message']}")
    return outputs
