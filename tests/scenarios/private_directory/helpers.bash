# shellcheck shell=bash source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"

# The checkout may lie where others can write.
SAFE=$(realpath "$(mktemp -d -p /tmp)")
trap 'rm -r "$SAFE"' EXIT
