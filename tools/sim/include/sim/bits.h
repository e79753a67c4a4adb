// Any value of up to eight bytes travels through the runtime as its bits.
#pragma once
#include "macros.h"

#include <stdint.h>

namespace __sim
{

template <class T>
union Bits {
    uint64_t bits;
    T value;
};

template <class T>
SIM_INLINE uint64_t to_bits(T value)
{
    Bits<T> both = {0};
    both.value = value;
    return both.bits;
}

template <class T>
SIM_INLINE T from_bits(uint64_t bits)
{
    Bits<T> both = {bits};
    return both.value;
}

} // namespace __sim
