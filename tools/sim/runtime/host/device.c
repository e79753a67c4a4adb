// The simulated devices. All are alike, with the limits of compute capability 9.0 but only a few
// multiprocessors, so that programs which size their grids by the device stay quick.
#include "memory.h"

Device devices[MAX_DEVICES];
_Thread_local int current_device;

static struct cudaDeviceProp properties = {
    .name = "CUDA simulator (CPU)",
    .major = 9,
    .minor = 0,
    .multiProcessorCount = 4,
    .warpSize = WARP_SIZE,
    .totalConstMem = 65536,
    .memPitch = INT32_MAX,
    .textureAlignment = 512,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 512,
    .sharedMemPerBlock = DEFAULT_SHARED,
    .sharedMemPerBlockOptin = MAX_SHARED,
    .sharedMemPerMultiprocessor = MAX_SHARED + 1024,
    .reservedSharedMemPerBlock = 1024,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .maxThreadsPerBlock = MAX_THREADS,
    .maxThreadsPerMultiProcessor = 2048,
    .maxBlocksPerMultiProcessor = 32,
    .maxThreadsDim = {1024, 1024, 64},
    .maxGridSize = {INT32_MAX, 65535, 65535},
    .maxTexture1D = 131072,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture2D = {131072, 65536},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture3D = {16384, 16384, 16384},
    .memoryBusWidth = 64,
    .l2CacheSize = 1 << 20,
    .clockRate = 1000000,
    .memoryClockRate = 1000000,
    .singleToDoublePrecisionPerfRatio = 2,
    .canMapHostMemory = 1,
    .unifiedAddressing = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .hostRegisterSupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .concurrentKernels = 1,
    .deviceOverlap = 1,
    .asyncEngineCount = 2,
    .streamPrioritiesSupported = 1,
    .memoryPoolsSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
};

static const Device fresh_device = {
    .limits = {[cudaLimitStackSize] = 1024,
               [cudaLimitPrintfFifoSize] = 1 << 20,
               [cudaLimitMallocHeapSize] = 8 << 20},
};

void devices_start(void)
{
    properties.totalGlobalMem = settings.memory;
    for (int i = 0; i < MAX_DEVICES; i++)
        devices[i] = fresh_device;
}

const struct cudaDeviceProp *device_properties(void)
{
    return &properties;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *result, int device)
{
    if (!is_device(device))
        return cudaErrorInvalidDevice;
    TRY(ANSWER(result, properties));
    result->pciBusID = device + 1;
    result->uuid.bytes[0] = (char)(device + 1);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    struct cudaDeviceProp own;
    TRY(cudaGetDeviceProperties(&own, device));
#define ATTRIBUTE_CASE(name, number, field)                                                        \
    case name:                                                                                     \
        return ANSWER(value, (int)own.field);
    switch (attribute) {
        SIM_ATTRIBUTES(ATTRIBUTE_CASE)
    }
    return cudaErrorInvalidValue;
}

cudaError_t cudaSetDevice(int device)
{
    if (!is_device(device))
        return cudaErrorInvalidDevice;
    current_device = device;
    return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    device_now()->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    if (limit > cudaLimitMallocHeapSize)
        return cudaErrorUnsupportedLimit;
    if (limit == cudaLimitStackSize && value > 512 << 10)
        return cudaErrorInvalidValue;
    device_now()->limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    return limit > cudaLimitMallocHeapSize ? cudaErrorUnsupportedLimit
                                           : ANSWER(value, device_now()->limits[limit]);
}

cudaError_t cudaDeviceReset(void)
{
    device_synchronize(current_device);
    memory_free_all(current_device);
    symbols_reset(current_device);
    *device_now() = fresh_device;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    return ANSWER(count, settings.devices);
}
cudaError_t cudaGetDevice(int *device)
{
    return ANSWER(device, current_device);
}
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    return wanted ? ANSWER(device, 0) : cudaErrorInvalidValue;
}
cudaError_t cudaDriverGetVersion(int *version)
{
    return ANSWER(version, CUDART_VERSION);
}
cudaError_t cudaRuntimeGetVersion(int *version)
{
    return ANSWER(version, CUDART_VERSION);
}
cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    return ANSWER(flags, device_now()->flags | cudaDeviceMapHost);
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
