// The atomic functions, for exactly the types that CUDA has them for.
#pragma once
#include "abi.h"
#include "bits.h"

// The _block and _system forms only narrow or widen who must see the update, and here all do.
#define SIM_SCOPES(define, name, ...)                                                              \
    define(name, __VA_ARGS__) define(name##_block, __VA_ARGS__) define(name##_system, __VA_ARGS__)

#define SIM_UPDATE(name, T, operation, operand)                                                    \
    SIM_INLINE T name(T *address, T value)                                                         \
    {                                                                                              \
        return __sim::from_bits<T>(                                                                \
            sim_atomic(operation, address, sizeof(T), __sim::to_bits<T>(operand), 0));             \
    }
#define SIM_SWAP(name, T)                                                                          \
    SIM_INLINE T name(T *address, T compare, T value)                                              \
    {                                                                                              \
        return sim_atomic(SIM_COMPARE_AND_SWAP, address, sizeof(T), __sim::to_bits(value),         \
                          __sim::to_bits(compare));                                                \
    }
#define SIM_ATOMIC(name, T, operation) SIM_SCOPES(SIM_UPDATE, name, T, operation, value)
#define SIM_INTEGER_ATOMICS(name, for_signed, for_unsigned)                                        \
    SIM_ATOMIC(name, int, for_signed)                                                              \
    SIM_ATOMIC(name, unsigned, for_unsigned)                                                       \
    SIM_ATOMIC(name, unsigned long long, for_unsigned)

SIM_INTEGER_ATOMICS(atomicAdd, SIM_ADD, SIM_ADD)
SIM_INTEGER_ATOMICS(atomicExch, SIM_EXCHANGE, SIM_EXCHANGE)
SIM_INTEGER_ATOMICS(atomicMin, SIM_MIN_SIGNED, SIM_MIN)
SIM_INTEGER_ATOMICS(atomicMax, SIM_MAX_SIGNED, SIM_MAX)
SIM_INTEGER_ATOMICS(atomicAnd, SIM_AND, SIM_AND)
SIM_INTEGER_ATOMICS(atomicOr, SIM_OR, SIM_OR)
SIM_INTEGER_ATOMICS(atomicXor, SIM_XOR, SIM_XOR)
SIM_ATOMIC(atomicAdd, float, SIM_ADD_FLOAT)
SIM_ATOMIC(atomicAdd, double, SIM_ADD_FLOAT)
SIM_ATOMIC(atomicExch, float, SIM_EXCHANGE)
SIM_ATOMIC(atomicMin, long long, SIM_MIN_SIGNED)
SIM_ATOMIC(atomicMax, long long, SIM_MAX_SIGNED)
SIM_ATOMIC(atomicAnd, long long, SIM_AND)
SIM_ATOMIC(atomicOr, long long, SIM_OR)
SIM_ATOMIC(atomicXor, long long, SIM_XOR)
SIM_ATOMIC(atomicInc, unsigned, SIM_INCREMENT)
SIM_ATOMIC(atomicDec, unsigned, SIM_DECREMENT)
SIM_SCOPES(SIM_UPDATE, atomicSub, int, SIM_ADD, 0u - value)
SIM_SCOPES(SIM_UPDATE, atomicSub, unsigned, SIM_ADD, 0u - value)
SIM_SCOPES(SIM_SWAP, atomicCAS, int)
SIM_SCOPES(SIM_SWAP, atomicCAS, unsigned)
SIM_SCOPES(SIM_SWAP, atomicCAS, unsigned long long)
SIM_SWAP(atomicCAS, unsigned short)

#undef SIM_SCOPES
#undef SIM_UPDATE
#undef SIM_SWAP
#undef SIM_ATOMIC
#undef SIM_INTEGER_ATOMICS
