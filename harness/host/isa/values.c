#include "values.h"

#include <stdlib.h>
#include <sys/param.h>

#include "access.h"

enum { WHOLE = 16, MAX_PARTS = 32 };

/* One register of an operand. A scalable one is as long as struct access counts it. */
struct part {
    unsigned number, bytes;
};

struct parts {
    struct part items[MAX_PARTS];
    size_t count;
    unsigned bytes;
};

static void add_parts(struct parts *parts, const struct operand *operand)
{
    const unsigned span = MAX(operand->span, 1);
    const unsigned bytes = !operand->is_scalable             ? operand->bytes / span
                           : operand->kind == PREDICATE_BANK ? SCALABLE_UNIT / 8
                                                             : SCALABLE_UNIT;
    for (unsigned i = 0; i < span && parts->count < MAX_PARTS; i++) {
        parts->items[parts->count++] = (struct part){operand->number + i, bytes};
        parts->bytes += bytes;
    }
}

/* The registers outside its address that have this role. None if it has lanes or a predicate. */
static struct parts data_of(const struct instruction *instruction, unsigned role)
{
    struct parts parts = {0};
    EACH (operand, instruction->operands) {
        if (operand->has_lane || operand->merges || operand->zeroes)
            return (struct parts){0};
        if (is_register(operand) && operand->place <= IN_LIST && (operand->role & role))
            add_parts(&parts, operand);
    }
    return parts;
}

static struct value narrowed(struct value value, const struct instruction *instruction,
                             struct part part)
{
    const unsigned whole = instruction->set != A64 ? 4 : part.number < FIRST_PREDICATE ? 8 : WHOLE;
    value.bytes =
        part.bytes < whole && part.number != FLAGS ? MIN(value.bytes, part.bytes) : value.bytes;
    return value;
}

static struct value sum_of(struct value sum, struct value more, int64_t times)
{
    sum.offset = (int64_t)((uint64_t)sum.offset + (uint64_t)more.offset * (uint64_t)times);
    sum.has_drifted |= more.has_drifted || more.times || more.origin == MIXED ||
                       (more.origin != CONSTANT && sum.times && sum.term != more.origin);
    if (more.origin != CONSTANT) {
        sum.times += times;
        sum.term = sum.times ? more.origin : 0;
    }
    return sum;
}

static struct value value_in(const struct value_state *values, const struct operand *operand)
{
    return is_register(operand)
               ? values->registers[operand->number]
               : (struct value){CONSTANT, .offset = operand->value, .bytes = WHOLE};
}

static bool is_same(struct value a, struct value b)
{
    return a.origin == b.origin && a.term == b.term && a.offset == b.offset && a.times == b.times &&
           a.bytes == b.bytes && a.has_drifted == b.has_drifted && a.is_rewound == b.is_rewound;
}

static bool is_same_base(struct value a, struct value b)
{
    return a.origin == b.origin && a.origin != MIXED && a.term == b.term && a.times == b.times &&
           !a.has_drifted && !b.has_drifted;
}

/* Pointers of different origins are taken to lead to different memory. */
static void forget_slots(struct value_state *values, struct value address, unsigned bytes)
{
    size_t kept = 0;
    for (size_t i = 0; i < values->slot_count; i++) {
        const struct slot *slot = &values->slots[i];
        if (!is_same_base(slot->address, address) ||
            slot->address.offset >= address.offset + bytes ||
            slot->address.offset + slot->bytes <= address.offset)
            values->slots[kept++] = *slot;
    }
    values->slot_count = kept;
}

static void transfer(const struct instruction *instruction, const struct value_state *before,
                     struct value_state *after)
{
    const struct access *access = instruction->access;
    struct value address = value_in(before, &access->base);
    address.offset += access->offset;
    if (access->index.kind)
        address = sum_of(address, value_in(before, &access->index), 1);
    if (access->writes)
        forget_slots(after, address, access->length);
    const struct parts data = data_of(instruction, access->writes ? READ : WRITTEN);
    if (access->reads == access->writes || data.bytes != access->length)
        return;
    for (const struct part *part = data.items; part < data.items + data.count; part++) {
        if (access->writes && after->slot_count < MAX_SLOTS)
            after->slots[after->slot_count++] = (struct slot){
                address, narrowed(before->registers[part->number], instruction, *part),
                part->bytes};
        for (size_t i = 0; access->reads && i < before->slot_count; i++)
            if (is_same_base(before->slots[i].address, address) &&
                before->slots[i].address.offset == address.offset)
                after->registers[part->number] =
                    narrowed(before->slots[i].contents, instruction, *part);
        address.offset += part->bytes;
    }
}

static void move(const struct instruction *instruction, const struct value_state *before,
                 struct value_state *after)
{
    const struct parts to = data_of(instruction, WRITTEN), from = data_of(instruction, READ);
    const bool is_copy =
        is_one_of(instruction, "vorr")
            ? operand_at(instruction, 1)->number == operand_at(instruction, 2)->number
            : to.count == from.count && !find_operand(instruction, SHIFT)->kind;
    for (size_t i = 0; is_copy && i < to.count && i < from.count; i++)
        after->registers[to.items[i].number] =
            narrowed(narrowed(before->registers[from.items[i].number], instruction, from.items[i]),
                     instruction, to.items[i]);
    if (instruction->arithmetic == MOVE && is_one_of(instruction, "mov") &&
        operand_at(instruction, 1)->kind == IMMEDIATE && to.count == 1)
        after->registers[to.items[0].number] = value_in(before, operand_at(instruction, 1));
}

static void add(const struct instruction *instruction, const struct value_state *before,
                struct value_state *after, bool is_in_loop)
{
    const struct operand *result = operand_at(instruction, 0);
    const size_t first = result->role & READ ? 0 : 1; /* "adds r0, #1" */
    const struct operand *shift = operand_at(instruction, first + 2);
    const bool is_minus = instruction->arithmetic == MINUS;
    const int64_t unit = is_one_of(instruction, "addvl") ? SCALABLE_UNIT : is_minus ? -1 : 1;
    const struct value old = value_in(before, operand_at(instruction, first));
    struct value sum = sum_of(old, value_in(before, operand_at(instruction, first + 1)),
                              (int64_t)((uint64_t)unit << (shift->value & 31)));
    sum.has_drifted |= shift->kind && shift->shift != LSL && shift->shift < UXTB;
    sum.is_rewound =
        is_minus && old.has_drifted && !is_in_loop && !(instruction->implicit & SETS_FLAGS);
    after->registers[result->number] =
        narrowed(sum, instruction, (struct part){result->number, result->bytes});
}

struct flow {
    instruction_list code;
    struct value_state **at; /* before each instruction that a branch leads to, and at the exit */
    bool *is_in_loop;
    bool has_changed;
};

static void step(const struct flow *flow, size_t place, struct value_state *values)
{
    const struct instruction *instruction = &flow->code.items[place];
    const struct access *access = instruction->access;
    const struct register_set read = registers_of(instruction, READ);
    for (unsigned number = 0; number < CORE_REGISTERS; number++)
        values->registers[number].is_rewound &= !has_register(read, number);
    const struct value_state before = *values;
    const struct register_set written = registers_written(instruction);
    for (unsigned number = 0; number < REGISTER_LIMIT; number++)
        if (has_register(written, number))
            values->registers[number] =
                (struct value){FIRST_RESULT + (uint32_t)place, .bytes = WHOLE};
    if (access && access->base.is_written_back)
        values->registers[access->base.number] =
            sum_of(value_in(&before, &access->base), value_in(&before, &access->step),
                   access->step.is_negated ? -1 : 1);
    if (instruction->condition < ALWAYS || instruction->is_predicated)
        return;
    if (access)
        transfer(instruction, &before, values);
    else if (is_one_of(instruction, "mov fmov vmov vorr mrs msr"))
        move(instruction, &before, values);
    else if (!instruction->literal &&
             (instruction->arithmetic == PLUS || instruction->arithmetic == MINUS ||
              is_one_of(instruction, "addvl")))
        add(instruction, &before, values, flow->is_in_loop[place]);
    values->registers[ZERO_REGISTER] = before.registers[ZERO_REGISTER];
}

static bool has_slot(const struct value_state *values, const struct slot *wanted)
{
    for (size_t i = 0; i < values->slot_count; i++)
        if (is_same(values->slots[i].address, wanted->address) &&
            is_same(values->slots[i].contents, wanted->contents))
            return true;
    return false;
}

/* Leaves at the place only what also holds on this path to it. */
static void merge(struct flow *flow, size_t place, const struct value_state *path)
{
    struct value_state *known = flow->at[place];
    if (!known->is_reached) {
        *known = *path;
        flow->has_changed |= path->is_reached;
        return;
    }
    for (unsigned number = 0; number < REGISTER_LIMIT && path->is_reached; number++) {
        const struct value old = known->registers[number], other = path->registers[number];
        if (is_same(old, other))
            continue;
        known->registers[number] = (struct value){
            old.origin == other.origin ? old.origin : MIXED, .bytes = MIN(old.bytes, other.bytes),
            .has_drifted = true,
            .is_rewound = (old.is_rewound || is_unchanged(known, number, old.bytes)) &&
                          (other.is_rewound || is_unchanged(path, number, other.bytes))};
        flow->has_changed |= !is_same(old, known->registers[number]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < known->slot_count; i++)
        if (!path->is_reached || has_slot(path, &known->slots[i]))
            known->slots[kept++] = known->slots[i];
    flow->has_changed |= kept < known->slot_count;
    known->slot_count = kept;
}

/* The code's count for an address outside it. */
static size_t place_of(instruction_list code, uint64_t address)
{
    const size_t place = FIRST_FROM(code, address, address);
    return place < code.count && code.items[place].address == address ? place : code.count;
}

static bool is_local_call(instruction_list code, const struct instruction *instruction)
{
    return instruction->is_call && place_of(code, instruction->destination) < code.count;
}

/* A jump by pointer or by table may lead to any instruction that nothing runs on into, and a return
 * to any that follows a call within the code. */
static void branch(struct flow *flow, const struct instruction *instruction,
                   const struct value_state *values)
{
    const instruction_list code = flow->code;
    const size_t place = place_of(code, instruction->destination);
    if (instruction->destination && (place < code.count || !instruction->is_call))
        merge(flow, place, values);
    for (size_t i = 1; !instruction->destination && !instruction->is_call && i <= code.count; i++)
        if (instruction->is_return ? is_local_call(code, &code.items[i - 1])
                                   : code.items[i - 1].ends_flow && i < code.count)
            merge(flow, i, values);
}

/* Returns whether it has learnt anything. */
static bool run_once(struct flow *flow, value_visitor *visit, void *context)
{
    struct value_state values = {0};
    bool has_changed = flow->has_changed = false;
    for (size_t place = 0; place < flow->code.count; place++) {
        const struct instruction *instruction = &flow->code.items[place];
        if (flow->at[place]) {
            merge(flow, place, &values);
            values = *flow->at[place];
        }
        if (!values.is_reached)
            continue;
        if (visit)
            visit(context, instruction, &values);
        step(flow, place, &values);
        if (instruction->is_branch)
            branch(flow, instruction, &values);
        values.is_reached = !instruction->ends_flow;
        /* A loop is followed until nothing changes, so that the code after it sees all its rounds.
         */
        const size_t target = place_of(flow->code, instruction->destination);
        if (target <= place && flow->has_changed) {
            flow->has_changed = values.is_reached = false;
            place = target - 1;
            has_changed = true;
        }
    }
    merge(flow, flow->code.count, &values);
    return has_changed || flow->has_changed;
}

struct value_state *follow_values(instruction_list code, value_visitor *visit, void *context)
{
    struct flow flow = {code, (struct value_state **)allocate((code.count + 1) * sizeof *flow.at),
                        allocate(code.count + 1), false};
    for (size_t place = 0; place <= code.count; place++) {
        const bool is_edge = place == 0 || place == code.count || code.items[place - 1].ends_flow ||
                             is_local_call(code, &code.items[place - 1]);
        const size_t target =
            place < code.count ? place_of(code, code.items[place].destination) : place;
        if (is_edge && !flow.at[place])
            flow.at[place] = allocate(sizeof(struct value_state));
        if (!flow.at[target])
            flow.at[target] = allocate(sizeof(struct value_state));
        for (size_t i = target; i <= place; i++)
            flow.is_in_loop[i] = true;
    }
    flow.at[0]->is_reached = true;
    for (unsigned number = 0; number < REGISTER_LIMIT; number++)
        flow.at[0]->registers[number] = (struct value){number, .bytes = WHOLE};
    while (run_once(&flow, NULL, NULL))
        continue;
    run_once(&flow, visit, context);

    struct value_state *exit = flow.at[code.count];
    for (size_t place = 0; place < code.count; place++)
        free(flow.at[place]);
    free((void *)flow.at);
    free(flow.is_in_loop);
    return exit;
}

bool is_unchanged(const struct value_state *values, unsigned number, unsigned bytes)
{
    const struct value value = values->registers[number];
    return value.origin == number &&
           (value.is_rewound || (!value.offset && !value.times && !value.has_drifted)) &&
           value.bytes >= (bytes ? bytes : WHOLE);
}

const struct instruction *source_of(instruction_list code, struct value value)
{
    return value.origin >= FIRST_RESULT ? &code.items[value.origin - FIRST_RESULT] : NULL;
}
