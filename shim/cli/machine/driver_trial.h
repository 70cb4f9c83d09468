/* Whether a driver starts. Only the driver knows, and a process can start only one, so it is asked
 * in a child process, with a time limit. */
#pragma once

/* A forward-compatibility driver initialises on a GPU that it has dropped, and fails only at the
 * first context. */
enum trial_depth { TRIAL_INIT, TRIAL_CONTEXTS };

/* Besides 0 and the driver's own errors. */
enum { TRIAL_CANNOT_LOAD = -1, TRIAL_CRASHED = -2, TRIAL_TIMED_OUT = -3, TRIAL_NOT_RUN = -4 };
enum { STATUS_LINK_STUB = 34, STATUS_DRIVER_MISMATCH = 803, STATUS_NO_COMPAT_ON_DEVICE = 804 };

enum { MAX_TRIAL_DEVICES = 64 };

struct trial {
    int status, device_count;
    int architectures[MAX_TRIAL_DEVICES]; /* 90 for sm_90 */
};

/* Each is made once. */
struct trial try_driver(const char *path, enum trial_depth depth);

/* For a status other than 0, a phrase that can follow the driver's path. */
const char *trial_problem(int status);

/* The child's side: `cudashim try-driver init|contexts PATH`, which is for no one else. */
#define TRIAL_COMMAND "try-driver"
_Noreturn void trial_command(const char *depth, const char *path);
