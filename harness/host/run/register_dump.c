/* A dump is lines of NAME=HEX, where a long value is in 64-bit pieces between colons, the highest
 * first. QEMU 7.2 folds a long SVE vector into lines that say which 128-bit parts they hold:
 *
 *     Z01[3-2]=0000000000000000:0000000000000000:0000000000000000:0000000000000000
 *        [1-0]=0000000000000000:0000000000000000:0000000000000000:0000000000000000
 */
#include "register_dump.h"

#include <string.h>

#include "../base/text.h"

enum { QUAD_WORDS = 2 };

struct register_dump {
    struct registers registers;
    uint32_t seen; /* a bit for each core register */
    bool is_a64, has_status;
    unsigned latest_vector;
    uint64_t previous_pc, previous_core[CORE_REGISTERS];
};

struct register_dump *new_dump(void)
{
    return allocate(sizeof(struct register_dump));
}

bool starts_dump(const char *line)
{
    return starts_with(line, " PC=") || starts_with(line, "R00=");
}

/* Several times as quick as strtoull, which would take most of a trace's time. */
static uint64_t hex_at(const char *digits)
{
    uint64_t value = 0;
    for (; (*digits >= '0' && *digits <= '9') || (*digits >= 'a' && *digits <= 'f'); digits++)
        value = value << 4 | (uint64_t)(*digits <= '9' ? *digits - '0' : *digits - 'a' + 10);
    return value;
}

/* Returns how many words reach up to the highest of the value's. */
static size_t read_words(const char *value, uint64_t *words, size_t first, size_t limit)
{
    size_t end = first + 1;
    for (const char *c = value; *c > ' '; c++)
        end += *c == ':';
    if (end > limit)
        return 0;
    for (size_t i = end; i-- > first; value += strcspn(value, ":") + (i > first))
        words[i] = hex_at(value);
    return end;
}

static void read_vector(struct register_dump *dump, const char *name, const char *value)
{
    struct registers *registers = &dump->registers;
    const char *part = value - strlen("0]=");
    const size_t first = part > name && part[1] == ']' ? hex_at(part) * QUAD_WORDS : 0;
    const size_t words =
        read_words(value, registers->vectors[dump->latest_vector], first, MAX_VECTOR_BYTES / 8);
    if (*name != '[')
        registers->vector_bytes = (unsigned)words * 8;
}

static void read_numbered(struct register_dump *dump, const char *name, const char *value)
{
    struct registers *registers = &dump->registers;
    const unsigned number = (unsigned)((name[1] - '0') * 10 + (name[2] - '0'));
    if ((*name == 'X' || *name == 'R') && number < CORE_REGISTERS) {
        registers->core[number] = hex_at(value);
        dump->seen |= 1U << number;
    } else if (*name == 'd' && number < VECTOR_REGISTERS) {
        registers->vectors[number / QUAD_WORDS][number % QUAD_WORDS] = hex_at(value);
    } else if ((*name == 'Z' || *name == 'Q') && number < VECTOR_REGISTERS) {
        dump->latest_vector = number;
        read_vector(dump, name, value);
    } else if (*name == 'P' && number < PREDICATE_REGISTERS) {
        read_words(value, registers->predicates[number], 0, COUNT_OF(registers->predicates[0]));
    }
}

static void read_named(struct register_dump *dump, const char *name, const char *value)
{
    struct registers *registers = &dump->registers;
    if (*name == '[') {
        read_vector(dump, name, value);
    } else if (starts_with(name, "PC=")) {
        registers->pc = hex_at(value);
        dump->is_a64 = true;
    } else if (starts_with(name, "SP=")) {
        registers->core[A64_SP] = hex_at(value);
        dump->seen |= 1U << A64_SP;
    } else if (starts_with(name, "PSR=") || starts_with(name, "XPSR=") ||
               starts_with(name, "PSTATE=")) {
        registers->status = (uint32_t)hex_at(value);
        dump->has_status = true;
    }
}

void add_to_dump(struct register_dump *dump, const char *line)
{
    if (starts_with(line, "FPSCR: "))
        dump->registers.fpscr = (uint32_t)hex_at(line + strlen("FPSCR: "));
    if (starts_with(line, "VPR: "))
        dump->registers.vpr = (uint32_t)hex_at(line + strlen("VPR: "));
    for (const char *equals = line; (equals = strchr(equals, '=')); equals++) {
        const char *name = equals;
        while (name > line && name[-1] != ' ')
            name--;
        if (*name != '[' && equals - name >= 3 && name[1] >= '0' && name[1] <= '9')
            read_numbered(dump, name, equals + 1);
        else
            read_named(dump, name, equals + 1);
    }
}

bool finish_dump(struct register_dump *dump, const struct registers **registers)
{
    struct registers *latest = &dump->registers;
    const bool is_whole =
        dump->has_status && dump->seen == (dump->is_a64 ? UINT32_MAX : UINT16_MAX);
    dump->seen = 0;
    dump->has_status = false;
    if (!dump->is_a64)
        latest->pc = latest->core[A32_PC];
    if (is_whole && (latest->pc != dump->previous_pc ||
                     memcmp(latest->core, dump->previous_core, sizeof latest->core) != 0))
        *registers = latest;
    dump->previous_pc = latest->pc;
    memcpy(dump->previous_core, latest->core, sizeof latest->core);
    return is_whole;
}
