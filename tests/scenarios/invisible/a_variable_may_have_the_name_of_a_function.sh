# each: LINKER in $LINKERS
# As cuew does, these keep the driver's functions in variables of the same names.
wrangler='int seven(void) { return 7; }
int (*cuInit)(void), (*cudaFree)(void) = seven, (**table[])(void) = {&cuInit};
__attribute__((constructor)) static void start(void) { cuInit = seven; }
int use(void) { return cuInit() + cudaFree() + (*table[0])(); }'
for binding in now lazy; do
    flags="-fuse-ld=$LINKER -Wl,-z,relro,-z,$binding,-rpath,$HERE"
    library libwrangler.so "$wrangler" $flags
    library libuser.so 'extern int (*cuInit)(void); int use(void); int share(void) { return cuInit() + use(); }' ./libwrangler.so $flags
    program calls 'int main(void) { printf("%d %d\n", use(), share()); }' ./libuser.so ./libwrangler.so $flags
    expect unchanged ./calls <<<'21 28'

    # A program has its own copy of a library's variable.
    program copies 'extern int (*cuInit)(void), (*cudaFree)(void); int main(void) { printf("%d %d\n", cuInit() + cudaFree(), use()); }' \
        ./libwrangler.so $flags
    expect unchanged ./copies <<<'14 21'
done

# Each plugin has its own, unless the first was opened for all. No page stays writable.
library first.so "$wrangler" -Wl,-z,now
library second.so "${wrangler//return 7/return 8}; void *place(void) { return &cuInit; }" -Wl,-z,now,-Bsymbolic-functions
program host '#include <dlfcn.h>
int main(int count, char **words) {
    char line[999];
    void *first = dlopen("./first.so", RTLD_NOW | (count > 1 ? RTLD_GLOBAL : 0)), *second = dlopen("./second.so", RTLD_LAZY);
    printf("%d %d %d\n", ((int (*)())dlsym(first, "use"))(), ((int (*)())dlsym(second, "use"))(),
           dlsym(RTLD_DEFAULT, "cuInit") == ((void *(*)())dlsym(second, "place"))());
    for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);)
        if (strstr(line, "second.so")) printf("%.4s ", strchr(line, 32) + 1);
    puts("");
}' -D_GNU_SOURCE -include string.h -ldl
expect unchanged ./host <<<$'21 24 0\n*'
expect unchanged ./host global <<<$'23 23 1\n*'
