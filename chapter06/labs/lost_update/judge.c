// The cases and the CPU reference of lost_update.
#include "lab/judge.h"

void make_case(void)
{
    int n = by_case(1, about(12), 1024, about(3000), 20011, 1 << 20);
    Data amounts = with_random_ints(new_vector(n), 1, 99);
    amounts.values[random_int(0, n - 1)] = (float)random_int(100, 999); // one clear winner
    case_title("%d sale%s", n, n == 1 ? "" : "s");
    case_input(with_random_ints(new_vector(n), 0, 7));
    case_input(amounts);
}

Data solve(void)
{
    Data shops = input_vector(0), amounts = input_vector_like(1, shops), want = new_vector(9);
    double totals[8] = {0};
    for (int i = 0; i < shops.count; i++)
        totals[input_whole(shops.values[i], 0, 7, "a shop")] +=
            input_whole(amounts.values[i], 0, 1 << 24, "an amount");
    for (int shop = 0; shop < 8; shop++)
        expect_at(want, shop, totals[shop], EXACT);
    expect_at(want, 8, largest_size(amounts), EXACT);
    return want;
}
