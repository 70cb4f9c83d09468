program optional '#include <dlfcn.h>
int main(void) {
    puts(dlopen("libcuda.so", RTLD_NOW) ? "found" : dlerror());
    puts(dlopen("libcuda.so.1", RTLD_LAZY) ? "found" : dlerror());
}' -ldl
absent='libcuda.so: cannot open shared object file: No such file or directory
libcuda.so.1: cannot open shared object file: No such file or directory'
expect run ./optional <<<$absent
expect under ./optional <<<$absent
expect under /bin/sh -c ./optional <<<$absent
variables=$(run $CUDASHIM env)
expect run /bin/sh -c "$variables; ./optional" <<<$absent

# What cannot load without one still starts, and the same variables find the driver of another machine.
library module.so 'int cuInit(); __attribute__((constructor)) static void start(void) { printf("%d\n", cuInit(0)); }' \
    $FAKE/driver-13.0/libcuda.so.1
program host '#include <dlfcn.h>
int main(void) { return !dlopen("./module.so", RTLD_NOW); }' -ldl
program needy 'int main(void) { return 0; }' ./module.so -Wl,-rpath,$HERE,-rpath-link,$FAKE/driver-13.0
expect run /bin/sh -c "$variables; ./host; ./needy" <<<$'100\n100'
expect run /bin/sh -c "$variables; CUDASHIM_DRIVER=$FAKE/driver-13.0 ./optional" <<<$'found\nfound'

# So it is with the variables of a machine that has a driver, and no libcuda.so.
mkdir login && cp $FAKE/driver-13.0/libcuda.so.1 login
variables=$(run HOME=$HERE LD_LIBRARY_PATH=$HERE/login $CUDASHIM env)
expect run LD_LIBRARY_PATH=$HERE/login /bin/sh -c "$variables; ./optional" <<<$'found\nfound'
expect run /bin/sh -c "$variables; ./optional" <<<$absent
