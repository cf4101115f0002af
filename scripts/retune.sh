#!/usr/bin/env bash
# Tunes every workload, and writes the sweeps, the tuned table and the config headers into a folder.
#   scripts/retune.sh autotune_results/sm_90 [CONFIGS]
# The shipped winners take part, so each run can only improve on the last. Build again to ship the new table.
set -euo pipefail

out=${1:?usage: scripts/retune.sh FOLDER [CONFIGS]}
# More would take the stored sweeps past a few megabytes.
configs=${2:-24}
root=$(dirname "$0")/..
bin=${HIPTUNE_BIN:-$root/build/bin}
workloads=$root/benchmark/workloads

mkdir -p "$out"
"$bin/benchmark_device_fft" --workload "$workloads/fft.csv" "$workloads/fft_real_inverse.csv" \
    --search guided --budget "$configs" --benchmark_out="$out/sweep_fft.json" >/dev/null
"$bin/benchmark_device_histogram" --workload "$workloads/histogram.csv" "$workloads/histogram_other.csv" \
    --search guided --budget "$configs" --benchmark_out="$out/sweep_histogram.json" >/dev/null
"$bin/hiptune" pick "$out/sweep_fft.json" "$out/sweep_histogram.json" --out "$out"
