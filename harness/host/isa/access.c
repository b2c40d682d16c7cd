/* Works out an access's parts and size from the operands. */
#include "access.h"

#include <string.h>

/* The size that a stem's last letter gives, as in "ldrsh", "ld1w" and "vldrb". Else 0. */
static unsigned bytes_in_stem(const struct instruction *instruction)
{
    static const char letters[] = "bhwdq";
    const char *last = instruction->stem + strlen(instruction->stem) - 1;
    const char *found = strchr(letters, *last == 't' ? last[-1] : *last); /* "ldrbt" */
    return found && !equal(instruction->stem, "ldrab") ? 1U << (found - letters) : 0;
}

/* Such as "ld1sh {z0.s}, p1/z, [...]", and SME's "st1w {za0h.s[w12, 0]}, p0, [...]". */
static void size_sve(const struct instruction *instruction, unsigned element, struct access *access)
{
    const struct operand *data = operand_at(instruction, 0);
    const struct operand *lanes = data->is_arranged ? data : find_operand(instruction, VECTOR_BANK);
    access->lane_bytes = lanes->element_bytes ? lanes->element_bytes : element;
    access->is_predicated = true;
    access->predicate = find_operand(instruction, PREDICATE_BANK)->number - FIRST_PREDICATE;

    const unsigned vector = SCALABLE_UNIT * element / access->lane_bytes;
    if (access->is_offset_scalable)
        access->offset *= vector;
    if (starts_with(instruction->stem, "ld1rq") || starts_with(instruction->stem, "ld1ro")) {
        access->length = starts_with(instruction->stem, "ld1rq") ? 16 : 32;
    } else if (starts_with(instruction->stem, "ld1r") || is_gather(access)) {
        access->length = element;
    } else {
        access->is_length_scalable = true;
        EACH (operand, instruction->operands)
            access->length += operand == data || operand->place == IN_LIST ? vector : 0;
    }
}

/* Such as "vldrht.u32 q0" and "vld20.16 {q0, q1}". A doubleword moves as two words. */
static void size_mve(const struct instruction *instruction, struct access *access)
{
    const unsigned element = bytes_in_stem(instruction), typed = instruction->types->bits / 8U;
    access->is_mve = true;
    access->is_predicated = element;
    access->lane_bytes = access->alignment = typed > element ? typed : element;
    if (element) {
        access->alignment = element < 4 ? element : 4;
        access->length = is_gather(access) ? element : MVE_BYTES * element / access->lane_bytes;
    }
}

/* In memory, for one of the registers. */
static unsigned bytes_moved(const struct instruction *instruction, const struct operand *data)
{
    const unsigned in_stem = bytes_in_stem(instruction), typed = instruction->types->bits / 8U;
    if (data->kind == CORE_BANK && data->place == BARE && in_stem && in_stem < data->bytes)
        return in_stem;
    if (data->is_arranged && ends_with(instruction->stem, "r")) /* "ld1r {v0.4s}" */
        return data->element_bytes;
    return typed && (data->has_lane || data->bytes == 4) ? typed : data->bytes;
}

static void find_length(const struct instruction *instruction, struct access *access)
{
    const struct operand *first = operand_at(instruction, 0);
    const unsigned in_stem = bytes_in_stem(instruction);
    if (find_operand(instruction, PREDICATE_BANK)->kind && first->kind != PREDICATE_BANK &&
        in_stem) {
        size_sve(instruction, in_stem, access);
        return;
    }
    if (first->is_scalable) { /* ldr and str of a whole register */
        access->length = first->kind == PREDICATE_BANK ? SCALABLE_UNIT / 8 : SCALABLE_UNIT;
        access->is_length_scalable = true;
        access->offset *= access->length;
        return;
    }
    /* An exclusive store's status does not go to memory, and an exchange moves its size once. */
    unsigned loaded = 0, stored = 0;
    EACH (operand, instruction->operands)
        if (operand->place <= IN_LIST)
            *(operand->role & WRITTEN ? &loaded : &stored) += bytes_moved(instruction, operand);
    access->length = access->writes ? stored : loaded;
    if (first->lane == ALL_LANES && is_one_of(instruction, "vld1"))
        access->length = bytes_moved(instruction, first);
    if (instruction->set != A64 && is_quad(first))
        size_mve(instruction, access);
    if (!access->length) /* tbb, tbh, and the transfers of system registers */
        access->length = in_stem ? in_stem : 4;
}

static struct operand immediate(int64_t value)
{
    return (struct operand){.kind = IMMEDIATE, .value = value};
}

/* ldm, stm, push and pop, of core or floating-point registers. */
static void place_multiple(const struct instruction *instruction, struct access *access)
{
    const char *stem = instruction->stem;
    const bool descends = matches_words(stem, "*push *db *da stmfd");
    const bool is_shifted = ends_with(stem, "ib") || ends_with(stem, "da");
    if (!access->base.kind)
        access->base = (struct operand){.kind = CORE_BANK,
                                        .place = BASE,
                                        .role = READ | WRITTEN,
                                        .number = A32_SP,
                                        .span = 1,
                                        .bytes = 4,
                                        .is_written_back = true};
    access->step = immediate(descends ? -(int64_t)access->length : access->length);
    access->offset = (descends ? access->step.value : 0) + (is_shifted ? 4 : 0);
}

bool find_access(const struct instruction *instruction, bool reads, bool writes, bool is_multiple,
                 struct access *access)
{
    *access = (struct access){.reads = reads, .writes = writes, .alignment = 1};
    EACH (operand, instruction->operands) {
        if (operand->place == BASE && !access->base.kind)
            access->base = *operand;
        else if (operand->place == ALIGNMENT)
            access->alignment = (unsigned)operand->value / 8;
        else if (operand->place == STEP && !access->step.kind)
            access->step = *operand;
        else if (operand->kind == ADDRESS ||
                 (operand->place == OFFSET && operand->kind == IMMEDIATE))
            access->offset = operand->value;
        else if (operand->place == OFFSET)
            *(operand->kind == SHIFT ? &access->shift : &access->index) = *operand;
    }
    const bool is_literal = reads != writes && find_operand(instruction, ADDRESS)->kind;
    if (!is_register(&access->base) && !is_literal && !is_multiple)
        return false;
    access->is_offset_scalable = access->shift.kind && access->shift.shift == MUL_VL;
    find_length(instruction, access);
    if (is_multiple)
        place_multiple(instruction, access);
    if (access->base.is_written_back && !access->step.kind) {
        /* "[r0, #8]!" steps by its offset, and NEON's "[r0]!" by its length. */
        const bool has_offset =
            operand_at(instruction, instruction->operands.count - 1)->place == OFFSET;
        access->step = access->index.kind ? access->index
                                          : immediate(has_offset ? access->offset : access->length);
    }
    return true;
}

bool is_gather(const struct access *access)
{
    return access->base.kind == VECTOR_BANK || access->index.kind == VECTOR_BANK;
}

uint64_t pc_as_read(const struct instruction *instruction)
{
    return instruction->address + (instruction->set == T32 ? 4 : 8);
}

unsigned length_of(const struct access *access, unsigned vector_bytes)
{
    return access->is_length_scalable ? access->length * vector_bytes / SCALABLE_UNIT
                                      : access->length;
}
