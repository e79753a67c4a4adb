// What the code that the rewriter adds for the checker calls.
#pragma once
#include "abi.h"

SIM_BEGIN_C
// Tells the checker the variable and the type that the next allocation is for.
void sim_name_allocation(const char *name, size_t element_size);
// Tells the checker the size of a variable that the next call copies to or from.
void sim_note_variable(int side, const volatile void *start, size_t size, const char *name);
// A local array of `size` bytes lies in `holder` between two zones of SIM_GUARD bytes.
enum { SIM_GUARD = 256 };
void sim_raise_guards(void *holder, const char *name, size_t size, size_t element_size);
void sim_lower_guards(void *holder, size_t size);
// A local variable has been declared with no value.
void sim_mark_unset(void *variable, size_t size, const char *name);
// Tells the checker that the thread leaves its kernel through a return statement.
void sim_returning(void);
// Returns the address of a __shared__ variable, which is about to be bound to a static reference.
void *sim_binding(void *shared);
SIM_END_C

#ifdef __CUDACC__
#include "variables.h"

namespace __sim
{

// The rewriter wraps the `&d_sum` in cudaMalloc(&d_sum, bytes) in this.
template <class T, class = void>
constexpr size_t pointee_size = 0;
template <class T>
constexpr size_t pointee_size<T *, decltype(void(sizeof(T)))> = sizeof(T);

template <class T>
T *named(const char *name, T *pointer)
{
    sim_name_allocation(name, pointee_size<T>);
    return pointer;
}

// And it puts this before the `&total` or the `values` in a copy. Of a pointer it notes the
// pointer's own place, which no right copy uses. An array of variable length gets the second form.
template <class T>
void note_variable(int side, const char *name, T *address, bool is_whole)
{
    sim_note_variable(side, address, is_whole ? pointee_size<T *> : 0, name);
}
inline void note_variable(int, const char *, const volatile void *, bool) {}

// It puts these round the target of an update such as +=, and round an index that reads memory.
template <class T>
SIM_INLINE constexpr T &&once(T &&target)
{
    return static_cast<T &&>(target);
}

template <class T>
SIM_INLINE constexpr T value(T index)
{
    return index;
}

// A local array between two guard zones, which stand for as long as the Guard does.
template <class Array>
struct Guarded {
    alignas(16) char before[SIM_GUARD];
    Array array;
    char after[SIM_GUARD];
};

struct Guard {
    void *holder;
    size_t size;

    template <class Array>
    Guard(Guarded<Array> &guarded, const char *name) : holder(&guarded), size(sizeof(Array))
    {
        sim_raise_guards(holder, name, size, Element<Array>::size);
    }
    ~Guard() { sim_lower_guards(holder, size); }
};

} // namespace __sim

// clang 14 turns the copy of a struct into a plain call of memcpy, which the checker must see.
#if defined(__clang__) && defined(__ELF__)
__asm__(".set memcpy, __tsan_memcpy\n.set memmove, __tsan_memmove\n.set memset, __tsan_memset");
#endif
#endif
