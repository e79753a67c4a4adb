// Filter a colour picture with a 5 x 5 mask.
#include "cuda_check.h"

__global__ void convolve(float4 *out, cudaTextureObject_t picture, const float *mask, int width,
                         int height)
{
    // TODO: find this thread's pixel, and add up the 25 around it, each times its weight.
}

// All three arrays are on the device. The rows of d_in are `pitch` bytes apart.
void convolution(float4 *d_out, float4 *d_in, size_t pitch, const float *d_mask, int width,
                 int height)
{
    // TODO: create a texture object over d_in that gives zero outside the picture.
    //       Start both of its descriptions with `= {}`, since their other fields must be zero.
    // TODO: launch convolve, wait for it, and destroy the texture object.
}
