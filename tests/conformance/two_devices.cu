// Two devices: each has its own memory, variables and streams; peer copies and peer access join
// them. Skipped with fewer devices (the simulator has two with CBE_SIM_DEVICES=2).
// Unlike its neighbours, this program has not run on hardware: its values follow NVIDIA's
// reference.
#include "expect.h"

#include <thread>

__device__ int per_device = 7;

__global__ void append(int *digits, int digit)
{
    *digits = *digits * 10 + digit;
}

__global__ void read_variable(int *out)
{
    *out = per_device;
}

static int device_of(const void *d_pointer)
{
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, d_pointer));
    return attributes.device;
}

static void test_variables(int *d_values[2])
{
    int one = 1;
    OK(cudaSetDevice(1));
    OK(cudaMemcpyToSymbol(per_device, &one, sizeof one));
    for (int device = 0; device < 2; device++) {
        OK(cudaSetDevice(device));
        read_variable<<<1, 1>>>(d_values[device]);
        EXPECT(read_back(d_values[device]), device == 0 ? 7 : 1);
    }
}

// cudaMemcpyPeer takes its turn after earlier work on both devices, and before later work.
static void test_peer_copies(int *d_values[2])
{
    OK(cudaSetDevice(0));
    append<<<1, 1>>>(d_values[0], 1);
    OK(cudaMemcpyPeer(d_values[1], 1, d_values[0], 0, sizeof(int)));
    OK(cudaSetDevice(1));
    append<<<1, 1>>>(d_values[1], 2);
    EXPECT(read_back(d_values[1]), 712);
}

// A stream may wait for another device's event, but cannot record it.
static void test_streams(int *d_values[2])
{
    cudaStream_t on_second;
    cudaEvent_t on_first;
    OK(cudaSetDevice(1));
    OK(cudaStreamCreate(&on_second));
    OK(cudaSetDevice(0));
    OK(cudaEventCreate(&on_first));
    EXPECT_ERROR(cudaEventRecord(on_first, on_second), cudaErrorInvalidResourceHandle);

    append<<<1, 1>>>(d_values[0], 3);
    OK(cudaEventRecord(on_first));
    OK(cudaSetDevice(1));
    OK(cudaStreamWaitEvent(on_second, on_first, 0));
    OK(cudaMemcpyPeerAsync(d_values[1], 1, d_values[0], 0, sizeof(int), on_second));
    OK(cudaStreamSynchronize(on_second));
    EXPECT(read_back(d_values[1]), 713);
    OK(cudaStreamDestroy(on_second));
    OK(cudaEventDestroy(on_first));
}

static void test_peer_access(int *d_values[2])
{
    int possible = 0;
    OK(cudaDeviceCanAccessPeer(&possible, 0, 1));
    int is_linked = -1;
    OK(cudaDeviceGetP2PAttribute(&is_linked, cudaDevP2PAttrAccessSupported, 0, 1));
    EXPECT(is_linked, possible);
    OK(cudaSetDevice(0));
    if (!possible) {
        EXPECT_ERROR(cudaDeviceEnablePeerAccess(1, 0), cudaErrorPeerAccessUnsupported);
        return;
    }
    EXPECT_ERROR(cudaDeviceDisablePeerAccess(1), cudaErrorPeerAccessNotEnabled);
    OK(cudaDeviceEnablePeerAccess(1, 0));
    EXPECT_ERROR(cudaDeviceEnablePeerAccess(1, 0), cudaErrorPeerAccessAlreadyEnabled);
    append<<<1, 1>>>(d_values[1], 4);
    EXPECT(read_back(d_values[1]), 7134);
    OK(cudaDeviceDisablePeerAccess(1));
}

// The current device and the last error belong to a host thread.
static void test_host_threads(void)
{
    int current = -1;
    OK(cudaSetDevice(1));
    std::thread([&current] {
        OK(cudaGetDevice(&current));
        EXPECT(cudaSetDevice(-1), cudaErrorInvalidDevice);
    }).join();
    EXPECT(current, 0);
    OK(cudaGetLastError());
    OK(cudaGetDevice(&current));
    EXPECT(current, 1);
}

int main(void)
{
    require_device();
    int count = 0, *d_values[2];
    OK(cudaGetDeviceCount(&count));
    if (count < 2) {
        puts("needs two devices");
        return 77;
    }
    for (int device = 0; device < 2; device++) {
        OK(cudaSetDevice(device));
        d_values[device] = device_zeros<int>(1);
        EXPECT(device_of(d_values[device]), device);
    }
    test_variables(d_values);
    test_peer_copies(d_values);
    test_streams(d_values);
    test_peer_access(d_values);
    test_host_threads();
    OK(cudaFree(d_values[0]));
    OK(cudaFree(d_values[1]));
    return verdict();
}
