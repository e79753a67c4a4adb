// Loops that wait for their loads, or overlap them with arithmetic, for phases.sh.
#pragma once
#include "shared.cuh"

// Each turn multiplies what it reads from shared memory or, with AHEAD, what the last turn read.
template <bool AHEAD>
__global__ void turns(float *out, int count)
{
    __shared__ float4 tile[4][THREADS];
    float4 last[4] = {};
    float sums[16] = {};
    for (int i = 0; i < 4; i++)
        tile[i][threadIdx.x] = make_float4(out[i], out[4], out[5], out[6]);
#pragma unroll 1
    for (int turn = 0; turn < count; turn++) {
        __syncthreads();
        float4 read[4];
        for (int i = 0; i < 4; i++)
            read[i] = tile[i][threadIdx.x];
#pragma unroll
        for (int i = 0; i < 256; i++) {
            float4 four = AHEAD ? last[i % 4] : read[i % 4];
            sums[i % 16] = fmaf(sums[i % 16], i & 16 ? four.x : four.y, i & 32 ? four.z : four.w);
        }
        for (int i = 0; i < 4; i++)
            last[i] = read[i];
    }
    for (int i = 0; i < 16; i++)
        out[i * THREADS + threadIdx.x] = sums[i];
}

// Each turn copies from L2 and computes for about as long. With AHEAD it does not wait for the copy
// until the next turn.
template <bool AHEAD>
__global__ void copying(float *out, const float4 *in, int count)
{
    __shared__ float4 tiles[2][6][THREADS];
    float sums[16] = {};
#pragma unroll 1
    for (int turn = 0; turn < count; turn++) {
#if __CUDA_ARCH__ >= 800
        for (int i = 0; i < 6; i++) {
            unsigned to = (unsigned)__cvta_generic_to_shared(&tiles[turn % 2][i][threadIdx.x]);
            const float4 *from = &in[(6 * turn + i) * THREADS + threadIdx.x];
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from));
        }
        asm volatile("cp.async.commit_group; cp.async.wait_group %0;" ::"n"(+AHEAD) : "memory");
#endif
        float x = tiles[(turn + AHEAD) % 2][0][threadIdx.x].x;
#pragma unroll
        for (int i = 0; i < 368; i++)
            sums[i % 16] = fmaf(sums[i % 16], x, (float)i);
    }
    for (int i = 0; i < 16; i++)
        out[i * THREADS + threadIdx.x] = sums[i];
}
