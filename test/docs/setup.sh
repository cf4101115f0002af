# shellcheck shell=bash disable=SC2034
# What the tests of the manual share. Each takes the folder with the programs first, and runs in a scratch folder.
set -euo pipefail
export LC_ALL=C

root=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/../..")
bin=$(realpath -- "${1:?give the folder with the programs}")
pages=("$root/README.md" "$root"/docs/*.md)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
export HOME=$scratch HIPTUNE_TUNED_DIR=$scratch/user-table HIPTUNE_CACHE_DIR=${HIPTUNE_TEST_CACHE_DIR:-$scratch/cache}

failures=0
fail() {
    echo "FAILED: $*" >&2
    failures=$((failures + 1))
}

has_cpu_backend() { [[ $("$bin/hiptune" devices) == *'cpu 0'* ]]; }

mapfile -t not_run < <(grep -v '^#\|^$' "$root/test/docs/not_run.txt")
# Succeeds if not_run.txt lists this command or block.
is_excused() {
    local pattern
    for pattern in "${not_run[@]}"; do
        # shellcheck disable=SC2053 # It is a pattern.
        [[ $1 != $pattern ]] || return 0
    done
    return 1
}

# CLI11 writes its headings in capitals from version 2.5 on.
# Takes a program, its commands and its flags, and fails for each flag that its --help does not list.
check_flags() {
    local command=("$bin/${1##*/}") word help
    shift
    [[ -x ${command[0]} ]] || { fail "there is no program ${command[0]}" && return; }
    help=$("${command[@]}" --help)
    while (($# > 0)) && [[ ${help/SUBCOMMANDS:/Subcommands:} == *Subcommands:*$'\n  '"$1 "* ]]; do
        command+=("$1") && shift
        help=$("${command[@]}" --help)
    done
    help=${help%%Example:*}
    for word in "$@"; do
        [[ $word != -[-a-zA-Z]* || $help =~ [\ ,]"${word%%=*}"[\ ,=] ]] || fail "${command[*]} has no flag $word"
    done
}
