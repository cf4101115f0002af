#!/usr/bin/env bash
# Tunes every workload, and writes the tuned table and the config headers into FOLDER. The sweeps go into
# FOLDER/sweeps if that exists, and otherwise into FOLDER. BUDGET is for each problem: a number of configs, or of
# seconds, such as 5s.
#   scripts/retune.sh autotune_results/sm_90 [BUDGET [fft|fft_hard|sensitive|real|applications|convolution|histogram]]
# Each problem's current winner is timed too, so a run can only improve on the last one. Rebuild afterwards to put the
# new table into the library.
set -euo pipefail

out=${1:?usage: scripts/retune.sh FOLDER [BUDGET [fft|fft_hard|sensitive|real|applications|convolution|histogram]]}
budget=${2:-24}
only=${3:-}
root=$(dirname "$0")/..
bin=${HIPTUNE_BIN:-$root/build/bin}
workloads=$root/benchmark/workloads
sweeps=$out
[[ ! -d $out/sweeps ]] || sweeps=$out/sweeps

is_wanted() { [[ -z $only || $only == "$1" ]]; }

# The arguments are the sweep's name, and then flags.
tune_ffts() {
    local sweep=$sweeps/sweep_$1.json
    is_wanted "$1" || return 0
    "$bin/benchmark_device_fft" "${@:2}" --search guided --budget "$budget" --benchmark_out="$sweep" >/dev/null
    "$bin/hiptune" pick "$sweep" --out "$out"
    # The benchmarks' names repeat so much that the file shrinks to a twentieth of its size.
    gzip --force --no-name --best "$sweep"
}

[[ $only =~ ^(|fft|fft_hard|sensitive|real|applications|convolution|histogram)$ ]] ||
    { echo "there is no workload $only" >&2 && exit 2; }
mkdir -p "$out"
export HIPTUNE_TUNED_DIR=$out
tune_ffts fft --workload "$workloads"/{fft,fft_real_inverse,fft_common}.csv
# These rows of the first sweep are well below the speed of a copy, so they repay a longer search.
tune_ffts fft_hard --workload "$workloads/fft_hard.csv"
# The best config of these rows depends on how the compiler schedules it, so any change to the generator can move it.
tune_ffts sensitive --workload "$workloads/fft_sensitive.csv"
tune_ffts real --workload "$workloads"/real_fft{,_compared}.csv --back_to_back
tune_ffts applications --workload "$workloads/applications.csv" --back_to_back
if is_wanted convolution; then
    # This command stores its own winners, in the same way as `pick`.
    "$bin/hiptune" tune --workload "$workloads/convolution.csv" --budget "$budget" \
        --benchmark_out="$sweeps/sweep_convolution.json" >/dev/null
    gzip --force --no-name --best "$sweeps/sweep_convolution.json"
fi
if is_wanted histogram; then
    # Some problems are in two of these workloads, and one sweep times their configs on the inputs of both. The inputs
    # of the last workload do not repeat, so the host takes seconds to generate and to count each.
    "$bin/benchmark_device_histogram" --workload "$workloads"/histogram{,_other,_weighted}.csv --timeout 300 \
        --search guided --budget "$budget" --benchmark_out="$sweeps/sweep_histogram.json" >/dev/null
    "$bin/hiptune" pick "$sweeps/sweep_histogram.json" --out "$out"
fi
