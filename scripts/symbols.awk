# Reads and validates symbols.list. Run under LC_ALL=C, before a script whose END prints.
#
# majors, major[1..], soname[1..]   the runtime's majors; table 0 is the driver
# count, drivers, name[0..], id[]   the functions, drivers first
# since[function, table]            1000 * major + 10 * minor, absent where not exported
# newest                            the greatest of those
# attribute[function, key]
# parameters[function], result[function]   its prototype, where the list gives one
# groups, group[1..], is_asked[group]      the groups of wrappers

function fail(problem, at) {
    printf "%s:%d: %s\n", FILENAME, at ? at : FNR, problem > "/dev/stderr"
    failed = 1
    exit 1
}

function read_releases(fn, library, text,    parts, n, i, digits, table) {
    n = split(text, parts, ",")
    if (n == 0 || (library == "driver" && n > 1))
        fail("expected one release for a driver function, or one for each major")
    for (i = 1; i <= n; i++) {
        if (parts[i] !~ /^[1-9][0-9]\.[0-9][0-9]?$/)
            fail("'" parts[i] "' is not a release such as 11.2")
        split(parts[i], digits, ".")
        if (!(digits[1] in table_of))
            fail("no major line declares " digits[1])
        table = library == "driver" ? 0 : table_of[digits[1]]
        if ((fn, table) in since)
            fail("two releases of major " digits[1])
        since[fn, table] = digits[1] * 1000 + digits[2] * 10
        if (since[fn, table] > newest)
            newest = since[fn, table]
    }
}

function read_attribute(fn, library, text,    pair) {
    if (text !~ allowed[library])
        fail("'" text "' is not an attribute of a " library " function")
    split(text, pair, "=")
    if ((fn, pair[1]) in attribute)
        fail("two " pair[1] " attributes")
    attribute[fn, pair[1]] = pair[2]
}

# Takes the prototype off the end of the line.
function take_prototype(fn,    start, halves) {
    if (!(start = index($0, "(")))
        return
    if (split(substr($0, start + 1), halves, /\)/) != 2 || halves[2] !~ /^[ \t]*(->.*[^ \t])?[ \t]*$/ ||
        halves[1] !~ /^(void|[^,]+[ *][a-z_]+(,[^,]+[ *][a-z_]+)*)$/)
        fail("expected named parameters, such as (void **address, size_t size) -> int")
    parameters[fn] = halves[1]
    result[fn] = sub(/^[ \t]*->[ \t]*/, "", halves[2]) ? halves[2] : "int"
    $0 = substr($0, 1, start - 1)
}

function is_written_by_hand(fn) {
    return (fn, "wrap") in attribute || (fn, "newer") in attribute ||
        (fn, "bridge") in attribute || (fn, "emulate") in attribute ||
        ((fn, "stub") in attribute && attribute[fn, "stub"] == "own")
}

# Sets wrapped_for[function, table]: the groups, as a C expression.
function read_wrapping(fn, library,    items, n, i, parts, table, found) {
    n = (fn, "wrap") in attribute ? split(attribute[fn, "wrap"], items, ",") : 0
    for (i = 1; i <= n; i++) {
        split(items[i], parts, ":")
        if (!(parts[1] in is_asked))
            fail("no group line declares " parts[1])
        for (table = found = 0; table <= majors; table++)
            if ((fn, table) in since && (!(2 in parts) || (table && parts[2] == major[table]))) {
                wrapped_for[fn, table] = wrapped_for[fn, table] " | 1U << WRAP_" toupper(parts[1])
                found = 1
            }
        if (!found)
            fail("major " parts[2] " has no such " library " function")
    }
}

# Sets newest_values[function, table], and has it wrapped there.
function read_newer_values(fn,    releases, n, i, digits, table) {
    n = (fn, "newer") in attribute ? split(attribute[fn, "newer"], releases, ",") : 0
    for (i = 1; i <= n; i++) {
        if (split(releases[i], digits, ".") != 2 || !(digits[1] in table_of) ||
            !((fn, table = table_of[digits[1]]) in since))
            fail("'" releases[i] "' is not a release of a major that has " name[fn])
        newest_values[fn, table] = digits[1] * 1000 + digits[2] * 10
        wrapped_for[fn, table] = wrapped_for[fn, table] " | 1U << WRAP_NEWER"
    }
}

# Whether a runtime function came after the first release of that table's major.
function came_late(fn, table) {
    return table && (fn, table) in since && since[fn, table] % 1000
}

# Sets needs[], the driver function that the bridge depends on, and for a twin, arguments[].
function link_bridge(fn,    table, parts, ways, late) {
    for (table = 1; table <= majors; table++)
        late += came_late(fn, table)
    ways = ((fn, "twin") in attribute) + ((fn, "bridge") in attribute)
    if (!ways)
        return
    if (ways + ((fn, "unbridged") in attribute) > 1)
        fail("twin, bridge and unbridged exclude each other", line[fn])
    if (!late)
        fail("every release of its majors has " name[fn] ": it needs no bridge", line[fn])
    split(attribute[fn, (fn, "twin") in attribute ? "twin" : "bridge"], parts, "/")
    if (!(parts[1] in id) || id[parts[1]] >= drivers)
        fail(parts[1] " is not a driver function", line[fn])
    needs[fn] = parts[1]
    arguments[fn] = parts[2]
}

BEGIN {
    count = drivers = majors = groups = 0
    either = "stub=(own|zero)|wrap=[a-z_]+(:[0-9]+)?(,[a-z_]+(:[0-9]+)?)*"
    allowed["driver"] = "^(" either "|lookup=[0-9]+|private|bridge=own|emulate)$"
    allowed["runtime"] = "^(" either "|twin=[A-Za-z0-9_]+/[0-9]+|bridge=[A-Za-z0-9_]+|contextless|unbridged=[a-z_]+|differs=[0-9]+[+]?(:[A-Za-z0-9_]+)?|newer=[0-9.,]+)$"
}

{ sub(/\r$/, ""); sub(/#.*/, "") }

NF == 0 { next }

$1 == "major" {
    if (NF != 3 || $2 !~ /^[1-9][0-9]$/ || $3 !~ /^libcudart\.so\.[0-9.]+$/ || $2 in table_of)
        fail("expected a new major and its SONAME, such as: major 12 libcudart.so.12")
    table_of[$2] = ++majors
    major[majors] = $2
    soname[majors] = $3
    next
}

$1 == "group" {
    if (NF != 3 || $2 !~ /^[a-z_]+$/ || $3 !~ /^(asked|started)$/ || $2 in is_asked)
        fail("expected a new group and its kind, such as: group release started")
    group[++groups] = $2
    is_asked[$2] = $3 == "asked"
    next
}

{
    take_prototype(count)
    if ($1 !~ /^(__)?cu[A-Za-z0-9_]+$/)
        fail("'" $1 "' is not a CUDA function name")
    if (!($2 in allowed))
        fail("the library is driver or runtime, not '" $2 "'")
    if ($1 in id)
        fail($1 " is already on line " line[id[$1]])
    if ($2 == "driver" ? count > drivers || (count && $1 < name[count - 1]) \
                       : count > drivers && $1 < name[count - 1])
        fail($1 " is out of order")
    name[count] = $1
    id[$1] = count
    line[count] = FNR
    read_releases(count, $2, $3)
    for (field = 4; field <= NF; field++)
        read_attribute(count, $2, $field)
    read_wrapping(count, $2)
    read_newer_values(count)
    if (!(count in parameters) && is_written_by_hand(count))
        fail($1 " has code of its own, so it needs its parameters")
    drivers += $2 == "driver"
    count++
}

END {
    if (failed)
        exit 1
    if (!count)
        fail("the list has no function; lines end in LF or CRLF")
    for (fn = drivers; fn < count; fn++)
        link_bridge(fn)
}
