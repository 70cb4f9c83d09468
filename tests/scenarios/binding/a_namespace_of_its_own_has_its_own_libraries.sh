cat >isolates.c <<END
#include <dlfcn.h>
int main(int count, char **arguments)
{
    void *plugin = dlmopen(LM_ID_NEWLM, arguments[count - 1], RTLD_NOW);
    return plugin ? ((int (*)(void))dlsym(plugin, "work"))() : 1;
}
END
echo 'int cuDriverGetVersion(int *); int work(void) { int version = 0; cuDriverGetVersion(&version); return version / 1000; }' >work.c
program isolates isolates.c -Wl,--no-as-needed,-rpath,${DRIVER%/*} $DRIVER
library plugin.so work.c $WITH_SHIM -Wl,--enable-new-dtags,-rpath,$FAKE/driver-11.8
expect run ./isolates ./plugin.so <<<'exit: 11'
