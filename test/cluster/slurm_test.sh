#!/usr/bin/env bash
# Tests scripts/slurm_sweep.sh on a real Slurm cluster of one node, which is private to this run and listens on
# loopback only. Exits 77, for "skipped", where that cluster cannot be started.
set -euo pipefail

skip() { echo "skipped: $*"; exit 77; }
fail() { echo "FAILED: $*" >&2; exit 1; }

if (($# != 1)) || [[ ! -x $1/benchmark_device_fft ]]; then
    echo "usage: slurm_test.sh BIN_DIR, the folder that holds hiptune and benchmark_device_fft" >&2
    exit 2
fi
bin=$(realpath -- "$1")
script=$(realpath -- "$(dirname -- "$0")/../../scripts/slurm_sweep.sh")

PATH+=:/usr/sbin:/sbin
for tool in munged mungekey slurmctld slurmd sbatch scancel scontrol sinfo squeue jq; do
    command -v "$tool" >/dev/null || skip "$tool is not installed (Debian: slurmctld slurmd slurm-client munge jq)"
done
((EUID == 0)) || skip "slurmd needs root"

# With NoInAddrAny the daemons listen on the address of the host's name, whatever slurm.conf says. In a container
# that is seldom loopback, so there the test takes a host name of its own.
host=$(uname -n)
address=$(getent ahostsv4 "$host" | awk 'NR == 1 { print $1 }') || true
if [[ $address != 127.* ]]; then
    if [[ $host == localhost ]] || ! unshare --uts true 2>/dev/null; then skip "the host name $host does not resolve to loopback"; fi
    exec unshare --uts bash -c 'hostname localhost && exec "$@"' bash "$BASH" "$0" "$bin"
fi

# Nothing inherited may point a command at a real cluster, or change what it submits.
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SCONTROL_@}" "${!SINFO_@}"
root=$(mktemp -d)
export SLURM_CONF=$root/slurm.conf HIPTUNE_CACHE_DIR=$root/cache HIPTUNE_TUNED_DIR=$root/tables
export HIPTUNE_BACKEND=cpu HIPTUNE_CPU_PROFILE=warp32
daemons=()
is_up=false

queue_is_empty() { local jobs; jobs=$(squeue --noheader) && [[ -z $jobs ]]; }

clean_up() {
    local status=$? index
    set +e
    if ((status != 0)); then find "$root" -name '*.log' -exec tail -v -n 12 {} + | cut -c 1-250 >&2; fi
    # Jobs outlive slurmd, so they go first.
    if $is_up; then
        scancel --user=root
        for _ in {1..50}; do queue_is_empty && break; sleep 0.1; done
    fi
    for ((index = ${#daemons[@]} - 1; index >= 0; --index)); do
        kill "${daemons[index]}" 2>/dev/null
        wait "${daemons[index]}"
    done
    rm -rf -- "$root"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

wait_until() {
    local deadline=$((SECONDS + 40))
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out on: $*"
        sleep 0.1
    done
}

# From below the range that the kernel gives to outgoing connections. Reading its table troubles no listener.
free_port() {
    local port
    while :; do
        port=$((20000 + RANDOM % 12000))
        [[ $port == "${1-}" ]] || grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6 || break
    done
    echo "$port"
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }

start_cluster() {
    local port
    port=$(free_port)
    # munged insists that everyone can reach its socket.
    chmod 755 "$root"
    mkdir "$root/state" "$root/spool"
    # The node claims more cores than it may have, so that all the sweeps run at once. A requeued job waits for its
    # credential to expire, which by default takes two minutes.
    cat >"$SLURM_CONF" <<END
ClusterName=hiptune
SlurmctldHost=${host%%.*}($address)
SlurmctldPort=$port
SlurmdPort=$(free_port "$port")
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$root/munge.socket,cred_expire=5
StateSaveLocation=$root/state
SlurmdSpoolDir=$root/spool
SlurmctldPidFile=$root/slurmctld.pid
SlurmdPidFile=$root/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
NodeName=node NodeHostname=${host%%.*} NodeAddr=$address CPUs=16
PartitionName=main Nodes=node Default=YES State=UP
END
    mungekey --create --keyfile="$root/munge.key"
    munged --foreground --socket="$root/munge.socket" --key-file="$root/munge.key" --pid-file="$root/munged.pid" \
        --seed-file="$root/munged.seed" >"$root/munged.log" 2>&1 &
    daemons+=($!)
    wait_until test -S "$root/munge.socket"
    slurmctld -D >"$root/slurmctld.log" 2>&1 &
    daemons+=($!)
    slurmd -D -N node >"$root/slurmd.log" 2>&1 &
    daemons+=($!)
    wait_until node_is_idle
    is_up=true
}

flags=(--length 64 --size 4096 --trials 2 --max_configs 6 --jobs 1 --v 1)
fft=("$bin/benchmark_device_fft" "${flags[@]}")
# Slow enough to be caught half way.
slowly=(--benchmark_min_warmup_time 0.7)

# Keeps the ids of the jobs beside the folder.
submit() { "$script" --out "$1" "${@:2}" >"$1.ids" 2>"$1.log" || fail "could not submit $1"; }
job_of() { awk -v kind="$2" '$1 == kind { print $2 }' "$1.ids"; }
exit_code_of() { scontrol show job "$1" | grep -o ' ExitCode=[0-9]*' | cut -d = -f 2; }
expect_text() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2'"; }
has_results() { [[ -f $1 ]] && (($(grep -c '"cfg"' "$1") >= 2)); }

# One node stands in for a mixed cluster: the wrapper runs a line of shell, and then the real program.
wrap() {
    printf '#!/usr/bin/env bash\n%s\nexec %q "$@"\n' "$2" "$bin/benchmark_device_fft" >"$1"
    chmod +x "$1"
}

expect_refusal() {
    local text=$1 status=0
    shift
    "$script" "$@" 2>refusal.log || status=$?
    [[ $status == 2 && $(wc -l <refusal.log) == 1 ]] || fail "expected exit 2 and one line from: $*"
    expect_text refusal.log "$text"
}

# Sorted lists with their duplicates are equal only if the shards are disjoint and cover everything.
expect_complete() {
    diff "${2:-names}" <(jq -r '.benchmarks[] | select(.error_occurred | not) | .name' "$1"/shard-*.json | sort) ||
        fail "$1 does not hold every config, passed, exactly once"
    [[ $(exit_code_of "$(job_of "$1" pick)") == 0 && -s $1/tuned/tuned.cpu.json ]] || fail "$1 has no tuned table"
}

expect_no_pick() {
    [[ $(exit_code_of "$(job_of "$1" pick)") == 1 && ! -e $1/tuned ]] || fail "winners were picked in $1"
    expect_text "$1/pick.log" "$2"
}

cd "$root"
start_cluster
"${fft[@]}" --benchmark_list_tests | sort >names
[[ $(wc -l <names) == 6 ]] || fail "expected 6 configs"

expect_refusal "--shards needs" --shards 0 --out bad -- "${fft[@]}"
expect_refusal "unknown option" --shards 2 --out bad --length 64
expect_refusal "not a program" --shards 2 --out bad -- ./absent
expect_refusal "decides --benchmark_out" --shards 2 --out bad -- "${fft[@]}" --benchmark_out=mine.json
expect_refusal "cannot read --name_format" --shards 2 --out bad -- "${fft[@]}" --name_format human
expect_refusal "cannot take" --shards 2 --out bad --sbatch --array=0-9 -- "${fft[@]}"
[[ ! -e bad ]] || fail "a refused command made its folder"
echo "ok: bad usage is refused"

odd="it's a \"sweep\" \$HOME %j 100%"
# shellcheck disable=SC2016 # These lines are for the jobs to expand.
{
    note='note=$(touch expanded) it'\''s "50%a"'
    wrap on_two_models 'if ((SLURM_ARRAY_TASK_ID == 1)); then export HIPTUNE_CPU_PROFILE=warp64; fi'
    wrap on_another_model 'if ((${SLURM_RESTART_COUNT:-0} > 0)); then export HIPTUNE_CPU_PROFILE=warp64; fi'
    wrap on_a_broken_node 'if ((SLURM_ARRAY_TASK_ID == 1)) && [[ ! -e repaired ]]; then exit 1; fi'
    wrap with_timeouts 'if ((SLURM_ARRAY_TASK_ID == 1)); then set -- "$@" --timeout 0.5 --benchmark_min_warmup_time 5; fi'
}
for name in fill edited; do
    echo '__global__ void fill(int* out) { out[threadIdx.x] = 1 + 0 * variant; }' >"$name.cu"
    jq -n --arg file "$name.cu" '{
        ConfigurationSpace: {TuningParameters: {Name: "variant", Values: "range(6)"}},
        KernelSpecification: {KernelFile: $file, KernelName: "fill", GlobalSize: {X: 1}, LocalSize: {X: 32},
                              Arguments: {Name: "out", Type: "int32", Size: 32}}}' >"$name.json"
done
cat >edit_and_tune <<END
#!/usr/bin/env bash
if ((SLURM_ARRAY_TASK_ID == 1)); then
    until [[ -e edited/shard-0.done ]]; do sleep 0.1; done
    echo '// edited' >>edited.cu
fi
exec $(printf %q "$bin/hiptune") "\$@"
END
chmod +x edit_and_tune
broken=(--shards 3 --hiptune "$bin/hiptune" -- ./on_a_broken_node "${flags[@]}")

submit requeued --shards 1 -- "${fft[@]}" "${slowly[@]}"
submit moved --shards 1 --hiptune "$bin/hiptune" -- ./on_another_model "${flags[@]}" "${slowly[@]}"
expect_refusal "still in the queue" --shards 1 --out requeued -- "${fft[@]}" "${slowly[@]}"
for folder in requeued moved; do
    wait_until has_results "$folder/shard-0.json.journal"
    scontrol requeue "$(job_of "$folder" array)_0"
done
submit "$odd" --shards 3 --sbatch --time=5 -- "${fft[@]}" --benchmark_context "$note"
PATH=$bin:$PATH submit mixed --shards 2 -- ./on_two_models "${flags[@]}"
submit broken "${broken[@]}"
submit kernel --shards 2 -- "$bin/hiptune" tune kernel fill.json --search exhaustive
submit edited --shards 2 --hiptune "$bin/hiptune" -- ./edit_and_tune tune kernel edited.json --search exhaustive
submit failing --shards 2 --hiptune "$bin/hiptune" -- ./with_timeouts "${flags[@]}"
wait_until queue_is_empty

expect_text kernel/tuned/tuned.cpu.json '"fill"'
expect_no_pick edited "source or data changed"
echo "ok: a kernel file is tuned, unless its source changes between shards"

expect_complete "$odd"
[[ note=$(jq -r .context.note "$odd/shard-2.json") == "$note" && ! -e expanded ]] || fail "an argument was not passed as text"
expect_text "$odd/pick.log" winner
echo "ok: shards are disjoint and cover everything, with awkward paths and arguments"

expect_complete requeued
expect_text requeued/shard-0.log Interrupted
diff <(sed 's|/iterations.*||' names) <(sed -n 's/^done: //p' requeued/shard-0.log | sort) || fail "a config was measured twice, or never"
echo "ok: a requeued task resumes"

# Which configs are the most promising depends on the model.
HIPTUNE_CPU_PROFILE=warp64 "${fft[@]}" --benchmark_list_tests | sort >names_on_warp64
expect_complete moved names_on_warp64
expect_text moved/shard-0.log "starts again"
expect_text moved/shard-0.json "warp 64"
echo "ok: a task requeued onto another model starts again"

expect_no_pick mixed "different GPU models"
expect_text mixed/pick.log --constraint
echo "ok: shards from two models are refused"

expect_text failing/shard-1.log "No config passed"
[[ -s failing/tuned/tuned.cpu.json ]] || fail "a shard in which no config passed stopped the pick"
echo "ok: a shard in which no config passed is finished"

expect_no_pick broken "unfinished shards: 1."
touch repaired
submit broken "${broken[@]}"
wait_until queue_is_empty
expect_complete broken
[[ $(grep -c '^Running on' broken/shard-0.log) == 1 ]] || fail "a finished shard ran again"
echo "ok: a missing shard is named, and only it runs again"

expect_refusal "different sweep" --shards 2 --out "$odd" -- "${fft[@]}"
echo '# rebuilt' >>on_a_broken_node
expect_refusal "different sweep" --out broken "${broken[@]}"
rm mixed/sweep.txt
expect_refusal "unknown sweep" --shards 2 --out mixed -- "${fft[@]}"
echo "ok: the shards of another sweep are never mixed in"
