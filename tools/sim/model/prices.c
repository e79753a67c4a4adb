// The machine instructions that ptxas makes of one PTX instruction, taken alone.
#include "card.h"
#include "ptx/instructions/forms.h"
#include "steps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum { ANY, F32, F64, I64 } Operands;

typedef struct {
    const char *opcodes;
    Operands operands;
    float instructions;
    float fp32, fp64, logic, multiply, special; // how many of them go to each unit
    float chain; // the longest run of them that depend on each other, the special ones aside
    float flops;
    StepRole role;
} Price;

// The first row that fits is taken. An exact division or root refines the special unit's guess by
// Newton's method, and branches round its rare cases. Integer additions can go to either of two
// units. Signs and absolute values are options of the instruction that uses them.
// clang-format off
static const Price prices[] = {
    //                                         all  fp32 fp64 logic mul spec chain flops
    {"mov cvta ld.param",                 ANY,   0},
    {"st.param",                          ANY,   1},
    {"neg abs",                           F32,   0},
    {"neg abs",                           F64,   0},
    {"fma mad",                           F32,   1,  1,  0,  0,   0,   0,  1,  2},
    {"add sub mul",                       F32,   1,  1,  0,  0,   0,   0,  1,  1},
    {"fma mad",                           F64,   1,  0,  1,  0,   0,   0,  1,  2},
    {"add sub mul",                       F64,   1,  0,  1,  0,   0,   0,  1,  1},
    {"setp set",                          F64,   1,  0,  1,  0,   0,   0,  1},
    {"min max",                           F64,   4,  0,  1,  3,   0,   0,  2},
    {"div.approx div.full",               F32,   4,  3,  0,  0,   0,   1,  2,  1},
    {"ex2.approx.ftz lg2.approx.ftz rcp.approx.ftz rsqrt.approx.ftz sqrt.approx.ftz tanh",
                                          ANY,   1,  0,  0,  0,   0,   1,  0,  1},
    {"sin cos",                           F32,   2,  1,  0,  0,   0,   1,  1,  1},
    {"ex2 lg2 rcp.approx rsqrt sqrt.approx",
                                          F32,   4,  2,  0,  1,   0,   1,  3,  1},
    {"div",                               F32,  13,  5,  0,  1,   0,   2,  6,  1, BRANCHES},
    {"rcp sqrt",                          F32,  12,  4,  0,  2,   0,   1,  5,  1, BRANCHES},
    {"div sqrt",                          F64,  17,  1,  8,  3,   0,   1,  9,  1, BRANCHES},
    {"rcp rsqrt",                         F64,  12,  0,  5,  3,   0,   1,  6,  1, BRANCHES},
    {"div rem",                           I64, 100,  0,  0, 45,  45,   3, 40,  0, BRANCHES},
    {"div.s32 rem.s32",                   ANY,  28,  0,  0, 15,   9,   3, 16},
    {"div rem",                           ANY,  24,  0,  0, 11,   8,   3, 13},
    {"mul.hi mad.hi",                     I64,   8,  0,  0,  3,   8,   0,  5},
    {"mul mad",                           I64,   4,  0,  0,  0.5f, 4.5f, 0, 3},
    {"mul.hi mad.hi mul.wide mad.wide",   ANY,   1,  0,  0,  0,   2,   0,  1},
    {"mul mad mul24 mad24 madc dp4a dp2a", ANY,  1,  0,  0,  0,   1,   0,  1},
    {"add sub neg",                       I64,   2,  0,  0,  1.5f, 0.5f, 0, 2},
    {"add sub neg addc subc shl.b32",     ANY,   1,  0,  0,  0.5f, 0.5f, 0, 1},
    {"popc clz brev bfind",               ANY,   1,  0,  0,  0,   0,   1},
    {"ld ldu st atom red ldmatrix stmatrix suld sust cp.async.bulk",
                                          ANY,   1, .role = ACCESSES},
    {"wmma.load wmma.store",              ANY,   4, .role = ACCESSES},
    {"tex",                               ANY,   1, .role = FETCHES},
    {"membar.gl membar.sys fence.sc.gpu fence.sc.sys fence.acq_rel.gpu fence.acq_rel.sys",
                                          ANY,   3, .role = FENCES},
    {"cp.async.ca cp.async.cg",           ANY,   1, .role = COPIES},
    {"cp.async.commit_group",             ANY,   1, .role = COMMITS},
    {"cp.async.wait_group cp.async.wait_all", ANY, 1, .role = AWAITS},
    {"bar.warp",                          ANY,   1},
    {"bra brx call ret exit bar barrier", ANY,   1, .role = BRANCHES},
    {"",                                  I64,   2,  0,  0,  2,   0,   0,  2},
    {"",                                  ANY,   1,  0,  0,  1,   0,   0,  1}};
// clang-format on

enum { SPECIAL_CYCLES = 18, TENSOR_CYCLES = 16, TEXELS_A_CLOCK = 4 };

// Even a loop of nothing but multiply-adds issues in only this share of the clocks.
static const float sustained_issue = 0.92f;

bool has_opcode(const Instruction *in, const char *prefixes)
{
    for (const char *at = prefixes; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (strncmp(in->opcode, at, length) == 0 && strchr(".:", in->opcode[length]))
            return true;
        at += length;
    }
    return !*prefixes;
}

// Halves use the units of floats, one or two at a time.
static Operands operands_of(Type type)
{
    return type == TYPE_f64 ? F64 : is_float(type) ? F32 : bits_of(type) == 64 ? I64 : ANY;
}

static Price price_of_conversion(Type to, Type from)
{
    if (!is_float(to) && !is_float(from)) // only a sign needs an instruction to extend it
        return is_signed(from) && bits_of(to) > bits_of(from)
                   ? (Price){.instructions = 1, .logic = 1, .chain = 1}
                   : (Price){0};
    if (to == TYPE_f64 || from == TYPE_f64)
        return (Price){.instructions = 1, .fp64 = 1, .special = 1};
    if (!is_float(to) || to == from || bits_of(from) == 64)
        return (Price){.instructions = 1, .special = 1};
    return (Price){.instructions = 1, .logic = 1, .chain = 1};
}

static Price price_of(const Instruction *in)
{
    if (in->is_hidden)
        return (Price){0};
    if (in->run == run_special || in->run == run_load_argument)
        return (Price){.instructions = 1, .chain = 4};
    if (has_opcode(in, "cvt") && !(in->flags & FLAG(sat) && in->types[0] == in->types[1]))
        return price_of_conversion(in->types[0], in->types[1]);
    const Price *price = prices;
    while (!has_opcode(in, price->opcodes) ||
           (price->operands != ANY && price->operands != operands_of(in->types[0])))
        price++;
    return *price;
}

// The card's rate is for halves. It is inversely proportional to the width of the inputs.
static void price_product(Step *step)
{
    const Instruction *in = step->in;
    const char *shape = in->opcode;
    while (shape && !(shape[1] == 'm' && shape[2] >= '0' && shape[2] <= '9'))
        shape = strchr(shape + 1, '.');
    unsigned m, n, k;
    if (!shape || sscanf(shape, ".m%un%uk%u", &m, &n, &k) != 3) // NOLINT(cert-err34-c)
        return;
    bool is_wgmma = has_opcode(in, "wgmma");
    double flops = 2.0 * (is_wgmma ? m / 4 : m) * n * k, bits = bits_of(in->types[1]);
    double tflops = is_wgmma ? card.wgmma_tflops : card.tensor_tflops;
    double flops_a_clock =
        bits == 64 ? 4 * card.fp64_per_clock : tflops * 1e6 / card.clock_mhz / card.sms * 16 / bits;
    *step = (Step){.in = in, .flops = (float)(flops / WARP_SIZE)};
    step->cycles[TENSOR] = (float)(flops / flops_a_clock);
    step->instructions = has_opcode(in, "wmma") ? 2 : 1;
    if (is_wgmma) // it runs in the background, and reads its tiles straight from shared memory
        step->cycles[L1] = (float)((m + n) * k * bits / 8 / 128 / 4);
    else
        step->latency = TENSOR_CYCLES + SCHEDULERS * step->cycles[TENSOR];
}

// A fetch takes a turn for every two words of a texel, or half as long if it goes by an index. Each
// slice of a volume, and each word of a texel, is filtered in a turn of its own.
void step_price_fetch(Step *step, unsigned texel_bytes, bool is_filtered)
{
    float words = fmaxf(1, (float)texel_bytes / 4);
    float slices = strstr(step->in->opcode, ".3d") ? 2 : 1;
    bool has_index = strstr(step->in->opcode, ".1d") && !is_float(step->in->types[1]);
    float turns = is_filtered ? slices * words : fmaxf(1, words / 2) / (has_index ? 2 : 1);
    step->cycles[TEXTURE] = fmaxf(step->cycles[TEXTURE], turns * WARP_SIZE / TEXELS_A_CLOCK);
}

void step_price(Step *step)
{
    const Instruction *in = step->in;
    Price price = price_of(in);
    step->role = price.role;
    step->is_retried =
        in->space == SHARED && has_opcode(in, "atom red") && operands_of(in->types[0]) != ANY;
    price.instructions += step->is_retried ? 6 : 0;
    step->instructions = price.instructions;
    step->flops =
        price.flops * (in->types[0] == TYPE_f16x2 || in->types[0] == TYPE_bf16x2 ? 2.f : 1.f);
    if (in->types[0] == TYPE_f16 || in->types[0] == TYPE_bf16) // only pairs get the full rate
        price.fp32 *= 2;
    step->cycles[FP32] = (float)(price.fp32 * WARP_SIZE / card.fp32_per_clock);
    step->cycles[FP64] = (float)(price.fp64 * WARP_SIZE / card.fp64_per_clock);
    step->cycles[LOGIC] = (float)(price.logic * WARP_SIZE / card.integer_per_clock);
    step->cycles[MULTIPLY] = (float)(price.multiply * WARP_SIZE / card.integer_per_clock);
    step->cycles[SPECIAL] = (float)(price.special * WARP_SIZE / card.special_per_clock);
    step->latency =
        (float)(price.chain * (price.fp64 > 0 ? card.fp64_cycles : card.arithmetic_cycles) +
                (price.special > 0 ? SPECIAL_CYCLES : 0));
    if (has_opcode(in, "shfl match redux")) {
        *step = (Step){.in = in, .instructions = 1, .latency = (float)card.shared_cycles};
        step->cycles[L1] = 1;
    } else if (has_opcode(in, "mma wmma.mma wgmma.mma_async")) {
        price_product(step);
    } else if (step->role == FETCHES) {
        step_price_fetch(step, 4, false);
    }
    // A double's operands take two clocks to fetch.
    step->cycles[ISSUE] = (step->instructions / sustained_issue + price.fp64) / SCHEDULERS;
}
