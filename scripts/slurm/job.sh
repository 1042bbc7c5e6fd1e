# shellcheck shell=bash
# What the job scripts share: one attempt at a run, and the decision whether to queue another.

scripts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
saltation=$scripts/../../build/saltation
[[ -x $saltation ]] || saltation=saltation
saltation=${SALTATION:-$saltation}
# Not "auto": a job that finds no GPU should fail, not spend its hours on the CPU.
backend=${SALTATION_BACKEND:-cuda}

# One task of an array bears the array's own id, by which Slurm would requeue them all.
job=${SLURM_JOB_ID:-}
[[ -z ${SLURM_ARRAY_TASK_ID:-} ]] || job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID

# A job script may change these: the command, and what goes before srun and before each rank.
command=run
before_srun=()
before_rank=()

max_stalls=3

# A job that is submitted from inside a step inherits that step's binding, which is of other cores.
# Only srun writes it in parts too.
[[ ${SLURM_CPU_BIND:-} != "${SLURM_CPU_BIND_VERBOSE:-},${SLURM_CPU_BIND_TYPE:-}${SLURM_CPU_BIND_LIST:-}" ]] ||
  unset SLURM_CPU_BIND

say() { echo "$(date '+%F %T') $*" >&2; }

refuse() {
  echo "$1" >&2
  exit 2
}

# The user's choice, or else the site's, knows the MPI. Where there is neither, PMIx is the likeliest.
choose_pmi() {
  [[ -z ${SLURM_MPI_TYPE:-} && $(scontrol show config) =~ MpiDefault\ *=\ (none|\(null\)) ]] || return 0
  [[ $(srun --mpi=list 2>&1) != *pmix* ]] || export SLURM_MPI_TYPE=pmix
}

# Runs the program on all of the job's tasks, passes the warning on, and returns the exit code.
attempt() {
  local step=''
  choose_pmi
  # srun hands USR1 to every rank. Slurm sends them TERM itself, and kills them if this shell ends.
  trap 'kill -USR1 "$step" 2>/dev/null || true' USR1
  trap : TERM
  # Each rank sees all GPUs of its node, as NCCL needs, and takes the one of its local rank.
  # That is the default; --gpu-bind=none makes Slurm 22.05 drop CUDA_VISIBLE_DEVICES altogether.
  # Ranks that exit 75 or 3 together must not be killed for it, which would hide the code.
  "${before_srun[@]}" srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
    --cpu-bind="${SLURM_CPU_BIND:-cores}" --kill-on-bad-exit=0 --wait=60 \
    "${before_rank[@]}" "$saltation" "$@" &
  step=$!
  # A trapped signal ends a wait early.
  while kill -0 "$step" 2>/dev/null; do wait "$step" || true; done
  wait "$step"
}

# Changes with each new checkpoint, and when a member of a sweep ends.
progress_in() {
  printf '%s\n' "$1"/checkpoints/*.h5 "$1"/members/*/{checkpoints/*.h5,summary.json} | cksum
}

# usage: run_to_the_end CASE.yaml OUTPUT [OPTION]...
run_to_the_end() {
  [[ $# -ge 2 && $1 != -* && $2 != -* ]] ||
    refuse "usage: sbatch SCRIPT CASE.yaml OUTPUT [options of saltation $command]"
  local output=$2 tally=saltation-$job.stalls stalls=0 code=0 before
  before=$(progress_in "$output")
  [[ ! -f $tally ]] || stalls=$(<"$tally")

  say "Attempt $((${SLURM_RESTART_COUNT:-0} + 1)) of job $job, on $SLURM_JOB_NODELIST"
  attempt $command "$1" --output "$output" --resume --backend "$backend" "${@:3}" || code=$?
  rm -f "$tally"
  # Finished, bad input, unstable, no such program: another attempt would end the same way.
  case $code in 0 | 2 | 3 | 126 | 127) exit $code ;; esac

  # Not only 75: when a node dies, the other ranks give up before Slurm notices.
  if [[ $(progress_in "$output") == "$before" ]]; then
    if ((++stalls >= max_stalls)); then
      say "Giving up: $stalls attempts in a row left no new checkpoint in $output." \
        "Mend the error above or, if there is none, ask for more time."
      exit $code
    fi
    echo $stalls >"$tally"
  fi
  say "Exit code $code: requeueing, unless the job was cancelled or is out of time"
  # Without "Incomplete" this would bring a cancelled job back.
  scontrol requeue Incomplete "$job" || say "Not requeued; submit the job again to go on"
  exit $code
}
