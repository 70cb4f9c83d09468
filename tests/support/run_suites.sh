#!/bin/bash
# run_suites.sh PROGRAM...: has each Check program run its share of $CHOSEN, even after a failure.
export SCRATCH=$B/scratch OUTSIDE
rm -rf "$SCRATCH" && mkdir -p "$SCRATCH" && OUTSIDE=$(mktemp -d) || exit
trap 'rm -rf "$OUTSIDE"' EXIT

status=0
for program; do
    CK_TAP_LOG_FILE_NAME=$SCRATCH/${program##*/}.tap "$program" || status=1
done

# Check logs "ok NUMBER - FILE:SUITE:NAME: MESSAGE", or "not ok".
results=$(cat /dev/null "$SCRATCH"/*.tap 2>/dev/null |
    sed -En 's/^(ok|not ok) [0-9]+ - [^:]*:([^:]*):([^: ]*).*/\1 \2\/\3/p')
for test in $CHOSEN; do
    if ! grep -Eq " $test(/|\$)" <<<"$results"; then
        echo "There is no test or suite named $test."
        status=1
    fi
done
sed -n 's/^not ok /Failed: make test ONLY=/p' <<<"$results" | uniq
echo "$(grep -c '^ok' <<<"$results") passed, $(grep -c '^not ok' <<<"$results") failed"
exit $status
