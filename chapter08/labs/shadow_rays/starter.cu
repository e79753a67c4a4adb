// Draw the shadows that spheres cast on a floor.
#include "cuda_check.h"

#define MOST_SPHERES 64

// TODO: make room for the spheres in constant memory.

__global__ void light_floor(float *picture, int width, int height, int count, float3 lamp)
{
    // TODO: find this thread's point on the floor, and look from there to the lamp.
}

// Both arrays are on the device. A sphere has its centre in x, y and z, and its radius in w.
void shadow_rays(float *d_picture, int width, int height, const float4 *d_spheres, int count,
                 float3 lamp)
{
    // TODO: copy the spheres. cudaMemcpyToSymbol reads from the host, unless two more arguments
    //       say otherwise: an offset, and cudaMemcpyDeviceToDevice.
    // TODO: launch light_floor.
}
