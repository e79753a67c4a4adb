// The cases and the CPU reference of image_resize.
#include "lab/judge.h"

void make_case(void)
{
    int in_width = by_case(1, 3, 64, about(90), 61, 500);
    int in_height = by_case(1, 2, 64, about(20), 43, 400);
    int width = by_case(1, about(7), 32, about(40), 149, 1280);
    int height = by_case(1, 5, 16, about(50), 101, 720);
    case_title("%d x %d pixels to %d x %d", in_width, in_height, width, height);
    case_input(with_pattern(new_picture(in_width, in_height, 1)));
    case_settings((float[]){(float)width, (float)height}, 2);
}

static double blend(Data in, double u, double v)
{
    u = fmin(fmax(u - 0.5, 0), in.width - 1);
    v = fmin(fmax(v - 0.5, 0), in.height - 1);
    double sum = 0;
    for (int y = (int)v; y <= (int)ceil(v); y++)
        for (int x = (int)u; x <= (int)ceil(u); x++)
            sum += (1 - fabs(u - x)) * (1 - fabs(v - y)) * in.values[y * in.width + x];
    return sum;
}

Data solve(void)
{
    Data in = input_picture(0, 1);
    const float *size = input_settings(1, 2, "the new width and height");
    Data want = picture_of_size(size);
    for (int y = 0; y < want.height; y++) {
        for (int x = 0; x < want.width; x++) {
            double u = (x + 0.5) * in.width / want.width, v = (y + 0.5) * in.height / want.height;
            // The texture unit keeps weights in 256ths. The position along each axis, and each of
            // the four weights, may be off by half of one, and pixels differ by at most 1.
            expect_at(want, y * want.width + x, blend(in, u, v), 3.0 / 256);
        }
    }
    return want;
}
