# image FILE TARGET...: an object with one kernel.
image() {
    local target flags=()
    for target in "${@:2}"; do flags+=("-gencode=arch=compute_${target#*_},code=$target"); done
    echo "__global__ void ${1%.o}(int *at) { *at = 1; }" >${1%.o}.cu
    new_nvcc -Xcompiler -fPIC "${flags[@]}" -c ${1%.o}.cu
}
image general.o sm_80 sm_90
image hopper.o sm_90a
image family.o sm_100f
image ampere.o sm_80

# on_gpus 'OBJECT...' GPU,...: nvcc's link adds an image with no kernel, for its default sm_75.
on_gpus() {
    new_nvcc -shared -o kernels.so $1
    causes --driver 13.0 --arch $2 kernels.so
}
expect on_gpus general.o 75,80,89,90,100 <<<'no-code:sm_75 no-code:sm_100 False'
expect on_gpus hopper.o 90,100 <<<'no-code:sm_100 False'
expect on_gpus family.o 100,103,120 <<<'no-code:sm_120 False'
expect on_gpus 'general.o hopper.o' 80,90 <<<True
expect on_gpus 'general.o ampere.o' 80,90 <<<'no-code:sm_90 False'
expect on_gpus 'general.o ampere.o hopper.o' 80,90 <<<True

# A source file with no kernel needs no code.
echo 'int count() { int devices; return cudaGetDeviceCount(&devices); }' >host.cu
new_nvcc -Xcompiler -fPIC -c host.cu
expect on_gpus host.o 70,90 <<<True

# With no GPU known, only what the driver is to blame for counts.
expect causes --driver 13.0 $NEW/answer-sm80 <<<True
expect causes --driver 13.0 $NEW/answer-default <<<'newer-ptx:sm_80,*,sm_90,*,sm_121 False'
expect causes --driver 13.0 --fail-on stub $NEW/answer-default <<<'newer-ptx:* True'
expect causes --driver 13.0 --arch 90 $NEW/answer-grouped <<<'compression:sm_90 False'
machine CUDASHIM_FALLBACK=stub
expect causes --driver 13.0 --fail-on stub $NEW/answer-default <<<'newer-ptx:* False'

# The loader needs no section headers.
cp $NEW/answer-sm80 bare
head -c 8 /dev/zero | dd of=bare bs=1 seek=40 conv=notrunc status=none
expect causes --driver 13.0 --arch 80,90 bare <<<'no-code:sm_90 False'
