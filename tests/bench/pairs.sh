# shellcheck shell=bash
# summarise TITLE UNIT: reads lines of "measured baseline", and prints the median of each, and the
# median and quartiles of their ratio.
summarise() {
    local lines
    lines=$(awk 'NF != 2 { exit 1 } { print $1, $2, $1 / $2 } END { if (!NR) exit 1 }') ||
        { echo "$1: a run failed" >&2; return 1; }
    quantile() {
        cut -d' ' -f"$1" <<<"$lines" | sort -g | awk -v at="$2" '{ v[NR] = $1 } END {
            place = 1 + at * (NR - 1); below = int(place)
            printf "%.6f", v[below] + (place - below) * (v[below + 1] - v[below]) }'
    }
    printf '%-52s %9.0f against %9.0f %-3s ratio %.3f (quartiles %.3f to %.3f)\n' "$1" \
        "$(quantile 1 0.5)" "$(quantile 2 0.5)" "$2" "$(quantile 3 0.5)" "$(quantile 3 0.25)" "$(quantile 3 0.75)"
}
