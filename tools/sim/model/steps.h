// What each PTX instruction becomes on a GPU. PTX is not machine code: ptxas folds some
// instructions into their neighbours, and expands others into a dozen. A Step says what is left.
#pragma once
#include "occupancy.h"

// The parts of an SM that can be busy. ISSUE is its four schedulers, and L1 the path to the L1
// cache and shared memory.
typedef enum { ISSUE, FP32, FP64, LOGIC, MULTIPLY, SPECIAL, TENSOR, TEXTURE, L1, PARTS } Part;
enum { SCHEDULERS = 4, UNROLLING = 4 };

typedef enum {
    COMPUTES,
    BRANCHES, // ptxas moves no instruction across it
    ACCESSES,
    FETCHES, // from a texture
    FENCES,
    COPIES, // cp.async, and its two companions:
    COMMITS,
    AWAITS,
} StepRole;

typedef struct Step {
    const Instruction *in;
    float cycles[PARTS]; // for which one warp's instruction keeps each part of the SM busy
    float instructions;  // of machine code; 0 if it is folded away
    float latency;       // until its result can be used, memory aside
    float flops;         // for each lane
    uint8_t role;

    // Registers, numbered through the whole kernel.
    uint16_t *reads, *writes;
    uint16_t read_count, write_count;
    uint8_t hidden_before; // the decoder's own moves, which the engine does not report
    bool uses_load;        // it reads what a load has brought

    bool is_uniform;   // ptxas can tell that all lanes have the same result, or atomic's address
    bool is_absorbing; // a neighbour has been folded into it
    unsigned readers;  // of its result
    bool holds_data;   // its result depends on what is in memory
    struct Step *guard_writer, *writers[MIN_OPERANDS]; // of what it reads: the latest in the text
    struct Step *way_in; // a branch that leads here: the one that closes a loop, or else the first

    // Accesses to neighbouring words of shared or constant memory become one, if they are aligned.
    struct Step *leader;
    uint8_t merged_size;
    bool is_merged; // when the leader last ran

    float skipped;      // of a branch that became predicates: instructions that are issued even so
    bool is_unrolled;   // of a loop's branch: only every UNROLLING-th trip has it
    struct Loop *loop;  // that it tests or closes, if that can be cut short: see loops.h
    bool passes_stores; // a load that ptxas can tell is of something else than the stores before it
    bool is_retried;    // an atomic that shared memory lacks, and that becomes a loop
    bool takes_from_queue; // see queues.h
} Step;

static inline Step *target_of(const Step *branch)
{
    return (Step *)branch + (branch->in->target - branch->in);
}

// Whether the access has become a part of its leader's.
static inline bool is_taken_along(const Step *step)
{
    return step->leader && step->leader != step && step->leader->is_merged;
}

typedef struct {
    const Kernel *kernel;
    Needs needs;
    Step *steps;
    size_t count;
    Step **of_function; // each function's first, by its index
    unsigned register_count;
    bool waits_for_blocks; // it may spin on what another block writes
    bool has_mbarrier;     // its warps count each other's trips, so no loop can be cut short
    bool follows_data;     // its branches or addresses depend on what is in memory
    bool reads_memory, has_queue;
    double shapes; // the different grids and blocks that it has been launched with
} Code;

// Worked out once for each kernel.
Code *code_of(const Kernel *kernel);

// prices.c: fills in what the opcode alone decides.
void step_price(Step *step);
void step_price_fetch(Step *step, unsigned texel_bytes, bool is_filtered);
bool has_opcode(const Instruction *in, const char *prefixes); // "add sub mul.wide"
