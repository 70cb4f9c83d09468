#!/bin/bash
# run_suites.sh PROGRAM...: runs the tests of those Check programs that $CHOSEN names, $JOBS at a time,
# and starts them in the order of $CHOSEN. A run has a directory of its own in $B/runs. If a test
# fails, its log and its files stay there, and the lines that say so are also added to $FAILURE_LIST.
set -uo pipefail
mkdir -p "$B/runs" && RUN=$(mktemp -d "$B/runs/$(date +%m%d-%H%M)-XXX") && OUTSIDE=$(mktemp -d) || exit
export RUN OUTSIDE
trap 'rm -rf "$OUTSIDE"; rmdir --ignore-fail-on-non-empty "$RUN"' EXIT

# run_test NUMBER PROGRAM NAME: prints "ok" or "FAILED", then the number, the seconds and the name.
run_test() {
    local start=$SECONDS result=FAILED limit=60
    # Emulators, sanitizers and many rounds make even a small suite slow.
    if [[ " ${LARGE_SUITES:-} " == *" ${3%%/*} "* || ${LAUNCHER:-}${TOOL_OPTIONS:-} || ${ROUNDS:-0} -gt 20 ]]; then
        limit=900
    fi
    mkdir "$RUN/$1"
    if TIME_LIMIT=$limit SCRATCH=$RUN/$1 "$2" "$3" </dev/null >"$RUN/$1/log" 2>&1; then
        result=ok
        rm -rf "${RUN:?}/$1"
    fi
    echo "$result $1 $((SECONDS - start)) $3"
}
export -f run_test

# Each line is a test's name, a tab and its program. A repeated scenario is named "NAME with M=12".
known=$(for program; do SCRATCH=$RUN "$program" | sed "s|\$|\t$program|" || exit; done) || exit
chosen=()
for wanted in ${CHOSEN:?}; do
    if ! lines=$(grep "^${wanted}[/[:blank:]]" <<<"$known"); then
        echo "There is no test or suite named $wanted."
        exit 1
    fi
    mapfile -t -O ${#chosen[@]} chosen <<<"$lines"
done

run_all() {
    local number=0 test
    for test in "${chosen[@]}"; do
        printf '%s\0' $((++number)) "${test#*$'\t'}" "${test%$'\t'*}"
    done | xargs -0r -n3 -P"$JOBS" bash -c 'run_test "$@"' run_test
}

passed=0 failures=()
while read -r result number seconds name; do
    if [[ $result == ok ]]; then
        ((++passed))
    else
        failures+=("Failed: make test ONLY=${name%% *}"$'\n'"  log: ${RUN#"$ROOT"/}/$number/log")
    fi
    printf '[%3d/%d] %-6s %3d s  %s\n' $((passed + ${#failures[@]})) ${#chosen[@]} "$result" "$seconds" "$name"
    [[ $result == ok ]] || tail -n 200 "$RUN/$number/log"
done < <(run_all)

((${#failures[@]} == 0)) || printf '%s\n' "${failures[@]}" | tee -a "${FAILURE_LIST:-/dev/null}"
echo "$passed passed, $((${#chosen[@]} - passed)) failed"
((passed > 0 && passed == ${#chosen[@]}))
