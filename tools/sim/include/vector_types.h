// float4 and its relatives, with CUDA's sizes and alignments, their make_ functions, and dim3.
#pragma once
#include "sim/macros.h"

// clang-format off
#define SIM_VECTORS(name, T)                                                                       \
    typedef struct name##1 { T x; } name##1;                                                       \
    typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; } name##2;                           \
    typedef struct name##3 { T x, y, z; } name##3;                                                 \
    typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; } name##4;\
    static inline name##1 make_##name##1(T x) { name##1 v = {x}; return v; }                       \
    static inline name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; }               \
    static inline name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; }       \
    static inline name##4 make_##name##4(T x, T y, T z, T w) { name##4 v = {x, y, z, w}; return v; }
// clang-format on

SIM_VECTORS(char, signed char)
SIM_VECTORS(uchar, unsigned char)
SIM_VECTORS(short, short)
SIM_VECTORS(ushort, unsigned short)
SIM_VECTORS(int, int)
SIM_VECTORS(uint, unsigned)
SIM_VECTORS(long, long)
SIM_VECTORS(ulong, unsigned long)
SIM_VECTORS(longlong, long long)
SIM_VECTORS(ulonglong, unsigned long long)
SIM_VECTORS(float, float)
SIM_VECTORS(double, double)
#undef SIM_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1) : x(nx), y(ny), z(nz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
