// The main around the student's vector_add.
#include "lab/runner.h"

void vector_add(float *sum, const float *a, const float *b, int n);

int main(int argc, char **argv)
{
    runner_begin(argc, argv);
    Data a = input_vector(0), b = input_vector_like(1, a), sum = poisoned(new_vector(a.count));
    while (runner_next_call())
        vector_add(sum.values, a.values, b.values, a.count);
    return runner_end(sum);
}
