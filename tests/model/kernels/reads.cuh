// Texture fetches, and reads of neighbouring words, for limits.sh.
#pragma once
#include "shared.cuh"

__global__ void texels(float *out, cudaTextureObject_t texture)
{
    if (tex2D<float>(texture, blockIdx.x, threadIdx.x) == 12345)
        *out = 1;
}

template <typename T>
__global__ void by_index(T *out, cudaTextureObject_t texture)
{
    out[me()] = tex1Dfetch<T>(texture, threadIdx.x);
}

template <typename T>
__global__ void by_coordinates(T *out, cudaTextureObject_t texture)
{
    out[me()] = tex2D<T>(texture, threadIdx.x, 0);
}

// Each trip reads two neighbouring words, or if APART, two that cannot be read as one.
template <bool APART>
__global__ void constant_pairs(float *out, int count)
{
    float x = out[me()];
#pragma unroll 1
    for (int i = 0; i < count; i++)
        x = x * weights[4 * i] + weights[4 * i + 1 + APART];
    out[me()] = x;
}

// Only one trip reads the first word of its pair, so the second cannot come along with it.
template <bool IS_SHARED>
__global__ void skipped_neighbours(float *out, int count)
{
    __shared__ float tile[THREADS];
    tile[threadIdx.x] = 1;
    __syncthreads();
    float x = 1;
#pragma unroll 1
    for (int i = 0; i < count; i++) {
        const float *pair = (IS_SHARED ? tile : weights) + 2 * i;
        if (i == threadIdx.x / 32)
            x = logf(x + 500) * pair[0];
        x += pair[1];
    }
    out[me()] = x;
}

static cudaTextureObject_t texture_of(cudaResourceDesc where)
{
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &where, &how, NULL);
    return texture;
}

// Reads a texture of words, 64 by 1023, along its first column or all over.
static void read_texture(cudaResourceDesc where)
{
    cudaTextureObject_t texture = texture_of(where);
    texels<<<1, 1023>>>(d_out, texture);
    texels<<<64, 1023>>>(d_out, texture);
}

static void both_textures(void)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc where = {};
    where.resType = cudaResourceTypePitch2D;
    where.res.pitch2D = {d_in, format, 64, 1023, 64 * sizeof(float)};
    read_texture(where);
    where = {};
    where.resType = cudaResourceTypeArray;
    cudaMallocArray(&where.res.array.array, &format, 64, 1023);
    read_texture(where);
}

template <typename T>
static void both_fetches(void)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc where = {};
    where.resType = cudaResourceTypeLinear;
    where.res.linear = {d_in, format, THREADS * sizeof(T)};
    by_index<<<132, THREADS>>>((T *)d_out, texture_of(where));
    where.resType = cudaResourceTypePitch2D;
    where.res.pitch2D = {d_in, format, THREADS, 1, THREADS * sizeof(T)};
    by_coordinates<<<132, THREADS>>>((T *)d_out, texture_of(where));
}

static void read_neighbours(void)
{
    constant_pairs<false><<<1, 32>>>(d_out, 100);
    constant_pairs<true><<<1, 32>>>(d_out, 100);
    skipped_neighbours<false><<<1, 32>>>(d_out, 16);
    skipped_neighbours<true><<<1, 32>>>(d_out, 16);
}
