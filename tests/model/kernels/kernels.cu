// Kernels whose limit and counts follow from first principles. The argument says which to launch.
#include <string.h>

#include "limits.cuh"
#include "phases.cuh"
#include "reads.cuh"
#include "sampling.cuh"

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
