# shellcheck shell=bash source=tests/check/helpers.bash
source "$ROOT/tests/check/helpers.bash"
mkdir scratch

# watched ARGUMENT...: `cudashim why` on the machine. Its JSON is left in the file "report".
watched() {
    on_machine TMPDIR="$HERE/scratch" "$CUDASHIM" why --log quiet --json report "$@"
}

# answer ARGUMENT...: prints the exit status, the answer, and the kinds of the causes.
answer() {
    local status=0
    watched "$@" >output 2>&1 || status=$?
    json report '"\n".join(filter(None, j["commands"]))' >commands
    words "[$status, j['answer'], *sorted({cause['kind'] for cause in j['causes']})]"
}

# wait_for FILE
wait_for() {
    until [[ -s $1 ]]; do sleep 0.02; done
}
