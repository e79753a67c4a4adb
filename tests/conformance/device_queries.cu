// Device properties and occupancy. Cards differ, so this asserts the limits that all of them share,
// and that the answers agree with each other.
#include "expect.h"

__global__ void plain(void) {}

static int attribute(cudaDeviceAttr which)
{
    int value = -1;
    OK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

static void test_properties(const cudaDeviceProp *device)
{
    EXPECT_TRUE(strlen(device->name) > 0);
    EXPECT(device->warpSize, 32);
    EXPECT(device->maxThreadsPerBlock, 1024);
    EXPECT(device->maxThreadsDim[1], 1024);
    EXPECT(device->maxThreadsDim[2], 64);
    EXPECT(device->maxGridSize[0], 2147483647);
    EXPECT(device->maxGridSize[1], 65535);
    EXPECT(device->sharedMemPerBlock, 48 * 1024);
    EXPECT(device->totalConstMem, 64 * 1024);
    EXPECT(device->regsPerBlock, 65536);
    EXPECT(device->textureAlignment, 512);
    EXPECT(device->texturePitchAlignment, 32);
    EXPECT_TRUE(device->unifiedAddressing && device->canMapHostMemory && device->managedMemory);
    EXPECT_TRUE(device->concurrentKernels && device->asyncEngineCount > 0);

    EXPECT(attribute(cudaDevAttrComputeCapabilityMajor), device->major);
    EXPECT(attribute(cudaDevAttrComputeCapabilityMinor), device->minor);
    EXPECT(attribute(cudaDevAttrMultiProcessorCount), device->multiProcessorCount);
    EXPECT(attribute(cudaDevAttrMaxThreadsPerMultiProcessor), device->maxThreadsPerMultiProcessor);
    EXPECT(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), device->sharedMemPerBlockOptin);
    EXPECT(attribute(cudaDevAttrL2CacheSize), device->l2CacheSize);
    EXPECT(attribute(cudaDevAttrGlobalMemoryBusWidth), device->memoryBusWidth);
    EXPECT_TRUE(attribute(cudaDevAttrClockRate) > 0);
    EXPECT(attribute(cudaDevAttrHostNativeAtomicSupported), device->hostNativeAtomicSupported);

    int is_linked = -1; // A device is no peer of its own.
    EXPECT_ERROR(cudaDeviceGetP2PAttribute(&is_linked, cudaDevP2PAttrAccessSupported, 0, 0),
                 cudaErrorInvalidDevice);

    size_t free_bytes = 0, total_bytes = 0;
    OK(cudaMemGetInfo(&free_bytes, &total_bytes));
    EXPECT(total_bytes, device->totalGlobalMem);
    EXPECT_TRUE(free_bytes > 0 && free_bytes <= total_bytes);

    int runtime = 0, driver = 0;
    OK(cudaRuntimeGetVersion(&runtime));
    OK(cudaDriverGetVersion(&driver));
    EXPECT(runtime / 1000, CUDART_VERSION / 1000);
    EXPECT_TRUE(driver / 1000 >= runtime / 1000);
}

static int resident_blocks(int threads, size_t shared_bytes)
{
    int blocks = -1;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, plain, threads, shared_bytes));
    return blocks;
}

// Threads, blocks and shared memory each limit what one multiprocessor holds.
static void test_occupancy(const cudaDeviceProp *device)
{
    int threads = device->maxThreadsPerMultiProcessor;
    EXPECT(resident_blocks(256, 0), threads / 256);
    EXPECT(resident_blocks(129, 0), threads / 160); // Whole warps count.
    EXPECT(resident_blocks(32, 0), device->maxBlocksPerMultiProcessor);
    EXPECT(resident_blocks(1025, 0), 0);

    size_t fit = device->sharedMemPerMultiprocessor / (40000 + device->reservedSharedMemPerBlock);
    EXPECT(resident_blocks(32, 40000), fit);

    int blocks = 0, block_size = 0;
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &block_size, plain));
    EXPECT(blocks * block_size, threads * device->multiProcessorCount);
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &block_size, plain, 0, 128));
    EXPECT(block_size, 128);
}

int main(void)
{
    require_device();
    int current = -1;
    OK(cudaGetDevice(&current));
    EXPECT(current, 0);
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    test_properties(&device);
    test_occupancy(&device);
    return verdict();
}
