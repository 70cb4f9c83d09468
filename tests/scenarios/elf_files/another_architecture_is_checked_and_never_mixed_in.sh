source $ROOT/tests/support/libraries.bash
# for_power FILE: sets e_machine, at byte 18, to EM_PPC64.
for_power() {
    printf '\025\0' | dd of="$1" bs=1 seek=18 conv=notrunc status=none
}
library_calling power/inner.so cudaMallocAsync $FAKE/runtime-11.8/libcudart.so.11.0
library_calling native/inner.so cudaGraphUpload $FAKE/runtime-11.8/libcudart.so.11.0
library_calling outer.so '' -Lnative -l:inner.so -Wl,-rpath,$PWD/native:$PWD/power
for_power power/inner.so
for_power outer.so

expect run $CUDASHIM check -v --driver 11.8 --runtime 11.0 outer.so <<END
**
cudaMallocAsync * missing * $PWD/power/inner.so

CUDA functions used: 1, *
exit: 1
END
