// Launches that a sample could misjudge, for sampling.sh.
#pragma once
#include <stdio.h>

#include "shared.cuh"

__global__ void gather(float4 *out, const float4 *table, const unsigned *indices)
{
    out[me()] = table[indices[me()]];
}

__global__ void make_indices(unsigned *indices, unsigned count)
{
    indices[me()] = me() * 2654435761u % count;
}

// One block in n makes `scale` * n trips, or more.
__global__ void power_law(float *out, unsigned scale)
{
    unsigned rank = (blockIdx.x * 2654435761u + 12345) % gridDim.x + 1;
    float x = out[me()];
#pragma unroll 1
    for (unsigned trips = scale * gridDim.x / rank; trips > 0; trips--)
        x = x * x + 1;
    out[me()] = x;
}

__global__ void one_straggler(float *out, unsigned straggler)
{
    float x = out[me()];
#pragma unroll 1
    for (int trips = blockIdx.x == straggler ? 20000 : 100; trips > 0; trips--)
        x = x * x + 1;
    out[me()] = x;
}

// Each block has less to do than the one before, and passes an mbarrier in every trip.
__global__ void dwindling(float *out)
{
#if __CUDA_ARCH__ >= 800
    __shared__ unsigned long long barrier;
    unsigned at = (unsigned)__cvta_generic_to_shared(&barrier);
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], 32;" ::"r"(at));
    __syncthreads();
    float x = (float)threadIdx.x;
    for (unsigned i = blockIdx.x; i < gridDim.x; i++) {
        x = fmaf(x, x, 1);
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(at));
    }
    out[me()] = x;
#endif
}

// One thread takes each job for its whole block.
__global__ void block_jobs(float *out, unsigned *queue, unsigned count)
{
    __shared__ unsigned job;
    float x[4] = {1, 2, 3, (float)threadIdx.x};
    for (;;) {
        if (threadIdx.x == 0)
            job = atomicAdd(queue, 1);
        __syncthreads();
        if (job >= count)
            break;
#pragma unroll
        for (int i = 0; i < 400; i++)
            x[i % 4] = fmaf(x[i % 4], x[i % 4], 1);
        __syncthreads();
    }
    out[threadIdx.x] = x[0] + x[1] + x[2] + x[3];
}

// Returns whether every element was written, and only once.
static bool counts_right(int n, int launches)
{
    for (int i = 0; i < launches; i++)
        walk<<<n / THREADS, THREADS>>>(d_out, d_out, n);
    static float out[1 << 20];
    cudaMemcpy(out, d_out + n - (1 << 20), sizeof out, cudaMemcpyDeviceToHost);
    bool is_right = true;
    for (int i = 0; i < 1 << 20; i++)
        is_right &= out[i] == (float)launches;
    puts(is_right ? "right" : "wrong");
    return is_right;
}
