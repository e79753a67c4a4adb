// What the rewriter's code for __shared__, __device__ and __constant__ variables needs.
#pragma once
#include "abi.h"

namespace __sim
{

// The innermost element of an array, or the type itself.
template <class T>
struct Element {
    static constexpr size_t size = sizeof(T);
};
template <class T>
struct Element<T[]> : Element<T> {
};
template <class T, size_t count>
struct Element<T[count]> : Element<T> {
};

template <class T>
SIM_INLINE T &shared(SimShared *variable)
{
    return *(T *)sim_shared_address(variable);
}

template <class T>
constexpr bool is_const = false;
template <class T>
constexpr bool is_const<const T> = true;

template <class T>
void register_symbol(T &variable, const char *name, SimSpace space)
{
    sim_register_symbol(__builtin_addressof(variable), sizeof(T), Element<T>::size, name, space,
                        is_const<T>);
}

// Naming AtStart<Task>::done runs Task::run() before main, even from inside a function.
template <class Task>
struct AtStart {
    static const bool done;
};
template <class Task>
const bool AtStart<Task>::done = (Task::run(), true);

} // namespace __sim
