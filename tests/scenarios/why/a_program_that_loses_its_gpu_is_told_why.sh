# It exits with 0, as torch.cuda.is_available() does.
asker new $(real_runtime 13.0) -Wl,-rpath,$CACHE/cuda-13.0/lib
old=$CACHE/driver-12.9/lib
machine LD_LIBRARY_PATH=$old
expect watched -- ./new <<END
status 35
stderr: 
stderr: cudashim why:
stderr: The program exited with 0, but this went wrong:
stderr:   - */new uses the CUDA 13 runtime, and the driver is for CUDA 12.9: every call fails with error 35, *
stderr: 
stderr: What to do:
stderr:  1. On a data-centre GPU, *:
stderr:       $CUDASHIM install compat
stderr:       $CUDASHIM run -- ./new
stderr:     Or: * replace */new, which needs CUDA 13, with a build for CUDA 12.
stderr:     Or: Upgrade to an NVIDIA driver for CUDA 13.0 *
END
for options in '--fallback stub' --no-preload; do
    expect answer $options -- ./new <<<'0 failed driver-major'
done

# A module that links the shim, and one that has it inside.
code='int ask() { int count; return cudaGetDeviceCount(&count); }'
library linked.so "$code" -L$B/lib -lcudashim13 -Wl,-rpath,$B/lib
library embedded.so "$code" $B/lib/libcudashim13.a -ldl -lpthread
program importer 'void *dlopen(), *dlsym(); int main(int count, char **names) {
    while (names[2]) dlopen(*++names, 2);
    printf("status %d\n", ((int (*)())dlsym(dlopen(names[1], 2), "ask"))()); return 0; }' -ldl
machine LD_LIBRARY_PATH=$old:$CACHE/cuda-13.0/lib
for module in linked embedded; do
    expect answer -- ./importer ./$module.so <<<'0 failed driver-major'
    expect keep 'status|error 35' cat output <<<$'status 35\n*uses the CUDA 13 runtime*'
done

# What it only probed for is no cause, whether it then fails or not. CuPy tries cuTENSOR so.
library gone/libcutensor.so.2 ''
user cutensor.so '' gone/libcutensor.so.2
rm -r gone
for ending in 0 1; do
    expect answer -- sh -c "./importer libcutensor.so.2 ./cutensor.so ./linked.so; exit $ending" <<<"$ending failed driver-major"
    expect grep -ci 'install.*cutensor' output <<<$'0\nexit: 1'
    expect words 'j["not_found"]' <<<libcutensor.so.2
done

# No runtime.
asker stranded $FAKE/runtime-12.4/libcudart.so.12
machine LD_LIBRARY_PATH=$old
expect answer -- ./stranded <<<'0 failed missing-library'
advises '* install libcudart.so.12 && * run -- ./stranded'

# A driver that does not start, however cuInit is reached, and one that finds no device.
driver bad 12.4 803
driver empty 12.4 100
program direct 'int main() { cuInit(0); return 0; }' $FAKE/driver-12.0/libcuda.so.1
program opening 'void *dlopen(), *dlsym();
    int main() { ((int (*)())dlsym(dlopen("libcuda.so.1", 2), "cuInit"))(0); return 0; }' -ldl
program looking 'int main() { int (*init)(); cuGetProcAddress("cuInit", &init, 12000, 0L); init(0); return 0; }' \
    $FAKE/driver-12.0/libcuda.so.1
for program in direct opening looking; do
    machine LD_LIBRARY_PATH=$HERE/bad
    expect answer ./$program <<<'0 failed driver-fails'
    expect json report 'j["causes"][0]["text"]' <<<"*$HERE/bad/libcuda.so.1 *error 803*"
    expect answer --no-preload ./$program <<<'0 failed driver-fails'
    machine LD_LIBRARY_PATH=$HERE/empty
    expect answer ./$program <<<'0 failed'
    expect json report 'j["verdict"]' <<<'The program exited with 0, but found no GPU: *'
done

# A worker that was given no GPU is no news.
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
expect answer -- sh -c "./direct; LD_LIBRARY_PATH=$HERE/empty ./direct" <<<'0 not-needed'

# One package has the GPU, and another's module then lacks a part of the toolkit and takes the CPU.
library gone/libcublas.so.12 ''
user provider.so '' gone/libcublas.so.12
rm -r gone
program late 'void *dlopen(); int main() { cuInit(0); dlopen("./provider.so", 2); return 0; }' \
    $FAKE/driver-12.0/libcuda.so.1 -ldl
expect answer ./late <<<'0 failed missing-library'
advises '* install libcublas.so.12 && * run -- ./late'
