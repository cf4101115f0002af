#!/usr/bin/env bash
# Goes through every fenced block of the manual. It gives data to the program that reads it, and runs the commands of
# the crontab and the workflow. A block that neither this nor another test runs must be listed in not_run.txt.
#   blocks_test.sh BIN_DIR [PYTHON]
# shellcheck source=test/docs/setup.sh
source "$(dirname -- "$0")/setup.sh"
python=${2:-}
has_cpu_backend || { echo 'this build has no cpu backend' && exit 77; }
export HIPTUNE_BACKEND=cpu PATH=$bin:$PATH

# Takes a text and a command, which must print that text and no warning.
prints() {
    "${@:2}" >out 2>&1 </dev/null && grep -qF -- "$1" out && ! grep -qi warning out && return
    cat out >&2
    return 1
}

read_json() {
    local -x HIPTUNE_TUNED_DIR
    HIPTUNE_TUNED_DIR=$(mktemp -d -p "$scratch")
    case $(<"$1") in
    # commands_test.sh tunes this file.
    *ConfigurationSpace*) diff "$1" "$root/examples/stencil.json" ;;
    *'"benchmarks"'*) prints 'winner: bs=256' hiptune pick "$1" ;;
    *hiptune-tuned-table*)
        cp "$1" "$HIPTUNE_TUNED_DIR/tuned.sm_90.json"
        prints 'user table' hiptune explain fft --length 64 -b 64 -o --arch sm_90
        ;;
    *hiptune-fft-model*)
        sed 's/sm_90/cpu/; s/NVIDIA H100 80GB HBM3/Emulated GPU (warp 32)/' "$1" \
            >"$HIPTUNE_TUNED_DIR/fft_model.cpu.Emulated_GPU__warp_32_.json"
        HIPTUNE_CPU_PROFILE=warp32 prints "$HIPTUNE_TUNED_DIR" hiptune calibrate --show
        ;;
    *) return 1 ;;
    esac
}

read_csv() {
    if grep -q time_ms "$1"; then
        prints fraction_of_best hiptune replay "$1" --budget 2 --json
    else
        prints '"shape"' benchmark_device_fft --workload "$1" --max_configs 1 --benchmark_list_tests
    fi
}

# scripts/ci/test_install.sh builds these projects, so each line of a block must be a line of one of them.
find_in_built_projects() {
    sed 's/^ *//' "$root"/{examples,examples/c,test/install/*}/CMakeLists.txt >built_lines
    ! grep -vxFf built_lines "$1"
}

# Makes the reader's project: a clone whose build leaves build/my_benchmark.
make_project() {
    [[ ! -d my_project ]] || return 0
    mkdir upstream
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(mine NONE)' \
        "file(CREATE_LINK [[$bin/sample_benchmark]] \${PROJECT_BINARY_DIR}/my_benchmark SYMBOLIC)" >upstream/CMakeLists.txt
    git -C upstream init -q && git -C upstream add . &&
        git -C upstream -c user.name=test -c user.email=test@example.invalid commit -qm 'Add the project' &&
        git clone -q upstream my_project && cmake -S my_project -B my_project/build -G Ninja >/dev/null
}

can_run_a_night() {
    [[ -n ${HIPTUNE_TEST_REQUIRE_BROWSER:-}${HIPTUNE_CHART_JS:-} || -f /usr/share/javascript/chart.js/chart.min.js ]] &&
        command -v git >/dev/null && command -v ninja >/dev/null
}

# The job prints only if something fails.
run_crontab() {
    make_project && sh -c "$(cut -d ' ' -f 6- "$1")" >out 2>&1 && ! grep . out && [[ -s history/site/index.html ]]
}

# Runs the workflow's `run` steps, but not its actions.
run_workflow() {
    awk 'match($0, /run: /) { script = substr($0, RSTART + 5); is_inside = script == "|"; if (!is_inside) print script; next }
         /^ *- / { is_inside = 0 }
         is_inside' "$1" >steps.sh
    local -x HISTORY=$scratch/runner GITHUB_STEP_SUMMARY=$scratch/summary.md
    make_project || return
    env -C my_project bash -e ../steps.sh >out 2>&1 || { cat out >&2 && return 1; }
    [[ -s summary.md && -s my_project/latest.json && -s my_project/site/index.html ]]
}

run_python() {
    # The package's own tests run the blocks of the pages that they name.
    if grep -qF "\"$2\"" "$root"/test/python/*.py; then return; fi
    [[ -n $python ]] || { echo "skipped without the Python package: $1" && return; }
    printf '1,2\n3,4\n' >samples.csv
    PYTHONPATH=$bin/../python "$python" -B "$1"
}

# Fails if the block is wrong, or if no test runs it.
try_block() {
    local block=$1 page=$2
    case ${block##*.} in
    # commands_test.sh runs these.
    sh | bash) ;;
    # snippets_test.sh runs these, except for two kinds that it only compiles.
    c | cpp) ! grep -q 'prim::\|_DECLARATIONS_ONLY' "$block" ;;
    python) ! grep -q cuda "$block" && run_python "$block" "$page" ;;
    json) read_json "$block" ;;
    csv) read_csv "$block" ;;
    cmake) find_in_built_projects "$block" ;;
    crontab | yaml)
        can_run_a_night || { echo "skipped without Chart.js, git or Ninja: $block" && return; }
        if [[ $block == *.yaml ]]; then run_workflow "$block"; else run_crontab "$block"; fi
        ;;
    *) return 1 ;;
    esac
}

mkdir blocks
awk -f "$root/test/docs/blocks.awk" "${pages[@]}"
for block in blocks/*; do
    place=${block#blocks/}
    page=${place%%:*}
    is_excused "$page: $(head -n 1 "$block")" || try_block "$block" "$page" ||
        fail "the block at ${place%.*} fails, or no test runs it and not_run.txt gives no reason"
done
((failures == 0))
