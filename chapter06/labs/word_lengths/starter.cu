// Count the words of a text by their length.
#include "cuda_check.h"

#define BINS 16

// __device__ marks a function that runs on the GPU, for kernels to call.
__device__ bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

__global__ void count_words(unsigned *counts, const char *text, int n)
{
    // TODO: count this block's words in shared memory, then add those counts to `counts`.
}

// Both arrays are on the device. d_counts holds BINS zeros; a word of k letters goes in bin k - 1.
void word_lengths(unsigned *d_counts, const char *d_text, int n)
{
    // TODO: launch count_words.
}
