#!/usr/bin/env bash
# Runs the manual's C and C++ blocks on the cpu backend, and compiles those that need a GPU. The build has already made
# the C++ blocks into the program manual_snippets.
#   snippets_test.sh BIN_DIR
# shellcheck source=test/docs/setup.sh
source "$(dirname -- "$0")/setup.sh"
has_cpu_backend || { echo 'this build has no cpu backend' && exit 77; }
export HIPTUNE_BACKEND=cpu

extract() { awk -v kind="$1" -v out="$2" -f "$root/test/docs/snippets.awk" "${pages[@]}"; }
includes=(-I "$root/include" -I "$root/test/docs" -I "$root/autotune_results/sm_90")
c99=(cc -std=c99 -pedantic-errors "${includes[@]}")

"$bin/manual_snippets" || fail "the C++ block that was named last fails"
"$bin/manual_snippets" --size 16KiB --max_configs 1 --benchmark_out=whole.json
if ! grep -q real_time whole.json || grep error_message whole.json; then fail "the whole program tunes nothing"; fi

extract c snippets.c
"${c99[@]}" snippets.c -L "$bin/../lib" -Wl,-rpath,"$bin/../lib" -lhiptune -o c_snippets
# The C blocks report a failure on stderr and carry on.
if ! ./c_snippets 2>errors || [[ -s errors ]]; then fail "a C block fails: $(cat errors)"; fi

extract exported exported.c
"$bin/hiptune" export fft --length 1000 -b 4096 -o --arch sm_90 --out fft.cu
"${c99[@]}" -fsyntax-only exported.c || fail "the call of an exported file does not compile"

if command -v hipcc >/dev/null; then
    extract prim prim.hip
    HIP_PLATFORM=amd hipcc -std=c++17 --offload-arch=gfx90a --cuda-host-only -w -fsyntax-only "${includes[@]}" prim.hip ||
        fail "a block of the header-only form does not compile"
else
    echo "skipped without hipcc: the header-only form"
fi
((failures == 0))
