# The name is computed, so check cannot see it.
library good/libcublas.so.12 'int cublasCreate_v2() {} int cublasLate() {}'
library old/libcublas.so.12 'int cublasCreate_v2() {}'
user plugin.so cublasLate good/libcublas.so.12 -Wl,-z,now,--enable-new-dtags,-rpath,$HERE/good
program host 'void *dlopen(); char *dlerror();
    int main(int count, char **arguments) { return dlopen(arguments[1], 2) ? 0 : !!puts(dlerror()); }' -ldl
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
expect answer ./host ./plugin.so <<<'0 not-needed'

machine LD_LIBRARY_PATH=$HERE/old:$FAKE/driver-12.4
expect answer ./host ./plugin.so <<<'1 failed old-library'
expect json report 'j["causes"][0]["text"]' <<END
$HERE/plugin.so needs cublasLate, which $HERE/old/libcublas.so.12 lacks. That copy wins because it is on LD_LIBRARY_PATH, and it hides $HERE/good/libcublas.so.12, which would do.
END
advice_cures './host ./plugin.so'
expect words 'j["lacking"]' <<<"cublasLate for $HERE/plugin.so"

# Bound lazily, it loads, and the loader ends the process at the call.
library lazy.so 'int work() { return cublasLate(); }' good/libcublas.so.12 -Wl,-z,lazy
program caller 'void *dlopen(), *dlsym();
    int main() { return ((int (*)())dlsym(dlopen("./lazy.so", 1), "work"))(); }' -ldl
expect answer sh -c './caller || exit 1' <<<'1 failed old-library'

rm -r good old
expect answer ./host ./plugin.so <<<'1 failed missing-library'
expect answer ./host libcusparse.so.11 <<<'1 failed missing-library'
advises '* install libcusparse.so.11 && * run -- ./host libcusparse.so.11'

# A program that does not start, and drivers that cannot serve it.
library gone/libcufft.so.11 ''
user linked '' gone/libcufft.so.11
rm -r gone
expect answer ./linked <<<'127 failed missing-library'
counter counter $(real_runtime 13.0) -Wl,-rpath,$CACHE/cuda-13.0/lib
machine LD_LIBRARY_PATH=$CACHE/driver-12.9/lib
expect answer ./counter <<<'1 failed driver-major'
driver bad 12.4 803
program starter 'int main() { return !!cuInit(0); }' $FAKE/driver-12.0/libcuda.so.1
machine LD_LIBRARY_PATH=$HERE/bad
expect answer ./starter <<<'1 failed driver-fails'
