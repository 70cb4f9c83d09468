# Prints one generated file, chosen with -v output=NAME. Runs after symbols.awk.

function value(fn, key, otherwise) {
    return (fn, key) in attribute ? attribute[fn, key] : otherwise
}

function release(fn, table) {
    return (fn, table) in since ? since[fn, table] : 0
}

# X-macro lists for C.
function add(list, row) {
    rows[list] = rows[list] " \\\n    X(" row ")"
}

function add_function(fn,    table, releases, flags, wrap) {
    for (table = 0; table <= majors; table++)
        releases = releases ", " release(fn, table)
    flags = "0"
    if (value(fn, "stub"))
        flags = flags " | FUNCTION_SILENT"
    if (fn in needs || value(fn, "bridge"))
        flags = flags " | FUNCTION_BRIDGED"
    if ((fn, "emulate") in attribute)
        flags = flags " | FUNCTION_EMULATED"
    split(value(fn, "wrap", "none"), wrap, ":")
    add("FUNCTION", name[fn] ", " flags ", WRAP_" toupper(wrap[1]) ", " value(fn, "lookup", 0) \
        ", " (fn in needs ? needs[fn] : name[fn]) releases)

    if (value(fn, "stub") == "own")
        add("OWN_STUB", name[fn])
    if (value(fn, "twin"))
        add("TWIN", name[fn] ", " major[late[fn]] ", " needs[fn] ", " arguments[fn])
    if (value(fn, "twin") || value(fn, "bridge"))
        add("BRIDGE", name[fn])
    if ((fn, "emulate") in attribute)
        add("EMULATION", name[fn])
    if (value(fn, "wrap") && fn < drivers)
        add("WRAPPER", name[fn] ", DRIVER")
    for (table = 1; table <= majors; table++)
        if (value(fn, "wrap") && release(fn, table) && (!(2 in wrap) || wrap[2] == major[table]))
            add("WRAPPER", name[fn] ", " major[table])
}

function print_lists(    fn, table, lists, n, i) {
    for (table = 1; table <= majors; table++)
        add("MAJOR", major[table] ", \"" soname[table] "\"")
    for (fn = 0; fn < count; fn++)
        add_function(fn)
    print "#pragma once\n#define DRIVER_FUNCTIONS " drivers
    n = split("MAJOR FUNCTION OWN_STUB TWIN BRIDGE EMULATION WRAPPER", lists)
    for (i = 1; i <= n; i++)
        print "#define FOR_EACH_" lists[i] "(X)" rows[lists[i]]
}

# Assembler macro calls, one for each slot, in the order of slot_index() in functions.h.
function print_entries(    fn, table, slot) {
    for (fn = slot = 0; fn < drivers; fn++)
        print "driver_entry " slot++ ", " name[fn]
    for (; fn < count; fn++) {
        for (table = 1; table <= majors; table++)
            if (release(fn, table))
                print "runtime_entry " slot++ ", " name[fn] ", " major[table] ", " soname[table]
            else
                print "no_entry " slot++
        print "base_entry " slot++ ", " name[fn]
    }
    for (table = 1; table <= majors; table++)
        print "pinned_queries " major[table]
}

# The shim's own node comes first: glibc gives an unversioned reference the first node's symbols.
function print_version_script(    fn, table) {
    print "CUDASHIM_1 {\n  global: cudashim_*;"
    for (fn = 0; fn < drivers; fn++)
        print "    " name[fn] ";"
    print "  local: *;\n};\nCUDASHIM_PRIVATE {};"
    for (table = 1; table <= majors; table++)
        print soname[table] " {};\nCUDASHIM_RT" major[table] " {};"
}

# The CUDA names that the shared library must export, as readelf prints them.
function print_exports(    fn, table) {
    for (fn = 0; fn < count; fn++) {
        print name[fn] (fn < drivers ? "@@CUDASHIM_1" : "")
        for (table = 1; table <= majors; table++)
            if (release(fn, table))
                print name[fn] "@" soname[table] "\n" name[fn] "@CUDASHIM_RT" major[table]
    }
}

END {
    if (output == "lists.h")
        print_lists()
    else if (output == "entries.inc")
        print_entries()
    else if (output == "exports.map")
        print_version_script()
    else if (output == "exports.txt")
        print_exports()
}
