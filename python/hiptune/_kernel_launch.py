"""Assembles the T1 file for one of Kernel Tuner's calls, and runs `hiptune tune kernel` on it."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hiptune._kernel_space import Space
from hiptune._sweep import Record, Sweep

_LANGUAGES = ("CUDA", "CUPY", "NVCUDA", "HIP")

#: The tuner's messages name places in the T1 file, which the caller has never seen.
_ARGUMENT_NAMES = {
    "ConfigurationSpace.Conditions": "restrictions",
    "ConfigurationSpace.TuningParameters": "tune_params",
    "KernelSpecification.Arguments": "arguments",
    "KernelSpecification.KernelName": "kernel_name",
    "KernelSpecification.KernelFile": "kernel_source",
    "KernelSpecification.ProblemSize": "problem_size",
    "KernelSpecification.GridDivX": "grid_div_x",
    "KernelSpecification.GridDivY": "grid_div_y",
    "KernelSpecification.GridDivZ": "grid_div_z",
    "KernelSpecification.SharedMemory": "smem_args",
    "KernelSpecification.LocalSize": "the block's size in ",
    "KernelSpecification: ": "",
    "].raw": "]",
    "the default config": "the first config",
}


def in_callers_terms(message: str) -> str:
    for place, argument in _ARGUMENT_NAMES.items():
        message = message.replace(place, argument)
    return re.sub(r"_callback\([^)]*\)", "a function", message)


def refuse_unsupported(**given: Any) -> None:
    """Takes the arguments of Kernel Tuner that hiptune lacks, each of which must be unset."""
    for name, setting in given.items():
        if setting:
            raise NotImplementedError(f"hiptune does not support Kernel Tuner's argument {name}")


def _source_keys(source: Any) -> Record:
    if isinstance(source, (list, tuple)) and len(source) == 1:
        source = source[0]
    if callable(source) or isinstance(source, (list, tuple)):
        raise NotImplementedError("kernel_source must be one text or file: code generators and lists are not supported")
    if not isinstance(source, (str, os.PathLike)):
        raise TypeError(f"kernel_source must be the source text or a file's name, and it is {source!r}")
    if isinstance(source, str) and any(mark in source for mark in "{;#\n") and not os.path.isfile(source):
        return {"KernelFile": "kernel_source", "KernelText": source}
    if not os.path.isfile(source):
        raise FileNotFoundError(f"kernel_source: there is no file {os.fspath(source)}")
    return {"KernelFile": os.path.abspath(source)}


def _options(given: Sequence[str] | None) -> list[str]:
    if isinstance(given, str) or not all(isinstance(each, str) for each in given or ()):
        raise TypeError("compiler_options must be a list of strings")
    return list(given or ())


def kernel_keys(
    space: Space,
    name: str,
    source: Any,
    lang: str | None,
    compiler_options: Sequence[str] | None,
    smem_args: Mapping[str, Any] | None,
) -> Record:
    """Returns the keys of a KernelSpecification that say what is compiled, and with how much shared memory it runs."""
    if not isinstance(name, str):
        raise TypeError(f"kernel_name must be a string, and it is {name!r}")
    if lang is not None and str(lang).upper() not in _LANGUAGES:
        raise NotImplementedError(f"lang is {lang!r}, but hiptune tunes only CUDA and HIP kernels")
    keys: Record = {
        "KernelName": name,
        **_source_keys(source),
        "CompilerOptions": _options(compiler_options),
    }
    if smem_args is not None:
        if not isinstance(smem_args, Mapping) or set(smem_args) != {"size"}:
            raise ValueError("smem_args must be a dict with the one key 'size'")
        keys["SharedMemory"] = space.size(smem_args["size"], "smem_args")
    return keys


def check_digest(kernel: Record, check: str) -> str:
    """Returns a hash of what decides whether a config passes, apart from the data, which is often random."""
    text = kernel["KernelText"].encode() if "KernelText" in kernel else Path(kernel["KernelFile"]).read_bytes()
    launch = [kernel.get(key) for key in ("LocalSize", "GridDivX", "GridDivY", "GridDivZ", "SharedMemory")]
    # A function's number depends on how many others the call has.
    settings = in_callers_terms(json.dumps([kernel["CompilerOptions"], launch, check]))
    return hashlib.sha256(text + settings.encode()).hexdigest()


def run_spec(sweep: Sweep, spec: Record, flags: Sequence[str], on_result: Callable[[Record], None]) -> None:
    path = sweep.folder / "spec.json"
    path.write_text(json.dumps(spec), encoding="utf-8")

    def reword(message: str) -> str:
        message = in_callers_terms(message.replace(f"{path}: ", ""))
        for i, argument in enumerate(spec["KernelSpecification"]["Arguments"]):
            if argument.get("MemoryType") == "Symbol":
                message = re.sub(rf"arguments\[{i}\](\.Name)?", "cmem_args", message)
        return message

    sweep.reword = reword
    # The winner goes to the caller, and not into the user's tuned table.
    sweep.run(["kernel", str(path), *flags], on_result, {"HIPTUNE_TUNED_DIR": str(sweep.folder / "tuned")})
