// What the code that the rewriter adds for the checker calls.
#pragma once
#include "abi.h"

#include <stdbool.h>

SIM_BEGIN_C
// Tells the checker the variable and the type that the next allocation is for.
void sim_name_allocation(const char *name, size_t element_size, const char *type);
// Tells the checker the size of a variable that the next call copies to or from.
void sim_note_variable(int side, const volatile void *start, size_t size, const char *name);
// A local array of `size` bytes lies in `holder` between two zones of SIM_GUARD bytes.
enum { SIM_GUARD = 256 };
void sim_raise_guards(void *holder, const char *name, size_t size, size_t element_size);
void sim_lower_guards(void *holder, size_t size);
// A local variable has been declared with no value. Reading it is always a bug, or only if it looks
// as if it were meant to be __shared__: each thread sets its own element, or one thread sets it
// all.
enum SimUnset { SIM_ALWAYS, SIM_SET_BY_EACH, SIM_SET_BY_ONE, SIM_GENERATOR };
void sim_mark_unset(void *variable, size_t size, size_t element_size, const char *name,
                    enum SimUnset kind);
// A launch has this pointer among its arguments.
void sim_note_pointer(const void *argument);
// See the passes in source/rewriter/check/.
void sim_result_is_ignored(cudaError_t result);
void sim_note_fill(double value, bool is_real, bool is_decimal);
void sim_clock_is_read(void);
void sim_fill_with_junk(void *variable, size_t size);
void sim_shuffle_is_used(void);
typedef struct {
    const char *name, *file;
    int line;
    bool reads, writes;
} SimAlias;
void sim_use_alias(const SimAlias *alias, const volatile void *address);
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
    sim_name_allocation(name, pointee_size<T>, __PRETTY_FUNCTION__);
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

template <class T, bool = __is_trivially_copyable(T)>
struct Copyable {
    using Type = T;
};
template <class T>
struct Copyable<T, false> {
    using Type = char;
};

// A struct may hold pointers too. Its own padding is cleared, or else it must have none.
template <class T>
void note_argument(const T &argument)
{
    alignas(T) alignas(void *) const void *words[sizeof(T) / sizeof(void *) + 1] = {};
    __builtin_memcpy(words, (const void *)__builtin_addressof(argument), sizeof(T));
#if defined __clang__ || __GNUC__ < 11
    bool is_clean = __has_unique_object_representations(T);
#else
    bool is_clean = __is_trivially_copyable(T);
    __builtin_clear_padding((typename Copyable<T>::Type *)words);
#endif
    for (size_t i = 0; is_clean && __is_class(T) && alignof(T) >= sizeof(void *) &&
                       i < sizeof(T) / sizeof(void *);
         i++)
        sim_note_pointer(words[i]);
}

template <class T>
void note_argument(T *const &pointer)
{
    sim_note_pointer((const void *)pointer);
}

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

template <class T>
SIM_INLINE void mark_unset(T &variable, const char *name, SimUnset kind)
{
    // A constructor may have set it, and a narrower type has no room for the mark.
    if (__is_trivial(T) && Element<T>::size % 4 == 0)
        sim_mark_unset((void *)&variable, sizeof(T), Element<T>::size, name, kind);
}

inline cudaError_t ignored(cudaError_t result)
{
    sim_result_is_ignored(result);
    return result;
}

template <class T>
constexpr bool is_real = __is_same(T, float) || __is_same(T, double);

template <bool is_decimal, class T>
int fill_value(T value)
{
    sim_note_fill((double)value, is_real<T>, is_decimal);
    return (int)value;
}

template <class T>
SIM_INLINE T used(T shuffled)
{
    sim_shuffle_is_used();
    return shuffled;
}

struct Alias {
    SimAlias alias;

    template <class T>
    SIM_INLINE T &operator()(T &element) const
    {
        sim_use_alias(&alias, __builtin_addressof(element));
        return element;
    }
};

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
#endif
