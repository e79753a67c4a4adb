// The order of work in streams: within one, across events, and around the default stream.
// Each kernel appends a digit to a number, which so records the order in which they ran.
#include "expect.h"

static int *d_digits, *pinned;
static cudaStream_t first, second, non_blocking;

__global__ void append(int *digits, int digit)
{
    *digits = *digits * 10 + digit;
}

static void CUDART_CB append_on_host(void *digits)
{
    *(int *)digits = *(int *)digits * 10 + 9;
}

static int take_digits(void)
{
    int digits = read_back(d_digits);
    OK(cudaMemset(d_digits, 0, sizeof(int)));
    OK(cudaDeviceSynchronize());
    return digits;
}

static void test_one_stream(void)
{
    *pinned = 1;
    OK(cudaMemcpyAsync(d_digits, pinned, sizeof(int), cudaMemcpyHostToDevice, non_blocking));
    append<<<1, 1, 0, non_blocking>>>(d_digits, 2);
    OK(cudaMemcpyAsync(pinned, d_digits, sizeof(int), cudaMemcpyDeviceToHost, non_blocking));
    OK(cudaLaunchHostFunc(non_blocking, append_on_host, pinned));
    OK(cudaMemsetAsync(d_digits, 0, sizeof(int), non_blocking));
    OK(cudaStreamSynchronize(non_blocking));
    EXPECT(*pinned, 129);
    EXPECT(take_digits(), 0);
}

// The default stream waits for ordinary streams, and they for it.
static void test_default_stream(void)
{
    append<<<1, 1, 0, second>>>(d_digits, 1);
    append<<<1, 1>>>(d_digits, 2);
    append<<<1, 1, 0, first>>>(d_digits, 3);
    append<<<1, 1, 0, cudaStreamLegacy>>>(d_digits, 4);
    append<<<1, 1, 0, cudaStreamPerThread>>>(d_digits, 5);
    EXPECT(take_digits(), 12345);
}

// A wait is for the latest record at the time of the call; later records do not move it.
static void test_events_between_streams(void)
{
    cudaEvent_t baton;
    OK(cudaEventCreateWithFlags(&baton, cudaEventDisableTiming));
    OK(cudaStreamWaitEvent(first, baton, 0)); // Never recorded: nothing to wait for.
    cudaStream_t relay[] = {non_blocking, first, second, non_blocking};
    for (int leg = 0; leg < 4; leg++) {
        OK(cudaStreamWaitEvent(relay[leg], baton, 0));
        append<<<1, 1, 0, relay[leg]>>>(d_digits, leg + 1);
        OK(cudaEventRecord(baton, relay[leg]));
    }
    OK(cudaEventSynchronize(baton));
    EXPECT(take_digits(), 1234);
    OK(cudaEventDestroy(baton));
}

// Asking again and again must end, and then counts as having waited.
static void test_queries(void)
{
    cudaEvent_t start, stop;
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&stop));
    *pinned = 0;
    OK(cudaEventRecord(start, first));
    append<<<1, 1, 0, first>>>(pinned, 1);
    OK(cudaEventRecord(stop, first));
    while (cudaEventQuery(stop) == cudaErrorNotReady) {
    }
    EXPECT(*pinned, 1);
    OK(cudaGetLastError()); // "Not ready" is an answer, not an error.

    append<<<1, 1, 0, second>>>(pinned, 2);
    while (cudaStreamQuery(second) == cudaErrorNotReady) {
    }
    EXPECT(*pinned, 12);

    float milliseconds = -1;
    OK(cudaEventElapsedTime(&milliseconds, start, stop));
    EXPECT_TRUE(milliseconds > 0);
    OK(cudaEventDestroy(start));
    OK(cudaEventDestroy(stop));
}

static void test_work_outlives_its_stream(void)
{
    int least = 0, greatest = 0;
    cudaStream_t brief;
    cudaEvent_t done;
    OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    OK(cudaStreamCreateWithPriority(&brief, cudaStreamNonBlocking, greatest));
    OK(cudaEventCreate(&done));
    append<<<1, 1, 0, brief>>>(d_digits, 1);
    OK(cudaEventRecord(done, brief));
    OK(cudaStreamWaitEvent(first, done, 0));
    OK(cudaStreamDestroy(brief));
    OK(cudaEventDestroy(done));
    append<<<1, 1, 0, first>>>(d_digits, 2);
    EXPECT(take_digits(), 12);
}

// With pageable memory even an Async copy is done with the host's buffer when it returns.
static void test_pageable_copies(void)
{
    int pageable = 1;
    OK(cudaMemcpyAsync(d_digits, &pageable, sizeof(int), cudaMemcpyHostToDevice, first));
    pageable = 7;
    append<<<1, 1, 0, first>>>(d_digits, 2);
    OK(cudaMemcpyAsync(&pageable, d_digits, sizeof(int), cudaMemcpyDeviceToHost, first));
    EXPECT(pageable, 12);
}

int main(void)
{
    require_device();
    d_digits = device_zeros<int>(1);
    OK(cudaMallocHost(&pinned, sizeof(int)));
    OK(cudaStreamCreate(&first));
    OK(cudaStreamCreate(&second));
    OK(cudaStreamCreateWithFlags(&non_blocking, cudaStreamNonBlocking));
    OK(cudaDeviceSynchronize());
    test_one_stream();
    test_default_stream();
    test_events_between_streams();
    test_queries();
    test_work_outlives_its_stream();
    test_pageable_copies();
    OK(cudaStreamDestroy(first));
    OK(cudaStreamDestroy(second));
    OK(cudaStreamDestroy(non_blocking));
    OK(cudaFreeHost(pinned));
    OK(cudaFree(d_digits));
    return verdict();
}
