machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$FAKE/runtime-12.4:$HERE/lib
# opening FILE NAME FLAG...
opening() {
    program $1 "void *dlopen(); char *dlerror(); $(references cudaFree)
        int main() { return dlopen(\"$2\", 2) ? 0 : !!puts(dlerror()); }" \
        $FAKE/runtime-12.4/libcudart.so.12 -ldl "${@:3}"
}
opening solver libcublas.so.12
is_doubted missing-library 'cannot open shared object' ./solver solver
advises '* install libcublas.so.12 && *'
library lib/libcublas.so.12 'int cublasCreate_v2() {}'
is_fine ./solver solver

# A container often has the driver without its video libraries.
opening encoder libnvidia-encode.so.1
is_doubted missing-library 'cannot open shared object' ./encoder encoder
expect json report 'j["advice"][1:]' <<<'*the rest of NVIDIA*libnvidia-encode.so.1*=all."]'

# A major may be 0.
opening storing libcufile.so.0
is_fine true storing

# cuDNN opens its parts, and a wheel that bundles it may leave them out.
# cudnn DIRECTORY RELEASE
cudnn() {
    library $1/libcudnn.so.8 'void *dlopen(); int cudnnCreate() { return !dlopen("libcudnn_ops.so.8", 2); }' -ldl
    library $1/libcudnn_ops.so.8 'int cudnnOps() {}'
    for part in $1/libcudnn{,_ops}.so.8; do
        mv $part ${part%8}$2
        ln -s "$(basename ${part%8}$2)" $part
    done
}
cudnn lib 8.1.0
program network 'int main() { return cudnnCreate() && puts("no part"); }' lib/libcudnn.so.8
is_fine ./network network
rm lib/libcudnn_ops.so.8*
is_doubted missing-library 'no part' ./network network

cudnn other 8.9.0
machine LD_LIBRARY_PATH=$HERE/lib:$HERE/other
expect doubts network <<<mixed-releases
expect json report 'j["doubts"][0]["text"]' <<<"*/lib/libcudnn.so.8 gets its part libcudnn_ops.so.8 from another release: $HERE/other/*"
