// How long a block would take with an SM to itself. Between two branches, ptxas orders instructions
// as it likes and starts loads early. So there an instruction starts as soon as its operands are
// ready, and the warp stalls only where it uses a load. Barriers bring the warps' clocks together.
#include "warps.h"
#include "accesses.h"
#include "atomics.h"
#include "card.h"
#include "device/grid.h"
#include "estimate.h"
#include "garbage.h"
#include "longest.h"
#include "loops.h"
#include "phases.h"
#include "ptx/instructions/memory.h"
#include "queues.h"
#include "sampling.h"
#include "texels.h"

#include <glib.h>

enum { BRANCH_CYCLES = 12, BARRIER_CYCLES = 2, TEXTURE_CYCLES = 60, BULK_CYCLES = 400 };

static GPtrArray *blocks; // a BlockClock for each Cta of the engine's

// The instruction that is running. It is timed once all its accesses are known.
static struct {
    Step *step;
    WarpClock *warp;
    Wait wait;
    bool is_shared, stores;
    Request texels;
    unsigned accesses;
    uint64_t words[WARP_SIZE];
} ongoing;

static BlockClock *block_of(const Cta *cta)
{
    if (ongoing.warp && ongoing.warp->block->cta == cta)
        return ongoing.warp->block;
    for (unsigned i = 0; i < blocks->len; i++)
        if (((BlockClock *)blocks->pdata[i])->cta == cta)
            return blocks->pdata[i];
    BlockClock *block = g_new0(BlockClock, 1);
    block->cta = cta;
    g_ptr_array_add(blocks, block);
    return block;
}

static Step *step_of(const Function *function, const Instruction *in)
{
    return current.code->of_function[function->index] + (in - function->code);
}

void warps_begin_launch(void)
{
    blocks = blocks ? blocks : g_ptr_array_new();
    ongoing.step = NULL;
}

// ---- One instruction ----

static Moment operands_ready(const WarpClock *warp, const Step *step)
{
    const Moment *start = &warp->entered;
    for (unsigned i = 0; i < step->read_count; i++)
        if (warp->ready[step->reads[i]].cycles > start->cycles)
            start = &warp->ready[step->reads[i]];
    return *start;
}

static void deliver(WarpClock *warp, const Step *step, Moment ready)
{
    for (unsigned i = 0; i < step->write_count; i++)
        warp->ready[step->writes[i]] = ready;
}

static void pass_branch(WarpClock *warp, Moment when)
{
    warp->now = warp->entered = later(when, later(warp->now, warp->last_start));
    warp->turn = warp->requests;
}

static void wait_for_copy(WarpClock *warp, Moment landed)
{
    phase_await_copy(warp, landed);
    pass_branch(warp, landed);
}

// cp.async goes on in the background, until the warp waits for its group.
static void time_copy(WarpClock *warp, const Step *step, Moment ready)
{
    Moment *group = &warp->copied[warp->copy_group % COPY_GROUPS];
    if (step->role == COPIES) {
        *group = later(*group, after(warp->now, (Wait){ready.cycles, ready.fetches}));
    } else if (step->role == COMMITS) {
        warp->copied[++warp->copy_group % COPY_GROUPS] = *group;
    } else {
        const Instruction *in = step->in;
        unsigned pending =
            in->operand_count ? 1 + (unsigned)get(warp->block->cta->warp, in, 0, TYPE_u32, 0) : 0;
        if (pending <= MIN(warp->copy_group, COPY_GROUPS - 1))
            wait_for_copy(warp, warp->copied[(warp->copy_group - pending) % COPY_GROUPS]);
    }
}

static void time_step(WarpClock *warp, const Step *step, Wait wait)
{
    Moment start = operands_ready(warp, step);
    if (step->role == ACCESSES) {
        if (!step->passes_stores) // it might read what the last store wrote
            start = later(start, warp->stored[ongoing.is_shared]);
        if (ongoing.stores)
            warp->stored[ongoing.is_shared] = start;
    }
    wait.cycles += step->latency;
    deliver(warp, step, after(start, wait));
    phase_follow(warp, step, start, wait);
    if (step->instructions == 0)
        return;
    if (step->uses_load)
        warp->now = later(warp->now, start);
    warp->now.cycles += MAX(step->instructions, SCHEDULERS * step->cycles[TENSOR]);
    warp->last_start = later(warp->last_start, start);
    if (step->write_count > 0)
        tally_of(step)->waiting +=
            (wait.cycles + wait.fetches * (card.dram_cycles - card.l2_cycles)) * warp->weight *
            warp->block->weight;
    if (step->in->is_back_edge) {
        warp->last_trip = later(warp->now, warp->last_start);
        warp->first_trip = warp->first_trip.cycles > 0 ? warp->first_trip : warp->last_trip;
    }
    if (step->is_unrolled && ++warp->unrolled_trips % UNROLLING != 0)
        return;
    if (step->role == BRANCHES || step->is_retried)
        pass_branch(warp, after(later(later(warp->now, warp->last_start), after(start, wait)),
                                (Wait){BRANCH_CYCLES, 0}));
    else if (step->role == FENCES) // earlier stores must reach L2, and word of that must come back
        pass_branch(warp, after(later(warp->now, warp->last_start), (Wait){2 * card.l2_cycles, 0}));
    else if (step->role >= COPIES)
        time_copy(warp, step, wait);
}

static void close_instruction(void)
{
    if (!ongoing.step)
        return;
    if (ongoing.texels.count > 0) {
        ongoing.wait =
            caches_serve(ongoing.warp, tally_of(ongoing.step), &ongoing.texels, LOAD, false, 0);
        ongoing.wait.cycles += TEXTURE_CYCLES;
        ongoing.texels.count = 0;
    }
    time_step(ongoing.warp, ongoing.step, ongoing.wait);
    ongoing.step = NULL;
}

// The engine reports such a copy lane by lane, when it lands. A GPU makes the request now.
static void count_copy(Warp *warp, const Instruction *in, Lanes lanes)
{
    unsigned size = (unsigned)get(warp, in, 2, TYPE_u32, 0);
    Access access = {LOAD, GLOBAL, false, size, lanes, operand(warp, in, 1)};
    ongoing.wait = access_count(ongoing.warp, ongoing.step, GLOBAL, &access);
}

static void instruction(Warp *warp, const Instruction *in, Lanes lanes)
{
    close_instruction();
    Step *step = step_of(warp->frame->function, in);
    BlockClock *block = block_of(warp->cta);
    WarpClock *clock = &block->warps[warp->index];
    for (const Step *hidden = step - step->hidden_before; hidden < step; hidden++) {
        deliver(clock, hidden, operands_ready(clock, hidden));
        phase_follow(clock, hidden, clock->now, (Wait){0});
    }

    static double work_before;
    double work = 1 + step->flops; // a tensor core's product is a lot of work for the host
    current.work += work;
    clock->work += MAX(0, current.work - work_before);
    work_before = current.work;
    if (step->loop)
        loop_visit(clock, warp, step, lanes);
    if (!is_taken_along(step)) {
        Tally *tally = tally_of(step);
        tally->runs += clock->weight * block->weight;
        tally->lanes += clock->weight * block->weight *
                        __builtin_popcount(step->write_count ? lanes : warp->active);
        for (int part = 0; part < PARTS; part++)
            block->busy[part] += step->cycles[part] * clock->phase_weight;
    }
    if (step->skipped > 0 && lanes == warp->active) {
        tally_of(step)->skipped += step->skipped * clock->weight * block->weight;
        block->busy[ISSUE] += step->skipped / SCHEDULERS * clock->phase_weight;
    }
    ongoing.step = step;
    ongoing.warp = clock;
    ongoing.wait = (Wait){0};
    ongoing.accesses = ongoing.stores = ongoing.is_shared = 0;
    if (step->role == COPIES && lanes)
        count_copy(warp, in, lanes);
    else if (step->role == FETCHES)
        tally_of(step)->texture_fetches +=
            __builtin_popcount(lanes) * clock->weight * block->weight;
}

// ---- Its accesses ----

// A bulk copy goes between L2 and shared memory by whole lines, though the engine may report it in
// smaller pieces. One that goes to all blocks of a cluster is read once.
static void count_bulk_copy(Warp *warp, const Instruction *in, const Access *access)
{
    static uint64_t counted_line;
    uint64_t at = access->addresses[lowest_lane(access->lanes)], end = at + access->size;
    uint64_t cluster = (uint64_t)current.blocks / running_grid.size;
    if (!live_region((void *)(uintptr_t)at) ||
        (strstr(in->opcode, "multicast") && warp->cta->block.rank % cluster))
        return;
    const Function *function = warp->cta->program->functions;
    while (function->next && !(in >= function->code && in < function->code + function->length))
        function = function->next;
    Step *step = step_of(function, in);
    WarpClock *clock = &block_of(warp->cta)->warps[warp->index];
    tally_of(step)->requested_bytes += access->size * clock->block->weight;
    for (uint64_t line = at / LINE; line * LINE < end; counted_line = line++) {
        Request request;
        request.count = 0;
        request_add(&request, line * LINE, LINE);
        if (line == counted_line)
            continue;
        caches_serve(clock, tally_of(step), &request, access->kind, true, LINE);
        if (access->kind == LOAD)
            tally_of(step)->bulk_bytes += clock->block->weight * LINE;
        else
            tally_of(step)->l2_packets += clock->block->weight * LINE / SECTOR;
    }
}

// Whoever waits at an mbarrier goes on after the last arrival, and after the copy that it
// announced.
static void mbarrier(Warp *warp, const Instruction *in, unsigned lane, const void *at, bool arrives)
{
    WarpClock *clock = &block_of(warp->cta)->warps[warp->index];
    Moment *opens = &clock->block->mbarriers[(uintptr_t)at / 8 % MBARRIERS];
    Wait copy = {0};
    if (strstr(in->opcode, "expect_tx"))
        copy.cycles =
            BULK_CYCLES + card.l2_cycles + (double)get(warp, in, 2, TYPE_u32, lane) / PORT_BYTES;
    if (arrives)
        *opens = later(*opens, after(later(clock->now, clock->last_start), copy));
    else
        wait_for_copy(clock, *opens);
}

// The engine moves a fragment of wmma an element at a time, and a GPU a word at a time. Returns
// true once the accesses so far make up a word for each lane.
static bool gather_words(Access *access)
{
    unsigned packed = 4 / access->size, index = ongoing.accesses++ % packed;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (lane / 4 % packed == index)
            ongoing.words[lane] = access->addresses[lane] / 4 * 4;
    access->addresses = ongoing.words;
    access->size = 4;
    return index == packed - 1;
}

static Lanes hear_access(Warp *warp, const Instruction *in, const Access *given)
{
    Access access = *given;
    if (in->opcode[0] == 'c') {
        if (has_opcode(in, "cp.async.bulk"))
            count_bulk_copy(warp, in, given);
    } else if (ongoing.step && ongoing.step->in == in && ongoing.step->role == ACCESSES &&
               access.lanes &&
               (in->opcode[0] != 'w' || access.size >= 4 || gather_words(&access))) {
        unsigned lane = lowest_lane(access.lanes);
        Space space =
            access.space == GENERIC ? space_of(warp, lane, access.addresses[lane]) : access.space;
        if (current.skips_grid_barrier || (current.runs_on_garbage && current.code->follows_data))
            garbage_divert(warp, space, &access);
        if (ongoing.step->takes_from_queue && space == GLOBAL)
            queue_visit(ongoing.warp, warp, in, &access);
        ongoing.wait =
            later(ongoing.wait, access_count(ongoing.warp, ongoing.step, space, &access));
        ongoing.is_shared = space == SHARED;
        ongoing.stores = access.kind != LOAD || access.is_strong;
    }
    return given->lanes;
}

static void atomic_done(Warp *warp G_GNUC_UNUSED, const Instruction *in G_GNUC_UNUSED,
                        unsigned lane G_GNUC_UNUSED, bool has_written)
{
    atomics_lane_ends(ongoing.warp, ongoing.step, has_written);
}

void warps_hear_texel(const Texture *texture, int x, int y, int z)
{
    if (!LISTENS(instruction))
        return;
    unsigned size = (unsigned)(texture->channels * texture->channel_size);
    request_add(&ongoing.texels, texel_address(texture, x, y, z), size);
    bool is_filtered = ongoing.accesses == WARP_SIZE; // there is more than one for each lane
    if (ongoing.accesses == 0 || is_filtered)
        step_price_fetch(ongoing.step, size, is_filtered);
    ongoing.accesses++;
    current.work += 0.5;
}

// ---- Blocks and barriers ----

static void block_begins(Cta *cta)
{
    static uint32_t serial;
    close_instruction();
    BlockClock *block = block_of(cta);
    size_t registers = current.code->register_count + 1;
    g_free(block->registers);
    g_free(block->registers_in_step);
    memset(block, 0, offsetof(BlockClock, warps[cta->warp_count]));
    block->cta = cta;
    block->serial = ++serial;
    block->registers = g_new0(Moment, registers * cta->warp_count);
    block->registers_in_step = g_new0(double, registers * cta->warp_count);
    sampling_describe(block);
    for (unsigned i = 0; i < cta->warp_count; i++) {
        block->warps[i].block = block;
        block->warps[i].weight = block->warps[i].phase_weight = 1;
        block->warps[i].ready_in_step = block->registers_in_step + i * registers;
        block->warps[i].ready = block->registers + i * registers;
    }
    current.work += 4 * cta->warp_count;
}

static void barrier_opens(Cta *cta, unsigned barrier)
{
    BlockClock *block = block_of(cta);
    uint32_t warps = cta->barriers[barrier].waiting;
    if (ongoing.step)
        tally_of(ongoing.step)->barriers += ongoing.warp->weight * block->weight;
    if (!warps)
        return;
    close_instruction();
    Moment end =
        after(phase_end(block, warps), (Wait){BARRIER_CYCLES * __builtin_popcount(warps), 0});
    EACH_OF(i, warps)
    {
        pass_branch(&block->warps[i], end);
        phase_open(&block->warps[i]);
    }
}

static void block_ends(Cta *cta)
{
    BlockClock *block = block_of(cta);
    close_instruction();
    Moment end = phase_end(block, ALL_LANES >> (MAX_WARPS - cta->warp_count));
    current.working_warps = MAX(current.working_warps, working_warps(block));
    if (current.shares_queue)
        end = queue_block_time(block, end);
    else
        longest_note(block, end);
    if (block->weight > 0)
        current.all_blocks = after(current.all_blocks, end);
}

const Listener model_listener = {.block_begins = block_begins,
                                 .block_ends = block_ends,
                                 .instruction = instruction,
                                 .access = hear_access,
                                 .atomic = atomics_lane_begins,
                                 .atomic_done = atomic_done,
                                 .mbarrier = mbarrier,
                                 .barrier_opens = barrier_opens};
