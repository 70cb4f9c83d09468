# NVIDIA's functions are no cancellation points, but the open() and write() behind a first call are.
program cancels '#include <pthread.h>
static void *call(void *unused) {
    pthread_cancel(pthread_self());
    *(int *)unused = cuMemAllocAsync();
    pthread_testcancel();
}
int main(void) {
    pthread_t thread;
    int status = 0;
    void *result;
    pthread_create(&thread, 0, call, &status);
    pthread_join(thread, &result);
    printf("%d %d\n", status, result == PTHREAD_CANCELED);
}' -L$B/lib -lcudashim12 -Wl,-rpath,$B/lib -lpthread
expect on 11.0 none CUDASHIM_LOAD=lazy ./cancels <<END
500 1
stderr: cudashim: cuMemAllocAsync needs *
END
