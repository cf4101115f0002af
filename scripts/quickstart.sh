#!/usr/bin/env bash
# Builds into build/, then tunes one histogram and one FFT and prints the winners.
set -euo pipefail
cd "$(dirname "$0")/.."

if (($# > 0)); then
    echo "usage: scripts/quickstart.sh, with no arguments. It builds, then tunes one histogram and one FFT." >&2
    exit 2
fi

scripts/install_packages.sh build dashboard
cmake --preset default --log-level=WARNING
cmake --build --preset default --target hiptune_cli hiptune-fft-search benchmark_device_fft benchmark_device_histogram

devices=$(build/bin/hiptune devices)
printf '\n%s\n\n' "$devices"
if ! grep -qE '^(hip|cuda) [0-9]' <<<"$devices"; then
    echo "There is no GPU, so this runs on the cpu backend. The kernels are real, but their times do not predict those on a GPU."
fi
build/bin/hiptune tune histogram --type int --bins 1000
build/bin/hiptune tune fft --length 1000
