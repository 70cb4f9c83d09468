# The fake driver reports no device by itself.
cat >gpu.c <<END
#include "$ROOT/tests/fakes/fake.h"
#include <string.h>
bool fake_hook(struct fake_call *call)
{
    return !strcmp(call->name, "cuDeviceGetCount") && (*(int *)call->words[0] = 1);
}
END
echo 'int cudaGetDeviceCount(int *); int main(void) { int n; cudaGetDeviceCount(&n); return cudaGetDeviceCount(&n); }' >main.c
for major in 12 13; do
    $LINK -rdynamic -o probe-$major main.c gpu.c -L$B/lib -Wl,-rpath,$B/lib -lcudashim$major
done

expect on $LATEST 13.0 ./probe-12 <<END
stderr: cudashim: this machine has a GPU, * no CUDA 12 runtime was found (there is no libcudart.so.12); type \`cudashim install libcudart.so.12\`, *
exit: 100
END
expect on $LATEST 12.9 ./probe-13 <<END
stderr: * no CUDA 13 runtime * \`cudashim install libcudart.so.13\`, *
exit: 100
END

# With no GPU, or a driver that cannot start, "no device" is simply true.
expect on $LATEST 13.0 $T/linked-12 cudaGetDeviceCount,@ <<<'cudaGetDeviceCount: 100 0'
expect on $LATEST 13.0 FAKE_FAIL=cuInit:100 ./probe-12 <<<'exit: 100'
