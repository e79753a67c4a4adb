// What several groups of kernels share.
#pragma once

enum { THREADS = 256, N = 1 << 26, FULL_GRID = 8448 };

__device__ unsigned me(void)
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__constant__ float weights[4096];

__global__ void walk(float *out, const float *in, int n)
{
    for (int i = (int)me(); i < n; i += (int)(gridDim.x * blockDim.x))
        out[i] = in[i] + 1;
}

static float *d_in, *d_out;
static unsigned *d_indices;
