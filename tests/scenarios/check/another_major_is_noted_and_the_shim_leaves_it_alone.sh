echo 'int cudaFree(void) { return 42; }' |
    $LINK -shared -x c - -o libcudart.so.10.2 -Wl,-soname,libcudart.so.10.2,--default-symver
echo 'int cudaFree(void); int main(void) { return cudaFree(); }' |
    $LINK -x c - -x none libcudart.so.10.2 -Wl,-rpath,$PWD

expect run $CUDASHIM check a.out <<END
**
Note: a.out needs a runtime of a major that the shim does not cover*
END
expect run $CUDASHIM run ./a.out <<END
exit: 42
END
