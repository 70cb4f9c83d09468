# each: DRIVER in none real
# Each line is a program that uses no CUDA, or uses it only if it is there. NVIDIA's driver loads with no GPU.
machine=(env -i HOME="$HERE" PATH=/usr/bin:/bin LC_ALL=C)
[[ $DRIVER == none ]] || machine+=(LD_LIBRARY_PATH="$REAL_DRIVER")
library libcuew.so '#include <dlfcn.h>
int (*cuInit)(unsigned);
int start(void) { void *driver = dlopen("libcuda.so.1", RTLD_NOW); return driver ? (cuInit = dlsym(driver, "cuInit"))(0) : -1; }' -ldl
program wrangler 'int main(void) { printf("%d\n", start()); }' ./libcuew.so -Wl,-rpath,$HERE
program weak '__attribute__((weak)) int cudaMallocHost(); int main(void) { puts(cudaMallocHost ? "GPU" : "CPU"); }'
cat >probe.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    printf("%d\n", dlsym(RTLD_DEFAULT, "cuInit") != NULL);
    for (const char **name = (const char *[]){"cuInit", "cuGetProcAddress", "cuModuleLoadData", "cuAbsent", NULL}; driver && *name; name++)
        printf("%d\n", dlsym(driver, *name) != NULL);
}
END
for sanitizer in address thread leak undefined; do
    gcc -fsanitize=$sanitizer -o gcc-$sanitizer probe.c
done
clang -fsanitize=address -o clang-address probe.c
clang -fsanitize=memory -o clang-memory probe.c
install -m 755 $CACHE/musl/lib/libc.so ld-musl-x86_64.so.1
program for-musl 'void _start(void) { write(1, "musl\n", 5); _exit(0); }' -nostdlib $CACHE/musl/lib/libc.so \
    -Wl,-dynamic-linker,$HERE/ld-musl-x86_64.so.1
$PATCHELF --replace-needed $CACHE/musl/lib/libc.so libc.so for-musl
cc -o probe probe.c
seq 1000 >numbers

outcome() {
    "${machine[@]}" setarch -R bash -c "$1"$'\n'"$2" </dev/null 2>errors || echo "exit: $?"
    sed -E 's/0x[0-9a-fA-F]+/ADDRESS/; s/^==[0-9]+==//' errors
}
variables=$("${machine[@]}" $CUDASHIM env)
preload="export LD_PRELOAD='$B/lib/cudashim/preload/\$PLATFORM/libcudashim.so.1'"
count=0
while read -r command; do
    outcome : "$command" >alone
    expect keep 'exit: 127|command not found' cat alone </dev/null
    for setup in "$preload" "$variables"; do
        expect eval "outcome ${setup@Q} ${command@Q} | diff alone -" </dev/null
    done
    count=$((count + 1))
done <<'END'
./wrangler
./weak
./probe
./gcc-address
./gcc-thread
./gcc-leak
./gcc-undefined
./clang-address
./clang-memory
./for-musl
/lib32/libc.so.6
LD_PRELOAD=libjemalloc.so.2:$LD_PRELOAD ./probe
XDG_DATA_HOME=$HOME XDG_CACHE_HOME=$HOME hashcat -I --quiet | grep -v 'Memory\|Clock'; exit ${PIPESTATUS[0]}
ffmpeg -v error -init_hw_device cuda -f lavfi -i nullsrc -frames 1 -f null -
ffmpeg -v error -f lavfi -i testsrc -frames 3 -f md5 -
ffprobe -v error -f lavfi -i sine -show_entries stream=sample_rate
clinfo -l
lstopo-no-graphics --only pu
ompi_info --version
python3 -c 'import ctypes, sqlite3, ssl; print(hasattr(ctypes.CDLL(None), "cuInit")); ctypes.CDLL("libcuda.so.1")'
perl -MPOSIX -MSocket -e 'print floor(2.5)'
gdb -q -batch -ex run ./weak | grep CPU
strace -qq -e trace=exit_group ./weak
valgrind -q ./probe
git hash-object numbers
gcc -O2 -S -o - probe.c
clang -O2 -S -o - probe.c
g++ -fsyntax-only -x c++ - <<<'int main() { return absent; }'
cmake -E sha256sum numbers
make -f - <<<'all: ; @echo $(words a b)'
ninja --version
go version
sqlite3 :memory: 'select 6 * 7'
jq -s add numbers
busybox awk '{ sum += $1 } END { print sum }' numbers
sort -rn --parallel=2 numbers | head -2
tar -cf - --mtime=@0 numbers | xz -T2 | xz -d | tar -tf -
getent passwd root
ls absent
END
expect test $count -ge 30
