watched='__register_atfork __cxa_atexit __cxa_thread_atexit_impl sigaction dl_iterate_phdr dlopen pthread_once
    pthread_mutex_lock pthread_mutex_trylock pthread_rwlock_timedrdlock pthread_create'
# shellcheck disable=SC2028
library watch.so "$(for name in $watched; do echo "int $name(void) { write(1, \"$name\\n\", sizeof \"$name\"); _exit(0); }"; done)"
# The loader is no longer the last object where a library needs a library.
library libdeep.so 'int deep(void) { return 0; }'
library libouter.so 'int outer(void) { return deep(); }' ./libdeep.so -Wl,-rpath,$HERE
library libtop.so 'int top(void) { return outer(); }' ./libouter.so -Wl,-rpath,$HERE
program idle '#include <dlfcn.h>
int main(void) { return top() || !dlsym(RTLD_NEXT, "puts") || dlsym(RTLD_DEFAULT, "curl_easy_init"); }' \
    -D_GNU_SOURCE ./libtop.so -Wl,-rpath,$HERE -ldl
expect run LD_PRELOAD=$SHIM:./watch.so CUDASHIM_LOAD=soon CUDASHIM_LOG=loud ./idle
expect run LD_PRELOAD=$SHIM:./watch.so CUDASHIM_LOAD=eager ./idle <<<'*'
