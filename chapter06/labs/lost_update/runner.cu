// The main around the student's takings.
#include "lab/runner.h"

void takings(unsigned *d_totals, unsigned *d_largest, const unsigned *d_shops,
             const unsigned *d_amounts, int n);

static unsigned *to_wholes(Data data, int most, const char *name)
{
    unsigned *wholes = (unsigned *)host_alloc(data.count, sizeof(unsigned));
    for (int i = 0; i < data.count; i++)
        wholes[i] = input_whole(data.values[i], 0, most, name);
    return wholes;
}

int main(int argc, char **argv)
{
    runner_begin(argc, argv);
    Data shops = input_vector(0), amounts = input_vector_like(1, shops), results = new_vector(9);
    DEVICE_ARRAY(unsigned, d_shops, to_wholes(shops, 7, "a shop"), shops.count);
    DEVICE_ARRAY(unsigned, d_amounts, to_wholes(amounts, 1 << 24, "an amount"), amounts.count);
    DEVICE_ARRAY(unsigned, d_results, NULL, results.count);
    while (runner_next_call()) {
        CHECK(cudaMemset(d_results, 0, bytes_of(results)));
        takings(d_results, d_results + 8, d_shops, d_amounts, shops.count);
    }
    return runner_end(counts_from_device(results, d_results));
}
