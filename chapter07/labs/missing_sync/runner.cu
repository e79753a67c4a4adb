// The main around the student's arrow_lengths.
#include "lab/runner.h"

void arrow_lengths(float *lengths, const float *x, const float *y, int n);

static float *pinned_copy(Data data)
{
    void *pinned = NULL;
    CHECK(cudaMallocHost(&pinned, bytes_of(data)));
    memcpy(pinned, data.values, bytes_of(data));
    return (float *)pinned;
}

int main(int argc, char **argv)
{
    runner_begin(argc, argv);
    Data x = input_vector(0), y = input_vector_like(1, x), lengths = poisoned(new_vector(x.count));
    float *pinned_x = pinned_copy(x), *pinned_y = pinned_copy(y);
    while (runner_next_call())
        arrow_lengths(lengths.values, pinned_x, pinned_y, x.count);
    CHECK(cudaFreeHost(pinned_x));
    CHECK(cudaFreeHost(pinned_y));
    return runner_end(lengths);
}
