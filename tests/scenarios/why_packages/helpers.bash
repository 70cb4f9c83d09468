# shellcheck shell=bash source=tests/scenarios/why/helpers.bash
source "$ROOT/tests/scenarios/why/helpers.bash"
