too_long() {
    awk '/^```/ { inside = !inside; lines = 0; next } inside && ++lines > 5' $ROOT/docs/recipes.md
}

# A scenario asks for a later block as "'HEADING' N".
untested() {
    local name number
    awk '/^```/ { inside = !inside }
        !inside && sub(/^## /, "") { heading = $0; blocks = 0 }
        inside && /^```/ { blocks++; print heading "\t" (blocks > 1 ? " " blocks : "") }' $ROOT/docs/recipes.md |
        while IFS=$'\t' read -r name number; do
            grep -qF -e "'$name'$number" -e "\"$name\"$number" $ROOT/tests/scenarios/recipes/* ||
                echo "$name$number"
        done
}

expect too_long
expect untested
