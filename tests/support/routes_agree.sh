# shellcheck shell=bash
# Sourced by a test, with DRIVER RUNTIME FALLBACK. Prints each route on which cudashim.h, the command
# and the call itself agree, and a longer line for each function on which they do not.
probe=$T/nvidia-${2%.*}
there=(on "$1" "$2" "CUDASHIM_FALLBACK=$3" "LD_PRELOAD=$SHIM")
[ "$1" != none ] || there+=("LD_PRELOAD=$SHIM:$B/lib/cudashim/stand-in/0.so")

# The fakes answer some queries in silence, and so do the stubs of the probes. On an old runtime, the
# wrappers of the last two names answer from the driver whatever the arguments.
mapfile -t functions < <({ names driver && names "${2%.*}"; } | grep -Ev \
    'Version$|DeviceCount|DeviceGetCount|LastError|GetError|CtxGetCurrent|ProcAddress|EntryPoint|ChannelDesc$|^__|^cuInit|^cudaGetKernel$|^cudaGraphNodeGetType$')
"${there[@]}" "$probe" "${functions[@]/#/route=}" | paste <(printf '%s\n' "${functions[@]}") - >by_api
{ on none none "CUDASHIM_FALLBACK=$3" "$B/bin/cudashim" check --json --driver "$1" --runtime "$2" "$probe" || true; } |
    awk -F'"' '$2 == "name" { name = $4 } $2 == "route" { print name, $4 }' >by_check
"${there[@]}" FAKE_TRACE=0 "$probe" "${functions[@]/%/,@,@,@,@,@,@,@,@,@}" >calls 2>warnings

awk -v where="$*" '
    FILENAME == "by_check" { predicted[$1] = $2; next }
    FILENAME == "warnings" { warned[$2]; next }
    FILENAME ~ /symbols.list$/ { if (match($0, /(twin|bridge)=[^\/ ]+/)) twin[$1] = substr($0, RSTART, RLENGTH); next }
    FILENAME == "calls" && /\(\)$/ { seen = seen " " $3; next }
    FILENAME == "calls" {
        name = substr($1, 1, length($1) - 1)
        sub(/.*=/, "", twin[name])
        taken[name] = index(seen, " " name "()") ? "forwarded" : name in warned ? "stub" : \
            index(seen, " " twin[name] "()") ? "bridged" : "bridged or emulated"
        seen = ""
        next
    }
    predicted[$1] == $2 && index(taken[$1], $2) { print $2; next }
    { print where ": " $1 " is " $2 " by the API, " predicted[$1] " by check and " taken[$1] " when called" }
' by_check warnings "$ROOT/symbols.list" calls by_api
