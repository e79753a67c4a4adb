#!/usr/bin/env bash
# The driver's command line: nvcc's flags, several kinds of input, errors and dependency files.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

mkdir 'my headers' libraries
echo '#define FACTOR 3' >'my headers/factor.h'
cat >kernel.cu <<'END'
#include "factor.h"
__global__ void scale(int *value) { *value = *value * FACTOR + OFFSET; }
void launch(int *value) { scale<<<1, 1>>>(value); }
END
cat >main.cpp <<'END'
#include <cuda_runtime.h>
#include <stdio.h>
extern "C" int seed(void);
void launch(int *value);
int main() {
    int *value;
    cudaMallocManaged(&value, sizeof *value);
    *value = seed();
    launch(value);
    cudaDeviceSynchronize();
    printf("result %d\n", *value);
    return cudaFree(value);
}
END
echo 'int seed(void) { int class = 5; return class; }' >seed.c
flags=(-I 'my headers' -DOFFSET=1)

expect 0 '^$' "$driver" "${flags[@]}" kernel.cu main.cpp seed.c -o 'my program' -O3 -std=c++11 -arch=sm_89 \
    -gencode arch=compute_75,code=sm_75 -lineinfo --use_fast_math -rdc=true -Xcompiler -Wall,-Wextra -Xptxas -v -lcudart -lcurand -lm
expect 0 'result 16' './my program'

expect 0 '^$' "$driver" -c "${flags[@]}" kernel.cu seed.c main.cpp
ar rc libraries/libseed.a seed.o
expect 0 '^$' "$driver" kernel.o main.o -Llibraries -lseed
expect 0 'result 16' ./a.out
expect 0 '^$' "$driver" --check "${flags[@]}" kernel.cu main.cpp seed.c -o checked
expect 0 '^result 16$' ./checked

# A header that host and device files share may include any of CUDA's. Only cuRAND's needs C++.
for header in "$here"/../../tools/sim/include/*.h; do
    echo "#include <${header##*/}>" | tee includes.c >includes.cpp
    [[ $header != */curand_kernel.h ]] || : >includes.c
    expect 0 '^$' "$driver" -c includes.c includes.cpp
done

# The fields that CUDA 13 took out of cudaDeviceProp.
for field in clockRate memoryClockRate deviceOverlap kernelExecTimeoutEnabled computeMode maxTexture1DLinear \
    cooperativeMultiDeviceLaunch singleToDoublePrecisionPerfRatio; do
    echo "int get_$field(struct cudaDeviceProp *device) { return device->$field; }"
done >fields.c
expect 0 '^$' "$driver" -c -include cuda_runtime.h fields.c

# Each file has its own variables, unless it is built with -rdc or declares one extern.
echo '__constant__ int mask[2];' >mask.h
cat >one.cu <<'END'
#include "mask.h"
int other();
int main() {
    int mine = 3;
    cudaMemcpyToSymbol(mask, &mine, sizeof mine);
    printf("other %d\n", other());
}
END
echo 'int other() { int x = -1; cudaMemcpyFromSymbol(&x, mask, sizeof x); return x; }' >other.h
printf '#include "%s"\n' mask.h other.h >own.cu
printf '%s\n' 'extern __constant__ int mask[2];' '#include "other.h"' >shares.cu
expect 0 '^other 0$' "$driver" one.cu own.cu -run
expect 0 '^other 3$' "$driver" one.cu shares.cu -rdc=true -run

# Flags of real Makefiles, and a host compiler that does not link C++ by itself.
cat >bare.cu <<'END'
int main() {
    cudaSharedMemConfig banks;
    cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte);
    cudaDeviceGetSharedMemConfig(&banks);
    int *volatile answer = new int(banks == cudaSharedMemBankSizeFourByte);
    printf("four bytes %d\n", *answer);
}
END
expect 0 '^four bytes 1$' "$driver" bare.cu -ccbin cc -Werror cross-execution-space-call --Werror=all-warnings \
    -Werror=return-type --compress-mode=size --split-compile 0 -Ofc=max -o "$PWD/bare" --run
if command -v gcc >/dev/null; then
    expect 0 '^$' "$driver" -c bare.cu -ccbin "$(dirname "$(command -v gcc)")"
fi

cat >junk.cu <<'END'
int main() {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&resource.res.array.array, &format, 4);
    cudaTextureDesc sampling;
    memset(&sampling, 0x55, sizeof sampling);
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
}
END
expect 1 'cudaTextureDesc holds junk' "$driver" junk.cu -run

expect 0 'usage: cbe-cc' "$driver" --help
expect 2 'no input files' "$driver" -O2
expect 2 'unknown flag --frobnicate' "$driver" --frobnicate kernel.cu
expect 2 '-o needs a value' "$driver" kernel.cu -o
expect 2 'cannot read missing.cu' "$driver" missing.cu
expect 2 'would overwrite' "$driver" kernel.cu -o main.cpp
expect 1 'cannot run no-such-compiler' "$driver" -ccbin no-such-compiler kernel.cu
expect 2 'CBE_SIM_WORKERS is "many"' env CBE_SIM_WORKERS=many ./a.out

# Errors keep their lines, after a launch and a declaration that each span several.
cat >wrong.cu <<'END'
__global__ void add(int *a, int b) {
    __shared__ int first[4],
        second[4];
    first[0] = second[0] + missing_in_kernel;
}
int main() {
    add<<<1,
          1>>>(nullptr,
               2);
    add<<<1, 1>>>("text", 2);
    return missing_on_host;
}
END
expect 1 'wrong.cu:4:.*missing_in_kernel.*wrong.cu:10:.*wrong.cu:11:.*missing_on_host' "$driver" wrong.cu
printf '%s\n' '__global__ void k() {}' 'int main() { k<<<nope, 1>>>(); }' >column.cu
expect 1 'column.cu:2:18: error' "$driver" column.cu
mkdir temporaries
TMPDIR=$PWD/temporaries "$driver" wrong.cu 2>/dev/null
[[ -z $(ls temporaries) ]] || fail "a failed build leaves temporary files"

# A changed header makes kernel.o out of date, for both kinds of build tool.
cat >Makefile <<END
kernel.o: kernel.cu ; "$driver" -c -MMD -I 'my headers' -DOFFSET=1 kernel.cu
-include kernel.d
END
cat >build.ninja <<END
rule cuda
  command = "$driver" --launcher c++ -I 'my headers' -DOFFSET=1 -MD -MT \$out -MF \$out.d -o \$out -c \$in
  depfile = \$out.d
build kernel.o: cuda kernel.cu
END
for tool in make ninja; do
    command -v $tool >/dev/null || continue
    rm kernel.o
    touch -t 202001010000 'my headers/factor.h'
    expect 0 'kernel.cu' $tool
    expect 0 'up to date|no work' $tool
    touch -t 209901010000 'my headers/factor.h'
    expect 0 'kernel.cu' $tool
done
