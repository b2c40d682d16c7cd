/* Works out an access's addresses from the registers; see access.h. */
#include "access.h"

enum { ALWAYS = 14, NO_TAIL_PREDICATION = 4 };

static unsigned field(uint64_t word, unsigned lowest, unsigned bits)
{
    return (unsigned)(word >> lowest) & ((1U << bits) - 1);
}

static unsigned condition_of(const struct instruction *instruction, uint32_t status)
{
    if (instruction->set == A32)
        return field(instruction->encoding, 28, 4);
    const bool is_in_it_block = field(status, 25, 2) || field(status, 10, 2);
    return instruction->set == T32 && is_in_it_block ? field(status, 12, 4) : ALWAYS;
}

/* Each odd condition is the opposite of the one before it. */
static bool holds(unsigned condition, uint32_t status)
{
    const bool n = field(status, 31, 1), z = field(status, 30, 1);
    const bool c = field(status, 29, 1), v = field(status, 28, 1);
    const bool answers[] = {z, c, n, v, c && !z, n == v, n == v && !z};
    return condition >= ALWAYS || answers[condition / 2] != condition % 2;
}

/* A bit for each byte of the vector that neither a VPT block nor the loop's tail turns off. */
static unsigned mve_predicate(const struct registers *registers)
{
    unsigned mask = field(registers->vpr, 0, 16);
    if (!field(registers->vpr, 16, 4))
        mask |= 0x00ff;
    if (!field(registers->vpr, 20, 4))
        mask |= 0xff00;
    const unsigned log_size = field(registers->fpscr, 16, 3);
    const uint64_t bytes_left = registers->core[A32_LR] << log_size;
    return log_size < NO_TAIL_PREDICATION && bytes_left < MVE_BYTES
               ? field(mask, 0, (unsigned)bytes_left)
               : mask;
}

static bool is_active(const struct access *access, const struct registers *registers, unsigned byte)
{
    if (!access->is_predicated)
        return true;
    return access->is_mve
               ? field(mve_predicate(registers), byte, 1)
               : field(registers->predicates[access->predicate][byte / 64], byte % 64, 1);
}

static uint64_t core_value(const struct instruction *instruction, const struct registers *registers,
                           int number)
{
    if (instruction->set == A64 || number != A32_PC)
        return registers->core[number];
    const uint64_t pc = instruction->address + (instruction->set == T32 ? 4 : 8);
    return instruction->is_branch ? pc : pc & ~UINT64_C(3);
}

static uint64_t shifted(const struct term *term, uint64_t value)
{
    const uint32_t word = (uint32_t)value;
    if (term->extension != WHOLE)
        value = term->extension == SIGNED_WORD ? (uint64_t)(int32_t)word : word;
    switch (term->direction) {
    case RIGHT:
        return value >> term->shift;
    case SIGNED_RIGHT:
        return (uint64_t)((int64_t)(int32_t)word >> term->shift);
    case ROTATED:
        return ((uint64_t)word << 32 | word) >> term->shift;
    default:
        return value << term->shift;
    }
}

/* `byte` is where the lane starts in a vector. */
static uint64_t value_of(const struct instruction *instruction, const struct access *access,
                         const struct term *term, const struct registers *registers, unsigned byte)
{
    if (term->number == NO_REGISTER)
        return 0;
    const unsigned spare_bits = access->lane_bytes < 8 ? 64 - 8 * access->lane_bytes : 0;
    const uint64_t value = term->is_vector ? registers->vectors[term->number][byte / 8] >>
                                                 byte % 8 * 8 << spare_bits >> spare_bits
                                           : core_value(instruction, registers, term->number);
    return term->is_negative ? -shifted(term, value) : shifted(term, value);
}

size_t addresses_of(const struct instruction *instruction, const struct access *access,
                    const struct registers *registers, unsigned vector_bytes,
                    uint64_t addresses[MAX_ADDRESSES])
{
    if (!holds(condition_of(instruction, registers->status), registers->status))
        return 0;
    const int64_t offset =
        access->is_offset_scalable ? access->offset * vector_bytes / SCALABLE_UNIT : access->offset;
    const bool goes_by_lane = is_gather(access) || (access->is_mve && access->is_predicated);
    const unsigned end = access->is_mve || !goes_by_lane ? MVE_BYTES : vector_bytes;
    const size_t most = is_gather(access) ? MAX_ADDRESSES : 1;

    size_t count = 0;
    for (unsigned byte = 0; byte < end && count < most; byte += access->lane_bytes) {
        if (goes_by_lane && !is_active(access, registers, byte))
            continue;
        const uint64_t address = value_of(instruction, access, &access->base, registers, byte) +
                                 value_of(instruction, access, &access->index, registers, byte) +
                                 (uint64_t)offset;
        addresses[count++] = instruction->set == A64 ? address : (uint32_t)address;
    }
    return count;
}
