"""Collects a kernel sweep's records as Kernel Tuner's results, prints the progress, and keeps the cache up to date."""

import warnings
from datetime import datetime, timezone

from hiptune._kernel_cache import Cache, has_passed, key_of
from hiptune._kernel_launch import in_callers_terms
from hiptune._kernel_space import Space
from hiptune._search_settings import Ranking
from hiptune._sweep import Record, Sweep
from hiptune.util import get_config_string

#: Kernel Tuner's names for the kinds of failure.
_FAILURE_NAMES = {"compile": "CompilationFailedConfig", "limits": "InvalidConfig"}
_RUN_FAILURE = "RuntimeFailedConfig"
#: Kernel Tuner's files give a failed config this time, so that it is never the fastest.
_FAILED_TIME = 1e20
#: The tuner reports a relative error of at least this for a config whose output differs from the first config's.
_DIFFERING_ERROR = 1e30


def _entry_of(config: Record, record: Record) -> Record:
    if "failure" in record:
        entry = {
            "time": _FAILED_TIME,
            "__error__": _FAILURE_NAMES.get(record["failure"], _RUN_FAILURE),
            "hiptune_message": in_callers_terms(f"{record['failure']}: {record['message']}"),
        }
    else:
        (timing,) = record["repetitions"]
        entry = {"time": 1e3 * timing["seconds"], "times": [1e3 * each for each in timing["samples"]]}
        if record["error"] >= _DIFFERING_ERROR:
            entry["output_differs"] = True
    return config | entry | {"timestamp": str(datetime.now(timezone.utc))}


def _cause_of(entry: Record) -> str:
    return str(entry.get("hiptune_message") or entry.get("__error__") or entry.get("time"))


class Results:
    def __init__(self, sweep: Sweep, space: Space, cache: Cache, ranking: Ranking, quiet: bool, verbose: bool) -> None:
        self._sweep, self._space, self._cache, self._ranking = sweep, space, cache, ranking
        self._quiet, self._verbose = quiet, verbose
        # A config that failed while it ran is tried again, because the cause may have been the data or the answer.
        self.cached = {
            key_of(space.config_in(each)): each
            for each in cache.entries.values()
            if space.has(each) and each.get("__error__", each.get("time")) != _RUN_FAILURE
        }
        #: The tuner needs one config even if all are cached, and it compares the others' outputs with that one's.
        self.first_cached: Record | None = None
        self.entries: dict[str, Record] = {}
        self._done = 0

    def take_if_cached(self, config: Record) -> bool:
        """Is called for each config that meets the restrictions, and returns False. A cached one joins the results."""
        key = key_of(config)
        if (entry := self.cached.get(key)) is not None:
            self.entries[key] = self._with_metrics(entry | config)
            if self.first_cached is None and has_passed(entry) and not entry.get("output_differs"):
                self.first_cached = config
        return False

    def needs_timing(self, config: Record) -> bool:
        return key_of(config) not in self.cached or config == self.first_cached

    def add(self, record: Record) -> None:
        self._cache.require("device_name", self._sweep.heading["device"], "another device")
        config = self._space.config_in(record["cfg"])
        key = key_of(config)
        self._done += 1
        if key in self.cached and "failure" not in record:
            return
        entry = self._with_metrics(_entry_of(config, record))
        self._cache.add(key, entry)
        self.entries[key] = entry
        if not self._quiet:
            print(f"[{self._done}/{self._sweep.planned_configs}] {self._describe(entry, self._verbose)}", flush=True)

    def _with_metrics(self, entry: Record) -> Record:
        return self._ranking.with_metrics(entry) if has_passed(entry) else entry

    def _describe(self, entry: Record, in_full: bool = True) -> str:
        names = list(self._space.values)
        if not has_passed(entry):
            cause = _cause_of(entry) if in_full else _cause_of(entry).partition(":")[0]
            return f"{get_config_string(entry, names)} failed: {cause}"
        text = get_config_string(entry, [*names, "time", *self._ranking.metrics], {"time": "ms"})
        return text + (" (its output differs from the first config's)" if entry.get("output_differs") else "")

    def conclude(self) -> tuple[list[Record], Record]:
        """Returns the results of the configs that passed, and what the environment says about the outcome."""
        places = {name: {each: i for i, each in enumerate(values)} for name, values in self._space.values.items()}
        entries = sorted(self.entries.values(), key=lambda each: [places[name][each[name]] for name in places])
        passed = [each for each in entries if has_passed(each)]
        failed = [each for each in entries if not has_passed(each)]
        if failed and not passed and not self._sweep.interrupted:
            raise RuntimeError(f"none of the {len(failed)} configs passed. For example, {self._describe(failed[0])}")
        wrong = [each for each in failed if _cause_of(each).startswith("wrong result")]
        if wrong:
            _warn(
                f"{len(wrong)} of {len(entries)} configs gave wrong results, and are left out. For example, {self._describe(wrong[0])}"
            )
        if differing := sum(1 for each in passed if each.get("output_differs")):
            _warn(
                f"{differing} of {len(passed)} configs give another output than the first config, so none of those can "
                "be the best_config. Their results have the key output_differs. Give answer or verify to say which "
                "output is right"
            )
        outcome: Record = {"failed_configs": failed, "interrupted": self._sweep.interrupted}
        if (best := self._ranking.best(passed)) is not None:
            outcome["best_config"] = best
        if not self._quiet:
            stopped = "Interrupted. " if self._sweep.interrupted else ""
            print(f"{stopped}{len(passed)} of {len(entries)} configs passed.", flush=True)
            if best is not None:
                print(f"The best config by {self._ranking.objective}: {self._describe(best)}", flush=True)
        return passed, outcome


def _warn(message: str) -> None:
    # The level is that of the code that called tune_kernel.
    warnings.warn(message, RuntimeWarning, stacklevel=4)
