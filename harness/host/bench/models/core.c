#include "core.h"

#include <strings.h>

#define A32_V8(version) ".arch " version ";.fpu crypto-neon-fp-armv8;.arch_extension crc"
#define A32_V8_2 A32_V8("armv8.2-a") ";.arch_extension fp16;.arch_extension dotprod"
#define A32_V8_6 A32_V8("armv8.6-a") ";.arch_extension fp16;.arch_extension i8mm"

#define V8_0 {".arch armv8-a+crc+crypto", A32_V8("armv8-a")}
#define V8_2 {".arch armv8.2-a+crypto+fp16+dotprod+rcpc", A32_V8_2}
#define V8_6 {".arch armv8.4-a+crypto+sha3+sm4+fp16fml+i8mm+bf16+sve", A32_V8_6}
#define V9 {".arch armv9-a+crypto+i8mm+bf16+sve2-aes+sve2-bitperm+sve2-sha3+sve2-sm4", A32_V8_6}
#define V7E_M {.a32 = ".arch armv7e-m;.fpu fpv4-sp-d16"}
#define HELIUM {.a32 = ".arch armv8.1-m.main;.fpu fpv5-d16;.arch_extension mve.fp"}

#define A72_TABLES OUT_OF_ORDER, .timings = a72_timings, .machine = &a72_machine
#define N1_TABLES(ports) \
    OUT_OF_ORDER, .timings = v1_timings, .own_timings = n1_timings, .machine = &(ports)
#define V1_TABLES(ports) OUT_OF_ORDER, .timings = v1_timings, .machine = &(ports)

/* docs/models.md says how the errors were measured. */
static const struct core cores[] = {
    {"cortex-a53", V8_0, CORTEX_A53, .timings = a55_timings, .error = 0.04, .a32_error = 0.08},
    {"cortex-a55", V8_2, CORTEX_A55, .timings = a55_timings, .error = 0.08},

    {"cortex-a57", V8_0, A72_TABLES},
    {"cortex-a72", V8_0, A72_TABLES, .error = 0.10, .a32_error = 0.09},

    {"cortex-a76", V8_2, N1_TABLES(n1_machine), .error = 0.10},
    {"neoverse-n1", V8_2, N1_TABLES(n1_machine), .error = 0.10},
    {"cortex-a77", V8_2, N1_TABLES(a77_machine)},
    {"cortex-a78", V8_2, V1_TABLES(a78_machine), .error = 0.08},
    {"cortex-a710", V9, V1_TABLES(a78_machine), .vector_bits = 128, .error = 0.06},

    {"cortex-x1", V8_2, V1_TABLES(v1_machine), .error = 0.06},
    {"neoverse-v1", V8_6, V1_TABLES(v1_machine), .vector_bits = 256, .error = 0.06},
    {"cortex-x2", V9, V1_TABLES(v1_machine), .vector_bits = 128, .lacks_a32 = true, .error = 0.06},
    {"neoverse-v2", V9, V1_TABLES(v2_machine), .vector_bits = 128, .lacks_a32 = true},

    {"cortex-m4", V7E_M, CORTEX_M4, .timings = m4_timings},
    {"cortex-m55", HELIUM, CORTEX_M55, .timings = m55_timings, .own_timings = m55_vector_timings},
    {"cortex-m85", HELIUM, CORTEX_M85, .timings = m85_timings, .own_timings = m85_vector_timings},
};

bool is_cortex_m(const struct core *core)
{
    return core->design >= CORTEX_M4 && core->design <= CORTEX_M85;
}

static bool runs_code_of(const struct core *core, const struct target *target)
{
    if (is_native(target) || is_cortex_m(core) != is_m_profile(target))
        return false;
    return equal(target->arch, "aarch64") || !core->lacks_a32;
}

const struct core *find_core(const struct target *target, const char *name)
{
    for (const struct core *core = cores; name && core < cores + COUNT_OF(cores); core++)
        if (strcasecmp(core->name, name) == 0 && runs_code_of(core, target))
            return core;
    return NULL;
}

strings cores_for(const struct target *target)
{
    strings names = {0};
    for (const struct core *core = cores; core < cores + COUNT_OF(cores); core++)
        if (runs_code_of(core, target))
            PUSH(names, core->name);
    SORT(names, compare_strings);
    return names;
}

const struct timing *timing_of(const struct core *core, enum group group, bool is_vector)
{
    if (core->own_timings && core->own_timings[group].cycles && (is_vector || !is_cortex_m(core)))
        return &core->own_timings[group];
    return core->timings[group].cycles ? &core->timings[group] : NULL;
}
