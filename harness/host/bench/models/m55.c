#include "m55.h"

#include <stdlib.h>
#include <string.h>

#include "m55_timings.h"
#include "thumb_operands.h"

enum {
    VECTOR_CYCLES = 2,   /* 64 bits in each, while the next instruction starts elsewhere */
    WORDS_PER_CYCLE = 2, /* of a list of registers, and addresses of a gather */
    GATHER_OFFSETS_EARLY = 4,
    SHIFTED_LATENCY = 2,
    HALF_DIVIDE_CYCLES = 9,
    TAKEN_BRANCH_BUBBLE = 2 /* there is no predictor */
};

static void read_register(struct operation *operation, const struct thumb_register *operand,
                          struct register_read how)
{
    for (how.number = operand->first; how.number < operand->first + operand->words; how.number++)
        add_read(operation, how);
}

static void write_register(struct operation *operation, const struct thumb_register *operand,
                           unsigned latency)
{
    for (uint8_t number = operand->first; number < operand->first + operand->words; number++)
        add_write(operation, (struct register_write){number, (uint8_t)latency, false});
}

/* Of a vector, from a suffix such as ".u16". */
static unsigned lanes_of(const char *mnemonic)
{
    const unsigned long bits = strtoul(mnemonic + strcspn(mnemonic, "123456789"), NULL, 10);
    return bits >= 8 ? (unsigned)(128 / bits) : 1;
}

static void decode_access(struct operation *operation, const struct m55_timing *timing,
                          const char *mnemonic, const struct thumb_operands *operands)
{
    bool has_list = false, is_gather = false;
    unsigned words = 0;
    EACH (operand, *operands) {
        has_list |= operand->is_in_list;
        is_gather |= operand->is_in_address && operand->words == 4;
        words += operand->is_in_list ? operand->words : 0;
    }
    if (is_gather && lanes_of(mnemonic) > VECTOR_CYCLES * WORDS_PER_CYCLE)
        operation->busy = (uint8_t)(lanes_of(mnemonic) / WORDS_PER_CYCLE);
    if (has_list && !operands->has_vector)
        operation->cycles = (uint8_t)((words + WORDS_PER_CYCLE - 1) / WORDS_PER_CYCLE);
    const unsigned latency = is_gather ? operation->busy : timing->latency + operation->cycles - 1U;
    EACH (operand, *operands) {
        const int8_t early = operand->words == 4 ? GATHER_OFFSETS_EARLY : 0;
        if (operand->is_in_address || (has_list && !operand->is_in_list))
            read_register(operation, operand,
                          (struct register_read){.early = early, .is_address = true});
        else if (timing->form == M55_LOADS)
            write_register(operation, operand, latency);
        else
            read_register(operation, operand, (struct register_read){.early = -1});
    }
}

static size_t count_results(enum m55_form form, const struct thumb_operands *operands)
{
    const struct thumb_register *items = operands->items;
    const bool is_pair =
        operands->count > 2 && (items[0].first < THUMB_S0) == (items[1].first < THUMB_S0);
    if (form == M55_WRITES_PAIR || form == M55_UPDATES_PAIR || (form == M55_MOVES && is_pair))
        return 2;
    return form != M55_READS_ALL;
}

static void decode_arithmetic(struct operation *operation, const struct m55_timing *timing,
                              const char *mnemonic, const struct thumb_operands *operands)
{
    const enum m55_form form = timing->form;
    const size_t results = count_results(form, operands);
    const bool is_update = form == M55_UPDATES || form == M55_UPDATES_PAIR;
    const bool has_short_form =
        form == M55_BINARY && !operands->has_vector && operands->count + operands->has_number == 2;
    unsigned latency =
        operands->has_shift && !starts_with(mnemonic, "mov") ? SHIFTED_LATENCY : timing->latency;
    if (timing->double_cycles && ends_with(mnemonic, ".f64"))
        latency = operation->cycles = timing->double_cycles;
    else if (timing->pipe == PIPE_DIVIDER)
        latency = operation->cycles =
            ends_with(mnemonic, ".f16") ? HALF_DIVIDE_CYCLES : timing->latency;
    if (timing->pipe == PIPE_VECTOR && strstr(mnemonic, ".f"))
        operation->pipe = PIPE_VECTOR_MULTIPLIER;

    /* Sums in integer registers can follow each other without a wait. */
    if (operands->count && operands->items[0].first < THUMB_S0 && form != M55_MOVES &&
        (timing->pipe == PIPE_MULTIPLIER || timing->pipe == PIPE_VECTOR_MULTIPLIER))
        operation->chain = SCALAR_CHAIN;
    for (size_t i = 0; i < operands->count; i++) {
        const bool is_accumulator = is_update ? i < results : i == 3 && results == 1;
        if (i >= results || is_update || has_short_form)
            read_register(operation, &operands->items[i],
                          (struct register_read){.is_accumulator = is_accumulator});
        if (i < results)
            write_register(operation, &operands->items[i], latency);
    }
}

/* Only 16-bit instructions pair, and only the lightest of them can come second. */
static enum slots slots_of(const char *stem, const struct thumb_operands *operands, bool is_narrow)
{
    const bool is_light = is_listed(stem, "nop it b mov uxtb uxth sxtb sxth") ||
                          (is_listed(stem, "add sub") && operands->has_number);
    return !is_narrow ? ALONE : is_light ? EITHER_SLOT : FIRST_SLOT;
}

bool decode_for_m55(const char *mnemonic, const char *written, bool is_narrow,
                    struct operation *operation)
{
    const struct thumb_operands operands = parse_thumb_operands(written);
    const char *stem;
    const struct m55_timing *timing = find_m55_timing(mnemonic, operands.has_vector, &stem);
    if (!timing)
        return false;
    const bool ends_loop = is_listed(stem, "le letp"); /* which the core remembers, and skips */
    *operation = (struct operation){.pipe = timing->pipe,
                                    .slots = slots_of(stem, &operands, is_narrow),
                                    .cycles = !ends_loop,
                                    .bubble = ends_loop ? 0 : TAKEN_BRANCH_BUBBLE,
                                    .busy = operands.has_vector ? VECTOR_CYCLES : 0};
    if (timing->form == M55_LOADS || timing->form == M55_STORES)
        decode_access(operation, timing, mnemonic, &operands);
    else
        decode_arithmetic(operation, timing, mnemonic, &operands);
    return true;
}
