/* A program or a plugin that makes its first CUDA calls on the smallest stacks that people use. */
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

int cuDriverGetVersion(int *version), cudaRuntimeGetVersion(int *version);

static int driver, runtime;

static void *call(void *nothing)
{
    cudaRuntimeGetVersion(&runtime);
    cuDriverGetVersion(&driver);
    return nothing;
}

static void handle(int signal)
{
    (void)signal;
    call(NULL);
}

static void *do_nothing(void *nothing)
{
    return nothing;
}

static void on_thread(void *(*function)(void *))
{
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 24 << 10);
    pthread_create(&thread, &small, function, NULL);
    pthread_join(thread, NULL);
}

static uintptr_t handlers_frame;

static void note_frame(int signal)
{
    (void)signal;
    handlers_frame = (uintptr_t)__builtin_frame_address(0);
}

static void raise_on(char *stack, size_t size, void (*handler)(int))
{
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = size}, NULL);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
    raise(SIGUSR1);
}

/* The kernel's share of a signal stack depends on the processor. On any, the handler gets what
 * AVX-512 leaves of 8 KB. Below the stack is a wide gap that faults. */
static void in_handler(void)
{
    enum { GAP = 1 << 20, AMPLE = 1 << 16, ROOM = 8192 - 3200 };
    char *memory = mmap(NULL, GAP + AMPLE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *stack = memory + GAP;
    mprotect(stack, AMPLE, PROT_READ | PROT_WRITE);
    raise_on(stack, AMPLE, note_frame);
    raise_on(stack, (uintptr_t)(stack + AMPLE) - handlers_frame + ROOM, handle);
}

void probe(char **arguments)
{
    if (strcmp(*arguments, "signal") != 0)
        on_thread(strcmp(*arguments, "thread") == 0 ? call : do_nothing);
    if (strcmp(*arguments, "thread") != 0)
        in_handler();
    printf("%d %d\n", driver, runtime);
}

int main(int count, char **arguments)
{
    probe(arguments + count - 1);
    return 0;
}
