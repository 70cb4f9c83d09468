cat >isolates.c <<END
#include <dlfcn.h>
int main(int count, char **arguments)
{
    void *plugin = dlmopen(LM_ID_NEWLM, arguments[count - 1], RTLD_NOW);
    return plugin ? ((int (*)(void))dlsym(plugin, "work"))() : 1;
}
END
echo 'int cuDriverGetVersion(int *); int work(void) { int version = 0; cuDriverGetVersion(&version); return version / 1000; }' >work.c
$LINK -D_GNU_SOURCE -o isolates isolates.c -ldl -Wl,--no-as-needed,-rpath,$FAKE/driver-12.4 \
    $FAKE/driver-12.4/libcuda.so.1
$LINK -shared -fPIC -o plugin.so work.c -L$B/lib -lcudashim12 \
    -Wl,--enable-new-dtags,-rpath,$B/lib:$FAKE/driver-11.8
expect run ./isolates ./plugin.so <<<'exit: 11'
