// Kernels that each meet one limit, for limits.sh.
#pragma once
#include <cooperative_groups.h>
#include <mma.h>

#include "shared.cuh"

__global__ void copy(float4 *out, const float4 *in)
{
    out[me()] = in[me()];
}

__global__ void strided(float *out, const float *in)
{
    out[me()] = in[16 * me()];
}

__global__ void stencil(float4 *out, const float4 *in, int width)
{
    int i = (blockIdx.y + 1) * width + me();
    float4 above = in[i - width], own = in[i], below = in[i + width];
    out[i] = make_float4(above.x + own.y, own.x + below.z, above.w + below.w, own.z);
}

template <typename T>
__global__ void chain(T *out, int steps)
{
    T x = out[me()];
#pragma unroll 64
    for (int i = 0; i < steps; i++)
        x = x * x + (T)3;
    out[me()] = x;
}

__global__ void half_idle(float *out, int steps)
{
    float x = out[me()];
#pragma unroll 64
    for (int i = 0; i < (threadIdx.x % 2 ? steps : 0); i++)
        x = x * x + 3;
    out[me()] = x;
}

__global__ void sines(float *out)
{
    float x = out[me()];
    for (int i = 0; i < 256; i++)
        x = __sinf(x);
    out[me()] = x;
}

template <int STRIDE>
__global__ void banks(float *out)
{
    __shared__ float words[2048];
    for (int i = threadIdx.x; i < 2048; i += THREADS)
        words[i] = (float)i;
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 128; i++)
        sum += ((volatile float *)words)[threadIdx.x % 32 * STRIDE + i];
    out[me()] = sum;
}

__global__ void contended(float *total)
{
    atomicAdd(total, 1);
}

__global__ void contended_in_shared(float *out)
{
    __shared__ float total;
    total = 0;
    __syncthreads();
    atomicAdd(&total, out[me()]);
    __syncthreads();
    out[me()] = total;
}

__global__ void swapping(unsigned *words, unsigned count)
{
    unsigned *word = &words[me() % count], seen = *word, expected;
    do {
        expected = seen;
        seen = atomicCAS(word, expected, expected + 1);
    } while (seen != expected);
}

// Neighbouring threads share a total, so only a few totals are in use at any time.
__global__ void row_totals(float *totals, unsigned width)
{
    atomicAdd(&totals[me() / width], 1);
}

template <int COUNT>
__global__ void local_counts(unsigned *out)
{
    unsigned counts[COUNT] = {}, random = me() * 2654435761u;
    for (int i = 0; i < 64; i++, random = random * 1664525 + 1013904223)
        counts[(random >> 16) % COUNT]++;
    out[me()] = counts[random % COUNT];
}

__global__ void from_constants(float *out, int count)
{
    float sum = 0;
    for (int i = 0; i < 256; i++)
        sum += weights[i * 16 & (count - 1)];
    out[me()] = sum;
}

__global__ void products(float *out, const half *in)
{
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> c;
    load_matrix_sync(a, in, 16);
    load_matrix_sync(b, in, 16);
    fill_fragment(c, 0);
    for (int i = 0; i < 64; i++)
        mma_sync(c, a, b, c);
    store_matrix_sync(out + me() / 32 * 256, c, 16, mem_row_major);
}

__attribute__((noinline)) __device__ float next_up(float x)
{
    return x + 1;
}

__global__ void walk_and_call(float *out, const float *in, int n)
{
    for (int i = (int)me(); i < n; i += (int)(gridDim.x * blockDim.x))
        out[i] = next_up(in[i]);
}

// It has 96 values in use at once, and the bounds leave room for 32.
__global__ void __launch_bounds__(1024, 2) spilling(float *out, int steps)
{
    float x[96];
#pragma unroll
    for (int i = 0; i < 96; i++)
        x[i] = out[me() + i];
    for (int step = 0; step < steps; step++)
#pragma unroll
        for (int i = 0; i < 96; i++)
            x[i] *= x[(i + 1) % 96];
    out[me()] = x[0];
}

__global__ void from_queue(float *out, unsigned *next, unsigned count)
{
    for (unsigned i; (i = atomicAdd(next, 1)) < count;)
        out[i] = 1;
}

// This instruction came with compute capability 8.0.
__global__ void too_new(unsigned *out)
{
#if __CUDA_ARCH__ >= 800
    out[me()] = __reduce_add_sync(~0u, me());
#endif
}

__global__ void meeting(float *out)
{
    cooperative_groups::this_grid().sync();
    out[me()] = 1;
}

static void each_limit(void)
{
    copy<<<N / 4 / THREADS, THREADS>>>((float4 *)d_out, (float4 *)d_in);
    copy<<<N / 4 / 8, 8>>>((float4 *)d_out, (float4 *)d_in);
    copy<<<1, 32>>>((float4 *)d_out, (float4 *)d_in);
    strided<<<N / 16 / THREADS, THREADS>>>(d_out, d_in);
    stencil<<<dim3(8, 8190), THREADS>>>((float4 *)d_out, (float4 *)d_in, 8 * THREADS);
    chain<<<FULL_GRID, THREADS>>>(d_out, 1024);
    chain<<<FULL_GRID, THREADS>>>((double *)d_out, 1024);
    chain<<<FULL_GRID, THREADS>>>((unsigned *)d_out, 1024);
    half_idle<<<FULL_GRID, THREADS>>>(d_out, 1024);
    sines<<<FULL_GRID, THREADS>>>(d_out);
    banks<1><<<FULL_GRID, THREADS>>>(d_out);
    banks<32><<<FULL_GRID, THREADS>>>(d_out);
    contended<<<FULL_GRID, THREADS>>>(d_out);
    contended_in_shared<<<FULL_GRID, THREADS>>>(d_out);
    swapping<<<1024, THREADS>>>(d_indices, 1024 * THREADS);
    swapping<<<1024, THREADS>>>(d_indices, 1024);
    row_totals<<<FULL_GRID, THREADS>>>(d_out, 32);
    row_totals<<<FULL_GRID, THREADS>>>(d_out, 4096);
    local_counts<8><<<FULL_GRID, THREADS>>>(d_indices);
    local_counts<128><<<FULL_GRID, THREADS>>>(d_indices);
    from_constants<<<FULL_GRID, THREADS>>>(d_out, 256);
    from_constants<<<FULL_GRID - 1, THREADS>>>(d_out, 4096);
    products<<<FULL_GRID, 128>>>(d_out, (half *)d_in);
    walk<<<2, THREADS>>>(d_out, d_in, N);
    walk_and_call<<<2, THREADS>>>(d_out, d_in, N);
    walk<<<132, 128>>>(d_out, d_in, N);
    walk<<<FULL_GRID, 64, 40000>>>(d_out, d_in, N);
    spilling<<<264, 1024>>>(d_out, 4);
    from_queue<<<528, THREADS>>>(d_out, d_indices, N / 4);
    void *arguments[] = {&d_out};
    cudaLaunchCooperativeKernel((void *)meeting, 528, THREADS, arguments);
}
