# It probes for libraries and functions that are absent, as frameworks do.
program prober 'void *dlopen(), *dlsym();
    int main(int count, char **arguments) {
        dlopen("libcudart.so.13", 2), dlopen("libcudnn.so.8", 2), dlopen("libabsent.so", 2);
        dlsym(dlopen("libcudart.so.12", 2), "cudaMemcpyBatchAsync");
        dlsym(dlopen("libcuda.so.1", 2), "cuFromTheFuture");
        puts("done");
        return count - 1;
    }' -ldl
machine LD_LIBRARY_PATH=$FAKE/driver-12.4:$FAKE/runtime-12.4
expect watched -- ./prober <<END
done
stderr: 
stderr: cudashim why:
stderr: The shim was not needed.
stderr: It did not find libcudnn.so.8, and went on.
END
expect words '[j["answer"], j["status"], j["causes"], j["advice"]]' <<<'not-needed 0 [] []'
expect words 'j["loaded"] + j["not_found"]' <<<'*/runtime-12.4/libcudart.so.12 */driver-12.4/libcuda.so.1 libcudnn.so.8'

# The same probes are no cause when it fails for a reason of its own.
expect answer -- ./prober fail <<<'1 no-cause'
expect json report 'j["verdict"]' <<<'The program failed with exit status 1, and CUDA shows no cause.'
expect answer -- false <<<'1 no-cause'
expect ls -A scratch

# A wheel's run path leads up and down again, and the report gives the short way.
runtime wheel 12.4
mkdir below
machine LD_LIBRARY_PATH=$HERE/below/../wheel:$FAKE/driver-12.4
expect answer -- ./prober <<<'0 not-needed'
expect words 'j["loaded"]' <<<"$HERE/wheel/libcudart.so.12 *"

# With the GPU in hand, a program does without what it asks for last. Others' libraries are no news.
program trainer 'void *dlopen(); int main() {
    cuInit(0); dlopen("libnvinfer.so.10", 2), dlopen("libcurl.so.77", 2), dlopen("libnvme.so.77", 2); }' \
    $FAKE/driver-12.0/libcuda.so.1 -ldl
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
expect answer -- ./trainer <<<'0 not-needed'
expect words 'j["not_found"]' <<<libnvinfer.so.10

# The watcher leaves dlopen its caller, and so that file's run path, and leaves dlerror its text.
library deep/libpart.so ''
library plugin.so 'void *dlopen(); char *dlerror();
    int work() { return !dlopen("libpart.so", 2) || dlopen("libnone.so", 2) || !puts(dlerror()); }' \
    -ldl -Wl,--enable-new-dtags,-rpath,'$ORIGIN/deep'
program host 'int main() { return work(); }' ./plugin.so -Wl,-rpath,$HERE
expect watched -- ./host <<<$'libnone.so: cannot open shared object file*\nstderr: **not needed.'

# A child of fork has what its parent loaded by a path, and `run` supplies the name libcuda.so.
library apart/libcufft.so.11 ''
program forker 'void *dlopen(); int main() {
    dlopen("apart/libcufft.so.11", 2);
    if (!fork()) return !dlopen("libcufft.so.11", 2);
    wait(0L);
    return !dlopen("libcuda.so", 2); }' -ldl
expect answer ./forker <<<'0 not-needed'

# Libraries that only observe the GPU are optional. With no driver, NVML's absence is a lost GPU.
program observer 'void *dlopen(); int main(int count, char **names) { dlopen(names[1], 2); return 0; }' -ldl
for name in libnvidia-ml.so.1 libnvToolsExt.so.1 libcupti.so.12; do
    expect answer ./observer $name <<<'0 not-needed'
    expect words 'j["not_found"]' <<<$name
done
machine
expect answer ./observer libnvidia-ml.so.1 <<<'0 failed missing-library'
