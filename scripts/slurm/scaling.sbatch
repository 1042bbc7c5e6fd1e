#!/usr/bin/env bash
# Measures strong and weak scaling from one GPU to all of the job's.
# Keep --ntasks-per-node equal to --gpus-per-node.
#
# usage: sbatch [--nodes=N] scaling.sbatch [SIDE [options of saltation bench]]
#
#SBATCH --job-name=saltation-scaling
#SBATCH --output=saltation-scaling-%j.log
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=4
#SBATCH --exclusive
#SBATCH --time=00:30:00
set -euo pipefail

# Slurm runs a copy of this script, but remembers where the original is.
original=$(squeue --noheader --jobs "$SLURM_JOB_ID" --format %o)
# shellcheck source=scripts/slurm/job.sh
source "$(dirname "${original%%.sbatch*}")/job.sh"

exec "$scripts/scaling" "$((SLURM_JOB_NUM_NODES * SLURM_NTASKS_PER_NODE))" "$@"
