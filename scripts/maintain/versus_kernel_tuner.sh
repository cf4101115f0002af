#!/usr/bin/env bash
# Gives hiptune and Kernel Tuner the same time on one T1 file, each with empty caches, and prints a CSV row for each run.
#   scripts/maintain/versus_kernel_tuner.sh SPEC.json [SECONDS]
# It needs a GPU, and a python3 that can import kernel_tuner.
set -euo pipefail

spec=${1:?usage: scripts/maintain/versus_kernel_tuner.sh SPEC.json [SECONDS]}
seconds=${2:-60}
bin=${HIPTUNE_BIN:-$(dirname "$(realpath "$0")")/../../build/bin}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C CUDA_CACHE_DISABLE=1

# Runs a command that writes its results to $scratch/results.json. The wall time includes the start and the end.
measure() {
    local name=$1 start=$EPOCHREALTIME wall
    shift
    rm -rf "${scratch:?}"/*
    HIPTUNE_CACHE_DIR=$scratch/cache HIPTUNE_TUNED_DIR=$scratch/tuned CUPY_CACHE_DIR=$scratch/cupy "$@" >&2
    wall=$(awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "%.1f", end - start }')
    "$bin/hiptune" convert "$scratch/results.json" --to t4 --out "$scratch/t4.json"
    jq -r --arg name "$name" --argjson wall "$wall" '
        [.results[] | select(.invalidity == "correct") | .measurements[0].value] as $times
        | [$name, $wall, (.results | length), ($times | length), ($times | length * 100 / $wall | round / 100), ($times | min)]
        | join(",")' "$scratch/t4.json"
}

# Kernel Tuner's default strategy is brute force, which takes no time limit. It is stopped, and its cache is read.
run_kernel_tuner() {
    timeout "$seconds" python3 -c '
import pathlib, sys
from kernel_tuner.interface import tune_kernel_T1
tune_kernel_T1(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), device=0, strategy="brute_force", output_T4=False)
' "$spec" "$scratch/results.json" || [[ $? == 124 ]]
}

tune=("$bin/hiptune" tune kernel "$spec" --budget "${seconds}s" --benchmark_out "$scratch/results.json")
echo tuner,seconds,configs_tried,configs_timed,timed_per_second,best_ms
measure kernel_tuner_default run_kernel_tuner
measure hiptune_default "${tune[@]}"
measure hiptune_exhaustive "${tune[@]}" --search exhaustive
