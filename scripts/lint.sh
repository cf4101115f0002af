#!/usr/bin/env bash
# Checks the format and runs the linters on all code. With --fix it formats instead.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $# != 0 && $* != --fix ]]; then
    echo "usage: scripts/lint.sh [--fix]" >&2
    exit 2
fi

scripts/install_packages.sh build test lint
# The picker writes the headers under autotune_results.
mapfile -t code < <(git ls-files --cached --others --exclude-standard '*.cpp' '*.hpp' '*.cu' '*.js' ':!autotune_results')
if [[ ${1:-} == --fix ]]; then
    exec clang-format-19 -i "${code[@]}"
fi
clang-format-19 --dry-run --Werror "${code[@]}"
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
# The page's scripts, against their JSDoc types.
tsc --project src/dashboard/page

cmake --preset test --log-level=WARNING
# Every C++ file that this build compiles. Those for nvcc are left to its own warnings.
# This version does not walk system headers, which makes it three times as quick as 19.
sed -n 's/^ *"file": "\(.*\.cpp\)",\?$/\1/p' build/compile_commands.json | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet --extra-arg=-Wno-error 2>&1 |
    { grep -v ' generated\.$' || true; }
