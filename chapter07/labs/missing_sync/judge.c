// The cases and the CPU reference of missing_sync.
#include "lab/judge.h"

void make_case(void)
{
    int n = by_case(1, about(9), 1024, about(3000), 20011, 1 << 20);
    case_title("%d arrow%s", n, n == 1 ? "" : "s");
    case_input(with_random(new_vector(n), -10, 10));
    case_input(with_random(new_vector(n), -10, 10));
}

Data solve(void)
{
    Data x = input_vector(0), y = input_vector_like(1, x), want = new_vector(x.count);
    for (int i = 0; i < x.count; i++) {
        double length = hypot((double)x.values[i], (double)y.values[i]);
        expect_at(want, i, length, 4 * FLOAT_ROUNDING * length); // two squares, a sum and a root
    }
    return want;
}
