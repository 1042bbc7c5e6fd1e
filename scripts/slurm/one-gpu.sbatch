#!/usr/bin/env bash
# Runs a case to its end on one GPU, in as many allocations as that takes.
#
# usage: sbatch one-gpu.sbatch CASE.yaml OUTPUT [options of saltation run]
#
#SBATCH --job-name=saltation
#SBATCH --output=saltation-%j.log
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

run_to_the_end "$@"
