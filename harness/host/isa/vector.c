#include "vector.h"

#include "../base/text.h"
#include "access.h"

static const char scalar_idioms[] = "mov movi mvni fmov dup umov smov ins orr bsl bit bif fneg cnt "
                                    "addv uaddlv sshll ushll sxtl uxtl "
                                    "vmov vmvn vdup vorr vbsl vbit vbif vcnt vpaddl vmovl";

static const char interleaving[] =
    "ld2 ld3 ld4 st2 st3 st4 vld2 vld3 vld4 vst2 vst3 vst4 vld20 vld21 vld40 vld41 vld42 vld43 "
    "vst20 vst21 vst40 vst41 vst42 vst43";

/* The DSP extension packs its lanes into core registers. */
static bool is_packed(const struct instruction *instruction)
{
    const char *stem = instruction->stem;
    return instruction->set != A64 && *stem != 'v' &&
           (ends_with(stem, "add8") || ends_with(stem, "sub8") || ends_with(stem, "add16") ||
            ends_with(stem, "sub16") || ends_with(stem, "asx") || ends_with(stem, "sax") ||
            is_one_of(instruction,
                      "smlad smladx smlald smlaldx smlsd smlsdx smlsld smlsldx smuad smuadx smusd "
                      "smusdx usad8 usada8 ssat16 usat16 sxtb16 uxtb16 sxtab16 uxtab16"));
}

static bool has_lanes(const struct instruction *instruction, const struct operand *operand)
{
    if (operand->is_scalable)
        return true;
    if (operand->kind != VECTOR_BANK)
        return false;
    return instruction->set == A64 ? operand->is_arranged
                                   : operand->bytes >= 8 && !has_type(instruction, 'f', 64);
}

bool is_vector_code(const struct instruction *instruction)
{
    if (instruction->access)
        return (instruction->access->is_predicated && !instruction->access->is_mve) ||
               is_gather(instruction->access) || is_one_of(instruction, interleaving);
    if (is_packed(instruction) || starts_with(instruction->stem, "crc32"))
        return true;
    EACH (operand, instruction->operands)
        if (has_lanes(instruction, operand))
            return !is_one_of(instruction, scalar_idioms);
    return false;
}
