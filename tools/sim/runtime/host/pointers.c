// Questions and hints about memory that is already there. Host and device share one address space
// here, so a mapped pointer is the host's own and nothing ever needs to migrate.
#include "memory.h"

static const Region *live_region(const void *pointer)
{
    const Region *region = region_at(pointer);
    return region && !region->is_freed ? region : NULL;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *result, const void *pointer)
{
    const Region *region = live_region(pointer);
    struct cudaPointerAttributes attributes = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId,
                                               NULL, (void *)pointer};
    if (region) {
        attributes.type = is_device_only(region)           ? cudaMemoryTypeDevice
                          : region->kind == MEMORY_MANAGED ? cudaMemoryTypeManaged
                                                           : cudaMemoryTypeHost;
        attributes.device = region->device;
        attributes.devicePointer = (void *)pointer;
        attributes.hostPointer = is_device_only(region) ? NULL : (void *)pointer;
    }
    return ANSWER(result, attributes);
}

static cudaError_t require_mapped(const void *pointer)
{
    const Region *region = live_region(pointer);
    return region && !is_device_only(region) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    TRY(flags ? cudaErrorInvalidValue : require_mapped(on_host));
    return ANSWER(on_device, on_host);
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer)
{
    TRY(require_mapped(pointer));
    return ANSWER(flags, region_at(pointer)->flags | cudaHostAllocMapped);
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    if (free_bytes)
        *free_bytes = settings.memory - device_now()->allocated;
    if (total_bytes)
        *total_bytes = settings.memory;
    return cudaSuccess;
}

static cudaError_t take_hint(const void *pointer, size_t bytes, struct cudaMemLocation location,
                             cudaStream_t handle)
{
    Stream *stream;
    TRY(stream_find(handle, &stream));
    const Region *region = live_region(pointer);
    if (!region || region->kind != MEMORY_MANAGED ||
        bytes > (size_t)(region->start + region->size - (const char *)pointer))
        return cudaErrorInvalidValue;
    return location.type != cudaMemLocationTypeDevice || is_device(location.id)
               ? cudaSuccess
               : cudaErrorInvalidDevice;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream)
{
    return flags ? cudaErrorInvalidValue : take_hint(pointer, bytes, location, stream);
}
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location)
{
    if (advice == cudaMemAdviseSetReadMostly || advice == cudaMemAdviseUnsetReadMostly)
        location.type = cudaMemLocationTypeHost; // these two ignore the location
    return take_hint(pointer, bytes, location, 0);
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                     unsigned flags)
{
    struct cudaMemLocation host = {cudaMemLocationTypeHost, 0};
    return flags ? take_hint(pointer, bytes, host, stream) : cudaErrorInvalidValue;
}
