// Reads a kernel's code once, and does to its instructions roughly what ptxas will: see steps.h.
#include "steps.h"
#include "loops.h"
#include "ptx/instructions/forms.h"
#include "ptx/instructions/memory.h"
#include "queues.h"

#include <glib.h>

enum { MOST_PREDICATED = 12, MOST_WITHOUT_BRANCH = 7, MOST_UNROLLED = 20, MERGING_REACH = 400 };

// One function, while it is being read.
typedef struct {
    Code *code;
    Step *steps;
    size_t count;
    uint16_t *numbers; // of registers, by their place in a frame; 0 until one is seen
    Step **writers;    // likewise: the latest in the text to write it
} Reading;

static uint16_t number_of(Reading *reading, uint32_t at)
{
    uint16_t *number = &reading->numbers[at / 4];
    if (!*number)
        *number = (uint16_t)++reading->code->register_count;
    return *number;
}

static Step *writer_of(const Reading *reading, Operand operand)
{
    return operand.bank == REGISTERS && !operand.is_absent ? reading->writers[operand.at / 4]
                                                           : NULL;
}

static bool is_load(const Step *step)
{
    return step->role == ACCESSES || step->role == FETCHES;
}

static bool differs_by_lane(const Instruction *in)
{
    for (const char *const *name = (const char *[]){"%tid.x", "%tid.y", "%tid.z", "%laneid", NULL};
         *name; name++)
        if (in->run == run_special && in->offset == special_register_named(*name, strlen(*name)))
            return true;
    return false;
}

static void note_registers(Reading *reading, Step *step)
{
    const Instruction *in = step->in;
    step->reads = g_new(uint16_t, in->operand_count + 2); // with room for two predicates
    step->writes = g_new(uint16_t, in->operand_count + 1);
    step->is_uniform = !differs_by_lane(in);
    step->holds_data = is_load(step);
    if (in->guard != ALWAYS_TRUE_AT)
        step->reads[step->read_count++] = number_of(reading, in->guard);
    bool is_atomic = has_opcode(in, "atom red");
    for (int i = 0, read = 0; i < in->operand_count; i++) {
        Operand operand = in->operands[i];
        Step *writer = operand.is_written ? NULL : writer_of(reading, operand);
        if (writer) {
            writer->readers++;
            bool is_address = step->role == FETCHES || (step->role == ACCESSES && read == 0);
            reading->code->follows_data |= is_address && writer->holds_data;
            step->holds_data |= writer->holds_data;
            step->uses_load |= is_load(writer) || (writer->uses_load && !writer->instructions);
            if (!is_atomic || read == 0)
                step->is_uniform &= writer->is_uniform && !has_opcode(writer->in, "atom");
        }
        read += !operand.is_written;
        if (operand.bank == REGISTERS && !operand.is_absent)
            *(operand.is_written ? &step->writes[step->write_count++]
                                 : &step->reads[step->read_count++]) =
                number_of(reading, operand.at);
    }
}

static void note_writes(Reading *reading, Step *step)
{
    for (int i = 0; i < step->in->operand_count; i++)
        if (step->in->operands[i].is_written)
            reading->writers[step->in->operands[i].at / 4] = step;
}

static void note_target(Step *branch)
{
    if (branch->in->run != run_branch)
        return;
    Step *target = target_of(branch);
    if (!target->way_in || target <= branch)
        target->way_in = branch;
}

// ---- Folding ----

static void scale(Step *step, float factor)
{
    step->instructions *= factor;
    step->latency *= factor;
    for (int part = 0; part < PARTS; part++)
        step->cycles[part] *= factor;
}

static bool has_constant(const Instruction *in)
{
    return in->operand_count > 2 && in->operands[2].bank == CONSTANTS;
}

// One machine instruction can add three numbers, shift or multiply and then add, or combine three
// sets of bits. A comparison can combine its result with another.
static bool folds_into(const Step *first, const Step *second)
{
    const Instruction *a = first->in, *b = second->in;
    if (first->is_absorbing || second->is_absorbing || is_float(a->types[0]) ||
        is_float(b->types[0]))
        return false;
    if (has_opcode(b, "add sub"))
        return (has_opcode(a, "shl") && has_constant(a)) ||
               (first->readers == 1 && has_opcode(a, "add sub"));
    if (has_opcode(b, "shl"))
        return has_opcode(a, "cvt") && first->readers == 1;
    return first->readers == 1 && has_opcode(a, "and or xor not") &&
           has_opcode(b, "and or xor not");
}

static void fold(Step *step)
{
    Step *const *writers = step->writers;
    const Instruction *in = step->in;
    if (in->types[0] == TYPE_pred && has_opcode(in, "and or not"))
        scale(step, 0);
    // The usual address, base + 4 * index, is one wide multiply-add.
    for (int i = 1; i < MIN(in->operand_count, MIN_OPERANDS) && step->instructions > 0; i++) {
        Step *writer = writers[i];
        if (writer && has_opcode(in, "add") && has_opcode(writer->in, "mul.wide mul.lo")) {
            scale(step, writer->is_absorbing ? 0.5f : 0);
            writer->is_absorbing = true;
        } else if (writer && folds_into(writer, step)) {
            scale(writer, 0);
            step->is_absorbing = !has_opcode(in, "shl");
        }
    }
    // A constant at a fixed address is an operand of the instruction that uses it.
    if (in->space == CONSTANT && step->role == ACCESSES &&
        in->operands[in->vector].bank != REGISTERS) {
        scale(step, 0.5f);
        step->role = COMPUTES;
    }
}

// A short `if` becomes instructions with a predicate, and no longer stands in the way of others.
static void predicate_if_short(Reading *reading, Step *branch)
{
    const Instruction *in = branch->in;
    if (in->run != run_branch || in->is_hidden || in->target <= in)
        return;
    Step *end = target_of(branch);
    float length = 0;
    for (Step *step = branch + 1; step < end; step++)
        length += step->role == BRANCHES && step + 1 < end ? MOST_PREDICATED : step->instructions;
    if (length > MOST_PREDICATED || (end[-1].role == BRANCHES && end[-1].in->run != run_branch) ||
        end[-1].in->is_back_edge)
        return;
    branch->role = COMPUTES;
    if (length <= MOST_WITHOUT_BRANCH && in->guard != ALWAYS_TRUE_AT) {
        branch->skipped = length;
        scale(branch, 0);
    }
    for (Step *step = branch + 1; step < end && in->guard != ALWAYS_TRUE_AT; step++)
        if (step->read_count < step->in->operand_count + 2)
            step->reads[step->read_count++] = number_of(reading, in->guard);
}

// Whether the step is in a loop that leaves this operand of it alone.
static bool is_invariant(const Reading *reading, const Step *step, int index)
{
    const Step *bottom = step, *end = reading->steps + reading->count;
    while (bottom < end && !(bottom->in->run == run_branch && bottom->in->is_back_edge &&
                             bottom->in->target <= step->in))
        bottom++;
    if (bottom == end)
        return false;
    Operand operand = step->in->operands[index];
    for (const Instruction *in = bottom->in->target; in < bottom->in; in++)
        for (int i = 0; i < in->operand_count && operand.bank == REGISTERS; i++)
            if (in->operands[i].is_written && in->operands[i].at == operand.at &&
                !has_opcode(in, "ld.param"))
                return false;
    return true;
}

// Integer divisions by one divisor share its reciprocal, and a loop finds it beforehand.
static void share_reciprocal(const Reading *reading, Step *step)
{
    Type type = step->in->types[0];
    if (is_float(type) || !has_opcode(step->in, "div rem"))
        return;
    bool is_known = is_invariant(reading, step, 2);
    for (const Step *other = step - 1; other >= reading->steps && other->role != BRANCHES; other--)
        is_known |= other->writers[2] == step->writers[2] && has_opcode(other->in, "div rem");
    if (is_known && bits_of(type) < 64) {
        scale(step, is_signed(type) ? 0.52f : 0.47f);
        step->cycles[SPECIAL] = 0;
    }
}

// ---- Unrolling ----

static bool forbids_unrolling(const char *text, unsigned first_line, unsigned last_line)
{
    const char *first = text;
    for (unsigned line = 1; text && line < last_line; line++) {
        first = line == first_line ? text : first;
        text = strchr(text + 1, '\n');
    }
    return text && g_strstr_len(first, text - first, "nounroll");
}

// nvcc has unrolled loops already, but ptxas unrolls a short, straight one with a constant step
// again.
static void unroll_if_short(const Reading *reading, Step *branch)
{
    if (!branch->loop || !branch->in->is_back_edge || !branch->guard_writer)
        return;
    Step *top = target_of(branch), *test = branch->guard_writer;
    const Step *counter = test->writers[2];
    float length = 0;
    for (const Step *step = top; step < branch; step++)
        length += step->role == BRANCHES ? MOST_UNROLLED : step->instructions;
    if (length >= MOST_UNROLLED || !counter || counter < top || !has_constant(counter->in) ||
        top == reading->steps ||
        forbids_unrolling(reading->code->kernel->program->text, top[-1].in->ptx_line,
                          branch->in->ptx_line))
        return;
    branch->is_unrolled = true;
    for (Step *step = top; step <= branch; step++)
        if (step == branch || step == test ||
            (has_opcode(step->in, "add") && !is_float(step->in->types[0]) &&
             has_constant(step->in)))
            scale(step, 1.0f / UNROLLING);
}

// ---- Merging accesses to shared and constant memory ----

static bool may_merge(const Step *step)
{
    const Instruction *in = step->in;
    return (in->space == SHARED || in->space == CONSTANT) && step->role == ACCESSES &&
           has_opcode(in, "ld st") && in->vector == 1 && !step->leader &&
           bits_of(in->types[0]) >= 32 && !(in->flags & STRONG);
}

// Looks for the same kind of access `bytes` further on, through the same address register.
static Step *find_neighbour(const Reading *reading, Step *leader, int bytes)
{
    int address = leader->in->opcode[0] == 'l';
    Step *end = MIN(reading->steps + reading->count, leader + MERGING_REACH);
    for (Step *step = leader + 1; step < end && step->role != BRANCHES; step++) {
        if (step->way_in && (step->way_in < leader || step->way_in >= step))
            break; // a warp can get here without passing the leader
        if (step->in->space != leader->in->space)
            continue;
        if (step->in->opcode[0] != leader->in->opcode[0] && step->role == ACCESSES)
            break;
        if (may_merge(step) && step->in->offset == leader->in->offset + bytes &&
            step->in->operands[address].at == leader->in->operands[address].at &&
            step->writers[address] == leader->writers[address])
            return step;
    }
    return NULL;
}

static void merge(const Reading *reading, Step *leader)
{
    int size = (int)bits_of(leader->in->types[0]) / 8, count = 1;
    int widest = leader->in->space == CONSTANT ? 8 : 16;
    Step *group[4] = {leader};
    while (count * size < widest && leader->in->offset % (count > 1 ? 16 : 2 * size) == 0 &&
           (group[count] = find_neighbour(reading, leader, count * size)))
        count++;
    count -= count == 3;
    for (int i = 0; i < count && count > 1; i++)
        group[i]->leader = leader;
    leader->merged_size = (uint8_t)(count * size);
}

// A load can be moved above stores that go through the same register, to other offsets.
static bool passes_stores(const Reading *reading, const Step *load)
{
    const Instruction *in = load->in;
    if (in->flags & FLAG(nc))
        return true;
    if (in->space != GLOBAL || !has_opcode(in, "ld") || in->flags & STRONG || in->vector > 1)
        return false;
    bool follows_store = false;
    for (const Step *step = load - 1; step >= reading->steps && step->role != BRANCHES; step--) {
        if (!has_opcode(step->in, "st.global"))
            continue;
        if (step->writers[0] != load->writers[1] || step->in->offset == in->offset)
            return false;
        follows_store = true;
    }
    return follows_store;
}

// ---- A whole kernel ----

static bool may_wait_for_others(const Instruction *in)
{
    return has_opcode(in, "atom.cas atom.global.cas") ||
           (has_opcode(in, "ld") && in->space != SHARED && in->flags & STRONG);
}

static void read_function(Code *code, const Function *function, Step *steps)
{
    size_t count = function->length, places = function->register_bytes / 4;
    Reading reading = {code, steps, count, g_new0(uint16_t, places), g_new0(Step *, places)};
    for (size_t i = 0; i < count; i++) {
        Step *step = &steps[i];
        const Instruction *in = step->in = &function->code[i];
        step_price(step);
        if (i > 0 && in[-1].is_hidden)
            step->hidden_before = (uint8_t)(step[-1].hidden_before + 1);
        note_registers(&reading, step);
        for (int k = 0; k < MIN(in->operand_count, MIN_OPERANDS); k++)
            step->writers[k] =
                in->operands[k].is_written ? NULL : writer_of(&reading, in->operands[k]);
        step->guard_writer = reading.writers[in->guard / 4];
        note_target(step);
        loop_find(step);
        code->follows_data |= step->guard_writer && step->guard_writer->holds_data;
        note_writes(&reading, step);
        code->reads_memory |=
            is_load(step) && step->write_count > 0 && (in->space == GLOBAL || in->space == GENERIC);
        code->waits_for_blocks |= may_wait_for_others(in);
        code->has_mbarrier |= has_opcode(in, "mbarrier");
    }
    for (size_t i = 0; i < count; i++) {
        fold(&steps[i]);
        share_reciprocal(&reading, &steps[i]);
        unroll_if_short(&reading, &steps[i]);
        steps[i].passes_stores = steps[i].role == ACCESSES && passes_stores(&reading, &steps[i]);
    }
    for (size_t i = count; i-- > 0;)
        predicate_if_short(&reading, &steps[i]);
    for (size_t i = 0; i < count; i++)
        if (may_merge(&steps[i]))
            merge(&reading, &steps[i]);
    code->has_queue |= queues_find(steps, count);
    g_free(reading.numbers);
    g_free(reading.writers);
}

// ptxas says how many spills the code has, but not where. They are spread evenly over it.
static void add_spills(Code *code)
{
    float instructions = 0;
    for (size_t i = 0; i < code->count; i++)
        instructions += code->steps[i].instructions;
    float spills = (float)(code->needs.spill_store_bytes + code->needs.spill_load_bytes) / 4;
    for (Step *step = code->steps; spills > 0 && step < code->steps + code->count; step++) {
        step->cycles[L1] += step->instructions * spills / instructions;
        step->cycles[ISSUE] *= 1 + spills / instructions;
    }
}

Code *code_of(const Kernel *kernel)
{
    static GHashTable *known;
    known = known ? known : g_hash_table_new(NULL, NULL);
    Code *code = g_hash_table_lookup(known, kernel);
    if (code)
        return code;
    const Program *program = kernel->program;
    code = g_new0(Code, 1);
    code->kernel = kernel;
    code->needs = needs_of(kernel);
    for (const Function *function = program->functions; function; function = function->next)
        code->count += function->length;
    code->of_function = g_new(Step *, program->function_count);
    Step *steps = code->steps = g_new0(Step, code->count);
    for (const Function *function = program->functions; function; function = function->next) {
        read_function(code, function, code->of_function[function->index] = steps);
        steps += function->length;
    }
    add_spills(code);
    g_hash_table_insert(known, (void *)kernel, code);
    return code;
}
