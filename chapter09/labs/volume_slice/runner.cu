// The main around the student's volume_slice.
#include "lab/runner.h"

void volume_slice(float *d_picture, int width, int height, cudaArray_t volume, float3 corner,
                  float3 across, float3 down);

static cudaArray_t to_array(Data voxels, int depth)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMemcpy3DParms copy = {};
    copy.extent = make_cudaExtent(voxels.width, voxels.height / depth, depth);
    copy.srcPtr = make_cudaPitchedPtr(voxels.values, voxels.width * sizeof(float), voxels.width,
                                      voxels.height / depth);
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMalloc3DArray(&copy.dstArray, &format, copy.extent));
    CHECK(cudaMemcpy3D(&copy));
    return copy.dstArray;
}

int main(int argc, char **argv)
{
    runner_begin(argc, argv);
    Data voxels = input_matrix(0);
    const float *view = input_settings(1, 12, "layers, width, height, corner, across and down");
    cudaArray_t volume = to_array(voxels, input_layers(view[0], voxels));
    Data picture = picture_of_size(view + 1);
    const float3 *plane = (const float3 *)(view + 3);
    DEVICE_OUTPUT(d_picture, picture);
    while (runner_next_call())
        volume_slice(d_picture, picture.width, picture.height, volume, plane[0], plane[1],
                     plane[2]);
    CHECK(cudaFreeArray(volume));
    return runner_end(from_device(picture, d_picture));
}
