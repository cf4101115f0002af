#!/usr/bin/env bash
# Tests the command itself: how it runs a program, its flags and its notices, and how the libraries are found.
#   exec_test.sh BUILD_DIR [REAL_CUFFT]
# The commands in single quotes are for the shells that the test starts.
# shellcheck source=test/preload/setup.sh disable=SC2016
source "$(dirname -- "$0")/setup.sh"
use_emulator_and_mock
real_cufft=${2:-}
client=$clients/client_cufft_12
replacements=$build/lib/hiptune/preload

runs_the_program_as_it_is() {
    exits 0 "$hiptune" exec -- printf '%s\n' 'a b' '$(false); *' '' --summary --
    has_lines out 'a b' '$(false); *' '' --summary --
    exits 0 "$hiptune" exec -- cat <<<'from stdin'
    has_lines out 'from stdin'
    exits 42 "$hiptune" exec -- sh -c 'exit 42'
    LD_PRELOAD=libm.so.6 exits 0 "$hiptune" exec -- printenv LD_PRELOAD
    has_text out "libm.so.6:$replacements/"
    # A child's plans are counted too, and so are those of a program that is killed.
    exits 0 python3 -c 'import subprocess, sys; print(subprocess.run(sys.argv[1:]).returncode)' \
        "$hiptune" exec --summary -- sh -c '"$0" forward && "$0" forward && kill -KILL $$' "$client"
    has_lines out -9
    has_lines err "$(counts 2 0 2 0)"
}

passes_signals_on() {
    local signal status
    mkfifo started
    for signal in TERM XCPU RTMIN+1; do
        status=0
        "$hiptune" exec -- bash -c 'trap "exit 7" "$0"; echo >started; for _ in $(seq 200); do sleep 0.05; done' \
            "$signal" 2>err &
        read -r <started
        kill -s "$signal" $!
        wait $! || status=$?
        ((status == 7)) || fail "after SIG$signal, exec exited with $status and not with the status of the handler"
    done
}

refuses_bad_usage() {
    exits 2 "$hiptune" exec --summary
    has_text err 'name the program after --'
    exits 2 "$hiptune" exec true
    has_text err 'go after --'
    exits 2 "$hiptune" exec -- ./no-such-program
    has_lines err 'hiptune: cannot run ./no-such-program: No such file or directory'
    exits 2 "$hiptune" exec --record missing/used.csv -- touch ran
    has_text err missing/used.csv
    exits 2 "$hiptune" exec --record . -- touch ran
    has_text err 'is not a regular file'
    [[ ! -e ran ]] || fail "the program ran although its workload cannot be written"
    echo 'not a workload' >notes.txt
    HIPTUNE_RECORD=notes.txt exits 0 "$hiptune" exec --summary -- "$client" forward
    has_text err 'plans are not recorded'
    has_lines notes.txt 'not a workload'
}

says_when_it_is_bypassed() {
    for bypassing in client_cufft_10 client_static; do
        exits 0 "$hiptune" exec -- "$clients/$bypassing" forward
        has_lines out 'vendor: length 16 in direction -1 on stream 0'
        has_text err 'never reached the replacement'
    done
}

records_and_serves_what_was_tuned() {
    local workload='used, "once".csv'
    exits 0 "$hiptune" exec --summary --tuned-only --record "$workload" -- sh -c 'cd / && "$0" forward' "$client"
    has_lines out 'vendor: length 16 in direction -1 on stream 0'
    has_lines err "$(counts 0 1 0 1)" '  1 forwarded: not tuned'
    [[ $(wc -l <"$workload") == 2 ]] || fail "the workload does not have one row: $(<"$workload")"
    exits 0 "$hiptune" tune --workload "$workload" --max_configs 1
    exits 0 "$hiptune" exec --summary --tuned-only -- "$client" forward
    has_lines out
    has_lines err "$(counts 1 0 1 0)"
    exits 0 "$hiptune" exec --summary --tuned-only --record "$workload" -- "$client" both_directions
    has_lines out 'vendor: length 16 in direction 1 on stream 0'
    has_lines err "$(counts 0 1 1 1)" '  1 forwarded: not tuned'
    [[ $(wc -l <"$workload") == 3 ]] || fail "the workload did not gain the inverse alone: $(<"$workload")"
    # The vendor's work size is reported, and its kernels get the program's area.
    HIPTUNE_CACHE_DIR=$PWD/empty-cache exits 0 "$hiptune" exec --tuned-only -- "$client" work_area padded_in_place
    [[ -z $(find empty-cache -type f 2>/dev/null) ]] || fail "--tuned-only compiled an untuned problem"
}

# Opens the libraries by their SONAMEs, as JAX does, after any that the arguments name by their paths.
dlopen_program='
import ctypes, sys
for path in sys.argv[2:]:
    ctypes.CDLL(path)
library = ctypes.CDLL(sys.argv[1])
number = ctypes.c_int()
status = getattr(library, sys.argv[1][3:].split(".")[0] + "GetVersion")(ctypes.byref(number))
print(status, number.value)
'

finds_the_vendor() {
    exits 0 "$hiptune" exec -- python3 -c "$dlopen_program" libcufft.so.12 "$clients/libcufft.so.12"
    has_lines out '0 12000'
    LD_LIBRARY_PATH=$clients:$LD_LIBRARY_PATH exits 0 "$hiptune" exec -- python3 -c "$dlopen_program" libhipfft.so.0
    has_lines out '0 10'
    # CuPy loads no cuFFT from its wheel once it has seen one with that SONAME.
    mkdir -p site-packages/nvidia/cufft/lib site-packages/module
    cp "$clients/libcufft.so.11" site-packages/nvidia/cufft/lib
    cp "$clients/libcufft.so.10" site-packages/module/extension.so
    exits 0 "$hiptune" exec -- python3 -c "$dlopen_program" libcufft.so.11 "$PWD/site-packages/module/extension.so"
    has_lines out '0 11000'
    if ! python3 -c "$dlopen_program" libhipfft.so.0 >/dev/null 2>&1 && [[ ! -e /opt/rocm ]]; then
        ROCM_PATH='' exits 0 "$hiptune" exec -- python3 -c "$dlopen_program" libhipfft.so.0
        has_lines out '7 0'
        has_text err 'libhipfft.so.0 was not found'
    fi
}

shares_plans_between_versions() {
    exits 0 "$hiptune" exec --summary -- python3 -c '
import ctypes
plan = ctypes.c_int()
print(ctypes.CDLL("libcufft.so.11").cufftPlan1d(ctypes.byref(plan), 16, 0x29, 3),
      ctypes.CDLL("libcufft.so.12").cufftDestroy(plan))'
    has_lines out '0 0'
    has_lines err "$(counts 1 0 0 0)"
}

works_from_a_folder_with_a_space() {
    mkdir -p 'a b/bin'
    cp "$hiptune" 'a b/bin'
    exits 2 'a b/bin/hiptune' exec -- true
    has_text err 'the replacements for cuFFT and hipFFT are missing'
    cp -r "$build/lib" 'a b'
    exits 0 'a b/bin/hiptune' exec --summary -- "$client" forward
    has_lines err "$(counts 1 0 1 0)"
}

exported() { nm -D --defined-only "$1" | awk '$2 != "A" { print $3 }' | sort; }

exports_the_vendors_functions_alone() {
    local library
    for library in "$replacements"/libhiptune_{cufft_11,cufft_12,hipfft}.so; do
        ! exported "$library" | grep -vE '^(__)?(cu|hip)fft' || fail "$library exports those other symbols"
    done
    ! readelf -d "$replacements"/*.so | grep -E 'NEEDED.*(libstdc\+\+|libfmt|libhiptune\.)' ||
        [[ ! -f $(c++ -print-file-name=libstdc++.a) ]] || fail "those libraries would be loaded into every process"
    if [[ -n $real_cufft ]] && [[ $(readelf -d "$real_cufft") =~ soname:\ \[libcufft\.so\.(1[12])\] ]]; then
        last_command="the symbols that only $real_cufft has"
        comm -23 <(exported "$real_cufft") <(exported "$replacements/libhiptune_cufft_${BASH_REMATCH[1]}.so") >out
        has_lines out
    fi
}

runs_the_program_as_it_is
passes_signals_on
refuses_bad_usage
says_when_it_is_bypassed
records_and_serves_what_was_tuned
finds_the_vendor
shares_plans_between_versions
works_from_a_folder_with_a_space
exports_the_vendors_functions_alone
((failures == 0))
