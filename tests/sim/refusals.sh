#!/usr/bin/env bash
# What the simulator cannot run, or nvcc would not build, is refused by name and at its line.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# refuses PATTERN LINE...: as the text of $file.
file=refused.cu
refuses() {
    local pattern=$1
    shift
    printf '%s\n' "$@" >$file
    expect 1 "$pattern" "$driver" -c $file
    [[ ! -e refused.o ]] || fail "there is an object file for: $*"
    rm -f refused.o
}

refuses 'Thrust is not supported' '#include <thrust/device_vector.h>'
refuses 'cuBLAS is not supported' '#include <cublas_v2.h>'
refuses 'tensor cores is not supported' '#include <mma.h>'
refuses 'half precision is not supported' '#include <cuda_fp16.h>'
refuses 'refused.cu:2: error: inline PTX' '__device__ void f(int x)' '{ asm volatile("mov.u32 %0, %%laneid;" : "=r"(x)); }'
refuses 'refused.cu:2: error: cuInit: the driver API' '#include <cuda.h>' 'int main() { cuInit(0); }'
refuses "cuRAND's host API" '#include <curand.h>' 'curandGenerator_t generator;'
refuses 'surface object' 'cudaSurfaceObject_t surface;'
refuses 'refused.cu:2: error: dynamic parallelism' '__global__ void child() {}' '__global__ void parent() { child<<<1, 1>>>(); }'
refuses 'grid-wide sync is not supported' '#include <cooperative_groups.h>' '__global__ void k() { cooperative_groups::this_grid().sync(); }'
refuses 'refused.cu:2: error: add is a kernel' '__global__ void add(int) {}' 'int main() { add(1); }'
refuses 'refused.cu:2: error: twice is a host function' 'int twice(int x) { return 2 * x; }' '__global__ void k(int *p) { *p = twice(1); }'
refuses 'refused.cu:1: error: rand is a host function' '__global__ void k(int *p) { *p = rand(); }'
refuses 'refused.cu:1: error: a __shared__ variable cannot have an initializer' '__global__ void k() { __shared__ int sum = 0; }'
for hiding in 'float a;' '__shared__ float b, a;'; do
    refuses 'refused.cu:2: error: hiding a __shared__ variable' '__global__ void k(int x) { if (x) goto end; __shared__ float a;' \
        "{ $hiding a = 1; } end:; }"
done
refuses 'tile needs more than the 48 KiB' '__global__ void k() { __shared__ float tile[128][128]; }'
refuses 'refused.cu:2: error: a launch looks like' '__global__ void k() {}' 'int main() { k<<<1, 1>>(); }'
refuses 'a kernel kept in a void \* is not supported' 'void f(void *kernel) { cudaLaunchKernel(kernel, 1, 1, NULL); }'
refuses 'refused.cu:1:.*error' '(*p;) __device__ int x;'
expect 2 '-shared is not supported' "$driver" -shared refused.cu
expect 2 '-lib is not supported' "$driver" -lib refused.cu
expect 1 'cuBLAS is not supported' "$driver" refused.cu -lcublas
expect 2 'makes no GPU code' "$driver" -ptx refused.cu

# Host files too, whether the header is missing or an installed toolkit has it.
mkdir -p toolkit/include
touch toolkit/include/cufft.h
for file in refused.c refused.cpp; do
    refuses 'Thrust is not supported' '#include <thrust/device_vector.h>'
    CPATH='' C_INCLUDE_PATH=$PWD/toolkit/include CPLUS_INCLUDE_PATH=$PWD/toolkit/include \
        refuses '^cbe-cc: error: cufft.h: cuFFT is not supported' '#include <cufft.h>'
    refuses "$file:2: error: CUdevice: the driver API" '#include <cuda.h>' 'CUdevice device;'
    echo 'int wmma(void) { return 0; }' >$file
    expect 0 '^$' "$driver" -c $file -o own_name.o
done
