# shellcheck shell=bash
# alternate ROUNDS CUDASHIM SUBCOMMAND PROGRAM...: prints the microseconds of the program under the
# subcommand and alone, for each round. Which goes first alternates, and a round before them warms the caches.
alternate() {
    local round way start took=()
    for ((round = 0; round <= $1; round++)); do
        for way in $((round % 2)) $((1 - round % 2)); do
            start=${EPOCHREALTIME/[.,]/}
            if ((way)); then "${@:4}"; else "$2" "$3" -- "${@:4}"; fi >/dev/null || { echo failed && return 1; }
            took[way]=$((${EPOCHREALTIME/[.,]/} - start))
        done
        ((round == 0)) || echo "${took[@]}"
    done
}
