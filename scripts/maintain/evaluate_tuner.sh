#!/usr/bin/env bash
# Measures the tuner on a GPU: how long `hiptune tune` takes with an empty cache, how close its winner is to the best
# config of a wide sweep, how the search strategies compare on that sweep, how fast a sweep runs, and how well its times
# repeat.
#   scripts/maintain/evaluate_tuner.sh FOLDER
# The folder gets tuning_time.csv and the sweeps, which are large.
set -euo pipefail

out=${1:?usage: scripts/maintain/evaluate_tuner.sh FOLDER}
bin=${HIPTUNE_BIN:-$(dirname "$(realpath "$0")")/../../build/bin}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C HIPTUNE_CACHE_DIR=$scratch/cache HIPTUNE_TUNED_DIR=$scratch/tuned
mkdir -p "$out"

# Runs a command with no cache and no user's table, and prints the seconds that it took.
time_cold_start() {
    rm -rf "$HIPTUNE_CACHE_DIR" "$HIPTUNE_TUNED_DIR"
    local start=$EPOCHREALTIME
    "$@" >/dev/null 2>"$scratch/log" || { cat "$scratch/log" >&2 && return 1; }
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "%.2f", end - start }'
}

best_ms() { "$bin/hiptune" pick --json "$1" | jq '.[0].time_ms'; }

evaluate() {
    local algorithm=$1 name=$1_$2
    shift 2
    local sweep=$out/$name.json seconds sweep_seconds replayed
    seconds=$(time_cold_start "$bin/hiptune" tune "$algorithm" "$@" --benchmark_out "$scratch/tune.json")
    # The default config and the shipped winner are always timed. A space of under 500 configs is swept completely.
    sweep_seconds=$(time_cold_start "$bin/benchmark_device_$algorithm" "$@" --search random --budget 500 --benchmark_out "$sweep")
    replayed=$("$bin/benchmark_device_$algorithm" "$@" --replay "$sweep" 2>"$scratch/log" | awk 'NR == 2 { print $1 "," $3 "," $4 }')
    echo "$name,$seconds,$(best_ms "$scratch/tune.json"),$(best_ms "$sweep"),$sweep_seconds,$replayed"
}

seconds=$(time_cold_start "$bin/benchmark_device_fft" --length 4096 -o --max_configs 300)
echo "exhaustive: 300 configs of length 4096 in $seconds s"

for run in 1 2; do
    # A name holds commas, so the time is counted from the end of the line.
    "$bin/benchmark_device_fft" --length 2431 -o --max_configs 50 --benchmark_format=csv 2>/dev/null |
        awk -F, 'NR > 1 { print $(NF - 10) }' >"$scratch/run$run"
done
paste "$scratch/run1" "$scratch/run2" | awk '{ gap = $1 > $2 ? $1 / $2 - 1 : $2 / $1 - 1; near += gap <= 0.01; if (gap > most) most = gap }
    END { printf "two runs: %d of %d rows within 1%%, the worst %.2f%% apart\n", near, NR, 100 * most }'

{
    echo problem,tune_seconds,tuned_ms,sweep_best_ms,sweep_seconds,sweep_configs,random_evaluations,guided_evaluations
    evaluate histogram uint8_t_256x3 --type uint8_t --bins 256 --channels 4 --active_channels 3
    evaluate histogram short_10000 --type short --bins 10000
    evaluate histogram int_1000 --type int --bins 1000
    evaluate histogram float_100x4 --type float --bins 100 --channels 4
    for length in 100 1000 2431 4096 7293 11011 14641 20000; do
        evaluate fft "$length" --length "$length" -o
    done
} | tee "$out/tuning_time.csv"
