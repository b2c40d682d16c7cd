/* Works out an access's addresses from the registers; see access.h. */
#include "access.h"

enum { NO_TAIL_PREDICATION = 4 };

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

/* `byte` is where the lane starts in a vector. */
static uint64_t operand_number(const struct instruction *instruction, const struct operand *operand,
                               const struct registers *registers, unsigned byte)
{
    if (operand->kind == VECTOR_BANK) {
        const unsigned bytes = instruction->access->lane_bytes,
                       spare = bytes < 8 ? 64 - 8 * bytes : 0;
        const uint64_t *words =
            registers->vectors[(operand->number - FIRST_VECTOR) / operand->span];
        return words[byte / 8] >> byte % 8 * 8 << spare >> spare;
    }
    if (instruction->set != A64 && is_core(operand, A32_PC))
        return pc_as_read(instruction) & ~(uint64_t)(instruction->is_branch ? 0 : 3);
    return operand->kind == CORE_BANK && operand->span ? registers->core[operand->number] : 0;
}

size_t addresses_of(const struct instruction *instruction, const struct registers *registers,
                    unsigned vector_bytes, uint64_t addresses[MAX_ADDRESSES])
{
    const struct access *access = instruction->access;
    if (!access || !holds(condition_of(instruction, registers->status), registers->status))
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
        const uint64_t index = apply_shift(
            &access->shift, operand_number(instruction, &access->index, registers, byte),
            instruction->set == A64 ? 8 : 4);
        const uint64_t address = operand_number(instruction, &access->base, registers, byte) +
                                 (access->index.is_negated ? -index : index) + (uint64_t)offset;
        addresses[count++] = instruction->set == A64 ? address : (uint32_t)address;
    }
    return count;
}
