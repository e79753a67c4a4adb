// The cases and the CPU reference of grayscale.
#include "lab/judge.h"

void make_case(void)
{
    int width = by_case(1, about(7), 64, about(40), 149, 1024);
    int height = by_case(1, 4, 32, about(70), 101, 768);
    case_title("%d x %d pixels", width, height);
    case_input(with_pattern(new_picture(width, height, 3)));
}

Data solve(void)
{
    static const double weights[] = {0.21, 0.71, 0.07};
    show_pictures_as_bytes();
    Data colour = input_picture(0, 3), want = new_picture(colour.width, colour.height, 1);
    for (int i = 0; i < want.count; i++) {
        double gray = 0;
        for (int c = 0; c < 3; c++)
            gray += weights[c] * rintf(255 * colour.values[3 * i + c]);
        expect_at(want, i, gray / 255, 1.001 / 255); // rounded to a byte, up or down
    }
    return want;
}
