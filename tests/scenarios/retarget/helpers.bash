# shellcheck shell=bash source=tests/scenarios/kernels/helpers.bash
source "$ROOT/tests/scenarios/kernels/helpers.bash"

# retargets [VARIABLE=VALUE...] STEP...: with the setting on, and fewer lines.
retargets() {
    drop 'cuInit|with . options|compute-sanitizer' loads CUDASHIM_RETARGET=1 "$@"
}
