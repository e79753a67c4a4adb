// See queues.h.
#include "queues.h"
#include "loops.h"
#include "ptx/instructions/forms.h"
#include "ptx/instructions/lanes.h"
#include "sampling.h"

// If a loop's way out is in its middle, nvcc moves its second half to the top, and jumps over that.
static bool closes_loop(const Instruction *in)
{
    if (in->run != run_branch || in->target >= in)
        return false;
    if (in->is_back_edge)
        return true;
    const Instruction *entry = in->target - 1; // a branch to the very start is a back edge
    return entry->run == run_branch && entry->guard == ALWAYS_TRUE_AT &&
           entry->target > in->target && entry->target <= in;
}

// A loop with a counter of its own, such as a grid-stride loop, does not end with the queue.
bool queues_find(Step *steps, size_t count)
{
    bool has_queue = false;
    const Step *top = steps + count, *bottom = NULL; // of the outermost loop
    for (Step *step = steps + count; step-- > steps;) {
        const Instruction *in = step->in;
        if (step < top)
            bottom = NULL;
        if (!bottom && closes_loop(in)) {
            bottom = step;
            top = target_of(step);
        }
        step->takes_from_queue = bottom && !loop_has_counter(bottom) && step->is_uniform &&
                                 has_opcode(in, "atom.global.add atom.add") &&
                                 !in->discards_result && !is_float(in->types[0]);
        has_queue |= step->takes_from_queue;
    }
    return has_queue;
}

static Moment mean_clock(const BlockClock *block)
{
    Moment mean = {0};
    for (unsigned i = 0; i < block->cta->warp_count; i++) {
        mean.cycles += block->warps[i].now.cycles / current.warps_a_block;
        mean.fetches += block->warps[i].now.fetches / current.warps_a_block;
    }
    return mean;
}

void queue_visit(WarpClock *clock, Warp *warp, const Instruction *in, const Access *access)
{
    BlockClock *block = clock->block;
    current.shares_queue |= ++clock->draws > 4 && block->cta->block.rank == 0;
    if (current.shares_queue && block->weight == 1 && current.blocks > 1 && sampling_is_overdue()) {
        block->before_skipping = mean_clock(block);
        block->weight = current.blocks;
        current.has_cut_loops = true;
        return; // it takes the first job of each round, so a part-filled last round counts
    }
    if (block->weight <= 1)
        return;
    EACH_OF(lane, access->lanes)
    {
        uint64_t skipped = get(warp, in, 2, in->types[0], lane) * (uint64_t)(block->weight - 1);
        void *counter = (void *)(uintptr_t)access->addresses[lane];
        if (access->size == 8)
            *(uint64_t *)counter += skipped;
        else
            *(uint32_t *)counter += (uint32_t)skipped;
    }
}

static bool all_warps_draw(const BlockClock *block)
{
    for (unsigned i = 0; i < block->cta->warp_count; i++)
        if (block->warps[i].draws == 0)
            return false;
    return true;
}

Moment queue_block_time(const BlockClock *block, Moment end)
{
    Moment mean = mean_clock(block), before = block->before_skipping;
    Moment shared = {before.cycles + (mean.cycles - before.cycles) * block->weight,
                     before.fetches + (mean.fetches - before.fetches) * block->weight};
    if (all_warps_draw(block) || mean.cycles == 0)
        return shared;
    // One warp draws for the whole block, so they have worked together as they would on a GPU.
    double scale = shared.cycles / mean.cycles;
    return (Moment){end.cycles * scale, end.fetches * scale};
}
