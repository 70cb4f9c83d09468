# shellcheck shell=bash source=tests/check/helpers.bash
source "$ROOT/tests/check/helpers.bash"
mkdir scratch

# watched ARGUMENT...: `cudashim why` on the machine. Its JSON is left in the file "report".
watched() {
    on_machine SANDBOX_HIDES_ALL=1 TMPDIR="$HERE/scratch" "$CUDASHIM" why --log quiet --json report "$@"
}

# answer ARGUMENT...: prints the exit status, the answer, and the kinds of the causes.
answer() {
    local status=0
    watched "$@" >output 2>&1 || status=$?
    json report '"\n".join(filter(None, j["commands"]))' >commands
    words "[$status, j['answer'], *sorted({cause['kind'] for cause in j['causes']})]"
}

# wait_for FILE
wait_for() {
    until [[ -s $1 ]]; do sleep 0.02; done
}

# asker FILE FLAG...: a program that asks for a GPU, prints the status, and would go on with the CPU.
asker() {
    program "$1" 'int main() { int count; printf("status %d\n", cudaGetDeviceCount(&count)); return 0; }' "${@:2}"
}

# host FILE: a program that opens each of its arguments, and fails if the last did not open.
host() {
    program "$1" 'void *dlopen(); int main(int count, char **names) {
        void *library = names;
        while (*++names) library = dlopen(*names, 2);
        return !library; }' -ldl
}

# with_strict_driver: sets up a machine whose driver judges images, once STRICT is preloaded after the
# shim. ./loads gives it each file that is named, and fails if it refused the last.
with_strict_driver() {
    # shellcheck disable=SC2034
    STRICT=$T/kernels/strict_driver.so
    machine LD_LIBRARY_PATH="$FAKE/driver-13.0" STRICT_RELEASE=13000 STRICT_QUIET=1 \
        STRICT_FILE="$FAKE/driver-13.0/libcuda.so.1"
    program loads 'int main(int count, char **names) {
        void *module;
        int status = 0;
        while (*++names) status = cuModuleLoad(&module, *names);
        return !!status; }' "$FAKE/driver-13.0/libcuda.so.1"
}

image() {
    "$PYTHON" "$ROOT/tests/kernels/make_image.py" "$@"
}
