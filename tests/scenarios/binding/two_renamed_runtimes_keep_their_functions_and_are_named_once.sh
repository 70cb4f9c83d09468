# As auditwheel leaves them: each module has a runtime of its own, under a name of its own.
for release in 13.0 13.2; do
    name=libcudart-${release/./}.so.13
    cp $FAKE/runtime-$release/libcudart.so.13 $name
    $PATCHELF --set-soname $name $name
done
late=$(comm -13 <(names 13 13.0) <(names 13 13.2) | tail -1)
echo "int $late(); int use(void) { return $late(); }" >late.c
echo 'int cudaFree(); int use(void) { return cudaFree(); }' >early.c
library early.so early.c $PWD/libcudart-130.so.13 -Wl,-rpath,$PWD
library late.so late.c $PWD/libcudart-132.so.13 -Wl,-rpath,$PWD

expect on $LATEST none LD_PRELOAD=$SHIM CUDASHIM_FALLBACK=stub FAKE_TRACE=0 $T/static-12 \
    dlopen=./early.so use dlopen=./late.so use use <<END
runtime 13.0: cudaFree()
use: 0
runtime 13.2: $late()
use: 0
runtime 13.2: $late()
use: 0
stderr: cudashim: two releases of the CUDA 13 runtime are loaded: calls go to */libcudart-130.so.13, * */libcudart-132.so.13; *
END
