# Prints one generated file, chosen with -v output=NAME. Runs after symbols.awk and
# implementations.awk.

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

function add_function(fn,    table, releases, flags) {
    for (table = 0; table <= majors; table++)
        releases = releases ", " release(fn, table)
    flags = "0"
    if (value(fn, "stub"))
        flags = flags " | FUNCTION_SILENT"
    if (fn in needs || value(fn, "bridge"))
        flags = flags " | FUNCTION_BRIDGED"
    if ((fn, "emulate") in attribute)
        flags = flags " | FUNCTION_EMULATED"
    add("FUNCTION", name[fn] ", " flags ", " value(fn, "lookup", 0) ", " \
        (fn in needs ? needs[fn] : name[fn]) releases)
}

function print_lists(    fn, table, at) {
    for (table = 1; table <= majors; table++)
        add("MAJOR", major[table] ", \"" soname[table] "\"")
    for (fn = 0; fn < count; fn++)
        add_function(fn)
    for (at = 1; at <= groups; at++)
        add("WRAP_GROUP", "WRAP_" toupper(group[at]))
    print "#pragma once\n#define DRIVER_FUNCTIONS " drivers "\n#define NEWEST_RELEASE " newest
    print "#define FOR_EACH_MAJOR(X)" rows["MAJOR"]
    print "#define FOR_EACH_FUNCTION(X)" rows["FUNCTION"]
    print "#define FOR_EACH_WRAP_GROUP(X)" rows["WRAP_GROUP"]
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
# No pattern matches dlsym, which must have no version: programs ask for it under one of glibc's.
# What no pattern matches is exported with no version: dlsym, __asan_default_options and __gmon_start__.
function print_version_script(    fn, table) {
    print "CUDASHIM_1 {\n  global: cudashim_*;"
    for (fn = 0; fn < drivers; fn++)
        print "    " name[fn] ";"
    print "  local: [a-ce-z]*; _[a-z]*; __[b-fh-z]*;\n};\nCUDASHIM_PRIVATE {};"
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
    else if (output == "prototypes.h")
        print_prototypes()
    else if (output == "registry.inc")
        print_registry()
    else if (output == "prototype_checks.h")
        print_prototype_checks()
    else if (output == "entries.inc")
        print_entries()
    else if (output == "exports.map")
        print_version_script()
    else if (output == "exports.txt")
        print_exports()
}
