// Checks, times or just runs the versions of each problem. README.md has the program's usage.
#pragma once
#include "cuda_check.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// A version first runs for WARM_UP_MS, since an idle GPU has slowed its clock. Then it is timed
// MOST_RUNS times, or as often as fits in TIMED_MS, but FEWEST_RUNS times at least.
enum { WARM_UP_MS = 50, TIMED_MS = 300, FEWEST_RUNS = 5, MOST_RUNS = 101, MOST_ARRAYS = 32 };

typedef struct {
    const char *name;
    void (*run)(void);
} Problem;

typedef enum { POISONED, ZEROED } Start; // zeros are for kernels that add to their output

static enum { LIST, CHECK_ALL, MEASURE, RUN_ONE } mode;
static const char *problem, *version, *wanted;
static int version_count, failures;
static uint64_t random_state;

static void *host_arrays[MOST_ARRAYS], *device_arrays[MOST_ARRAYS];
static size_t host_count, device_count;

static struct {
    void *d_values;
    size_t count, size;
    double (*read)(const void *values, size_t i);
    Start start;
    double tolerance;
} result;
static double *right; // the answer for that output, while checking. It starts as zeros.

static int launches, runs; // of this version so far: all, and the timed ones
static float times[MOST_RUNS], warm_up_time, total_time;
static cudaEvent_t start_event, stop_event;

static bool is_checking(void)
{
    return mode == CHECK_ALL;
}

// The first size is the one that is measured and estimated, and the second is checked.
static inline unsigned size_or_small(unsigned size, unsigned small)
{
    return mode == LIST || mode == CHECK_ALL ? small : size;
}

// The same series in every run of a problem.
static unsigned random_below(unsigned limit)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((random_state >> 32) * limit >> 32);
}

static void *keep(void *array, void **arrays, size_t *count)
{
    if (!array || *count == MOST_ARRAYS) {
        fprintf(stderr, "%s needs too much memory, or too many arrays\n", problem);
        exit(1);
    }
    return arrays[(*count)++] = array;
}

// Both kinds are freed when the problem ends. The host's bytes are zeros.
static void *host_bytes(size_t bytes)
{
    return keep(calloc(bytes, 1), host_arrays, &host_count);
}

static void *device_bytes(size_t bytes)
{
    void *d_array;
    CHECK(cudaMalloc(&d_array, bytes));
    return keep(d_array, device_arrays, &device_count);
}

static void *set_output(size_t count, size_t size, double (*read)(const void *values, size_t i),
                        Start start, double tolerance)
{
    result.count = count;
    result.size = size;
    result.read = read;
    result.start = start;
    result.tolerance = tolerance;
    right = is_checking() ? (double *)host_bytes(count * sizeof *right) : NULL;
    return result.d_values = device_bytes(count * size);
}

static void begin_version(const char *name)
{
    version = name;
    launches = runs = 0;
    warm_up_time = total_time = 0;
}

static void check_output(void)
{
    void *values = host_bytes(result.count * result.size);
    CHECK(cudaMemcpy(values, result.d_values, result.count * result.size, cudaMemcpyDeviceToHost));
    size_t i = 0;
    while (i < result.count &&
           fabs(result.read(values, i) - right[i]) <= result.tolerance * fabs(right[i]))
        i++;
    if (i < result.count)
        printf("FAIL %s/%s: element %zu is %.9g, not %.9g\n", problem, version, i,
               result.read(values, i), right[i]);
    else
        printf("pass %s/%s\n", problem, version);
    failures += i < result.count;
}

static int compare_floats(const void *left, const void *other)
{
    float a = *(const float *)left, b = *(const float *)other;
    return (a > b) - (a < b);
}

// Notes the launch that has just been made. Returns whether another is needed.
static bool time_launch(void)
{
    CHECK(cudaEventRecord(stop_event, 0));
    CHECK(cudaEventSynchronize(stop_event));
    CHECK(cudaEventElapsedTime(&times[runs], start_event, stop_event));
    if (warm_up_time < WARM_UP_MS) {
        warm_up_time += launches > 1 ? times[runs] : 0; // the first launch also loads the kernel
        return true;
    }
    total_time += times[runs++];
    if (runs < FEWEST_RUNS || (runs < MOST_RUNS && total_time < TIMED_MS))
        return true;
    qsort(times, runs, sizeof *times, compare_floats);
    printf("%s\n{\"name\": \"%s/%s\", \"ms\": %.5g, \"least_ms\": %.5g, \"runs\": %d}",
           version_count > 1 ? "," : "", problem, version, times[runs / 2], times[0], runs);
    return false;
}

static bool begins_launches(void)
{
    if (mode == RUN_ONE && strcmp(strchr(wanted, '/') + 1, version) != 0)
        return false;
    version_count++;
    if (mode == LIST) {
        printf("%s/%s\n", problem, version);
        return false;
    }
    CHECK(
        cudaMemset(result.d_values, result.start == ZEROED ? 0 : 0xff, result.count * result.size));
    return true;
}

static bool launch_again(void)
{
    bool is_due = launches == 0 ? begins_launches() : mode == MEASURE && time_launch();
    CHECK_LAUNCH();
    if (launches > 0 && mode == CHECK_ALL)
        check_output();
    launches++;
    if (is_due && mode == MEASURE)
        CHECK(cudaEventRecord(start_event, 0));
    return is_due;
}

static void run_problem(const Problem *next)
{
    problem = next->name;
    size_t length = strlen(problem);
    if (mode == RUN_ONE && (strncmp(wanted, problem, length) != 0 || wanted[length] != '/'))
        return;
    random_state = 1;
    next->run();
    CHECK(cudaDeviceSynchronize());
    while (host_count > 0)
        free(host_arrays[--host_count]);
    while (device_count > 0)
        CHECK(cudaFree(device_arrays[--device_count]));
}

static void begin_measuring(const char *kernels)
{
    cudaDeviceProp gpu;
    int runtime;
    CHECK(cudaGetDeviceProperties(&gpu, 0));
    CHECK(cudaRuntimeGetVersion(&runtime));
    CHECK(cudaEventCreate(&start_event));
    CHECK(cudaEventCreate(&stop_event));
    printf("{\"schema\": 1, \"device\": \"%s\", \"cuda\": %d, \"kernels\": \"%s\", \"times\": [",
           gpu.name, runtime, kernels);
}

// Without a GPU this is a skip, unless CBE_REQUIRE_GPU=1.
static void require_gpu(void)
{
    int count = 0;
    if (cudaGetDeviceCount(&count) == cudaSuccess && count > 0)
        return;
    const char *required = getenv("CBE_REQUIRE_GPU");
    bool is_required = required && strcmp(required, "1") == 0;
    fprintf(stderr, "%s: there is no usable GPU here\n", is_required ? "failed" : "skipped");
    exit(is_required ? 1 : 77);
}

static void require_tensor_cores(void)
{
    int major;
    CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
    if (major >= 7)
        return;
    fprintf(stderr, "skipped: some of the kernels need tensor cores, which this GPU lacks\n");
    exit(77);
}

static int run_problems(int argc, char **argv, const Problem *problems, size_t count)
{
    const char *flag = argc > 1 ? argv[1] : "";
    wanted = argc > 2 ? argv[2] : NULL;
    require_gpu();
    require_tensor_cores();
    if (argc == 2 && strcmp(flag, "--list") == 0) {
        mode = LIST;
    } else if (argc == 2 && strcmp(flag, "--check") == 0) {
        mode = CHECK_ALL;
    } else if (argc == 3 && strcmp(flag, "--measure") == 0) {
        mode = MEASURE;
        begin_measuring(wanted);
    } else if (argc == 3 && strcmp(flag, "--run") == 0) {
        mode = RUN_ONE;
    } else {
        fprintf(stderr, "usage: %s --list | --check | --measure CHECKSUM | --run PROBLEM/VERSION\n",
                argv[0]);
        return 2;
    }
    for (size_t i = 0; i < count; i++)
        run_problem(&problems[i]);
    if (mode == MEASURE)
        puts("\n]}");
    if (version_count == 0)
        fprintf(stderr, "There is no version %s: --list names them.\n", wanted);
    return version_count == 0 ? 2 : failures > 0;
}
