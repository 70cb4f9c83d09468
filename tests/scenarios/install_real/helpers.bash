# shellcheck shell=bash disable=SC2034 source=tests/install/helpers.bash
# The installer over the real packages, with an empty home and this machine's own settings for pip.
source "$ROOT/tests/install/helpers.bash"
fetch() {
    local status=0
    XDG_DATA_HOME=${STORE%/*} XDG_CACHE_HOME=$HERE/cache "$CUDASHIM" install "$@" 2>progress || status=$?
    ((status < 2)) || cat progress >&2
    return $status
}
