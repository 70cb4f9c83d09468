#!/bin/bash
# scenario.sh FILE: runs one scenario, in the working directory. It passes by printing nothing and
# exiting with 0, so a command outside a step must succeed in silence. If the suite has a
# helpers.bash, that is read first.
# shellcheck source=tests/support/prelude.sh
source "$ROOT/tests/support/prelude.sh"
SCENARIO_FILE=$1
STEP_FILES=$(mktemp -d "$SCRATCH/step.XXXXXX")
exec {REPORT}>&2

# fail LINE...: ends the scenario, and says where.
fail() {
    local frame text
    for ((frame = 1; frame < ${#BASH_SOURCE[@]}; frame++)); do
        [[ ${BASH_SOURCE[frame]} == "${BASH_SOURCE[0]}" ]] ||
            echo "${BASH_SOURCE[frame]#"$ROOT"/}:${BASH_LINENO[frame - 1]}:" >&"$REPORT"
    done
    printf -v text '%s\n' "$@"
    text=${text//"$ROOT/"/}
    printf %s "${text//$'\n\n---'/$'\n---'}" >&"$REPORT"
    exit 1
}

# matches PATTERN TEXT: * is any text within a line, and ** any text. A line of ** may be no line.
matches() {
    local LC_ALL=C regex=$1 special newline=$'\n'
    for special in \\ . ^ \$ + \? \( \) \[ \{ \|; do
        regex=${regex//"$special"/"\\$special"}
    done
    regex=$newline$regex
    regex=${regex//"$newline**$newline"/"$newline(.{0,}$newline)?"}
    regex=${regex//'**'/'.{0,}'}
    regex=${regex//'*'/"[^$newline]*"}
    [[ $newline$2 =~ ^$regex$ ]]
}

# expect COMMAND... <<END: one step. The lines up to END are patterns for all that the command gives:
#
#   TEXT           a line of its output
#   stderr: TEXT   a line of its error output
#   exit: N        its status, if that is not 0
#
# With no lines, it must succeed in silence. The command may be a function, and runs in a subshell.
expect() {
    local _line _wanted='' _out='' _err='' _status=0 _got_out _got_err _got_status
    local _files=$STEP_FILES/$BASHPID
    while IFS= read -r _line; do
        _wanted+=$_line$'\n'
        case $_line in
        'stderr: '*) _err+=${_line#stderr: }$'\n' ;;
        'exit: '*) _status=${_line#exit: } ;;
        *) _out+=$_line$'\n' ;;
        esac
    done

    # Not "|| ...", which would turn off set -e inside a function under test.
    set +e
    trap - ERR
    { (set -e && "$@"); } </dev/null >"$_files.out" 2>"$_files.err"
    _got_status=$?
    LC_ALL=C IFS= read -rd '' _got_out <"$_files.out"
    LC_ALL=C IFS= read -rd '' _got_err <"$_files.err"
    stop_at_errors

    [[ $_got_status == "$_status" ]] && matches "$_out" "$_got_out" && matches "$_err" "$_got_err" &&
        return
    _line="$*"
    fail "${_line:0:1000}" '--- expected' "${_wanted:-nothing}" '--- got' "$(
        head -n 60 "$_files.out" | cut -c -500
        head -n 30 "$_files.err" | cut -c -500 | sed 's/^/stderr: /'
        echo "exit: $_got_status"
    )"
}

stop_at_errors() {
    set -eE
    trap 'fail "$BASH_COMMAND" "--- exited with $?"' ERR
}

if negated=$(grep -nE '^ *! ' "$SCENARIO_FILE"); then
    fail "$SCENARIO_FILE:$negated" 'A negated command cannot fail here. Make it a step, with its "exit: N".'
fi

stop_at_errors
# shellcheck source=/dev/null
[[ ! -e ${SCENARIO_FILE%/*}/helpers.bash ]] || source "${SCENARIO_FILE%/*}/helpers.bash"
# shellcheck source=/dev/null
source "$SCENARIO_FILE"
compgen -G "$STEP_FILES/*" >/dev/null || fail "$SCENARIO_FILE has no step: it never ran expect."
