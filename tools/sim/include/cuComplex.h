// Complex numbers, for both host and device: a float2 or a double2, and the arithmetic on it.
#pragma once
#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// The float functions have an f at the end of their names. A quotient is worked out in long double,
// where the squares do not overflow.
// clang-format off
#define SIM_COMPLEX(C, T, f)                                                                       \
    static inline C make_##C(T real, T imaginary) { C z = {real, imaginary}; return z; }           \
    static inline T cuCreal##f(C z) { return z.x; }                                                \
    static inline T cuCimag##f(C z) { return z.y; }                                                \
    static inline T cuCabs##f(C z) { return hypot##f(z.x, z.y); }                                  \
    static inline C cuConj##f(C z) { return make_##C(z.x, -z.y); }                                 \
    static inline C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }                 \
    static inline C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }                 \
    static inline C cuCmul##f(C a, C b)                                                            \
    {                                                                                              \
        return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                             \
    }                                                                                              \
    static inline C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); }             \
    static inline C cuCdiv##f(C a, C b)                                                            \
    {                                                                                              \
        long double x = b.x, y = b.y, norm = x * x + y * y;                                        \
        return make_##C((T)((a.x * x + a.y * y) / norm), (T)((a.y * x - a.x * y) / norm));         \
    }
SIM_COMPLEX(cuFloatComplex, float, f)
SIM_COMPLEX(cuDoubleComplex, double, )
#undef SIM_COMPLEX
// clang-format on

static inline cuComplex make_cuComplex(float x, float y) { return make_float2(x, y); }
static inline cuDoubleComplex cuComplexFloatToDouble(cuComplex z) { return make_double2(z.x, z.y); }
static inline cuComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return make_float2(z.x, z.y); }
