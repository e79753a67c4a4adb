// Static and extern shared memory in their usual declarations, and the block's barriers.
#include "expect.h"

enum { THREADS = 96 };

struct Pair {
    int key;
    float value;
};

__shared__ int at_file_scope[THREADS];

__global__ void declarations(void)
{
    __shared__ int first[THREADS], second[2][THREADS], scalar;
    static __shared__ Pair pairs[THREADS];
    volatile __shared__ short flags[THREADS];
    __shared__ __align__(16) char raw[16];
    __shared__ int *pointers[THREADS];
    int t = (int)threadIdx.x, other = THREADS - 1 - t, block = (int)blockIdx.x;

    first[t] = t + block;
    second[1][t] = 2 * t;
    pairs[t].key = 3 * t;
    flags[t] = (short)t;
    at_file_scope[t] = 4 * t;
    pointers[t] = &second[1][t];
    if (t == 0)
        scalar = block;
    __syncthreads();
    DEVICE_EXPECT(first[other], other + block);
    DEVICE_EXPECT(*pointers[other], 2 * other);
    DEVICE_EXPECT(pairs[other].key, 3 * other);
    DEVICE_EXPECT(flags[other], other);
    DEVICE_EXPECT(at_file_scope[other], 4 * other);
    DEVICE_EXPECT(scalar, block);
    DEVICE_EXPECT(sizeof second, 2 * THREADS * sizeof(int));
    DEVICE_EXPECT((size_t)raw % 16, 0);
}

// All extern arrays start at one address; a kernel carves up the space by hand.
__global__ void dynamic(void)
{
    extern __shared__ double wide[];
    extern __shared__ unsigned char narrow[];
    __shared__ int beside[THREADS];
    int *after = (int *)&wide[THREADS];
    int t = (int)threadIdx.x, other = THREADS - 1 - t;

    wide[t] = t * 0.5;
    after[t] = -t;
    beside[t] = t;
    __syncthreads();
    DEVICE_EXPECT(opaque((size_t)wide), opaque((size_t)narrow));
    DEVICE_EXPECT(wide[other], other * 0.5);
    DEVICE_EXPECT(after[other], -other);
    DEVICE_EXPECT(beside[other], other);
}

// Each instance of the template has its own array, which every call of that instance shares.
template <typename T, int SIZE>
__device__ T block_sum(T value)
{
    __shared__ T partial[SIZE];
    partial[threadIdx.x] = value;
    for (unsigned half = SIZE / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    __syncthreads();
    T sum = partial[0];
    __syncthreads(); // The next call overwrites partial[0].
    return sum;
}

__global__ void __launch_bounds__(1024) largest_block(void)
{
    DEVICE_EXPECT((block_sum<int, 1024>((int)threadIdx.x)), 1023 * 512);
    DEVICE_EXPECT((block_sum<double, 1024>(0.25)), 256);
    DEVICE_EXPECT((block_sum<int, 1024>((int)blockIdx.x)), 1024 * blockIdx.x);
}

__global__ void voting_barriers(void)
{
    int t = (int)(threadIdx.y * blockDim.x + threadIdx.x);
    DEVICE_EXPECT(__syncthreads_count(t % 3), 46);
    DEVICE_EXPECT(__syncthreads_count(0), 0);
    DEVICE_EXPECT(__syncthreads_and(t + 1) != 0, true);
    DEVICE_EXPECT(__syncthreads_and(t != 69), 0);
    DEVICE_EXPECT(__syncthreads_or(t == 69) != 0, true);
    DEVICE_EXPECT(__syncthreads_or(0), 0);

    int rounds = 0;
    while (__syncthreads_or(rounds < t))
        rounds++;
    DEVICE_EXPECT(rounds, 69);
}

// A barrier does not wait for threads that have ended.
__global__ void early_return(int n)
{
    __shared__ int values[THREADS];
    int t = (int)threadIdx.x;
    if (t >= n)
        return;
    values[t] = t;
    __syncthreads();
    DEVICE_EXPECT(values[n - 1 - t], n - 1 - t);
}

// Unlike a local variable with a value, a __shared__ one may be jumped past.
__global__ void jumped_past(int mode)
{
    int t = (int)threadIdx.x, other = THREADS - 1 - t;
    switch (mode) {
    case 0:
        __shared__ Pair in_switch[THREADS];
        break;
    default:
        in_switch[t].key = t;
        __syncthreads();
        DEVICE_EXPECT(in_switch[other].key, other);
    }
    if (mode == 1)
        goto use;
    __shared__ int key[THREADS], total;
    total = 0;
use:
    key[t] = Pair{2 * t, 0}.key;
    if (t == 0)
        total = 5;
    __syncthreads();
    DEVICE_EXPECT(key[other] + total, 2 * other + 5);
    DEVICE_EXPECT(sizeof key, THREADS * sizeof(int));
}

// One goto ends before the declaration, and the other comes from behind its block.
__global__ void other_jumps(int skips)
{
    int rounds = 0;
    if (skips)
        goto begin;
    rounds = 9;
begin:
    DEVICE_EXPECT(rounds, 0);
    __shared__ int sum;
    {
        int sum = 3;
        DEVICE_EXPECT(sum, 3);
    }
    {
        __shared__ int inner;
    again:
        inner = rounds;
        sum = inner + 1;
    }
    if (++rounds < 2)
        goto again;
    DEVICE_EXPECT(sum, 2);
}

int main(void)
{
    require_device();
    declarations<<<5, THREADS>>>();
    dynamic<<<3, THREADS, THREADS *(sizeof(double) + sizeof(int))>>>();
    largest_block<<<2, 1024>>>();
    voting_barriers<<<2, dim3(10, 7)>>>();
    jumped_past<<<2, THREADS>>>(1);
    other_jumps<<<1, 1>>>(1);
    early_return<<<2, THREADS>>>(50);
    return verdict();
}
