# The part of the generator that deals with C code: prototypes, and the registry that finds each
# hand-written stub, bridge, emulation and wrapper. Runs between symbols.awk and generate.awk.

function table_constant(table) {
    return table ? "TABLE_" major[table] : "TABLE_DRIVER"
}

# The parameters of hand-written code that serves several majors.
function with_table(fn) {
    if (fn < drivers)
        return parameters[fn]
    return "enum table table" (parameters[fn] == "void" ? "" : ", " parameters[fn])
}

function print_prototypes(    fn, at) {
    print "#pragma once"
    for (fn = 0; fn < count; fn++) {
        if (!(fn in parameters))
            continue
        print "typedef " result[fn] " " name[fn] "_type(" parameters[fn] ");"
        if (value(fn, "stub") == "own")
            print name[fn] "_type stub_" name[fn] ";"
        if ((fn, "emulate") in attribute)
            print name[fn] "_type emulate_" name[fn] ";"
        if (value(fn, "bridge"))
            print result[fn] " bridge_" name[fn] "(" with_table(fn) ");"
        if (value(fn, "wrap") || value(fn, "newer"))
            print result[fn] " wrap_" name[fn] "(" with_table(fn) ");"
    }
    for (at = 1; at <= groups; at++)
        if (is_asked[group[at]])
            print "bool " group[at] "_needs_wrapper(enum table table, enum function function);"
}

# The function whose parameters it takes in that table: itself, one that differs= names, or -1.
function form_in(fn, table,    parts) {
    split(value(fn, "differs"), parts, ":")
    return !table || (parts[1] != major[table] && !(parts[1] ~ /\+$/ && major[table] >= parts[1] + 0)) ? fn : 2 in parts ? id[parts[2]] : -1
}

# Prints a function of CUDA's own type that adds the table, and returns its name.
function bound_to_table(kind, fn, table,    items, n, i, names, bound) {
    if (!table)
        return kind "_" name[fn]
    n = parameters[fn] == "void" ? 0 : split(parameters[fn], items, ",")
    for (i = 1; i <= n; i++)
        names = names ", " substr(items[i], match(items[i], /[a-z_]+$/))
    bound = name[fn] "_" kind "_in_" major[table]
    print "static " result[fn] " " bound "(" parameters[fn] ") { " (result[fn] == "void" ? "" : "return ") \
        kind "_" name[fn] "(" table_constant(table) names "); }"
    return bound
}

function twin_in_table(fn, table,    i, words, names, twin) {
    for (i = 0; i < arguments[fn]; i++) {
        words = words (i ? ", " : "") "word w" i
        names = names "w" i ", "
    }
    twin = name[fn] "_twin_in_" major[table]
    print "static int " twin "(" words ") { return " \
        ((fn, "contextless") in attribute ? "bridge_contextless_twin(" : "bridge_twin(") table_constant(table) ", F_" \
        needs[fn] ", (word[MAX_TWIN_WORDS]){" names "}); }"
    return twin
}

function add_case(selector, key, answer) {
    cases[selector] = cases[selector] "    case " key ": return " answer ";\n"
}

function print_selector(signature, selector, subject) {
    print signature "\n{\n    switch (" subject ") {\n" cases[selector] "    default: return 0;\n    }\n}"
}

function add_cases(fn, table,    key) {
    key = "KEY(" table_constant(table) ", F_" name[fn] ")"
    if (value(fn, "twin") && came_late(fn, table))
        add_case("bridge", key, "(entry)" twin_in_table(fn, table))
    if (value(fn, "bridge") && (fn < drivers ? !table : came_late(fn, table)))
        add_case("bridge", key, "(entry)" bound_to_table("bridge", fn, table))
    if ((fn, table) in wrapped_for) {
        add_case("wrapper", key, "(entry)" bound_to_table("wrap", form_in(fn, table) < 0 ? fn : form_in(fn, table), table))
        add_case("groups", key, "0" wrapped_for[fn, table])
    }
    if ((fn, table) in newest_values)
        add_case("values", key, newest_values[fn, table])
}

function print_registry(    fn, table, at) {
    for (fn = 0; fn < count; fn++) {
        if (value(fn, "stub") == "own")
            add_case("stub", "F_" name[fn], "(entry)stub_" name[fn])
        if ((fn, "emulate") in attribute)
            add_case("emulation", "F_" name[fn], "(entry)emulate_" name[fn])
        for (table = 0; table <= majors; table++)
            add_cases(fn, table)
    }
    for (at = 1; at <= groups; at++)
        if (is_asked[group[at]])
            add_case("asks", "WRAP_" toupper(group[at]), group[at] "_needs_wrapper(table, function)")
    print_selector("entry own_stub_of(enum function function)", "stub", "function")
    print_selector("entry emulation_of(enum function function)", "emulation", "function")
    print_selector("entry bridge_of(enum table table, enum function function)", "bridge", "KEY(table, function)")
    print_selector("entry wrapper_of(enum table table, enum function function)", "wrapper", "KEY(table, function)")
    print_selector("unsigned wrap_groups_of(enum table table, enum function function)", "groups", "KEY(table, function)")
    print_selector("int newest_values_of(enum table table, enum function function)", "values", "KEY(table, function)")
    print_selector("bool group_asks_for(enum wrap_group group, enum table table, enum function function)", "asks", "group")
}

# What tests/prototypes compares with the headers of one major, -v only=MAJOR. A driver function is
# compared in the major that added it, with the type that cudaTypedefs.h gives its variant.
function print_prototype_checks(    fn, table, plain, suffix) {
    table = table_of[only]
    for (fn = 0; fn < count; fn++) {
        plain = name[fn]
        suffix = sub(/_pt(sz|ds)$/, "", plain) ? substr(name[fn], length(plain) + 1) : ""
        if (value(fn, "twin") && came_late(fn, table) && !suffix)
            print "TWIN(" plain ", " needs[fn] ", " arguments[fn] ")"
        if (!(fn in parameters) || plain ~ /^__/)
            continue
        if (fn < drivers && only == int(since[fn, 0] / 1000)) {
            sub(/_v[0-9]$/, "", plain)
            print "PROTOTYPE(" name[fn] ", PFN_" plain "_v" attribute[fn, "lookup"] suffix ")"
        } else if (release(fn, table) && form_in(fn, table) >= 0) {
            print "PROTOTYPE(" name[form_in(fn, table)] ", decltype(&::" plain "))"
        }
    }
}
