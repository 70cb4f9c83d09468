# shellcheck shell=bash disable=SC2034
# For the suites in which a program is both run and checked.
# shellcheck source=tests/run/helpers.bash
source "$ROOT/tests/run/helpers.bash"

# machine VARIABLE=VALUE...: the variables of all that is run or checked from here on.
machine() {
    MACHINE=("$@")
}
machine_adds() {
    MACHINE+=("$@")
}

# check_with COMMAND...: in place of the built command.
check_with() {
    CHECK=("$@" check)
}
MACHINE=() CHECK=("$CUDASHIM" check)

on_machine() {
    run PATH="$PATH" XDG_CACHE_HOME="$HERE/cache" PYTHONDONTWRITEBYTECODE=1 "${MACHINE[@]}" "$@"
}

checked() {
    on_machine "${CHECK[@]}" "$@"
}

# works COMMAND: a line for a shell. Its output is left in the file "output".
works() {
    on_machine bash -c "$1" >output 2>&1
}

# is_fine COMMAND ARGUMENT...: the command works, and check has no complaint about those arguments.
is_fine() {
    works "$1" || fail "it does not work: $1" "$(<output)"
    expect checked --fail-on doubt "${@:2}" <<END
It **
END
}

# doubts ARGUMENT...: check finds no cause, and says that it may fail. This prints the kinds.
doubts() {
    checked --json "$@" >report || fail "it has causes: $*" "$(<report)"
    expect json report 'j["verdict"]' <<<'It may fail *'
    expect checked --fail-on doubt "$@" <<END
**why -- **
exit: 1
END
    json report '"\n".join(filter(None, j["commands"][1:]))' >commands
    words "sorted({doubt['kind'] for doubt in j['doubts']})"
}

fails_with() {
    if works "$2" || ! grep -qF -- "$1" output; then fail "it does not fail with $1: $2" "$(<output)"; fi
}

# is_doubted KINDS TEXT COMMAND ARGUMENT...: the command fails with that text, though nothing in the
# files proves that it must. check gives doubts of those kinds.
is_doubted() {
    fails_with "$2" "$3"
    expect doubts "${@:4}" <<<"$1"
}

# is_foretold KINDS TEXT COMMAND ARGUMENT...: the command fails with that text, and check gives causes
# of those kinds.
is_foretold() {
    local status=0
    fails_with "$2" "$3"
    checked --json "${@:4}" >report || status=$?
    expect words "[$status, *sorted({cause['kind'] for cause in j['causes']})]" <<<"1 $1"
    json report '"\n".join(filter(None, j["commands"]))' >commands
}

# is_broken ...: the same, and the advice works.
is_broken() {
    is_foretold "$@"
    advice_cures "$3"
}

# advice_cures COMMAND: each advised command makes it work, but for those that install or build.
advice_cures() {
    local advised
    while IFS= read -r advised; do
        case $advised in
        '' | *' install '* | *NVCC_APPEND_FLAGS* | *' info') continue ;;
        export* | eval*) advised+="; $1" ;;
        esac
        works "$advised" || fail "the advice does not work: $advised" "$(<output)"
    done <commands
}

# advises PATTERN...: the commands of the latest is_broken.
advises() {
    expect grep . commands < <(printf '%s\n' "$@")
}
advises_no_command() {
    expect json report 'any(j["commands"])' <<<False
}

real_runtime() {
    echo "$CACHE/cuda-$1"/lib/libcudart.so.*[0-9]
}

# references 'FUNCTION...': C that the loader refuses unless it finds each of those.
references() {
    local function
    for function in $1; do
        echo "int $function(); void *use_$function = $function;"
    done
}

# user FILE 'FUNCTION...' FLAG...: a program, or with .so in its name a library, that needs those.
user() {
    case $1 in
    *.so*) library "$1" "$(references "$2")" "${@:3}" ;;
    *) program "$1" "$(references "$2") int main() { return 0; }" "${@:3}" ;;
    esac
}

# counter FILE FLAG...: a program that fails if the runtime gives an error other than "no device".
counter() {
    program "$1" 'int main() { int count, status = cudaGetDeviceCount(&count);
        printf("status %d\n", status); return status && status != 100; }' "${@:2}"
}

# extension FILE 'FUNCTION...' FLAG...: a module for any Python 3, which needs those.
extension() {
    local name=${1##*/}
    name=${name%%.*}
    library "$1" "$(references "$2")
        struct { long head[5]; char *name, *doc; long size, rest[5]; } module = {{1}, \"$name\", 0, -1};
        void *PyModule_Create2(void *, int);
        void *PyInit_$name(void) { return PyModule_Create2(&module, 3); }" "${@:3}"
}

# with_package DIRECTORY: puts cudashim's Python package there, over this build.
with_package() {
    cp -r "$ROOT/shim/python/cudashim" "$1"
    ln -s "$B/bin" "$B/lib" "$1/cudashim"
}

# words EXPRESSION: the items that it gives over the file "report", on one line.
words() {
    json report "' '.join(map(str, ($1)))"
}
