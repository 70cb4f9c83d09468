#include "cli/machine/driver_trial.h"

#include "base/status.h"
#include "cli/machine/gpu_support.h"
#include "cli/support/environment.h"
#include "cli/support/paths.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Eight GPUs that are not in persistence mode can take ten seconds to start. */
enum { LIMIT_SECONDS = 15, MILLISECONDS_TO_END = 2000 };

/* A GPU that is full, or that another process has to itself, says nothing about the driver. */
static int try_context(void *driver, int device)
{
    enum { STATUS_DEVICE_UNAVAILABLE = 46 };
    int (*retain)(void **, int) = (int (*)(void **, int))dlsym(driver, "cuDevicePrimaryCtxRetain");
    int (*release)(int) = (int (*)(int))dlsym(driver, "cuDevicePrimaryCtxRelease");
    int status = retain ? retain(&(void *){NULL}, device) : 0;
    if (retain && release && !status)
        release(device);
    return status == STATUS_OUT_OF_MEMORY || status == STATUS_DEVICE_UNAVAILABLE ? 0 : status;
}

/* A context on a GPU in exclusive mode would keep it from the rank that is about to use it. There
 * the answer comes from what is known of the driver's release. */
static int judge_device(void *driver, int device, int compute_mode, int architecture)
{
    enum { EXCLUSIVE_THREAD = 1, EXCLUSIVE_PROCESS = 3 }; /* and 2 forbids every context */
    if (compute_mode < EXCLUSIVE_THREAD || compute_mode > EXCLUSIVE_PROCESS)
        return try_context(driver, device);
    int (*get_version)(int *) = (int (*)(int *))dlsym(driver, "cuDriverGetVersion");
    int release = 0;
    if (get_version && architecture)
        get_version(&release);
    return release > last_driver_for(architecture) ? STATUS_NO_COMPAT_ON_DEVICE : 0;
}

static int visit_devices(void *driver, bool judges_each, struct trial *trial)
{
    enum { COMPUTE_MODE = 20, CAPABILITY_MAJOR = 75, CAPABILITY_MINOR };
    int (*count)(int *) = (int (*)(int *))dlsym(driver, "cuDeviceGetCount");
    int (*ask)(int *, int, int) = (int (*)(int *, int, int))dlsym(driver, "cuDeviceGetAttribute");
    int devices = 0, status = count ? count(&devices) : 0;
    for (int device = 0; device < devices && !status; device++) {
        int major = 0, minor = 0, compute_mode = 0;
        if (device < MAX_TRIAL_DEVICES && ask && !ask(&major, CAPABILITY_MAJOR, device) &&
            !ask(&minor, CAPABILITY_MINOR, device))
            trial->architectures[trial->device_count++] = 10 * major + minor;
        if (judges_each && ask)
            ask(&compute_mode, COMPUTE_MODE, device);
        if (judges_each)
            status = judge_device(driver, device, compute_mode, 10 * major + minor);
    }
    return status;
}

static _Noreturn void answer_with(int descriptor, struct trial trial)
{
    _exit(write(descriptor, &trial, sizeof trial) != sizeof trial);
}

void trial_command(const char *depth, const char *path)
{
    alarm(2 * LIMIT_SECONDS);
    /* What the driver prints must not pass for the answer. */
    int answer = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    void *driver = dlopen(path, RTLD_NOW);
    int (*init)(unsigned) = driver ? (int (*)(unsigned))dlsym(driver, "cuInit") : NULL;
    struct trial trial = {.status = init ? init(0) : TRIAL_CANNOT_LOAD};
    if (!trial.status)
        trial.status = visit_devices(driver, strcmp(depth, "contexts") == 0, &trial);
    answer_with(answer, trial);
}

/* A fresh program, for the loader reads its path only at the start, and the driver needs the
 * libraries beside it. */
static _Noreturn void start_trial(int answer, const char *path, enum trial_depth depth)
{
    dup2(answer, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    if (!strpbrk(path, ":;"))
        add_to_path("LD_LIBRARY_PATH", AT_START, directory_of(path));
    execl("/proc/self/exe", "cudashim", TRIAL_COMMAND, depth == TRIAL_INIT ? "init" : "contexts",
          path, (char *)NULL);
    answer_with(STDOUT_FILENO, (struct trial){.status = TRIAL_NOT_RUN});
}

/* Its contexts go with it. One that is stuck in the kernel module cannot be waited for. */
static void end_trial(pid_t child)
{
    kill(child, SIGKILL);
    for (int waited = 0; waited < MILLISECONDS_TO_END && !waitpid(child, NULL, WNOHANG); waited++)
        poll(NULL, 0, 1);
}

static struct trial run_trial(const char *path, enum trial_depth depth)
{
    struct trial trial = {.status = TRIAL_NOT_RUN};
    int ends[2];
    if (pipe(ends) != 0)
        return trial;
    pid_t child = fork();
    if (child == 0)
        start_trial(ends[1], path, depth);
    close(ends[1]);
    if (child > 0) {
        if (poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, LIMIT_SECONDS * 1000) != 1)
            trial.status = TRIAL_TIMED_OUT;
        else if (read(ends[0], &trial, sizeof trial) != sizeof trial)
            trial.status = TRIAL_CRASHED;
        end_trial(child);
    }
    close(ends[0]);
    return trial;
}

struct trial try_driver(const char *path, enum trial_depth depth)
{
    static struct map *trials;
    void **known = map_place(CACHED(trials), format("%d %s", depth, path));
    if (!*known)
        *(struct trial *)(*known = allocate(sizeof(struct trial))) = run_trial(path, depth);
    return *(struct trial *)*known;
}

const char *trial_problem(int status)
{
    switch (status) {
    case TRIAL_CANNOT_LOAD:
        return "cannot be loaded as a driver";
    case TRIAL_CRASHED:
        return "crashes as it starts";
    case TRIAL_TIMED_OUT:
        return format("does not start within %d seconds", LIMIT_SECONDS);
    case TRIAL_NOT_RUN:
        return "cannot be tried: no child process starts";
    case STATUS_LINK_STUB:
        return "is the toolkit's link stub";
    case STATUS_NO_DEVICE:
        return "finds no device (error 100)";
    case STATUS_DRIVER_MISMATCH:
        return "does not match the kernel module (error 803)";
    case STATUS_NO_COMPAT_ON_DEVICE:
        return "needs forward compatibility, which this GPU lacks (error 804)";
    default:
        return format("gives error %d", status);
    }
}
