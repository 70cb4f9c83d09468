# shellcheck shell=bash source=tests/check/helpers.bash
source "$ROOT/tests/check/helpers.bash"
