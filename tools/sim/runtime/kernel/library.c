// The device's printf, assert, clock and malloc. A __host__ __device__ function calls these on the
// host too, where they behave as the C library's do.
#include "block.h"
#include "observer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The device's printf returns the number of its arguments, not of characters.
static int count_arguments(const char *format)
{
    int count = 0;
    for (const char *p = strchr(format, '%'); p && p[1]; p = strchr(p + 2, '%'))
        count += p[1] != '%';
    return count;
}

int sim_device_printf(const char *format, ...)
{
    // A dry run first, so that a bad string faults before standard output is locked.
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!CHECKING || !check_is_finishing()) {
        va_start(arguments, format);
        vprintf(format, arguments);
        va_end(arguments);
    }
    return sim_in_kernel ? count_arguments(format) : length;
}

void sim_device_assert_fail(const char *condition, const char *file, unsigned line,
                            const char *function)
{
    if (sim_in_kernel)
        kernel_fault(cudaErrorAssert, "%s:%u: Assertion `%s` failed", file, line, condition);
    fprintf(stderr, "%s:%u: %s: Assertion `%s` failed.\n", file, line, function, condition);
    abort();
}

void sim_device_assert_rtn(const char *function, const char *file, int line, const char *condition)
{
    sim_device_assert_fail(condition, file, line, function);
}

void sim_trap(void)
{
    kernel_worker("__trap");
    kernel_fault(cudaErrorLaunchFailure, "__trap()");
}

long sim_device_clock(void)
{
    return sim_in_kernel ? (long)sim_device_clock64() : (long)clock();
}

// The heap is the host's, but counted, so that malloc returns NULL when the device's would be full.
enum { HEADER = 16 };
static _Atomic size_t heap_used[MAX_DEVICES];

void *sim_device_malloc(size_t bytes)
{
    if (!sim_in_kernel)
        return malloc(bytes);
    int device = worker->launch->work.stream->device;
    size_t limit = devices[device].limits[cudaLimitMallocHeapSize];
    if (bytes > limit)
        return NULL;
    if (atomic_fetch_add(&heap_used[device], bytes + HEADER) + bytes + HEADER > limit) {
        heap_used[device] -= bytes + HEADER;
        return NULL;
    }
    if (CHECKING)
        return check_heap_allocate(bytes, CALLER);
    char *header = resized(NULL, HEADER + bytes);
    memcpy(header, &bytes, sizeof bytes);
    return memset(header + HEADER, JUNK, bytes);
}

void sim_device_free(void *pointer)
{
    if (!sim_in_kernel || !pointer) {
        free(pointer);
        return;
    }
    size_t bytes;
    if (CHECKING) {
        bytes = check_heap_free(pointer, CALLER);
    } else {
        memcpy(&bytes, (char *)pointer - HEADER, sizeof bytes);
        free((char *)pointer - HEADER);
    }
    heap_used[worker->launch->work.stream->device] -= bytes + HEADER;
}
