/* Makes a fake driver one that can be tried and looked up in. Each copy of it takes its behaviour
 * from a file "script" beside it: what cuInit returns, then for each device what making a context
 * returns. For cuInit, -1 hangs and -2 crashes. Each cuInit adds a line to the file "starts", and
 * each context one to "contexts". A file "exclusive" puts every device in that mode, as an sm_70.
 */
#include "../fakes/fake.h"

#include <dlfcn.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SCRIPT = 8, HANGS = -1, CRASHES = -2, NOT_FOUND = 500 };

static char own_path[PATH_MAX];

static FILE *open_beside(const char *name, const char *mode)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%.*s/%s", (int)(strrchr(own_path, '/') - own_path), own_path,
             name);
    return fopen(path, mode);
}

/* Returns how many numbers it has. With no script, one device works. */
static int read_script(long script[MAX_SCRIPT])
{
    char line[100] = "0 0", *at = line, *end;
    FILE *file = open_beside("script", "r");
    if (file && (!fgets(line, sizeof line, file) || fclose(file)))
        abort();
    int count = 0;
    for (; count < MAX_SCRIPT && (script[count] = strtol(at, &end, 10), end != at); at = end)
        count++;
    return count;
}

static void count_in(const char *name)
{
    FILE *file = open_beside(name, "a");
    if (!file || fputs("one\n", file) < 0 || fclose(file))
        abort();
}

static long make_context(long status)
{
    count_in("contexts");
    return status;
}

static bool is_exclusive(void)
{
    FILE *file = open_beside("exclusive", "r");
    return file && fclose(file) == 0;
}

static long start(long behaviour)
{
    count_in("starts");
    if (behaviour == HANGS)
        pause();
    if (behaviour == CRASHES)
        raise(SIGKILL);
    return behaviour;
}

static long look_up(const char *name, void **address, int version, int *result)
{
    char variant[100];
    bool has_v2 =
        !strcmp(name, "cuMemFree") || (!strcmp(name, "cuGetProcAddress") && version >= 12000);
    snprintf(variant, sizeof variant, "%s%s", name, has_v2 ? "_v2" : "");
    *address = dlsym(dlopen(own_path, RTLD_LAZY | RTLD_NOLOAD), variant);
    if (result)
        *result = !*address;
    return *address || result ? 0 : NOT_FOUND;
}

bool fake_hook(struct fake_call *call)
{
    Dl_info own;
    long script[MAX_SCRIPT] = {0};
    if (!dladdr(own_path, &own) || !realpath(own.dli_fname, own_path))
        abort();
    int devices = read_script(script) - 1;
    if (!strcmp(call->name, "cuInit"))
        call->result = start(script[0]);
    else if (!strcmp(call->name, "cuDeviceGetCount"))
        *(int *)call->words[0] = devices;
    else if (!strcmp(call->name, "cuDevicePrimaryCtxRetain"))
        call->result = make_context(script[1 + (int)call->words[1]]);
    else if (!strcmp(call->name, "cuDeviceGetAttribute") && is_exclusive())
        *(int *)call->words[0] = (int)call->words[1] == 20 ? 3 : (int)call->words[1] == 75 ? 7 : 0;
    else if (!strncmp(call->name, "cuGetProcAddress", strlen("cuGetProcAddress")))
        call->result = look_up((char *)call->words[0], (void **)call->words[1], (int)call->words[2],
                               strchr(call->name, '_') ? (int *)call->words[4] : NULL);
    else
        return false;
    return true;
}
