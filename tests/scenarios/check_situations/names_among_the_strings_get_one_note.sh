machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$FAKE/runtime-12.4:$HERE/lib
program solver "void *dlopen(); $(references cudaFree) int main() {
    return !(dlopen(\"libcublas.so.11\", 2) || dlopen(\"libcublas.so.12\", 2)) + !dlopen(\"libcudnn.so.7\", 2); }" \
    $FAKE/runtime-12.4/libcudart.so.12 -ldl
expect checked --fail-on doubt solver <<END
It can run here.
That covers *, and not what it opens or compiles as it runs.
Needs *
Note: * absent: libcublas.so.11, libcublas.so.12 and libcudnn.so.7. Only \`cudashim why\` sees *.
END

# One version of a library is enough.
library lib/libcublas.so.12 ''
expect keep ^Note checked solver <<<'Note: * absent: libcudnn.so.7. *'
library lib/libcudnn.so.7 ''
expect keep ^Note checked solver
