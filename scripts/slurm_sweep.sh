#!/usr/bin/env bash
# Submits a sweep as a Slurm job array, and a dependent job that picks the winners.
#
# The script is also the batch script of both jobs. Slurm hands a batch script its arguments as they are, so no
# shell ever parses the user's words a second time, as it would with `sbatch --wrap`.
set -euo pipefail

usage() {
    cat <<'END'
Runs a benchmark program as a Slurm job array, then picks the winners from all of its shards.
Usage: slurm_sweep.sh --shards N --out DIR [OPTION]... -- PROGRAM [FLAG]...

Options:
  --shards N            The number of tasks in the array
  --out DIR             A folder that every node sees, for the shards, the logs and tuned/
  --sbatch OPTION       One option for sbatch, as one word, such as --gres=gpu:1; may be repeated
  --pick-sbatch OPTION  The same for the job that picks, which otherwise takes those of --sbatch
  --hiptune PATH        The hiptune program (beside PROGRAM, or else on PATH)
  -h,--help             Print this help message and exit

Prints the ids of the jobs. The same command, given again, runs only the shards that are unfinished.

Example:
  slurm_sweep.sh --shards 16 --out sweeps/fft --sbatch --gres=gpu:1 --sbatch --constraint=mi250 \
      -- build/bin/benchmark_device_fft --length 1000
END
}

say() { printf 'slurm_sweep.sh: %s\n' "$*" >&2; }
refuse() { say "$@"; exit 2; }
digest() { sha256sum | cut -c 1-16; }

# Prints everything that identifies a sweep. This includes the checksums of files, because a rebuilt program or an
# edited workload may number the configs differently, and the shards would then overlap and leave gaps.
describe_sweep() {
    local word
    printf 'shards %s\ncommand' "$shards"
    printf ' %q' "${benchmark[@]}"
    printf '\n'
    for word in "${benchmark[@]}"; do
        word=${word#--*=}
        if [[ -f $word ]]; then printf 'file %s %q\n' "$(digest <"$word")" "$word"; fi
    done
}

# printf %q quotes by locale, and a node's locale may not be the submitter's.
description() { LC_ALL=C describe_sweep; }

context_of() { jq -r --arg key "$2" '.context[$key] // ""' "$out/shard-$1.json"; }
require_jq() { command -v jq >/dev/null || refuse "jq is not on the PATH of $HOSTNAME: install it on every node"; }

# An interrupted shard writes valid JSON too, so only the .done file proves that it finished. The sweep's checksum in
# the JSON context rejects a file that was copied in, or written by a job of an earlier sweep in a folder of the same
# name.
is_finished() { [[ -e $out/shard-$1.done && -f $out/shard-$1.json && $(context_of "$1" slurm_sweep) == "$sweep" ]]; }

unfinished_shards() {
    local shard list=
    for ((shard = 0; shard < shards; ++shard)); do is_finished "$shard" || list+=,$shard; done
    printf '%s' "${list#,}"
}

run_shard() {
    local shard=$SLURM_ARRAY_TASK_ID status
    local result=$out/shard-$shard.json log=$out/shard-$shard.log
    [[ $(description | digest) == "$sweep" && $(digest <"$out/sweep.txt") == "$sweep" ]] ||
        refuse "the program, its input files or $out have changed since this job was submitted: submit the sweep to a new folder"
    if is_finished "$shard"; then return; fi

    # Slurm sends SIGTERM to every process of a job. This shell must outlive the program, or Slurm kills the program
    # while it writes its results. The shell must not forward the signal, because a second one ends the program at once.
    trap 'exit 130' TERM
    rm -f -- "$out/shard-$shard.done" "$result"
    while :; do
        local logged
        : >>"$log"
        logged=$(wc -c <"$log")
        status=0
        "${benchmark[@]}" --parallel_instance "$shard" --parallel_instances "$shards" --benchmark_out="$result" \
            --benchmark_context="slurm_sweep=$sweep" --resume >>"$log" 2>&1 || status=$?
        [[ $status == 2 && -e $result.journal && $(tail -c "+$((logged + 1))" "$log") == *"cannot resume from"* ]] || break
        say "the journal's times cannot be compared with this node's, so shard $shard starts again"
        mv -f -- "$result.journal" "$result.journal.previous"
    done

    # The exit status 1 means that no config of some problem passed in this shard. One may have passed in another shard.
    ((status <= 1)) || exit "$status"
    [[ -f $result && ! -e $result.journal ]] || refuse "the program exited with $status and left no finished $result"
    : >"$out/shard-$shard.done"
}

pick_winners() {
    local unfinished shard model summary='' files=()
    local -A shards_on=()
    unfinished=$(unfinished_shards)
    if [[ -n $unfinished ]]; then
        say "missing or unfinished shards: $unfinished. Read their logs in $out, then submit the same command again"
        exit 1
    fi
    # The files are listed by number, because a glob would also match stray files.
    for ((shard = 0; shard < shards; ++shard)); do
        files+=("$out/shard-$shard.json")
        # The checksums of sweep.txt do not cover the files that a kernel's JSON file names.
        if [[ $(context_of "$shard" hiptune_input_digest) != "$(context_of 0 hiptune_input_digest)" ]]; then
            say "the kernel's source or data changed between shards 0 and $shard: submit the sweep to a new folder"
            exit 1
        fi
        model=$(context_of "$shard" hdp_name)
        shards_on[${model:-an unnamed model}]+=,$shard
    done
    if ((${#shards_on[@]} > 1)); then
        for model in "${!shards_on[@]}"; do summary+="; ${shards_on[$model]#,} on $model"; done
        say "the shards ran on different GPU models (${summary#; }), so no model saw every config." \
            "Delete shard-I.done for those on the wrong model, and submit again with --sbatch --constraint=FEATURE"
        exit 1
    fi
    exec "$hiptune" pick "${files[@]}" --out "$out/tuned"
}

check_sbatch_option() {
    case $1 in
    --array* | -a* | --wrap* | --output* | -o* | --error* | -e* | --chdir* | -D* | --test-only | --wait | -W)
        refuse "the sweep's jobs cannot take the sbatch option $1: leave it out" ;;
    -?*) ;;
    *) refuse "'$1' is not an sbatch option: give each as one word, such as --sbatch --partition=gpu" ;;
    esac
}

parse_options() {
    local name value
    while (($# > 0)) && [[ $1 != -- ]]; do
        name=${1%%=*}
        case $name in
        -h | --help) usage; exit 0 ;;
        --shards | --out | --sbatch | --pick-sbatch | --hiptune) ;;
        *) refuse "unknown option '$1': the benchmark program and its flags go after --" ;;
        esac
        if [[ $1 == *=* ]]; then
            value=${1#*=}
        else
            shift
            value=${1-}
        fi
        [[ -n $value && $value != -- ]] || refuse "$name needs a value: see --help"
        shift
        case $name in
        --shards) shards=$value ;;
        --out) out=$value ;;
        --hiptune) hiptune=$value ;;
        --sbatch) check_sbatch_option "$value"; array_options+=("$value") ;;
        --pick-sbatch) check_sbatch_option "$value"; pick_options+=("$value") ;;
        esac
    done
    benchmark=("${@:2}")
    [[ $shards =~ ^[1-9][0-9]{0,6}$ ]] || refuse "--shards needs a count from 1, such as --shards 16"
    [[ -n $out ]] || refuse "--out needs a folder that every node sees, such as --out sweeps/fft"
    ((${#benchmark[@]} > 0)) || refuse "name the benchmark program after --, as in -- build/bin/benchmark_device_fft --length 1000"
    for value in "${benchmark[@]:1}"; do
        case ${value%%=*} in
        --parallel_instance | --parallel_instances | --benchmark_out | --benchmark_out_format | --benchmark_list_tests | --journal | --resume)
            refuse "the script decides ${value%%=*} for each shard: leave it out" ;;
        esac
    done
    # It is better to report this now than after the whole sweep.
    [[ " ${benchmark[*]:1} " != *" --name_format"[=\ ]"human "* ]] || refuse "hiptune pick cannot read --name_format human: leave it out"
}

# Prints a program's absolute path, because a job's PATH can differ from the submitter's.
find_program() {
    local path
    path=$(type -P -- "$1") && [[ -f $path && -x $path ]] && realpath -s -- "$path"
}

resolve_paths() {
    local program
    program=$(find_program "${benchmark[0]}") || refuse "'${benchmark[0]}' is not a program: build it, or correct the path"
    benchmark[0]=$program
    if [[ -n $hiptune ]]; then
        program=$(find_program "$hiptune") || refuse "'$hiptune' is not a program: correct --hiptune"
    else
        program=$(find_program "${program%/*}/hiptune" || find_program hiptune) ||
            refuse "hiptune is neither beside the benchmark program nor on PATH: name it with --hiptune"
    fi
    hiptune=$program
    out=$(realpath -m -- "$out")
    # Slurm expands no % pattern in a log name that contains a backslash, and the tasks need %a.
    [[ $out != *\\* ]] || refuse "Slurm cannot name logs in a path with a backslash: choose another --out"
    command -v sbatch >/dev/null || refuse "sbatch is not on PATH: run this on a login node of the cluster"
}

# Runs a Slurm command on a job's cluster. The first argument is what `sbatch --parsable` printed: ID or ID;CLUSTER.
on_cluster_of() {
    local job=$1
    shift
    if [[ $job == *\;* ]]; then "$@" --clusters="${job#*;}"; else "$@"; fi
}

claim_folder() {
    local job
    if ! mkdir -p -- "$out" 2>/dev/null || [[ ! -w $out ]]; then refuse "cannot write in $out: choose another --out"; fi
    if [[ -e $out/sweep.txt ]]; then
        [[ $(digest <"$out/sweep.txt") == "$sweep" ]] ||
            refuse "$out holds a different sweep (other flags, shards, program or input files; see its sweep.txt): choose another --out, or remove it"
    elif [[ -n $(find "$out" -mindepth 1 -maxdepth 1 -name 'shard-*' -print -quit) ]]; then
        refuse "$out holds shards of an unknown sweep: choose another --out, or remove them"
    else
        description >"$out/sweep.txt"
    fi
    [[ -e $out/jobs.txt ]] || return 0
    # The earlier jobs must have ended, or two tasks would write to one shard's journal. squeue fails for a job that
    # Slurm has forgotten, and such a job has ended.
    while read -r job; do
        if on_cluster_of "$job" squeue --noheader --jobs="${job%%;*}" --format=%A 2>/dev/null | grep '^[0-9]' >/dev/null; then
            refuse "job ${job%%;*} of this sweep is still in the queue: wait for it, or scancel it"
        fi
    done <"$out/jobs.txt"
}

submit() {
    local unfinished indices array='' pick logs=${out//%/%%} after=()
    unfinished=$(unfinished_shards)
    ((${#pick_options[@]} > 0)) || pick_options=(${array_options[@]+"${array_options[@]}"})
    # If an option is repeated, sbatch uses the last one. The user's options therefore come after the defaults, and
    # before the options that must not be overridden.
    if [[ -n $unfinished ]]; then
        indices=$unfinished
        if [[ $unfinished == "$(seq -s , 0 $((shards - 1)))" ]]; then indices=0-$((shards - 1)); fi
        array=$(sbatch --job-name=hiptune-sweep --requeue ${array_options[@]+"${array_options[@]}"} --parsable --array="$indices" \
            --open-mode=append --output="$logs/shard-%a.log" "$0" --as-job shard "$sweep" "$shards" "$out" "$hiptune" "${benchmark[@]}") ||
            refuse "sbatch refused the job array: correct --sbatch or --shards"
        printf '%s\n' "$array" >"$out/jobs.txt"
        # With afterok, one failed shard would leave this job pending for ever, and nothing would say why.
        after=(--dependency="afterany:${array%%;*}")
    fi
    if [[ $array == *\;* ]]; then after+=(--clusters="${array#*;}"); fi
    if ! pick=$(sbatch --job-name=hiptune-pick ${pick_options[@]+"${pick_options[@]}"} --parsable ${after[@]+"${after[@]}"} \
        --open-mode=truncate --output="$logs/pick.log" "$0" --as-job pick "$sweep" "$shards" "$out" "$hiptune"); then
        if [[ -n $array ]]; then on_cluster_of "$array" scancel "${array%%;*}"; fi
        refuse "sbatch refused the job that picks, so nothing is left in the queue: correct --pick-sbatch"
    fi
    printf '%s\n' "$pick" >>"$out/jobs.txt"
    if [[ -n $array ]]; then printf 'array %s\n' "${array%%;*}"; fi
    printf 'pick %s\n' "${pick%%;*}"
    say "the winners will be in $out/pick.log, and the table in $out/tuned"
}

if [[ ${1-} == --as-job ]]; then
    require_jq
    sweep=$3 shards=$4 out=$5 hiptune=$6 benchmark=("${@:7}")
    if [[ $2 == shard ]]; then run_shard; else pick_winners; fi
else
    shards='' out='' hiptune='' array_options=() pick_options=()
    parse_options "$@"
    require_jq
    resolve_paths
    sweep=$(description | digest)
    claim_folder
    submit
fi
