// What a program can ask about a device. Fields that CUDA 13 dropped are kept, for older programs.
#pragma once
#include <stddef.h>

typedef struct CUuuid_st {
    char bytes[16];
} cudaUUID_t;

struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    int major, minor, multiProcessorCount, warpSize;
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock, surfaceAlignment;
    int regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxThreadsDim[3], maxGridSize[3];
    int maxTexture1D, maxTexture2D[2], maxTexture2DLinear[3], maxTexture3D[3];
    int maxTexture1DLayered[2], maxTexture2DLayered[3];
    int memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, ECCEnabled;
    int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
    int pageableMemoryAccess, hostRegisterSupported, canUseHostPointerForRegisteredMem;
    int concurrentKernels, asyncEngineCount, streamPrioritiesSupported, memoryPoolsSupported;
    int globalL1CacheSupported, localL1CacheSupported, computePreemptionSupported;
    int cooperativeLaunch, clusterLaunch, isMultiGpuBoard, tccDriver;
    int pciBusID, pciDeviceID, pciDomainID;
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
    int maxTexture1DLinear, cooperativeMultiDeviceLaunch, singleToDoublePrecisionPerfRatio;
    int maxTextureCubemap, maxSurface1D, maxSurface2D[2], maxSurface3D[3], multiGpuBoardGroupID;
    int hostNativeAtomicSupported, directManagedMemAccessFromHost, accessPolicyMaxWindowSize;
};

// Each attribute with its number, and the property that answers it.
// clang-format off
#define SIM_ATTRIBUTES(X) \
    X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock) \
    X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0]) \
    X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1]) \
    X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2]) \
    X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0]) \
    X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1]) \
    X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2]) \
    X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock) \
    X(cudaDevAttrTotalConstantMemory, 9, totalConstMem) \
    X(cudaDevAttrWarpSize, 10, warpSize) \
    X(cudaDevAttrMaxPitch, 11, memPitch) \
    X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock) \
    X(cudaDevAttrClockRate, 13, clockRate) \
    X(cudaDevAttrTextureAlignment, 14, textureAlignment) \
    X(cudaDevAttrGpuOverlap, 15, deviceOverlap) \
    X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount) \
    X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled) \
    X(cudaDevAttrIntegrated, 18, integrated) \
    X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory) \
    X(cudaDevAttrComputeMode, 20, computeMode) \
    X(cudaDevAttrMaxTexture1DWidth, 21, maxTexture1D) \
    X(cudaDevAttrMaxTexture2DWidth, 22, maxTexture2D[0]) \
    X(cudaDevAttrMaxTexture2DHeight, 23, maxTexture2D[1]) \
    X(cudaDevAttrMaxTexture3DWidth, 24, maxTexture3D[0]) \
    X(cudaDevAttrMaxTexture3DHeight, 25, maxTexture3D[1]) \
    X(cudaDevAttrMaxTexture3DDepth, 26, maxTexture3D[2]) \
    X(cudaDevAttrConcurrentKernels, 31, concurrentKernels) \
    X(cudaDevAttrEccEnabled, 32, ECCEnabled) \
    X(cudaDevAttrPciBusId, 33, pciBusID) \
    X(cudaDevAttrPciDeviceId, 34, pciDeviceID) \
    X(cudaDevAttrTccDriver, 35, tccDriver) \
    X(cudaDevAttrMemoryClockRate, 36, memoryClockRate) \
    X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth) \
    X(cudaDevAttrL2CacheSize, 38, l2CacheSize) \
    X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor) \
    X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount) \
    X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing) \
    X(cudaDevAttrPciDomainId, 50, pciDomainID) \
    X(cudaDevAttrTexturePitchAlignment, 51, texturePitchAlignment) \
    X(cudaDevAttrMaxTexture1DLinearWidth, 69, maxTexture1DLinear) \
    X(cudaDevAttrMaxTexture2DLinearWidth, 70, maxTexture2DLinear[0]) \
    X(cudaDevAttrMaxTexture2DLinearHeight, 71, maxTexture2DLinear[1]) \
    X(cudaDevAttrMaxTexture2DLinearPitch, 72, maxTexture2DLinear[2]) \
    X(cudaDevAttrComputeCapabilityMajor, 75, major) \
    X(cudaDevAttrComputeCapabilityMinor, 76, minor) \
    X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported) \
    X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
    X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor) \
    X(cudaDevAttrManagedMemory, 83, managedMemory) \
    X(cudaDevAttrHostNativeAtomicSupported, 86, hostNativeAtomicSupported) \
    X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess) \
    X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess) \
    X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch) \
    X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin) \
    X(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported) \
    X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor) \
    X(cudaDevAttrReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock) \
    X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported)
// clang-format on

#define SIM_ENUMERATOR(name, number, field) name = (number),
enum cudaDeviceAttr { SIM_ATTRIBUTES(SIM_ENUMERATOR) };
#undef SIM_ENUMERATOR

enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank = 1,
    cudaDevP2PAttrAccessSupported,
    cudaDevP2PAttrNativeAtomicSupported,
    cudaDevP2PAttrCudaArrayAccessSupported
};
enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
};
enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9
};
enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100
};

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
