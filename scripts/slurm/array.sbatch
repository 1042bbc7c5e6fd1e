#!/usr/bin/env bash
# Runs many cases to their ends, each on one GPU. Task N runs line N of the file MEMBERS, which
# holds a case and its options, into OUTPUT/N.
#
# usage: sbatch --array=1-LINES array.sbatch MEMBERS OUTPUT [options of saltation run]
#
#SBATCH --job-name=saltation
#SBATCH --output=saltation-%A_%a.log
#SBATCH --nodes=1
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=1
#SBATCH --cpus-per-task=4
#SBATCH --time=24:00:00
#SBATCH --signal=B:USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# Slurm runs a copy of this script, but remembers where the original is.
original=$(squeue --noheader --jobs "$SLURM_JOB_ID" --format %o)
# shellcheck source=scripts/slurm/job.sh
source "$(dirname "${original%%.sbatch*}")/job.sh"

line=${SLURM_ARRAY_TASK_ID:-}
[[ -n $line && $# -ge 2 && -f $1 ]] ||
  refuse "usage: sbatch --array=1-LINES array.sbatch MEMBERS OUTPUT [options of saltation run]"

# xargs splits at spaces and honours quotes, but unlike the shell it runs and expands nothing.
words=$(tr -d '\r' <"$1" | awk -v line="$line" 'NR == line' | xargs printf '%s\n') ||
  refuse "$1:$line: a quote is not closed"
[[ -n $words ]] || refuse "$1:$line: there is no case on this line; lines count from 1"
mapfile -t member <<<"$words"

run_to_the_end "${member[0]}" "$2/$line" "${member[@]:1}" "${@:3}"
