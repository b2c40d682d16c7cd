/* For tests of the cycle models: runs a few lines of assembly through one. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "../../harness/host/bench/models/model.h"

#include <cmocka.h>

enum { MAX_LINES = 64, BUFFER = 0x10000, ODD_STRIDE = 0x41 };

/* The first two are aligned, the third and the fifth are a byte past that, and the fourth is an odd
 * stride. */
static const uint64_t arguments[MODELLED_ARGUMENTS] = {BUFFER,     BUFFER + BUFFER, BUFFER + 1,
                                                       ODD_STRIDE, BUFFER + 1,      BUFFER};

/* Only the parts of an A64 encoding that tell SVE and SIMD from the rest. */
static inline uint32_t encoding_for(const char *line)
{
    if (strstr(line, " z0") || strstr(line, " z1") || strstr(line, "{z"))
        return 0x04000000;
    return strstr(line, " v") || strstr(line, " h") ? 0x0e000000 : 0x10000;
}

/* A line that starts with '>' is reached by a taken branch, and one with '.' is 16 bits long. */
static inline size_t assemble(const char *source, enum instruction_set set,
                              struct instruction *code)
{
    const strings lines = split(source, ";");
    uint64_t address = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        address += *line == '>' ? BUFFER : 0;
        line += *line == '>';
        code[i] = parse_instruction(set, address, *line == '.' ? 0 : encoding_for(line),
                                    line + (*line == '.'));
        code[i].index = (uint32_t)i;
        address += code[i].bytes;
    }
    return lines.count;
}

/* `core` may be followed by " a32", or by SVE's length. In each call the source runs `rounds`
 * times, as a loop. */
static inline struct estimate estimate_loop(const char *core, const char *source, int calls,
                                            int rounds)
{
    const strings words = split(core, " ");
    const enum instruction_set set = starts_with(core, "cortex-m") ? T32
                                     : ends_with(core, "a32")      ? A32
                                                                   : A64;
    const struct target *target = find_target(set == T32   ? "cortex-m55"
                                              : set == A32 ? "armv7"
                                                           : "aarch64",
                                              ".");
    struct instruction code[MAX_LINES];
    const size_t count = assemble(source, set, code);
    const unsigned bits = words.count > 1 ? (unsigned)strtoul(words.items[1], NULL, 10) : 0;
    struct model *model = new_model(find_core(target, words.items[0]), bits, NULL, count);
    struct estimate estimate = {0};
    start_modelling(model, (struct modelled_case){&estimate, NULL, arguments, 1});
    while (calls--) {
        for (size_t i = 0; i < count * (size_t)rounds; i++)
            model_instruction(model, &code[i % count]);
        model_return(model);
    }
    end_modelling(model);
    free_model(model);
    return estimate;
}

static inline struct estimate estimate_of(const char *core, const char *source, int calls)
{
    return estimate_loop(core, source, calls, 1);
}
