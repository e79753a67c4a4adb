// The flags of the toolchain examples, for the stand-in of one that cannot be built here.
#pragma once

#include <string.h>

#include "support.h"

static inline void declare_flags(const char *example)
{
    saxpy_options();
    if (strcmp(example, "fatbin_jit") == 0)
        option_flag("jit-cache", "let the driver keep what it compiles, as it usually does");
    if (strcmp(example, "separate_compilation") == 0)
        option_int("steps", 200, 0, 1 << 20, "calls of the device function in each thread");
    if (strcmp(example, "saxpy_nvrtc") == 0)
        nvrtc_options();
}
