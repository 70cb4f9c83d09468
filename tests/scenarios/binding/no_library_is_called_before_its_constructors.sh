# The loader starts libraries from the last to the first, unless one needs another. The user of a
# linked shim needs neither the driver nor the runtime, which the program may have put earlier.
library libcuda.so.1 $HERE/needs_its_constructor.c -DFUNCTION=cuDriverGetVersion -Wl,-soname,libcuda.so.1
library libcudart.so.12 $HERE/needs_its_constructor.c -DFUNCTION=cudaGetLastError \
    -Wl,-soname,libcudart.so.12,--default-symver
library libuser.so -x c - -x none $WITH_SHIM <<<'int cuDriverGetVersion(int *), cudaGetLastError(void), version;
    __attribute__((constructor)) static void start(void) { cuDriverGetVersion(&version), cudaGetLastError(); }'
program program -x c - -x none -Wl,--no-as-needed libcuda.so.1 libcudart.so.12 libuser.so \
    -Wl,-rpath-link,$B/lib <<<'int main() {}'
for load in eager lazy; do
    expect merged run LD_LIBRARY_PATH=$PWD CUDASHIM_LOAD=$load ./program <<END
cuDriverGetVersion: called after the constructor
cudaGetLastError: called after the constructor
END
done
