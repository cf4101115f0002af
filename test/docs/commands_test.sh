#!/usr/bin/env bash
# Runs the manual's commands on the cpu backend, in order, with less to do. Of those that not_run.txt lists, it checks
# that the program, script or preset exists and knows the flags. Any other command is a failure.
#   commands_test.sh BIN_DIR
# shellcheck source=test/docs/setup.sh
source "$(dirname -- "$0")/setup.sh"
has_cpu_backend || { echo 'this build has no cpu backend' && exit 77; }
export HIPTUNE_BACKEND=cpu HIPTUNE_BIN=$bin PATH=$bin:$PATH GITHUB_STEP_SUMMARY=$scratch/summary.md

# Takes a file, NumPy's type and shape, and the bytes of zeros that fill it.
write_npy() {
    printf '\x93NUMPY\x01\x00\x76\x00%-117s\n' "{'descr': '$2', 'fortran_order': False, 'shape': ($3), }" >"$1"
    head -c "$4" /dev/zero >>"$1"
}

# The files that the manual takes a reader to have.
write_npy samples.npy '<i4' 1000, 4000
write_npy signal.npy '<f4' '2, 3, 1000' 24000
write_npy window.npy '<f4' 400, 1600
for name in x y weights; do write_npy $name.npy '<f4' 1000, 4000; done
write_npy image.npy '|u1' '16, 16, 4' 1024
for run in main branch monday tuesday wednesday tonight shard0 shard1 rerun other_gpu; do
    cat >$run.json <<'END'
{"context":{},"benchmarks":[{"name":"{\"algo\":\"scan\",\"cfg\":{\"bs\":64}}","real_time":1,"time_unit":"ms","allocations":4}]}
END
done
# This program loads a mock of cuFFT, to which --tuned-only can forward.
ln -s "$bin/../test/preload/libcufft.so.12" .
{ echo 'import ctypes; ctypes.CDLL("./libcufft.so.12")' && cat "$root/test/preload/ctypes_client.py"; } >train.py
printf 'shape,batch\n64,4\n' >small.csv
mkdir -p build runs "$HOME/my_project/build"
cp monday.json tuesday.json runs
ln -s "$bin/sample_benchmark" "$HOME/my_project/build/my_benchmark"
ln -s "$bin" build/bin
ln -s "$root"/{scripts,benchmark,autotune_results} .
# The kernel files get smaller arrays.
cp -r "$root/examples" .
sed -i 's/2048/128/g; s/1000000/20000/g' examples/*.json
# These are the parts of an installation under ~/.local that the C and Fortran examples use.
mkdir -p .local/lib/pkgconfig .local/share/hiptune
ln -s "$root/include" .local
ln -s "$root/examples" .local/share/hiptune
ln -s "$bin"/../lib/libhiptune.so* .local/lib
sed 's|@include_from_lib@|../include|' "$root/cmake/hiptune.pc.in" >.local/lib/pkgconfig/hiptune.pc

# Compiling is most of the cost, so a sweep gets as few configs as show that it works.
shrunk() {
    local line
    line=$(sed -E 's/ --(size|max_configs|budget)[ =][^ ]+//g' <<<"$1")
    case $line in
    *--parallel_instances*) echo "$line --size 16KiB --max_configs 2" ;;
    *benchmark_device_histogram*) echo "$line --size 16KiB --bins 1000 --max_configs 1" ;;
    *'tune kernel'*) echo "$line --budget 2" ;;
    *'hiptune replay'*) echo "$line --budget 5" ;;
    *'tune histogram'*--input*) echo "$line --max_configs 1" ;;
    *'hiptune tune fft'*' -b '*) sed -E 's/ -b [0-9]+/ -b 2/' <<<"$line --max_configs 1" ;;
    *'hiptune tune '* | *benchmark_device_fft* | *brute-force* | *example_transpose*)
        echo "$line --size 16KiB --max_configs 1" ;;
    *hiptune-fft-pipeline*) sed -E 's/pipeline [0-9]+m [0-9]+/pipeline 64 2/' <<<"$line" ;;
    *hiptune-fft-bench*) sed -E 's/ -b [0-9]+/ -b 2/' <<<"$line" ;;
    *'hiptune nightly'*--program*) echo "$line --no-site" ;;
    *'hiptune nightly'*) echo "$line small.csv --no-site" ;;
    # nvcc stops before its slow host pass, which test/export covers.
    nvcc*) echo "${line/ -c / -ptx }" ;;
    *) echo "$line" ;;
    esac
}

ran=0
run() {
    local line start=$SECONDS
    line=$(shrunk "$1")
    ran=$((ran + 1))
    if HIPTUNE_CPU_PROFILE=devices=2 bash -c "$line" >log 2>&1 </dev/null; then
        echo "ran in $((SECONDS - start)) s: $line"
    elif [[ -z ${HIPTUNE_TEST_REQUIRE_BROWSER:-} && $line == *dashboard* ]] && grep -q Chart.js log; then
        echo "skipped without Chart.js: $line"
    else
        fail "$line"$'\n'"$(tail -n 5 log)"
    fi
}

# A flag is the script's own up to `--`, after which comes a program's command line.
check_script() {
    local script=$root/$1
    [[ -x $script ]] || { fail "there is no script $1" && return; }
    shift
    while (($# > 0)) && [[ $1 != -- ]]; do
        [[ $1 != --* ]] || grep -qwe "${1%%=*}" "$script" || fail "$script has no flag $1"
        if [[ $1 == *sbatch ]]; then shift; fi
        shift
    done
    if [[ ${2:-} == build/bin/* ]]; then check_flags "${@:2}"; fi
}

check_without_running() {
    case $1 in
    build/bin/hiptune_tests) ;;
    build/bin/*) check_flags "$@" ;;
    scripts/* | test/*) check_script "$@" ;;
    cmake)
        [[ ! $* =~ --preset\ ([a-z]+) ]] || grep -q "\"name\": \"${BASH_REMATCH[1]}\"" "$root/CMakePresets.json" ||
            fail "there is no such preset: $*"
        ;;
    esac
}

run_if_installed() {
    if command -v "$2" >/dev/null && { [[ $1 != *pkg-config* ]] || command -v pkg-config >/dev/null; }; then
        run "$1"
    else
        echo "skipped without its compiler or pkg-config: $1"
    fi
}

# A variable that a page exports holds until the end of that page.
try_page() {
    local line words
    local -x PATH=$PATH PKG_CONFIG_PATH LD_LIBRARY_PATH=${LD_LIBRARY_PATH:-} HIPTUNE_FFT_BENCH_HOT
    while IFS= read -r line; do
        read -ra words <<<"$line"
        while [[ ${words[0]} == sudo || ${words[0]} == [A-Z]*=* ]]; do words=("${words[@]:1}"); done
        if is_excused "$line"; then
            check_without_running "${words[@]}"
            continue
        fi
        case ${words[0]} in
        build/bin/example_library) run "$line" ;;
        hiptune* | benchmark_device_* | build/bin/*) check_flags "${words[@]}" && run "$line" ;;
        cc | gfortran | hipcc | nvcc) run_if_installed "$line" "${words[0]}" ;;
        export) eval "$line" ;;
        *) fail "${1##*/} has a command that no test runs. Run it here, or give the reason in not_run.txt: $line" ;;
        esac
    done < <(awk -f "$root/test/docs/commands.awk" "$1")
}

for page in "${pages[@]}"; do try_page "$page"; done

# A command within a sentence is seldom complete, so only its flags are checked.
# shellcheck disable=SC2016 # The backquotes are Markdown's.
while read -ra words; do
    check_flags "${words[@]}"
done < <(cat "${pages[@]}" | tr '\n' ' ' | grep -oE '`hiptune [a-z]+ [^`]*--[^`]*`' | tr -d '`' | sort -u)

((ran >= 20)) || fail "only $ran commands were found in the manual"
grep -qa '(2, 3, 501' spectrum.npy || fail "the spectrum did not keep the signal's leading axes"
# A shipped entry for the plan's own placement would come before a winner for the other.
grep -F '"shape":[2431]' "$HIPTUNE_TUNED_DIR/tuned.cpu.json" | grep -q out_of_place ||
    fail "library.md does not tune the problem that its plan runs"
((failures == 0))
