# What the fronts export. Runs after symbols.awk, with -v output=header, releases, or the name of
# one front: 12.0 exports nothing that a CUDA 12.0 driver lacks, and 12.0-emulate adds emulation.

function is_in_every_front(fn) {
    return (fn, "wrap") in attribute && attribute[fn, "wrap"] ~ /(^|,)(lookup|images|retarget)(,|$)/
}

# There is a front for each release that added one of its functions. Each is 1000 * major + 10 * minor.
function find_releases(    fn, seen) {
    seen[front_release[fronts = 1] = 11000]
    for (fn = 0; fn < drivers; fn++)
        if (is_in_every_front(fn) && !(since[fn, 0] in seen))
            seen[front_release[++fronts] = since[fn, 0]]
}

function print_header(    fn, at) {
    printf "#pragma once\n#define FOR_EACH_FRONT_FUNCTION(X)"
    for (fn = 0; fn < drivers; fn++)
        if (is_in_every_front(fn))
            printf " \\\n    X(%s)", name[fn]
    printf "\n#define FRONT_RELEASES"
    for (at = 1; at <= fronts; at++)
        printf " %d,", front_release[at]
    print ""
}

function print_releases(    at) {
    for (at = 1; at <= fronts; at++)
        print int(front_release[at] / 1000) "." front_release[at] % 1000 / 10
}

function print_version_script(    fn, parts, emulates, is_wrapped) {
    emulates = split(output, parts, /[.-]/) > 2
    print "{\n  local:"
    for (fn = 0; fn < drivers; fn++) {
        is_wrapped = emulates ? (fn, "wrap") in attribute : is_in_every_front(fn)
        if (!(emulates && (fn, "emulate") in attribute) &&
            !(is_wrapped && since[fn, 0] <= parts[1] * 1000 + parts[2] * 10))
            print "    " name[fn] ";"
    }
    print "};"
}

END {
    find_releases()
    if (output == "header")
        print_header()
    else if (output == "releases")
        print_releases()
    else
        print_version_script()
}
