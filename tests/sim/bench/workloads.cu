// The programs that run.sh times: `workloads NAME SIZE` checks its result and prints one line,
//     the timed part's ms, the whole run's ms, bytes of device data, peak resident bytes.
// The timed part is the kernels alone, and the best of several runs; the whole run is the first of
// them with its allocations and copies.
#include "workloads.h"

#include <sys/resource.h>

enum { THREADS = 256, BLOCKS = 128, RUNS = 3, HEAT_STEPS = 4, BINS = 256 };

static size_t device_bytes;
static double best_ms = 1e30, repeats_ms;

static double now_ms(void)
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

template <typename Work>
static void time_runs(Work work)
{
    for (int run = 0; run < RUNS; run++) {
        cudaDeviceSynchronize();
        double start = now_ms();
        work();
        cudaDeviceSynchronize();
        double taken = now_ms() - start;
        best_ms = fmin(best_ms, taken);
        repeats_ms += run > 0 ? taken : 0;
    }
}

// Device memory in which every byte is `byte`.
template <typename T>
static T *filled(size_t count, int byte)
{
    T *d_values = NULL;
    cudaMalloc(&d_values, count * sizeof(T));
    cudaMemset(d_values, byte, count * sizeof(T));
    device_bytes += count * sizeof(T);
    return d_values;
}

template <typename T>
static T read_one(const T *d_value)
{
    T value = 0;
    cudaMemcpy(&value, d_value, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

__global__ void julia(int *counts)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= JULIA_SIDE || y >= JULIA_SIDE)
        return;
    float re = 3.0f * x / JULIA_SIDE - 1.5f, im = 3.0f * y / JULIA_SIDE - 1.5f;
    int count = 0;
    while (count < JULIA_ITERATIONS && fmaf(re, re, im * im) <= 1000) {
        float next = fmaf(re, re, fmaf(-im, im, -0.8f));
        im = fmaf(2 * re, im, 0.156f);
        re = next;
        count++;
    }
    counts[y * JULIA_SIDE + x] = count;
}

static bool run_julia(bool as_kernel)
{
    static int from_kernel[JULIA_SIDE * JULIA_SIDE], from_c[JULIA_SIDE * JULIA_SIDE];
    int *d_counts = filled<int>(JULIA_SIDE * JULIA_SIDE, 0), blocks = (JULIA_SIDE + 15) / 16;
    auto in_kernel = [&] { julia<<<dim3(blocks, blocks), dim3(16, 16)>>>(d_counts); };
    auto in_c = [&] { julia_in_c(from_c); };
    as_kernel ? time_runs(in_kernel) : time_runs(in_c);
    as_kernel ? in_c() : in_kernel();
    cudaMemcpy(from_kernel, d_counts, sizeof from_kernel, cudaMemcpyDeviceToHost);
    return memcmp(from_kernel, from_c, sizeof from_c) == 0;
}

// Two barriers a turn, as in a tiled kernel, so that no thread resumes where the last one stopped.
__global__ void barriers(int *total, int count)
{
    int passed = 0;
    for (; passed < count; passed += 2) {
        __syncthreads();
        __syncthreads();
    }
    if (threadIdx.x == 0 && blockIdx.x == gridDim.x - 1)
        *total = passed;
}

static bool run_barriers(int blocks, int count)
{
    int *d_total = filled<int>(1, 0);
    time_runs([&] { barriers<<<blocks, THREADS>>>(d_total, count); });
    return read_one(d_total) == count;
}

__global__ void dot(int *result, const int *a, const int *b, size_t n)
{
    __shared__ int sums[THREADS];
    int sum = 0;
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS)
        sum += a[i] * b[i] & 1;
    sums[threadIdx.x] = sum;
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(result, sums[0]);
}

static bool run_dot(size_t n)
{
    int *d_a = filled<int>(n, 0xff), *d_b = filled<int>(n, 0xff), *d_result = filled<int>(1, 0);
    time_runs([&] { dot<<<BLOCKS, THREADS>>>(d_result, d_a, d_b, n); });
    return (size_t)read_one(d_result) == RUNS * n;
}

__global__ void heat(float *next, const float *now, int side)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= side || y >= side)
        return;
    int i = y * side + x;
    float around = now[x > 0 ? i - 1 : i] + now[x < side - 1 ? i + 1 : i] +
                   now[y > 0 ? i - side : i] + now[y < side - 1 ? i + side : i];
    float centre = now[i];
    next[i] = fmaf(0.25f, fmaf(-4, centre, around), centre);
}

static bool run_heat(size_t cells)
{
    int side = (int)sqrt((double)cells), blocks = (side + 15) / 16;
    float *d_grids[] = {filled<float>(cells, 0x40), filled<float>(cells, 0)};
    float even = read_one(d_grids[0]);
    time_runs([&] {
        for (int step = 0; step < HEAT_STEPS; step++)
            heat<<<dim3(blocks, blocks), dim3(16, 16)>>>(d_grids[1 - step % 2], d_grids[step % 2],
                                                         side);
    });
    return fabsf(read_one(d_grids[1] + side) - even) < 1e-4f;
}

__global__ void histogram(unsigned *counts, const unsigned char *bytes, size_t n)
{
    __shared__ unsigned bins[BINS];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < n; i += BLOCKS * THREADS)
        atomicAdd(&bins[bytes[i]], 1);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], bins[threadIdx.x]);
}

static bool run_histogram(size_t n)
{
    unsigned char *d_bytes = filled<unsigned char>(n, 0), pattern[65536];
    for (unsigned char &byte : pattern)
        byte = random();
    for (size_t done = 0; done < n; done += sizeof pattern)
        cudaMemcpy(d_bytes + done, pattern, min(sizeof pattern, n - done), cudaMemcpyHostToDevice);
    unsigned *d_counts = filled<unsigned>(BINS, 0);
    time_runs([&] { histogram<<<BLOCKS, THREADS>>>(d_counts, d_bytes, n); });
    size_t total = 0;
    for (int bin = 0; bin < BINS; bin++)
        total += read_one(d_counts + bin);
    return total == RUNS * n;
}

static bool run(const char *name, size_t size)
{
    if (strcmp(name, "julia") == 0 || strcmp(name, "plain_julia") == 0)
        return run_julia(name[0] == 'j');
    if (strcmp(name, "barriers") == 0)
        return run_barriers(1, (int)size);
    if (strcmp(name, "grid") == 0)
        return run_barriers((int)size, 2);
    if (strcmp(name, "dot") == 0)
        return run_dot(size);
    if (strcmp(name, "heat") == 0)
        return run_heat(size);
    return strcmp(name, "histogram") == 0 && run_histogram(size);
}

int main(int argc, char **argv)
{
    double start = now_ms();
    if (argc != 3 || !run(argv[1], strtoul(argv[2], NULL, 10)) ||
        cudaGetLastError() != cudaSuccess) {
        fputs("workloads: unknown name, or wrong result\n", stderr);
        return 1;
    }
    double whole_ms = now_ms() - start - repeats_ms;
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifndef __APPLE__
    usage.ru_maxrss *= 1024;
#endif
    printf("%.3f %.3f %zu %ld\n", best_ms, whole_ms, device_bytes, usage.ru_maxrss);
    cudaDeviceReset();
    return 0;
}
