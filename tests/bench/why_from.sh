#!/bin/bash
# why_from.sh BUILD: the time and memory of `cudashim why --from` over 100,000 records, each of a
# process and a job of its own. It needs GNU time.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# measure PROGRAMS FILES
measure() {
    local records=$scratch/$1-$2
    mkdir "$records"
    awk -v programs="$1" -v files="$2" -v records="$records" 'BEGIN {
        for (n = 0; n < 100000; n++) {
            file = records "/" n % files ".jsonl"
            printf "{\"version\":1,\"event\":\"%s\",\"time\":%d,\"user\":%d,\"pid\":%d,\"host\":\"node%d\",\"job\":\"%d\",", \
                n % 3 ? "repaired" : "driver-too-old", 1700000000 + n, n % 300, n, n % 997, n >>file
            printf "\"program\":\"/home/user%d/envs/simulation/bin/python\",\"shim\":\"0.4.0\",\"file\":\"/tmp/kernel%d.ptx\",", \
                n % programs, n >>file
            print "\"remedy\":\"ptxas\",\"driver\":12040,\"runtime\":13000,\"ptx\":95}" >>file
            if (files > 1) close(file)
        } }'
    { env time -f "why --from --json, 100,000 records of $1 programs in $2 files: %e s (CPU: %U user, %S system), %M KB" \
        "$cudashim" why --from "$records" --json >"$scratch/report"; } 2>&1
    grep -q '"records": 100000,' "$scratch/report"
}
cudashim=$1/bin/cudashim
measure 200 100000
measure 100000 1
