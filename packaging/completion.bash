# shellcheck shell=bash
# bash-completion reads this when saltation is first completed.
eval "$(saltation completion bash)"
