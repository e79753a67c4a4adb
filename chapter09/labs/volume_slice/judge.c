// The cases and the CPU reference of volume_slice.
#include "lab/judge.h"

// A slanted plane through the middle, which leaves the volume on every side.
void make_case(void)
{
    int size[] = {by_case(1, 3, 16, about(10), 23, 96), by_case(1, 2, 16, about(20), 19, 96),
                  by_case(1, 2, 16, about(7), 17, 96)};
    int width = by_case(1, about(7), 32, about(40), 101, 1024);
    int height = by_case(1, 5, 32, about(25), 67, 768);
    float view[12] = {(float)size[2], (float)width, (float)height};
    for (int k = 0; k < 3; k++) {
        float across = (k == 0 ? 1.3F : random_between(0.2F, 0.7F)) * (float)size[k];
        float down =
            (k == 1 ? 1.3F : random_between(0.2F, 0.7F) * (k ? 1.0F : -1.0F)) * (float)size[k];
        view[3 + k] = ((float)size[k] - (width > 1 ? across + down : 0.3F)) / 2;
        view[6 + k] = across / (float)width;
        view[9 + k] = down / (float)height;
    }
    case_title("%d x %d pixels of %d x %d x %d voxels", width, height, size[0], size[1], size[2]);
    case_input(with_pattern(new_matrix(size[1] * size[2], size[0])));
    case_settings(view, 12);
}

static double blend(Data voxels, const int size[3], const double point[3])
{
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1, index = 0;
        for (int k = 2; k >= 0; k--) {
            double voxel = floor(point[k] - 0.5) + (corner >> k & 1);
            weight *= voxel >= 0 && voxel < size[k] ? 1 - fabs(point[k] - 0.5 - voxel) : 0;
            index = index * size[k] + voxel;
        }
        sum += weight > 0 ? weight * voxels.values[(int)index] : 0;
    }
    return sum;
}

Data solve(void)
{
    Data voxels = input_matrix(0);
    const float *view = input_settings(1, 12, "layers, width, height, corner, across and down");
    int depth = input_layers(view[0], voxels);
    int size[] = {voxels.width, voxels.height / depth, depth};
    Data want = picture_of_size(view + 1);
    // The texture unit keeps weights in 256ths. The position along each axis, and each of the
    // eight weights, may be off by half of one.
    double tolerance = 5.5 / 256 * largest_size(voxels);
    for (int i = 0; i < want.count; i++) {
        int x = i % want.width, y = i / want.width;
        double point[3];
        for (int k = 0; k < 3; k++)
            point[k] = view[3 + k] + (double)x * view[6 + k] + (double)y * view[9 + k];
        expect_at(want, i, blend(voxels, size, point), tolerance);
    }
    return want;
}
