// The main around the student's image_resize.
#include "lab/runner.h"

void image_resize(float *d_out, int out_width, int out_height, cudaArray_t picture, int in_width,
                  int in_height);

int main(int argc, char **argv)
{
    runner_begin(argc, argv);
    Data in = input_picture(0, 1);
    const float *size = input_settings(1, 2, "the new width and height");
    Data out = picture_of_size(size);

    cudaArray_t picture;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    size_t row = in.width * sizeof(float);
    CHECK(cudaMallocArray(&picture, &format, in.width, in.height));
    CHECK(
        cudaMemcpy2DToArray(picture, 0, 0, in.values, row, row, in.height, cudaMemcpyHostToDevice));
    DEVICE_OUTPUT(d_out, out);
    while (runner_next_call())
        image_resize(d_out, out.width, out.height, picture, in.width, in.height);
    CHECK(cudaFreeArray(picture));
    return runner_end(from_device(out, d_out));
}
