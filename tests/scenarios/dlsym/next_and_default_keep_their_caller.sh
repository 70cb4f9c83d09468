# RTLD_NEXT starts after the library that asks, and RTLD_DEFAULT sees a plugin's own dependencies.
link='#include <dlfcn.h>
const char *cuWho(void) { printf(NAME " "); return ((const char *(*)(void))dlsym(RTLD_NEXT, "cuWho"))(); }'
library first.so "$link" -D_GNU_SOURCE -DNAME='"first"' -ldl
library second.so "$link" -D_GNU_SOURCE -DNAME='"second"' -ldl
library last.so 'const char *cuWho(void) { return "last"; }'
library private.so 'int hidden;'
library plugin.so '#include <dlfcn.h>
int sees(void) { return dlsym(RTLD_DEFAULT, "hidden") != 0; }' -D_GNU_SOURCE ./private.so -ldl
program asks '#include <dlfcn.h>
const char *cuWho(void);
int main(void) {
    puts(cuWho());
    printf("%d %d\n", ((int (*)(void))dlsym(dlopen("./plugin.so", RTLD_NOW), "sees"))(), !!dlsym(RTLD_DEFAULT, "hidden"));
}' -D_GNU_SOURCE ./last.so -ldl

for preload in $SHIM:./first.so:./second.so ./first.so:$SHIM:./second.so ./first.so:./second.so:$SHIM; do
    expect run LD_LIBRARY_PATH=. LD_PRELOAD=$preload ./asks <<END
first second last
1 0
END
done
