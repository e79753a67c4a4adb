// Allocating and freeing. Each allocation is a mapping of its own, far from all others and never
// used again, so a wild index or a stale pointer faults instead of quietly changing other data.
#include "memory.h"
#include "observer.h"

#include <string.h>
#include <sys/mman.h>

enum { PITCH_ALIGNMENT = 512 };

// For the checker, the rewriter announces each allocation: `d_sum`, of floats.
static _Thread_local struct {
    const char *name;
    size_t element_size;
} next_allocation;

void sim_name_allocation(const char *name, size_t element_size)
{
    next_allocation.name = name;
    next_allocation.element_size = element_size;
}

// The address is only a wish. A system with a smaller address space puts the mapping elsewhere.
static char *map_apart(size_t bytes)
{
    const uintptr_t first = 0x200000000000, last = 0x500000000000, gap = 1 << 30;
    static uintptr_t next;
    if (next < first || next > last)
        next = first;
    char *start = mmap((void *)next, bytes + 2 * SLACK, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    next += (bytes / gap + 2) * gap;
    return start == MAP_FAILED ? NULL : start + SLACK;
}

static bool takes_device_memory(MemoryKind kind)
{
    return kind != MEMORY_PINNED && kind != MEMORY_REGISTERED;
}

cudaError_t memory_allocate(Region **region, MemoryKind kind, size_t bytes)
{
    size_t used = takes_device_memory(kind) ? device_now()->allocated : 0;
    if (bytes > settings.memory - used)
        return cudaErrorMemoryAllocation;
    if (CHECKING)
        check_size(bytes);
    char *start = map_apart(bytes);
    if (!start)
        return cudaErrorMemoryAllocation;
    memset(start - SLACK, JUNK, bytes + 2 * SLACK);
    if (takes_device_memory(kind))
        device_now()->allocated += bytes;
    *region = region_add((Region){.start = start,
                                  .size = bytes,
                                  .kind = kind,
                                  .device = current_device,
                                  .origin = current_call});
    return cudaSuccess;
}

void memory_release(Region *region)
{
    region_retire(region);
    if (takes_device_memory(region->kind))
        devices[region->device].allocated -= region->size;
    if (region->kind != MEMORY_REGISTERED)
        munmap(region->start - SLACK, region->size + 2 * SLACK);
}

void memory_free_all(int device)
{
    for (size_t i = region_count; i-- > 0;) {
        Region *region = regions[i];
        if (region->device == device && !region->is_freed && !region->is_symbol &&
            region->kind != MEMORY_HEAP)
            memory_release(region);
    }
}

static cudaError_t allocate_now(void **pointer, MemoryKind kind, size_t bytes, unsigned flags)
{
    const char *name = next_allocation.name;
    size_t element_size = next_allocation.element_size;
    sim_name_allocation(NULL, 0);
    TRY(ANSWER(pointer, NULL));
    if (bytes == 0)
        return cudaSuccess;
    Region *region;
    TRY(memory_allocate(&region, kind, bytes));
    region->name = name;
    region->element_size = element_size;
    region->flags = flags;
    *pointer = region->start;
    return cudaSuccess;
}

static cudaError_t allocate(void **pointer, MemoryKind kind, size_t bytes, unsigned flags)
{
    TRY(capture_forbid_unsafe_call());
    return allocate_now(pointer, kind, bytes, flags);
}

static cudaError_t allocate_pitched(void **pointer, size_t *pitch, size_t width, size_t height,
                                    size_t depth)
{
    TRY(ANSWER(pitch, round_up(width, PITCH_ALIGNMENT)));
    size_t bytes;
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes) ||
        __builtin_mul_overflow(bytes, depth, &bytes))
        return cudaErrorMemoryAllocation;
    TRY(allocate(pointer, MEMORY_DEVICE, bytes, 0));
    if (bytes > 0) {
        region_at(*pointer)->pitch = *pitch;
        region_at(*pointer)->row_size = width;
    }
    return cudaSuccess;
}

static cudaError_t allocate_3d(struct cudaPitchedPtr *result, struct cudaExtent extent)
{
    TRY(ANSWER(result, make_cudaPitchedPtr(NULL, 0, extent.width, extent.height)));
    return allocate_pitched(&result->ptr, &result->pitch, extent.width, extent.height,
                            extent.depth);
}

// The live allocation of either kind that starts at the pointer.
static Region *find_allocation(void *pointer, MemoryKind kind, MemoryKind other_kind)
{
    Region *region = region_at(pointer);
    if (region && !region->is_freed && !region->is_symbol && region->start == pointer &&
        (region->kind == kind || region->kind == other_kind))
        return region;
    if (CHECKING)
        check_bad_free(pointer, region);
    return NULL;
}

// Freeing waits for every device, since queued work may still use the memory.
static cudaError_t free_now(void *pointer, MemoryKind kind, MemoryKind other_kind)
{
    if (!pointer)
        return cudaSuccess;
    TRY(capture_forbid_unsafe_call());
    Region *region = find_allocation(pointer, kind, other_kind);
    if (!region)
        return cudaErrorInvalidValue;
    for (int device = 0; device < settings.devices; device++)
        device_synchronize(device);
    if (!region->is_freed) // by a cudaFreeAsync that was still queued
        memory_release(region);
    return cudaSuccess;
}

typedef struct {
    Work work;
    Region *region;
} Free;

static void run_free(Work *work)
{
    Region *region = ((Free *)work)->region;
    if (region->is_freed) {
        if (CHECKING)
            check_bad_free(region->start, region);
        return;
    }
    memory_release(region);
    region->freed_by = work->call;
}

static cudaError_t find_uncaptured_stream(cudaStream_t handle, Stream **stream)
{
    TRY(stream_for_work(handle, stream));
    if ((*stream)->capture)
        fatal(1, "%s in a stream capture is not supported by the simulator", current_call.name);
    return cudaSuccess;
}

static cudaError_t allocate_in_stream(void **pointer, size_t bytes, cudaStream_t handle)
{
    Stream *stream;
    TRY(find_uncaptured_stream(handle, &stream));
    return allocate_now(pointer, MEMORY_DEVICE, bytes, 0);
}

static cudaError_t free_in_stream(void *pointer, cudaStream_t handle)
{
    Stream *stream;
    TRY(find_uncaptured_stream(handle, &stream));
    if (!pointer)
        return cudaSuccess;
    Region *region = find_allocation(pointer, MEMORY_DEVICE, MEMORY_DEVICE);
    if (!region)
        return cudaErrorInvalidValue;
    Free *work = work_new(run_free, sizeof *work);
    work->region = region;
    stream_submit(stream, &work->work);
    return cudaSuccess;
}

static cudaError_t register_host(char *pointer, size_t bytes, unsigned flags)
{
    if (!pointer || bytes == 0)
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < region_count; i++)
        if (!regions[i]->is_freed && regions[i]->start < pointer + bytes &&
            pointer < regions[i]->start + regions[i]->size)
            return regions[i]->kind == MEMORY_REGISTERED ? cudaErrorHostMemoryAlreadyRegistered
                                                         : cudaErrorInvalidValue;
    if (CHECKING)
        check_size(bytes);
    region_add((Region){.start = pointer,
                        .size = bytes,
                        .kind = MEMORY_REGISTERED,
                        .device = current_device,
                        .flags = flags,
                        .origin = current_call});
    return cudaSuccess;
}

static cudaError_t unregister_host(void *pointer)
{
    Region *region = region_at(pointer);
    if (!region || region->kind != MEMORY_REGISTERED)
        return cudaErrorHostMemoryNotRegistered;
    return free_now(pointer, MEMORY_REGISTERED, MEMORY_REGISTERED);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    return API(allocate(pointer, MEMORY_DEVICE, bytes, 0));
}
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    return API(allocate_pitched(pointer, pitch, width, height, 1));
}
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    return API(allocate_3d(pointer, extent));
}
cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    bool valid = flags == cudaMemAttachGlobal || flags == cudaMemAttachHost;
    return API(valid ? allocate(pointer, MEMORY_MANAGED, bytes, 0) : cudaErrorInvalidValue);
}
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
{
    return API(allocate_in_stream(pointer, bytes, stream));
}
cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    return API(allocate(pointer, MEMORY_PINNED, bytes, 0));
}
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    bool valid =
        flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
    return API(valid ? allocate(pointer, MEMORY_PINNED, bytes, flags) : cudaErrorInvalidValue);
}
cudaError_t cudaFree(void *pointer)
{
    return API(free_now(pointer, MEMORY_DEVICE, MEMORY_MANAGED));
}
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    return API(free_in_stream(pointer, stream));
}
cudaError_t cudaFreeHost(void *pointer)
{
    return API(free_now(pointer, MEMORY_PINNED, MEMORY_PINNED));
}
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    return API(register_host(pointer, bytes, flags));
}
cudaError_t cudaHostUnregister(void *pointer)
{
    return API(unregister_host(pointer));
}
