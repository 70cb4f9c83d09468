driver machine 13.0
steps=(open sym=cuLaunchKernel sym=cuNothing open=libm.so.6 sym=cos)
opener linked -L$B/lib -Wl,-rpath,$B/lib -lcudashim12
opener after-libc -L$B/lib -Wl,-rpath,$B/lib -ldl -lc -lcudashim12
opener embedded -Wl,-u,cuInit $B/lib/libcudashim12.a -lpthread
for program in linked after-libc embedded; do
    expect run LD_LIBRARY_PATH=$HERE/machine ./$program "${steps[@]}" <<END
cuLaunchKernel: $HERE/machine/libcuda.so.1
cuNothing: none
cos: */libm*
END
done
expect keep dlsym exports embedded

# A program that opens the shim late can still call its dlsym.
program late '#include <dlfcn.h>
int main(int count, char **paths) {
    void *(*hook)(void *, const char *) = dlsym(dlopen(paths[1], RTLD_NOW), "dlsym");
    printf("%d\n", hook(RTLD_DEFAULT, "puts") == dlsym(RTLD_DEFAULT, "puts"));
}' -D_GNU_SOURCE -ldl
expect run ./late $SHIM <<<1
