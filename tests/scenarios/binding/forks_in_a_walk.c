/* forks_in_a_walk PLUGIN ARGUMENT...: runs that probe in a child that was forked while another
 * thread was in dl_iterate_phdr. */
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_barrier_t step;

static int stay(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)info, (void)size, (void)context;
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    return 1;
}

static void *walk(void *nothing)
{
    dl_iterate_phdr(stay, NULL);
    return nothing;
}

int main(int count, char **arguments)
{
    (void)count;
    char **(*probe)(char **) = (char **(*)(char **))dlsym(dlopen(arguments[1], RTLD_NOW), "probe");
    pthread_t thread;
    pthread_barrier_init(&step, NULL, 2);
    pthread_create(&thread, NULL, walk, NULL);
    pthread_barrier_wait(&step);
    if (fork() == 0) {
        alarm(20);
        probe(arguments + 2);
        _exit(fflush(stdout));
    }
    int status = 1;
    wait(&status);
    pthread_barrier_wait(&step);
    pthread_join(thread, NULL);
    return status != 0;
}
