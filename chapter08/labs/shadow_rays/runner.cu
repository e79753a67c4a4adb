// The main around the student's shadow_rays.
#include "lab/runner.h"

void shadow_rays(float *d_picture, int width, int height, const float4 *d_spheres, int count,
                 float3 lamp);

int main(int argc, char **argv)
{
    runner_begin(argc, argv);
    Data spheres = input_matrix(0);
    input_require(spheres.width == 4 && spheres.height <= 64,
                  "the spheres must be 1 to 64 rows of 4");
    const float *view = input_settings(1, 5, "the width, the height, and the lamp's x, y and z");
    Data picture = picture_of_size(view);
    DEVICE_ARRAY(float4, d_spheres, spheres.values, spheres.height);
    DEVICE_OUTPUT(d_picture, picture);
    while (runner_next_call())
        shadow_rays(d_picture, picture.width, picture.height, d_spheres, spheres.height,
                    make_float3(view[2], view[3], view[4]));
    return runner_end(from_device(picture, d_picture));
}
