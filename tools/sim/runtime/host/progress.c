// Work that the host waits for without telling CUDA: it polls a flag in pinned memory, say, or
// sleeps until a host function wakes it. A GPU would get to that work by itself. So when the queues
// have stood still for a while, a thread of the runtime's runs what is in them.
#include "stream.h"

#include <pthread.h>
#include <time.h>

// In ticks. A host function is often meant as a signal. Other work that stands still is more likely
// a missing synchronisation, which should get its chance to show.
enum { TICK_MS = 25, PATIENCE_WITH_HOST_FUNCTION = 100 / TICK_MS, PATIENCE = 2000 / TICK_MS };

static void *keep_going(void *unused)
{
    uint64_t seen = 0;
    // Ticks are counted, since the time also passes while a debugger holds the program.
    for (uint64_t quiet_ticks = 0;; quiet_ticks++) {
        nanosleep(&(struct timespec){.tv_nsec = TICK_MS * 1000000L}, NULL);
        if (backlog.changes != seen || backlog.pieces == 0) {
            seen = backlog.changes;
            quiet_ticks = 0;
        }
        if (quiet_ticks < (backlog.host_functions ? PATIENCE_WITH_HOST_FUNCTION : PATIENCE))
            continue;
        api_lock();
        if (backlog.changes == seen) // otherwise the host was only busy with a long kernel
            work_run_all();
        api_unlock();
    }
    return unused;
}

void progress_start(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, keep_going, NULL);
}
