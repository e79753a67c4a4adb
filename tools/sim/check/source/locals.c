// Guard zones round local arrays, and local variables that are not set yet. Both are filled with
// marks, so an access to the thread's own stack costs one look at the word that it touches. The low
// half of a mark is the distance to the array's label or, from FIRST_UNSET on, a place in `unsets`.
#include "../../source/fibers/threads.h"
#include "../describe.h"
#include "../excuses.h"
#include "../overruns.h"

#include <string.h>

enum { FIRST_UNSET = 0xf000, UNSETS = 0x1000 };

// It lies at the start of the zone before the array.
typedef struct {
    const char *name;
    uint32_t size, element_size;
    uint32_t block, rank; // a thread that was dropped leaves its zones behind for the next
} Label;

// The newest ones. A mark whose place has been given to another variable goes unnoticed.
typedef struct {
    char *start;
    size_t size;
    const char *name;
    const void *site;
    enum SimUnset kind;
    uint32_t time;
} Unset;
static Unset unsets[UNSETS];

static void fill(const char *label, char *start, const char *end)
{
    for (char *word = start + -(uintptr_t)start % 4; word + 4 <= end; word += 4)
        *(uint32_t *)word = GUARD_MARK | (word - label) / 4;
}

void sim_raise_guards(void *holder, const char *name, size_t size, size_t element_size)
{
    char *label = holder, *array = label + SIM_GUARD;
    if (!running || (size + 2 * SIM_GUARD) / 4 >= FIRST_UNSET)
        return;
    *(Label *)holder = (Label){name, size, element_size, times.block, observed_rank};
    fill(label, label + sizeof(Label), array);
    fill(label, array + size, array + size + SIM_GUARD);
}

void sim_lower_guards(void *holder, size_t size)
{
    memset(holder, 0, SIM_GUARD);
    memset((char *)holder + SIM_GUARD + size, 0, SIM_GUARD);
}

void sim_mark_unset(void *variable, size_t size, size_t element_size, const char *name,
                    enum SimUnset kind)
{
    static unsigned count;
    // A few elements a thread are more likely a tile in registers, which may hold junk that is
    // never used.
    if (!running || (kind == SIM_SET_BY_EACH && size / element_size < blockDim.x))
        return;
    unsigned place = count++ % UNSETS;
    unsets[place] = (Unset){variable, size, name, CALLER, kind, times.now};
    for (size_t i = 0; i < size / 4; i++)
        ((uint32_t *)variable)[i] = GUARD_MARK | FIRST_UNSET | place;
}

void sim_fill_with_junk(void *variable, size_t size)
{
    memset(variable, JUNK, size);
}

static bool is_partly_set(const Unset *unset)
{
    for (size_t i = 0; i < unset->size / 4; i++)
        if ((((const uint32_t *)unset->start)[i] & GUARD_MASK) != GUARD_MARK)
            return true;
    return false;
}

static void check_unset(const Unset *unset, const char *address, size_t size, const void *site)
{
    size_t offset = (uintptr_t)address - (uintptr_t)unset->start;
    bool is_generator = unset->kind == SIM_GENERATOR, after_barrier = times.barrier > unset->time;
    if (offset >= unset->size ||
        (size > sizeof(double) && !is_generator)) // other data, or a copy of a whole array
        return;
    bool lacks_shared = after_barrier && (unset->kind == SIM_SET_BY_ONE ||
                                          (unset->kind == SIM_SET_BY_EACH && is_partly_set(unset)));
    if (!lacks_shared && !is_generator && unset->kind != SIM_ALWAYS)
        return;
    if (finding_new(UNINITIALIZED, site, NULL)) {
        finding_say("%s reads %s, which %s", running_thread_name(), unset->name,
                    lacks_shared ? "this thread has not set" : "nothing has set");
        finding_note(unset->site, "it is declared here%s",
                     lacks_shared ? ", without __shared__" : "");
        if (lacks_shared)
            finding_advise("Every thread has its own copy of a local variable, and never sees what "
                           "other threads write to theirs. Declare it __shared__.");
        else if (is_generator)
            finding_advise(FIX_UNSET_GENERATOR);
        else
            finding_advise(FIX_UNSET_LOCAL);
    }
    // The thread goes on with 0, since junk in an index would bring further findings. A generator
    // would be stuck at 0.
    memset(unset->start + offset, is_generator,
           size < unset->size - offset ? size : unset->size - offset);
}

static bool check_zone(const Label *label, const char *address, size_t size, bool is_write,
                       const void *site)
{
    if ((const char *)label < own_block()->current->fiber->stack || label->block != times.block ||
        label->rank != observed_rank)
        return true;
    // The array's own data may look like a mark.
    if ((uintptr_t)address - (uintptr_t)label - SIM_GUARD < label->size)
        return true;
    Region array = {.start = (char *)label + SIM_GUARD,
                    .size = label->size,
                    .kind = MEMORY_LOCAL,
                    .name = label->name,
                    .element_size = label->element_size};
    if (finding_new(OUT_OF_BOUNDS, site, NULL)) {
        finding_say("%s %s %s", running_thread_name(), verb_for(is_write ? WRITE : READ),
                    describe_element(&array, address, size));
    }
    overrun_note(&array,
                 address < array.start
                     ? (address - array.start + 1) / (ptrdiff_t)array.element_size - 1
                     : (address - array.start) / (ptrdiff_t)array.element_size,
                 array.element_size);
    return drop_thread();
}

bool check_guard(const void *address, size_t size, bool is_write, const void *site)
{
    const uint32_t *mark = (const uint32_t *)((const char *)address - (uintptr_t)address % 4);
    uint32_t number = *mark & ~GUARD_MASK;
    if (number < FIRST_UNSET)
        return check_zone((const Label *)(mark - number), address, size, is_write, site);
    if (!is_write)
        check_unset(&unsets[number - FIRST_UNSET], address, size, site);
    return true;
}
