// Stands in for an example that cannot be built here: see MISSING in examples.cmake. It takes the
// example's flags, so that --help and scripts work, and then says what is missing.
#include "stand_in.h" // written by CMake
#include "common.h"

int main(int argc, char **argv)
{
    example_begin(argc, argv, EXAMPLE, "Cannot run in this build: " REASON ".");
#ifdef IS_PICTURE
    view_options(EXAMPLE, 1024, 1024);
#endif
#ifdef FLAGS_IN
    declare_flags(EXAMPLE);
#endif
    option_int("device", 0, 0, 1023, "which GPU to use");
    options_done();
    stop_skipped("%s", REASON);
}
