// Turns a warp's addresses into passes through L1, requests to L2 and turns at an atomic unit.
#include "accesses.h"
#include "atomics.h"
#include "card.h"
#include "trace/unified_memory.h"

#include <glib.h>
#include <math.h>

enum {
    LINES_A_PASS = 4, // that L1 can look up
    RETRY_PASSES = 5, // for one trip round the loop of an atomic that shared memory lacks
    MERGED_LINES = 7, // that L1 holds back, in case the next store goes to them too
    CONSTANT_CACHE = 2048,
    CONSTANT_LINE = 64,
    CONSTANT_MISS_CYCLES = 12,
};

// Which lines of constant memory the launch has read.
static bool constant_lines[65536 / CONSTANT_LINE];
static double constant_bytes;

void accesses_begin_launch(void)
{
    memset(constant_lines, 0, sizeof constant_lines);
    constant_bytes = 0;
}

static double weight_of(const WarpClock *warp)
{
    return warp->weight * warp->block->weight;
}

static Wait take_passes(WarpClock *warp, const Step *step, double passes, double latency)
{
    tally_of(step)->passes += passes * weight_of(warp);
    warp->block->busy[L1] += passes * warp->phase_weight;
    warp->phase.passes += warp->phase.is_in_step ? passes : 0;
    return (Wait){latency + 2 * MAX(0, passes - 1), 0};
}

static bool equals_neighbours(const Access *access, unsigned distance)
{
    EACH_OF(lane, access->lanes)
    if (access->lanes >> (lane ^ distance) & 1 &&
        access->addresses[lane] != access->addresses[lane ^ distance])
        return false;
    return true;
}

// Two parts of a warp share a pass if its lanes want the same wide words two by two.
static unsigned fewest_passes(const Access *access, unsigned size, unsigned passes)
{
    if (size <= 4 || !(equals_neighbours(access, 1) || equals_neighbours(access, 2)))
        return passes;
    if (size == 8)
        return deepest_bank(access->addresses, access->lanes, size);
    return deepest_bank(access->addresses, access->lanes & 0xffff, size) +
           deepest_bank(access->addresses, access->lanes & 0xffff0000, size);
}

static bool is_aligned(const Access *access, unsigned size)
{
    uint64_t bits = 0;
    EACH_OF(lane, access->lanes)
    bits |= access->addresses[lane];
    return bits % size == 0;
}

// The bytes that each lane accesses, or 0 if a neighbouring access has taken these along.
static unsigned merged_size(Step *step, const Access *access)
{
    if (step->leader != step)
        return is_taken_along(step) ? 0 : access->size;
    step->is_merged = is_aligned(access, step->merged_size);
    return step->is_merged ? step->merged_size : access->size;
}

// ---- Shared memory ----

static unsigned parts_of(Lanes lanes, unsigned size)
{
    unsigned width = size > 4 ? 4 * WARP_SIZE / size : WARP_SIZE, parts = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += width)
        parts += (lanes >> first & ALL_LANES >> (WARP_SIZE - width)) != 0;
    return parts;
}

static Wait access_shared(WarpClock *warp, Step *step, const Access *access)
{
    Tally *tally = tally_of(step);
    bool loads = access->kind == LOAD;
    *(loads ? &tally->shared_load_requests : &tally->shared_store_requests) += weight_of(warp);
    unsigned size = merged_size(step, access);
    if (size == 0)
        return (Wait){card.shared_cycles, 0};
    unsigned passes = bank_passes(access->addresses, access->lanes, size);
    *(loads ? &tally->shared_load_conflicts : &tally->shared_store_conflicts) +=
        (passes - parts_of(access->lanes, size)) * weight_of(warp);
    return take_passes(warp, step, fewest_passes(access, size, passes), card.shared_cycles);
}

// Shared memory updates 32-bit integers itself, a lane for each bank at a time, and counts the
// lanes that add 1 to the same word. Other types need a loop, in which one lane for each address
// succeeds.
static Wait update_shared(WarpClock *warp, const Step *step, const Access *access)
{
    const Instruction *in = step->in;
    Tally *tally = tally_of(step);
    tally->shared_atomics += __builtin_popcount(access->lanes) * weight_of(warp);
    bool is_native = !step->is_retried;
    bool counts = is_native && in->discards_result && in->operands[2].bank == CONSTANTS;
    double turns = counts ? 1 : atomic_turns(step, access->addresses, access->lanes);
    double depth = bank_passes(access->addresses, access->lanes, access->size) + turns - 1;
    // The more its own lanes collide, the more a warp's loop also loses to the block's other warps.
    double rivals = (current.warps_a_block - 1) * (turns - 1) / (WARP_SIZE - 1);
    double passes = is_native ? depth + 1 : RETRY_PASSES * depth + turns * rivals;
    tally->atomic_passes += passes * weight_of(warp);
    return take_passes(warp, step, passes, card.shared_cycles * (is_native ? 1 : 2 * turns));
}

// ---- Global, constant and local memory ----

// A store goes to L2 as a packet for each sector, and one more for each line in which it does
// not fill them.
static double packets_of(double lines, double sectors, double bytes)
{
    return MAX(2 * lines, sectors + (bytes < sectors * SECTOR ? lines : 0));
}

// Such as the fields of a small structure, stored one after another.
static bool merges_with_last_store(WarpClock *warp, const Request *request)
{
    uint64_t last = warp->stored_line;
    warp->stored_line = request->count > 0 ? request->lines[0] : 0;
    return last == warp->stored_line && request->count > 1 && request->count <= MERGED_LINES;
}

static Wait access_global(WarpClock *warp, const Step *step, const Access *access)
{
    Request request;
    request.count = 0;
    EACH_OF(lane, access->lanes)
    request_add(&request, access->addresses[lane], access->size);
    unsigned sectors = 0,
             bytes = distinct_addresses(access->addresses, access->lanes) * access->size;
    for (unsigned i = 0; i < request.count; i++)
        sectors += __builtin_popcount(request.sectors[i]);
    current.work += request.count;
    unified_kernel_touches(access->addresses, access->lanes, weight_of(warp) > 1);

    Tally *tally = tally_of(step);
    double weight = weight_of(warp),
           ideal = (bytes + SECTOR - 1) / SECTOR; // NOLINT(*-integer-division)
    tally->requested_bytes += __builtin_popcount(access->lanes) * access->size * weight;
    if (access->kind == UPDATE) {
        atomics_count(warp, step, access);
    } else {
        bool loads = access->kind == LOAD;
        *(loads ? &tally->global_load_requests : &tally->global_store_requests) += weight;
        *(loads ? &tally->global_load_sectors : &tally->global_store_sectors) += sectors * weight;
        *(loads ? &tally->global_load_ideal_sectors : &tally->global_store_ideal_sectors) +=
            ideal * weight;
    }

    if (access->kind == STORE && !merges_with_last_store(warp, &request)) {
        double packets = packets_of(request.count, sectors, bytes);
        tally->l2_packets += packets * weight;
        warp->block->packets += packets * warp->phase_weight;
    }
    // A load that might read what was stored must wait for it.
    if (access->kind != STORE && warp->stored_line && !step->passes_stores) {
        warp->stored_line = 0;
        warp->turn = warp->requests;
    }

    double passes = 1;
    if (request.count > 1 || access->size > 4)
        passes = MAX(bank_passes(access->addresses, access->lanes, access->size),
                     (double)request.count / LINES_A_PASS);
    bool skips_l1 = access->is_strong || step->in->flags & (FLAG(cg) | FLAG(cv));
    Wait wait = caches_serve(warp, tally, &request, access->kind, skips_l1, bytes);
    wait.cycles += take_passes(warp, step, passes, 0).cycles;
    return wait;
}

// The constant cache serves one address at a time, with up to 8 bytes in two clocks. It is small,
// and a miss holds up the whole SM.
static Wait access_constant(WarpClock *warp, Step *step, const Access *access)
{
    unsigned size = merged_size(step, access);
    if (size == 0)
        return (Wait){card.l1_cycles, 0};
    uint64_t lines[WARP_SIZE];
    EACH_OF(lane, access->lanes)
    {
        lines[lane] = access->addresses[lane] / CONSTANT_LINE;
        bool *is_known = &constant_lines[lines[lane] % G_N_ELEMENTS(constant_lines)];
        constant_bytes += *is_known ? 0 : CONSTANT_LINE * warp->weight;
        *is_known = true;
    }
    unsigned count = distinct_addresses(access->addresses, access->lanes);
    unsigned line_count = distinct_addresses(lines, access->lanes);
    uint64_t first = lines[lowest_lane(access->lanes)];
    double misses = MAX(0, 1 - CONSTANT_CACHE / constant_bytes) *
                    (2 * line_count - 1 - (first == warp->constant_line));
    warp->constant_line = first;
    double passes = MAX(2 * count * ceil(size / 8.0), misses * CONSTANT_MISS_CYCLES);
    tally_of(step)->constant_passes += passes * weight_of(warp);
    return take_passes(warp, step, passes, card.l1_cycles);
}

// An array is often far longer than the part that is used. The block's previous warp has got
// further.
static double local_words_in_use(WarpClock *warp, const uint64_t *words, Lanes lanes)
{
    EACH_OF(lane, lanes)
    {
        double word = (double)words[lane];
        warp->lowest_word = warp->highest_word > 0 ? MIN(warp->lowest_word, word) : word;
        warp->highest_word = MAX(warp->highest_word, word);
    }
    const WarpClock *other = warp > warp->block->warps ? warp - 1 : warp;
    return MAX(warp->highest_word - warp->lowest_word, other->highest_word - other->lowest_word) +
           1;
}

// A GPU interleaves the lanes' local memory word by word, so lanes at one index share a line. It is
// cached like global memory: every store goes to L2, and all resident threads compete for the room.
static Wait access_local(WarpClock *warp, const Step *step, const Access *access)
{
    if (current.code->needs.local_bytes == 0) // ptxas has found registers for it after all
        return (Wait){0};
    uint64_t words[WARP_SIZE], places[WARP_SIZE];
    const Frame *frame = warp->block->cta->warp->frame;
    EACH_OF(lane, access->lanes)
    {
        words[lane] = 1 + (access->addresses[lane] - (uintptr_t)local_memory(frame, lane)) / 4;
        places[lane] = (words[lane] * LINE + 4 * lane) / SECTOR;
    }
    double words_each = MAX(1, access->size / 4), weight = weight_of(warp);
    double lines = distinct_addresses(words, access->lanes) * words_each,
           sectors = distinct_addresses(places, access->lanes) * words_each,
           bytes = access->size * __builtin_popcount(access->lanes);
    double used = MIN(current.code->needs.local_bytes,
                      4 * (local_words_in_use(warp, words, access->lanes) + words_each - 1));
    double sm_bytes = used * WARP_SIZE * current.warps_a_block * current.resident_blocks;
    bool loads = access->kind == LOAD;
    double missed = loads ? MAX(0, 1 - current.l1_bytes / sm_bytes) : 1;
    double all_bytes = sm_bytes * MIN(card.sms, current.blocks);
    double lost =
        loads ? missed * evicted(all_bytes, 1.6 * card.l2_bytes) : written_and_lost(all_bytes);
    double passes = MAX(words_each, lines / LINES_A_PASS);

    Tally *tally = tally_of(step);
    tally->local_passes += passes * weight;
    tally->l2_reads += loads ? missed * lines * weight : 0;
    tally->l2_packets += loads ? 0 : packets_of(lines, sectors, bytes) * weight;
    *(loads ? &tally->l2_read_bytes : &tally->l2_written_bytes) +=
        missed * sectors * SECTOR * weight;
    tally->local_dram_bytes += lost * MAX(sectors, lines * row_sectors(INFINITY)) * SECTOR *
                               (!loads && lines > words_each ? 2 : 1) * weight;
    return take_passes(warp, step, passes,
                       card.l1_cycles + MIN(1, missed * lines) * (card.l2_cycles - card.l1_cycles) +
                           MIN(1, lost * lines) * (card.dram_cycles - card.l2_cycles));
}

Wait access_count(WarpClock *warp, Step *step, Space space, const Access *access)
{
    current.work += 2;
    switch (space) {
    case SHARED:
        return access->kind == UPDATE ? update_shared(warp, step, access)
                                      : access_shared(warp, step, access);
    case GLOBAL:
        return access_global(warp, step, access);
    case CONSTANT:
        return access_constant(warp, step, access);
    case LOCAL:
        return access_local(warp, step, access);
    default:
        return (Wait){0};
    }
}
