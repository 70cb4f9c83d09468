image usable.fatbin ptx:75:9.0 ptx:120:9.0
image no-ptx.fatbin cubin:120
image later.fatbin ptx:120:9.0
expect retargets module=usable.fatbin module=no-ptx.fatbin <<END
  sm_90 gets the program's PTX 9.0: 0
module: 0
module: 209
stderr: cudashim: * it has sm_120. Rebuild it with -arch=sm_90
END

# NVIDIA's libraries hold images for single GPUs, and learn from error 209 which to pass over.
code='__attribute__((constructor)) static void load(void) { printf("%d\n", cuModuleLoadData(&(void *){0}, image_1)); }'
plugin libmine.so "$code" later.fatbin
plugin libcublasLt-1a2b.so.13 "$code" later.fatbin
expect keep '^[0-9]' retargets CUDASHIM_LOG=quiet open=./libmine.so open=./libcublasLt-1a2b.so.13 <<END
0
209
END

# So it is in a worker that was forked after a thread had existed.
plugin worker.so '#include <pthread.h>
static void *nothing(void *unused) { return unused; }
__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    pthread_create(&thread, 0, nothing, 0);
    pthread_join(thread, 0);
    if (fork()) _exit(wait(0) < 0);
}'
expect keep '^[0-9]' retargets CUDASHIM_LOG=quiet open=./worker.so open=./libmine.so open=./libcublasLt-1a2b.so.13 <<END
0
209
END
