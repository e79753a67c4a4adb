// Kernels whose limit and counts follow from first principles. The argument says which to launch.
#include <cooperative_groups.h>
#include <mma.h>
#include <stdio.h>
#include <string.h>

enum { THREADS = 256, N = 1 << 26, FULL_GRID = 8448 };

__device__ unsigned me(void)
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void copy(float4 *out, const float4 *in)
{
    out[me()] = in[me()];
}

__global__ void strided(float *out, const float *in)
{
    out[me()] = in[16 * me()];
}

__global__ void gather(float4 *out, const float4 *table, const unsigned *indices)
{
    out[me()] = table[indices[me()]];
}

__global__ void make_indices(unsigned *indices, unsigned count)
{
    indices[me()] = me() * 2654435761u % count;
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

__constant__ float weights[4096];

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

__global__ void walk(float *out, const float *in, int n)
{
    for (int i = (int)me(); i < n; i += (int)(gridDim.x * blockDim.x))
        out[i] = in[i] + 1;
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

static float *d_in, *d_out;
static unsigned *d_indices;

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

// Reads a texture of words, 64 by 1023, along its first column or all over.
static void read_texture(cudaResourceDesc where)
{
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &where, &how, NULL);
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
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    cudaResourceDesc where = {};
    where.resType = cudaResourceTypeLinear;
    where.res.linear = {d_in, format, THREADS * sizeof(T)};
    cudaCreateTextureObject(&texture, &where, &how, NULL);
    by_index<<<132, THREADS>>>((T *)d_out, texture);
    where.resType = cudaResourceTypePitch2D;
    where.res.pitch2D = {d_in, format, THREADS, 1, THREADS * sizeof(T)};
    cudaCreateTextureObject(&texture, &where, &how, NULL);
    by_coordinates<<<132, THREADS>>>((T *)d_out, texture);
}

static void read_neighbours(void)
{
    constant_pairs<false><<<1, 32>>>(d_out, 100);
    constant_pairs<true><<<1, 32>>>(d_out, 100);
    skipped_neighbours<false><<<1, 32>>>(d_out, 16);
    skipped_neighbours<true><<<1, 32>>>(d_out, 16);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    cudaMalloc(&d_in, N * sizeof(float));
    cudaMalloc(&d_out, N * sizeof(float));
    cudaMalloc(&d_indices, N);
    if (strcmp(mode, "limits") == 0)
        each_limit();
    if (strcmp(mode, "new") == 0) {
        too_new<<<1, 32>>>(d_indices);
        make_indices<<<1, 32>>>(d_indices, 7);
    }
    if (strcmp(mode, "medium") == 0)
        return !counts_right(1 << 20, 3);
    if (strcmp(mode, "long") == 0)
        return !counts_right(N, 1000);
    if (strcmp(mode, "indices") == 0) {
        make_indices<<<FULL_GRID, THREADS>>>(d_indices, 1 << 20);
        gather<<<FULL_GRID, THREADS>>>((float4 *)d_out, (float4 *)d_in, d_indices);
    }
    if (strcmp(mode, "uneven") == 0) {
        one_straggler<<<2048, 32>>>(d_out, 1234);
        power_law<<<1 << 15, 32>>>(d_out, 3);
    }
    if (strcmp(mode, "turns") == 0) {
        turns<false><<<1, THREADS>>>(d_out, 200);
        turns<true><<<1, THREADS>>>(d_out, 200);
    }
    if (strcmp(mode, "copying") == 0) {
        copying<false><<<FULL_GRID, THREADS>>>(d_out, (float4 *)d_in, 32);
        copying<true><<<FULL_GRID, THREADS>>>(d_out, (float4 *)d_in, 32);
    }
    if (strcmp(mode, "dwindling") == 0)
        dwindling<<<1000, 32>>>(d_out);
    if (strcmp(mode, "jobs") == 0) {
        cudaMemset(d_indices, 0, 2 * sizeof(unsigned));
        block_jobs<<<1, THREADS>>>(d_out, d_indices, 20);
        block_jobs<<<132, THREADS>>>(d_out, d_indices + 1, 132 * 19 + 66);
    }
    if (strcmp(mode, "textures") == 0)
        both_textures();
    if (strcmp(mode, "fetches") == 0) {
        both_fetches<float>();
        both_fetches<float2>();
        both_fetches<float4>();
    }
    if (strcmp(mode, "neighbours") == 0)
        read_neighbours();
    if (strcmp(mode, "garbage") == 0 || strcmp(mode, "reference") == 0) {
        cudaMemset(d_indices, 0x7f, N);
        walk<<<1, THREADS>>>((float *)d_indices, d_in, N / 4);
        gather<<<FULL_GRID, THREADS>>>((float4 *)d_out, (float4 *)d_in, d_indices);
        for (volatile bool goes_on = mode[0] == 'r'; goes_on;) {
        }
    }
    return cudaDeviceSynchronize() != cudaSuccess;
}
