// Hints to the caches and the compiler, which mean nothing here: loads and stores are ordinary.
#pragma once
#include "macros.h"

#define SIM_LOAD(name)                                                                             \
    template <class T>                                                                             \
    SIM_INLINE T name(const T *address)                                                            \
    {                                                                                              \
        return *address;                                                                           \
    }
#define SIM_STORE(name)                                                                            \
    template <class T, class Value>                                                                \
    SIM_INLINE void name(T *address, Value value)                                                  \
    {                                                                                              \
        *address = value;                                                                          \
    }
SIM_LOAD(__ldg)
SIM_LOAD(__ldca)
SIM_LOAD(__ldcg)
SIM_LOAD(__ldcs)
SIM_LOAD(__ldlu)
SIM_LOAD(__ldcv)
SIM_STORE(__stwb)
SIM_STORE(__stcg)
SIM_STORE(__stcs)
SIM_STORE(__stwt)
#undef SIM_LOAD
#undef SIM_STORE

#ifndef __clang__
SIM_INLINE void __builtin_assume(bool) {}
#endif
