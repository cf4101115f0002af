#!/usr/bin/env bash
# Times the library, with the tuned table in FOLDER, against cuFFT, VkFFT, CUB and a plain copy or read. The
# versus_*.csv files go into FOLDER/reports if that exists, and otherwise into FOLDER. Build with the `peers` preset
# first, or the columns of the baseline libraries stay empty.
#   scripts/versus.sh autotune_results/sm_90
set -euo pipefail

out=${1:?usage: scripts/versus.sh FOLDER}
root=$(dirname "$0")/..
bin=${HIPTUNE_BIN:-$root/build/bin}
workloads=$root/benchmark/workloads
reports=$out
[[ ! -d $out/reports ]] || reports=$out/reports

mkdir -p "$out"
export HIPTUNE_TUNED_DIR=$out
"$bin/versus" --workload "$workloads/fft.csv" --vkfft --out "$reports/versus_fft.csv"
"$bin/versus" --workload "$workloads/fft_other.csv" --out "$reports/versus_fft_other.csv"
"$bin/versus" --workload "$workloads/applications.csv" --back_to_back --untuned --inverse=false \
    --out "$reports/versus_applications.csv"
"$bin/versus" --workload "$workloads/real_fft.csv" --back_to_back --complex_half --out "$reports/versus_real_fft.csv"
"$bin/versus" --workload "$workloads/convolution.csv" --vkfft --untuned --out "$reports/versus_convolution.csv"
"$bin/versus" --workload "$workloads/histogram.csv" --out "$reports/versus_histogram.csv"
"$bin/versus" --workload "$workloads/histogram_other.csv" --out "$reports/versus_histogram_other.csv"
"$bin/versus" --workload "$workloads/histogram_weighted.csv" --timeout 300 \
    --out "$reports/versus_histogram_weighted.csv"
"$bin/latency" --workload "$workloads"/{fft,histogram}_latency.csv --out "$reports/versus_latency.csv"
