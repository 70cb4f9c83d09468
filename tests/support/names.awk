# Prints, through -v format, the names that one library exports: -v table=driver or a major, and
# -v release=11.2 for those of that release alone. Shares no code with the generator under test.
function number(text,    parts) {
    split(text, parts, ".")
    return parts[1] * 100 + parts[2]
}

$2 == (table == "driver" ? "driver" : "runtime") && $1 !~ /^#/ {
    n = split($3, since, ",")
    for (i = 1; i <= n; i++)
        if ((table == "driver" || int(since[i]) == table) &&
            (!release || number(since[i]) <= number(release)))
            printf format "\n", $1
}
