// Calls that tune a GPU, and change nothing here. They only check their arguments.
#include "memory.h"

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

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    return preference <= cudaFuncCachePreferEqual ? cudaSuccess : cudaErrorInvalidValue;
}
// Banks have been four bytes wide, whatever a program asks for, since compute capability 5.0.
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    return ANSWER(banks, cudaSharedMemBankSizeFourByte);
}
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    return banks <= cudaSharedMemBankSizeEightByte ? cudaSuccess : cudaErrorInvalidValue;
}

// There is no profiler to switch on or off.
cudaError_t cudaProfilerStart(void)
{
    return cudaSuccess;
}
cudaError_t cudaProfilerStop(void)
{
    return cudaSuccess;
}
