image unused.fatbin ptx:75:9.5:zstd
plugin waits.so '#include <pthread.h>
static struct { int magic, version; const void *fatbin, *inputs; } wrapper = {0x466243b1, 1, image_1};
static void *call(void *unused) { cudaFree(0); return unused; }
__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    alarm(20);
    __cudaRegisterFatBinary(&wrapper);
    pthread_create(&thread, 0, call, 0);
    pthread_join(thread, 0);
}' unused.fatbin
opens() {
    keep ' was |^launch' merged loads STRICT_QUIET=1 CUDASHIM_LOG=info "$@" open=./waits.so launch
}
expect opens CUDASHIM_LOAD=eager <<<$'cudashim: the image at ./waits.so+0x* was lowered *\nlaunch: 0'
expect opens CUDASHIM_LOAD=eager CUDASHIM_JITLINK=$FAKE_JITLINK <<<$'cudashim: * was compiled by nvJitLink\nlaunch: 0'

# Once the runtime is in use, the constructor's own thread does the repair.
image own.fatbin cubin:90
expect opens register=own.fatbin launch <<<$'cudashim: * was lowered *\nlaunch: 0\nlaunch: 0'
