// Shadow memory: what the checker remembers of the accesses to every word, and what orders them.
#pragma once
#include "findings.h"

typedef enum { READ, VOLATILE_READ, ATOMIC, SWAP, WRITE, VOLATILE_WRITE, SPLIT } Action;

static inline bool is_store(Action action)
{
    return action >= WRITE;
}
static inline bool is_atomic(Action action)
{
    return action == ATOMIC || action == SWAP;
}

// One access to one word. Its time also tells which launch or copy made it.
typedef struct {
    uint32_t time;   // 0 if there was none
    uint32_t thread; // its rank in the grid
    uint16_t site;
    uint8_t bytes; // one bit each
    uint8_t action;
} Record;

// Ten times the word's own size. Where different threads store to the bytes of one word, `store`
// is SPLIT, and its `thread` is the place of four records, one a byte, in the shadow's `splits`.
typedef struct {
    Record store;
    Record others[2]; // reads and atomics since then: the oldest that still matters, and the newest
    uint8_t written;  // the bytes that anything has written so far
} Cell;

typedef struct Shadow {
    Cell *cells;
    char *start; // the address of the first cell's word
    size_t cell_count;
    Record (*splits)[4];
    uint32_t split_count, split_capacity;
    uint32_t block_time;  // for shared memory: the block whose accesses these are
    uint8_t widest_store; // in bytes
    bool is_excused;      // an earlier finding has kept it from being written
} Shadow;

// sites.c: a place in the program that accesses memory.
enum { MAX_SITES = 1 << 16, SITE_SLOTS = 2 * MAX_SITES };

typedef struct {
    const void *address;
    uintptr_t last_cell;
    Region *region; // where it went last time...
    uint32_t epoch; // ...which was known to be allowed in this epoch
    uint16_t id;
    bool is_in_helper;
} Site;

extern Site sites[MAX_SITES];
extern uint16_t site_slots[SITE_SLOTS];
extern size_t site_count;
Site *site_search(const void *address);

static inline size_t site_slot(const void *address)
{
    return (uintptr_t)address / 4 % SITE_SLOTS;
}

static inline Site *site_at(const void *address)
{
    Site *site = &sites[site_slots[site_slot(address)]];
    return site->address == address ? site : site_search(address);
}

// order.c: a piece of a stream's work that has run.
typedef struct {
    uint32_t time, count; // when it began, and how many its stream had run once it was done
    uint32_t slot;
    int stream;
    const char *call;
    const SimKernel *kernel; // or NULL
    dim3 grid, block;
} Past;

typedef struct {
    uint32_t now;
    uint32_t safe;                 // all that is older is ordered before the running work
    uint32_t work, block, barrier; // when the running ones began, and the last barrier opened
    uint32_t first_thread;         // of the running block
    int device;
} Times;
extern Times times;

uint32_t tick(void);
const Past *past_at(uint32_t time);
void order_launch_begins(const Launch *launch);
void order_block_begins(void);
void order_barrier(void);
void order_warp(unsigned warp, uint32_t group);
// When the warp last met, in any group.
uint32_t warp_time(unsigned warp);
// Do streams, barriers or program order put the record before whatever runs now?
bool is_ordered(const Record *record);
bool host_has_waited_for(const Record *record);
// Has a copy run that nothing orders before the running work, so that the two may overlap?
bool is_beside_copy(void);

// fences.c
void fences_block_begins(void);
void fences_launch_ends(void);
// Passes what the threads have fenced and acquired on to their warp or, for -1, their block.
void fences_share(int warp);
// The running thread has made an atomic or volatile access.
void fences_synchronize(const void *address, bool has_written, const void *site);
bool thread_has_fenced(void);
// Has the record been handed over to the running thread? And has a fence followed on this side?
bool is_published(const Record *record);
bool is_secured(const Record *record);
// The atomic or volatile read that last brought the running thread news, or NULL.
const void *acquiring_site(void);

// shadow.c
typedef struct {
    Region *region;
    const char *address;
    size_t size;
    Record record; // for the word in question
} Access;

Shadow *shadow_new(const Region *region);
void shadow_free(Shadow *shadow);
void shadow_clear(Shadow *shadow);
// Reports races, and records the access. Returns false if none of its bytes had been written.
bool shadow_visit(Region *region, const char *start, size_t size, uint32_t thread, uint16_t site,
                  Action action);

static inline Cell *cell_at(const Shadow *shadow, const char *address)
{
    return &shadow->cells[(size_t)(address - shadow->start) / 4];
}
static inline bool is_written(const Shadow *shadow, const char *address)
{
    return cell_at(shadow, address)->written >> (uintptr_t)address % 4 & 1;
}

// The bytes of the word at `word` that lie in the range.
static inline uint8_t bytes_within(const char *word, const char *start, const char *end)
{
    unsigned from = start > word ? start - word : 0, to = end < word + 4 ? end - word : 4;
    return (1u << to) - (1u << from);
}

// races.c
const char *verb_for(Action action);
// "kernel add, block (0,0,0), thread (3,0,0)" or "cudaMemcpyAsync"
const char *describe_author(const Record *record);
void report_race(const Access *access, const char *word, const Record *earlier);
// A plain read of a store that is published but not secured. It is an error if a cache may hold the
// word's old value, and otherwise a warning.
void report_missing_fence(const Access *access, const char *word, const Record *store,
                          bool may_be_cached);
// Two stores collide, which is only a warning if the second turns out to change nothing.
void suspect_race(const Access *access, const char *word, const Record *earlier);
extern bool has_suspect;
void judge_suspect(void);

// access.c
// Makes every site look again at where it may go.
void forget_permissions(void);
// The thread cannot go on after a finding, and what it would have done is missed without blame.
_Noreturn void drop_thread(void);
bool block_has_dropped_threads(void);

// strays.c: an access from a kernel that lies in no live region. It returns if that does no harm.
void check_stray(const char *address, size_t size, Action action, const void *site);
bool may_reach(const Region *region, const char *address, size_t size, Action action,
               const void *site);

// allocations.c
Region *shared_region_near(const char *address); // NULL outside shared memory
bool is_dynamic_shared(const Region *region);
void shared_launch_begins(const Launch *launch);

// copies.c: what a kernel's arguments point to may stay unwritten, through an earlier finding.
void excuse_arguments(const void *arguments, size_t size);

// host.c
void host_frees(const char *pointer, const void *site);
void host_watch(Region *region);
void host_access(const char *address, size_t size, Action action, const void *site);
