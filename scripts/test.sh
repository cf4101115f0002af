#!/usr/bin/env bash
# Builds into build/ and runs the tests. Those that need a GPU are skipped without one.
# Arguments go to ctest, as in: scripts/test.sh -R histogram
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install_packages.sh build test
cmake --preset test --log-level=WARNING
cmake --build --preset test
ctest --preset test --parallel "$(nproc)" "$@"
