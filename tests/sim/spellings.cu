// Source that could lead a rewriter astray, which works on tokens and not on meanings.
#include "../conformance/expect.h"

// Names that the simulator uses inside.
int sim, worker, streams[2], settings, regions, tick, times_run, devices;

template <typename T>
struct Box {
    T value;
};

__device__ int first = 1, table[3] = {2, 3, 4}, *no_pointer;
__device__ Box<Box<int>> nested = {{5}};
static __constant__ float weights[2][2] = {{1, 2}, {3, 4}};
__shared__ int outside_any_function[2];

__device__ int negate(int x)
{
    return -x;
}
__device__ int (*operation)(int) = negate;

__host__ __device__ int side(void)
{
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__ > 0;
#else
    return 0;
#endif
}

#ifdef __CUDA_ARCH__
#define SIDE 1
#else
#define SIDE 0
#endif
__host__ __device__ auto side_again() -> Box<int>
{
    return {SIDE};
}

struct Pair {
    int a, b;
    __device__ Pair(int x) : a{x}, b{x + 1} {}
    __device__ int operator()(int scale) const { return (a + b) * scale; }
    __device__ int free(int x) const { return x + a; }
};

static __device__ int sum(const int *values, int count)
{
    return count > 0 ? values[0] + sum(values + 1, count - 1) : 0;
}

__global__ void __launch_bounds__(32, 2) declarations(void)
{
    static __shared__ volatile int one, many[2][1 << 2];
    alignas(16) __shared__ Box<Box<char>> boxes[4];
    __shared__ struct {
        int x, y;
    } point;
    static int calls;
    one = many[1][3] = point.y = outside_any_function[1] = 7;
    boxes[3].value.value = 7;
    calls++;
    DEVICE_EXPECT(one + many[1][3] + boxes[3].value.value + point.y + outside_any_function[1], 35);
    DEVICE_EXPECT(sizeof many, 32);
    DEVICE_EXPECT(first + table[2] + nested.value.value + weights[1][0] + !no_pointer + calls, 15);
    DEVICE_EXPECT(operation(Pair(1)(2)) + Pair(3).free(1), -2);
    DEVICE_EXPECT(side() + side_again().value, 2);

    [=] { boxes[3].value.value = 8; }();
    DEVICE_EXPECT(boxes[3].value.value, 8);

    const int given[3] = {1, 2, 3};
    int filled[2];
    filled[0] = filled[1] = sum(given, 3);
    DEVICE_EXPECT(sum(filled, 2) + sizeof filled, 20);
}

template <typename T, int add = 0>
__global__ void store(T *out, const T *optional, T value)
{
    *out = optional ? *optional : value + add;
}

namespace inner
{
__global__ void store(int *out, int value = 9)
{
    *out = value;
}
} // namespace inner

// Neither copied nor destroyed for any thread.
struct Counted {
    static inline int alive;
    int value = 11;
    Counted() { alive++; }
    Counted(const Counted &other) : value(other.value) { alive++; }
    ~Counted() { alive--; }
};

__global__ void take(int *out, Counted counted) // NOLINT(performance-unnecessary-value-param)
{
    atomicAdd(out, counted.value++);
}

static void launches(int *d_out)
{
    store<int, 1><<<1, 1>>>(d_out, NULL, 1);
    EXPECT(read_back(d_out), 2);
    store<<<dim3(1, 1), 1, 0, 0>>>(d_out, (const int *)0, 3);
    EXPECT(read_back(d_out), 3);
    if (read_back(d_out) == 3)
        ::inner::store<<<1, 1>>>(d_out);
    else
        EXPECT_TRUE(false);
    EXPECT(read_back(d_out), 9);

    struct {
        void (*kernels[1])(int *, int);
    } holder = {{inner::store}};
    int evaluations = 0;
    holder.kernels[evaluations++]<<<1, 1>>>(d_out, 4.0);
    (*holder.kernels[0])<<<1, 1>>>(d_out, read_back(d_out) + evaluations);
    EXPECT(read_back(d_out), 5);

    take<<<1, 3>>>(d_out, Counted());
    EXPECT(read_back(d_out), 38);
    EXPECT(Counted::alive, 0);
}

int main(void)
{
    EXPECT(side() + side_again().value, 0);
    declarations<<<1, 1>>>();
    int *d_out = device_zeros<int>(1);
    launches(d_out);
    OK(cudaFree(d_out));
    return verdict();
}
