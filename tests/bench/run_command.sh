#!/bin/bash
# run_command.sh BUILD REAL-DRIVER SCRIPTED-DRIVER: what `cudashim run` adds to a program's start.
set -euo pipefail
# shellcheck source=tests/bench/pairs.sh
. "$(dirname "$0")/pairs.sh"
# shellcheck source=tests/bench/alternate.sh
. "$(dirname "$0")/alternate.sh"
cudashim=$1/bin/cudashim
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch

CUDASHIM_DRIVER=$(realpath "$2") alternate 200 "$cudashim" run "$(type -P true)" |
    summarise "run -- true with one driver, against true" us
cp "$3/libcuda.so.1" "$scratch"
touch "$scratch/starts"
CUDASHIM_DRIVER=$scratch "$cudashim" run -- true
echo "its calls of cuInit: $(wc -l <"$scratch/starts")"
