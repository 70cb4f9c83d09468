# The program uses no CUDA. Its fork handler raises the signal, so that comes while the fork is under way.
$LINK -w -o forks -x c - -lpthread <<'END'
#include <signal.h>
static void fork_once(int signal) { if (!fork()) _exit(0); }
static void interrupt(void) { static int calls; if (!calls++) raise(SIGUSR1); }
static void early(void) { signal(SIGUSR1, fork_once); pthread_atfork(interrupt, 0, 0); }
__attribute__((used, section(".preinit_array"))) static void (*const first)(void) = early;
int main(void) { alarm(20); if (!fork()) _exit(0); return 0; }
END
expect run LD_PRELOAD=$SHIM ./forks
