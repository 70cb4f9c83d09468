for name in cublas.so.12 cufft.so.11 cudnn.so.9 cusparse.so.12; do
    library gone/lib$name ''
done
user lib/libinner.so '' gone/libcudnn.so.9 gone/libcusparse.so.12
user lib/libouter.so '' lib/libinner.so gone/libcublas.so.12 gone/libcufft.so.11 -Wl,-rpath-link,gone
user solver '' lib/libouter.so -Wl,-rpath-link,gone:lib
rm -r gone
host host
names_all() {
    expect answer -- "${@:2}" <<<"$1 failed missing-library"
    expect words 'sorted(j["not_found"])' <<<'libcublas.so.12 libcudnn.so.9 libcufft.so.11 libcusparse.so.12'
    expect words 'sorted(name for cause in j["causes"] for name in cause["names"])' <<<'libcublas.so.12 libcudnn.so.9 libcufft.so.11 libcusparse.so.12'
}
machine LD_LIBRARY_PATH=$HERE/lib:$FAKE/driver-12.4
names_all 1 ./host libouter.so
names_all 127 ./solver

# In children, however they are started, and whatever becomes of their status.
program starter 'int main(int count, char **words) {
    extern char **environ;
    int child;
    if (count > 1) return execl("./solver", "solver", (char *)0);
    posix_spawn(&child, "./solver", 0L, 0L, words, environ);
    return wait(0L) < 0; }'
names_all 0 ./starter
names_all 127 ./starter by-execl
names_all 0 bash -c './solver; true'
names_all 0 $PYTHON -c 'import subprocess; subprocess.run("./solver")'
names_all 127 env PATH=$HERE solver
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
names_all 0 bash -c "cd lib; LD_LIBRARY_PATH=$HERE/lib ../host ./libouter.so; true"

# A program that dies at once, and one without the shim.
program aborter 'void *dlopen(); int main() { if (!dlopen("libcufft.so.11", 2)) raise(9); }' -ldl
expect answer -- sh -c './aborter; exit 1' <<<'1 failed missing-library'
expect answer --no-preload -- ./host libcufft.so.11 <<<'1 failed missing-library'

# A file that is there, and is no library.
echo 'not a library, though it is long enough to have the header of one' >lib/libcufft.so.11
machine LD_LIBRARY_PATH=$HERE/lib
expect answer -- ./host libcufft.so.11 <<<'1 failed wrong-library'

# A load that the program survived leaves nothing behind that a later one could use.
library off/libcublas.so.12 ''
user off/libshared.so '' off/libcublas.so.12
for name in first second; do
    user off/$name.so '' off/libcublas.so.12
    user off/deep_$name.so '' off/libshared.so -Wl,-rpath-link,off
done
mkdir shared && mv off/libshared.so shared
program twice 'void *dlopen(); int main(int count, char **names) {
    dlopen(names[1], 2); cuInit(0); return !dlopen(names[2], 2); }' $FAKE/driver-12.0/libcuda.so.1 -ldl
machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$HERE/shared
expect answer -- ./twice off/first.so off/second.so <<<'1 failed off-path'
expect answer -- ./twice off/deep_first.so off/deep_second.so <<<'1 failed missing-library'

# What a copy off the path would lack in its turn is named too.
library gone/libcublasLt.so.12 ''
user off/libcublas.so.12 '' gone/libcublasLt.so.12
rm -r gone
expect answer -- ./host off/first.so <<<'1 failed missing-library off-path'
expect words 'j["not_found"]' <<<'libcublas.so.12 libcublasLt.so.12'
