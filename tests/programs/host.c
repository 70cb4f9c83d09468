/* A program that knows nothing of CUDA, like an interpreter.
 *
 *   host                      does nothing
 *   host PLUGIN ARGUMENT...   runs a probe that is a plugin
 *   host reload PLUGIN        opens, uses and closes a plugin 1,000 times */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    int reloads = count > 2 && strcmp(arguments[1], "reload") == 0;
    for (int round = 0; count > 1 && round < (reloads ? 1000 : 1); round++) {
        void *plugin = dlopen(arguments[1 + reloads], RTLD_NOW);
        if (!plugin) {
            puts(dlerror());
            return 1;
        }
        if (!reloads)
            ((char **(*)(char **))dlsym(plugin, "probe"))(arguments + 2);
        else if (((int (*)(void))dlsym(plugin, "work"))() != 0 || dlclose(plugin) != 0)
            return 1;
    }
    return 0;
}
