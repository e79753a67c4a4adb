// See advice.h.
#include "advice.h"

#include <math.h>

#include "files.h"
#include "terminal.h"

static const struct {
    const char *name, *text;
} limits[] = {{"dram", "DRAM bandwidth"},
              {"l2", "L2 cache bandwidth"},
              {"l1", "L1 cache and shared memory"},
              {"pcie", "PCIe bandwidth"},
              {"fp32", "float arithmetic"},
              {"fp64", "double arithmetic"},
              {"integer", "integer arithmetic"},
              {"special", "special functions"},
              {"tensor", "tensor cores"},
              {"texture", "texture units"},
              {"instructions", "instruction issue"},
              {"atomics", "atomics"},
              {"latency", "latency"},
              {"few_blocks", "too few blocks"},
              {"many_blocks", "too many blocks"},
              {"launch", "launch overhead"}};

const char *limit_text(const char *limit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        if (g_str_equal(limits[i].name, limit))
            return limits[i].text;
    return limit;
}

typedef struct {
    const char *text;
    double floor; // milliseconds that the kernel would still need, without its launch
} Advice;

// One launch of a kernel, as the advice looks at it.
typedef struct {
    const json_t *kernel, *estimate;
    const char *limit;
    double ms;     // without the launch
    double useful; // the share of the sectors that it could not do without
} Case;

#define ARITHMETIC "fp32", "fp64", "special", "tensor"
#define THROUGHPUTS                                                                                \
    ARITHMETIC, "texture", "integer", "instructions", "dram", "l2", "l1", "pcie", "atomics"

static double time_of(Case c, const char *limit)
{
    return get_number(json_object_get(c.estimate, "times"), limit);
}

// The longest of these limits, but for the one that the advice is about.
static double longest_other(Case c, GStrv names)
{
    double longest = 0;
    for (; *names; names++)
        longest = g_str_equal(*names, c.limit) ? longest : fmax(longest, time_of(c, *names));
    return longest;
}

// Whatever the method, the arithmetic must be done, and the data must cross DRAM once.
static double essential(Case c)
{
    double once =
        fmin(get_number(c.estimate, "footprint_bytes"), get_number(c.estimate, "requested_bytes"));
    double share = fmin(1, once / fmax(1, get_number(c.estimate, "dram_bytes")));
    return fmax(longest_other(c, STRV(ARITHMETIC)), time_of(c, "dram") * share);
}

static double both_ways(const json_t *counters, const char *space, const char *what)
{
    return get_number(counters, g_strdup_printf("%s_load_%s", space, what)) +
           get_number(counters, g_strdup_printf("%s_store_%s", space, what));
}

static bool is(Case c, const char *limits_with_spaces)
{
    return STRV_CONTAINS(g_strsplit(limits_with_spaces, " ", -1), c.limit);
}

// A cause that a small change removes, and that may hide behind several limits.
static Advice find_waste(Case c)
{
    double passes = fmax(1, get_number(c.estimate, "l1_passes")),
           lanes = get_number(c.estimate, "active_lanes");
    double conflicts =
        both_ways(c.kernel, "shared", "conflicts") / get_number(c.kernel, "launches") / passes;
    bool waits_for_l1 = is(c, "l1") || (is(c, "latency") && time_of(c, "l1") > 0.4 * c.ms);
    if (waits_for_l1 && conflicts > 0.3)
        return (Advice){
            g_strdup_printf(
                "Bank conflicts take %.0f%% of the passes through shared memory and L1: pad the "
                "array's rows, or let neighbouring lanes use neighbouring words.",
                100 * conflicts),
            fmax(time_of(c, "l1") * (1 - conflicts),
                 longest_other(c, STRV(ARITHMETIC, "instructions", "dram", "l2")))};
    if (is(c, "l1 l2 latency") && get_number(c.estimate, "local_passes") > 0.3 * passes)
        return (Advice){"An array lives in local memory: index it only with constants, in unrolled "
                        "loops, so that it can stay in registers.",
                        essential(c)};
    if (waits_for_l1 && get_number(c.estimate, "constant_passes") > 0.5 * passes)
        return (Advice){"Constant memory serves one address in two clocks: if lanes read different "
                        "elements, or a loop does little else, try shared or global memory.",
                        essential(c)};
    if ((waits_for_l1 || is(c, "dram l2 pcie")) && c.useful < 0.6)
        return (Advice){
            g_strdup_printf("Warps touch %.1f times as many sectors as their data needs: coalesce "
                            "the accesses, so that neighbouring lanes use neighbouring addresses.",
                            1 / c.useful),
            essential(c)};
    if (is(c, "fp32 fp64 integer special instructions") && lanes < 24)
        return (Advice){
            g_strdup_printf(
                "On average only %.0f of a warp's 32 lanes are active: let the threads of a warp "
                "take the same branches, and make blocks a multiple of 32 threads.",
                lanes),
            fmax(time_of(c, c.limit) * lanes / 32, time_of(c, "dram"))};
    return (Advice){0};
}

// nvcc has inlined the exact functions, so only the source shows that they are there.
static Advice find_exact_function(Case c)
{
    const char *name = NULL;
    double share = 0, most = 0;
    JSON_EACH (line, json_object_get(c.kernel, "lines")) {
        double own = get_number(line, "share");
        const char *called =
            capture("^(?:(?!//).)*?\\b((?:sin|cos|sincos|tan|exp|exp10|log|log2|log10|pow)f) *\\(",
                    source_line(get_text(line, "file"), (size_t)get_number(line, "line")));
        share += called ? own : 0;
        if (called && own > most) {
            name = called;
            most = own;
        }
    }
    if (share < 0.4 || !is(c, "fp32 integer special instructions"))
        return (Advice){0};
    return (Advice){g_strdup_printf("Each %s takes many instructions: if a larger error will do, "
                                    "use __%s, which the special unit works out directly.",
                                    name, name),
                    fmax(fmax(c.ms * (1 - share), time_of(c, "special") / 2),
                         longest_other(c, STRV("dram", "l2", "l1")))};
}

static Advice against_latency(Case c)
{
    double floor = longest_other(c, STRV(THROUGHPUTS)),
           occupancy = get_number(c.estimate, "occupancy");
    const char *cause = get_text(c.estimate, "occupancy_limit");
    if (get_number(c.estimate, "longest_block_ms") > 0.7 * c.ms &&
        get_number(c.estimate, "longest_block_ms") > 2 * get_number(c.estimate, "mean_block_ms"))
        return (Advice){"A few blocks run far longer than the rest: share the work out evenly.",
                        floor};
    if (occupancy <= 0.5 && g_str_equal(cause, "blocks"))
        return (Advice){"Blocks this small leave an SM too few warps to hide latency: use 128 "
                        "threads per block or more.",
                        floor};
    if (occupancy <= 0.5 && !g_str_equal(cause, "threads"))
        return (Advice){g_strdup_printf("Too few warps fit on an SM to hide latency: use %s, or "
                                        "give each thread more independent work.",
                                        g_str_equal(cause, "registers") ? "fewer registers"
                                                                        : "less shared memory"),
                        floor};
    return (Advice){get_number(c.kernel, "barriers") * 200 > get_number(c.kernel, "threads") * 4
                        ? "Warps mostly wait, for loads and at barriers: give each thread several "
                          "elements, so that more work is done between two barriers."
                        : "Warps mostly wait for results: give each thread several elements, and "
                          "load them all before using any.",
                    floor};
}

static Advice against_limit(Case c)
{
    double others = longest_other(c, STRV(THROUGHPUTS));
    if (is(c, "latency"))
        return against_latency(c);
    if (is(c, "few_blocks"))
        return (Advice){"The grid is too small to fill the GPU: share the work among more blocks, "
                        "several for each SM.",
                        others * get_number(c.estimate, "active_lanes") / 32};
    if (is(c, "many_blocks"))
        return (Advice){"Starting the blocks takes longer than their work: use larger blocks, or "
                        "give each thread several elements.",
                        essential(c)};
    if (is(c, "atomics"))
        return (Advice){"Atomics on the same address take turns: combine values within each "
                        "thread, warp or block first, and then make one atomic for them all.",
                        essential(c)};
    if (is(c, "l1") && both_ways(c.kernel, "shared", "requests") == 0)
        return (Advice){
            "Threads load the same values again and again: keep a tile in shared memory, or let "
            "each thread compute several results from what it has loaded.",
            essential(c)};
    if (is(c, "l1 l2"))
        return (Advice){is(c, "l2")
                            ? "Blocks fetch the same data again and again: load a tile into shared "
                              "memory once, and reuse it."
                            : "There are too many loads for the arithmetic: let each thread "
                              "compute several results from the values that it has in registers.",
                        essential(c)};
    if (is(c, "texture"))
        return (Advice){
            "Texture units serve fewer lanes per clock than plain loads do: make fewer fetches, "
            "fetch several channels at once, or use plain loads where no filtering is needed.",
            essential(c)};
    if (is(c, "pcie"))
        return (Advice){"The data is in the host's memory: if it is used more than once, copy it "
                        "to the GPU first.",
                        others};
    if (is(c, "fp64"))
        return (Advice){"Use float where its precision is enough, and look for constants such as "
                        "0.5 that should be 0.5f.",
                        longest_other(c, STRV("fp32", "dram", "l2", "l1", "instructions"))};
    if (is(c, "special"))
        return (Advice){"Divisions, roots, conversions and functions such as expf share a small "
                        "unit: compute each once and reuse it, or multiply by a reciprocal.",
                        longest_other(c, STRV("fp32", "fp64", "dram", "l2", "l1"))};
    if (is(c, "integer instructions"))
        return (Advice){
            "Most instructions are not floating-point arithmetic: give each thread more elements, "
            "unroll loops, and move index arithmetic and divisions out of them.",
            essential(c)};
    if (is(c, "dram"))
        return (Advice){"It is memory-bound, so a large gain needs fewer bytes: fuse it with the "
                        "kernel before or after it, or use a smaller type.",
                        time_of(c, "dram")};
    return (Advice){
        is(c, "tensor")
            ? "It is compute-bound on the tensor cores, so a large gain "
              "needs fewer products or a narrower type."
            : "It is compute-bound, so a large gain needs a method with less arithmetic.",
        time_of(c, c.limit)};
}

static const char *show_gain(double gain)
{
    return gain < 1.995 ? g_strdup_printf("%.0f%%", fmax(1, 100 * (gain - 1)))
                        : g_strdup_printf(gain < 9.95 ? "%.1f times" : "%.0f times", gain);
}

void add_advice(json_t *kernel)
{
    json_t *estimate = json_object_get(kernel, "estimate");
    double sectors = both_ways(kernel, "global", "sectors"), ms = get_number(estimate, "ms");
    Case c = {kernel, estimate, get_text(estimate, "limit"), ms,
              sectors > 0 ? both_ways(kernel, "global", "ideal_sectors") / sectors : 1};
    double launch = time_of(c, "launch");
    c.ms -= launch;
    Advice advice = find_waste(c), plain = against_limit(c);
    Advice exact = find_exact_function(c);
    bool is_at_peak = !advice.text && !exact.text && is(c, "dram fp32 tensor");
    plain = exact.text ? exact : plain;
    if (!advice.text || ((exact.text || is(c, "fp64 special")) && plain.floor < advice.floor))
        advice = plain;
    double gain = fmax(1, ms / (launch + advice.floor));
    const char *text =
        g_strdup_printf(is_at_peak ? "%s Tuning alone could make it at most %s faster."
                                   : "%s That could make it at most %s faster.",
                        advice.text, show_gain(gain));
    if (is(c, "launch")) {
        gain = ms / c.ms;
        text = g_strdup_printf(
            "There is so little work that launching it takes most of the time. Try a larger "
            "problem, or fuse it with another kernel, which saves at most %s.",
            show_milliseconds(launch));
    }
    bool is_constant = is(c, "l1") && get_number(estimate, "constant_passes") >
                                          get_number(estimate, "l1_passes") / 2;
    json_object_set(estimate, "limit_text",
                    json_string(is_constant ? "the constant cache" : limit_text(c.limit)));
    json_object_set(estimate, "advice", json_string(text));
    json_object_set(estimate, "gain", json_real(gain));
}
