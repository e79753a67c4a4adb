// Cut through a volume at any angle.
#include "cuda_check.h"

__global__ void cut(float *picture, int width, int height, cudaTextureObject_t volume,
                    float3 corner, float3 across, float3 down)
{
    // TODO: find this thread's pixel and its point in the volume, and fetch the volume there.
}

// `volume` is a 3D array of floats. d_picture is on the device, and runs row after row.
void volume_slice(float *d_picture, int width, int height, cudaArray_t volume, float3 corner,
                  float3 across, float3 down)
{
    // TODO: create a texture object that reads the array, blends, and gives zero outside.
    //       Start both of its descriptions with `= {}`, since their other fields must be zero.
    // TODO: launch cut, wait for it, and destroy the texture object.
}
