// Resize a grey picture with a texture.
#include "cuda_check.h"

__global__ void resample(float *out, int out_width, int out_height, cudaTextureObject_t picture,
                         int in_width, int in_height)
{
    // TODO: find this thread's pixel, and fetch the input at its centre.
}

// `picture` holds in_width x in_height floats. d_out is on the device, and runs row after row.
void image_resize(float *d_out, int out_width, int out_height, cudaArray_t picture, int in_width,
                  int in_height)
{
    // TODO: create a texture object that reads the array, blends, and repeats the edges.
    //       Start both of its descriptions with `= {}`, since their other fields must be zero.
    // TODO: launch resample, wait for it, and destroy the texture object.
}
