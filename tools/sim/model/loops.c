// Cuts long loops short: see loops.h.
#include "loops.h"
#include "ptx/instructions/forms.h"
#include "ptx/instructions/lanes.h"
#include "sampling.h"

#include <glib.h>
#include <math.h>

enum { FEWEST_TRIPS = 4 };

// Once made, a decision holds for every warp of the launch, or they would miss each other's
// barriers.
typedef struct Loop {
    const Step *test, *exit;
    bool leaves_when_taken;
    unsigned launch;   // that the decision is for
    double from, keep; // at this trip, all but so many of the rest are dropped
} Loop;

static unsigned launch_number;

static bool is_way_out(const Step *step, const Step *top, const Step *bottom)
{
    const Instruction *in = step->in;
    return has_opcode(in, "ret exit brx") ||
           (in->run == run_branch && (in->target < top->in || in->target > bottom->in));
}

// Each side of the test either stays as it is, or is added to.
static bool counts(const Step *test, const Step *top)
{
    for (int side = 2; side <= 3; side++) {
        const Step *writer = test->writers[side];
        if (writer && writer >= top && !has_opcode(writer->in, "add sub cvt ld.param"))
            return false;
    }
    return has_opcode(test->in, "setp") && !is_float(test->in->types[0]);
}

// nvcc closes a loop with "@p bra top", or with "@p bra out; bra top".
void loop_find(Step *branch)
{
    const Instruction *in = branch->in;
    if (in->run != run_branch || !in->is_back_edge || in->target >= in)
        return;
    const Step *top = target_of(branch);
    Step *exit = branch->guard_writer ? branch : branch - 1, *test = exit->guard_writer;
    if (exit->in->run != run_branch || (exit != branch && !is_way_out(exit, top, branch)))
        return;
    if (!test || test < top || test->loop || !counts(test, top))
        return;
    for (const Step *step = top; step < exit; step++)
        if (is_way_out(step, top, branch))
            return;
    test->loop = exit->loop = g_new0(Loop, 1);
    *exit->loop = (Loop){.test = test, .exit = exit, .leaves_when_taken = exit != branch};
}

bool loop_has_counter(const Step *branch)
{
    const Step *top = target_of(branch), *test = branch->guard_writer;
    if (branch->in->is_back_edge)
        return branch->loop || branch[-1].loop;
    return test && test >= top && counts(test, top);
}

void loops_begin_launch(void)
{
    launch_number++;
}

static RunningLoop *enter(WarpClock *clock, const Loop *loop)
{
    for (unsigned i = clock->loop_count; i-- > 0;)
        if (clock->loops[i].loop == loop)
            return &clock->loops[i];
    if (clock->loop_count == LOOP_DEPTH)
        return NULL;
    clock->loops[clock->loop_count] = (RunningLoop){.loop = loop};
    return &clock->loops[clock->loop_count++];
}

static double gap_of(Warp *warp, const Instruction *in, Lanes lanes)
{
    Type type = in->types[0];
    double widest = 0;
    for (int side = 0; side < 2; side++) { // the outermost lanes speak for all
        unsigned lane = side ? 31u - __builtin_clz(lanes) : lowest_lane(lanes);
        uint64_t a = get(warp, in, 2, type, lane), b = get(warp, in, 3, type, lane);
        widest =
            MAX(widest, fabs(bits_of(type) == 64 ? (double)(int64_t)(a - b) : (int32_t)(a - b)));
    }
    return widest;
}

// A count is trusted only if the gap has shrunk by the same amount twice.
static void measure(RunningLoop *run, double gap)
{
    double stride = run->gap - gap;
    run->remaining = stride > 0 && stride == run->stride ? ceil(gap / stride) : 0;
    run->stride = stride;
    run->gap = gap;
}

// Warps that share a barrier are at most one trip apart, so all of them are in time for the cut.
static void decide(Loop *loop, const RunningLoop *run, double work)
{
    double trip_work = (work - run->work) / (run->trips - 1) * current.warps_a_block;
    double allowed = sampling_allowance_for_loop(trip_work * run->remaining);
    if (allowed < trip_work * run->remaining) {
        loop->launch = launch_number;
        loop->from = run->trips + 2;
        loop->keep = MAX(FEWEST_TRIPS, floor(allowed / trip_work));
    }
}

static void leave(WarpClock *clock, RunningLoop *run)
{
    if (run->factor > 0) {
        clock->now = later(clock->now, clock->last_start);
        double left_out = (clock->now.cycles - run->cut_at.cycles) * (run->factor - 1);
        clock->now.cycles += left_out;
        clock->phase.left_out += run->has_barrier ? left_out : 0;
        clock->now.fetches += MAX(0, clock->now.fetches - run->cut_at.fetches) * (run->factor - 1);
        clock->weight /= run->factor;
        clock->phase_weight /= run->has_barrier ? 1 : run->factor;
    }
    *run = clock->loops[--clock->loop_count];
}

void loop_visit(WarpClock *clock, Warp *warp, const Step *step, Lanes lanes)
{
    Loop *loop = step->loop;
    RunningLoop *run = enter(clock, loop);
    if (!run)
        return;
    if (step == loop->test) {
        if (lanes)
            measure(run, gap_of(warp, step->in, lanes));
        return;
    }
    if (++run->trips == 1) {
        run->work = clock->work;
        run->phase_began = clock->phase.began;
    }
    if (loop->launch != launch_number && run->remaining > 4 * FEWEST_TRIPS)
        decide(loop, run, clock->work);
    if (loop->launch == launch_number && run->trips == loop->from &&
        run->remaining > loop->keep + 1) {
        run->last_trip = run->trips + loop->keep;
        run->factor = run->remaining / loop->keep;
        run->cut_at = later(clock->now, clock->last_start);
        run->has_barrier = clock->phase.began > run->phase_began;
        clock->weight *= run->factor;
        clock->phase_weight *= run->has_barrier ? 1 : run->factor;
        current.has_cut_loops = true;
    }
    bool is_over = loop->leaves_when_taken ? lanes == warp->active : lanes == 0;
    if (run->trips == run->last_trip) {
        Lanes *predicate = (Lanes *)(warp->banks[REGISTERS] + step->in->guard);
        *predicate ^= loop->leaves_when_taken ? warp->active & ~lanes : lanes;
    }
    if (is_over || run->trips == run->last_trip)
        leave(clock, run);
}
