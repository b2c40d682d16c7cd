/* The figures are those of Arm's optimisation guide, as LLVM's and SLOTHY's models of the core give
 * them. Where the time depends on the data, as a division's does, it is the middle of the range. */
#include "a55_timings.h"

static const struct a55_timing integer_timings[] = {
    {"add sub and orr eor bic orn eon mov movz movn mvn neg adr adrp", PIPE_NONE, 1, 1, SIMPLE,
     NO_CHAIN},
    {"cmp cmn tst ccmp ccmn csel csinc csinv csneg cset csetm cinc cinv cneg adc sbc ngc movk lsl "
     "lsr asr ror sxtb sxth sxtw uxtb uxth uxtw rev rev16 rev32 clz cls",
     PIPE_NONE, 1, 1, 0, NO_CHAIN},
    {"ubfx sbfx ubfiz sbfiz extr rbit bfi bfxil bfc", PIPE_NONE, 1, 1, SHIFTS, NO_CHAIN},
    {"mul mneg madd msub smull umull smnegl umnegl smaddl umaddl smsubl umsubl", PIPE_MULTIPLIER, 3,
     1, 0, SCALAR_CHAIN},
    {"smulh umulh", PIPE_MULTIPLIER, 6, 4, 0, NO_CHAIN},
    {"crc32b crc32h crc32w crc32x crc32cb crc32ch crc32cw crc32cx", PIPE_MULTIPLIER, 2, 1, 0,
     NO_CHAIN},
    {"sdiv udiv", PIPE_DIVIDER, 8, 8, 0, NO_CHAIN},
    {"b bl br blr ret cbz cbnz tbz tbnz", PIPE_BRANCH, 1, 1, 0, NO_CHAIN},
    /* Later architectures' hints do nothing here. */
    {"nop hint yield bti csdb paciasp autiasp pacibsp autibsp xpaclri clrex", PIPE_NONE, 1, 1, 0,
     NO_CHAIN},
    {"prfm prfum", PIPE_LOAD, 1, 1, 0, NO_CHAIN},
    {"dc", PIPE_STORE, 1, 4, 0, NO_CHAIN}, /* memset's 64 bytes, at the port's rate */
    {"mrs", PIPE_NONE, 3, 1, 0, NO_CHAIN},
    {"msr dmb dsb isb", PIPE_NONE, 1, 8, 0, NO_CHAIN}, /* the pipeline's depth */

    /* Loads and stores are timed by their size. swp stands for all of Armv8.1's atomics. */
    {"ldr ldrb ldrh ldrsb ldrsh ldrsw ldur ldurb ldurh ldursb ldursh ldursw ldp ldnp ldpsw ld1 ld2 "
     "ld3 ld4 ld1r ld2r ld3r ld4r ldar ldarb ldarh ldapr ldaprb ldaprh ldxr ldxrb ldxrh ldxp ldaxr "
     "ldaxrb ldaxrh ldaxp str strb strh stur sturb sturh stp stnp st1 st2 st3 st4 stlr stlrb stlrh "
     "stxr stxrb stxrh stxp stlxr stlxrb stlxrh stlxp",
     PIPE_LOAD, 0, 0, 0, NO_CHAIN},
    {"swp", PIPE_LOAD, 0, 0, NOT_ON_A53, NO_CHAIN},
};

static const struct a55_timing simd_timings[] = {
    {"and orr eor bic orn mvn not movi mvni", PIPE_VECTOR, 1, 1, 0, NO_CHAIN},
    {"add sub neg shadd uhadd shsub uhsub srhadd urhadd smax umax smin umin smaxp umaxp sminp "
     "uminp cmeq cmge cmgt cmhi cmhs cmle cmlt shl sshr ushr sshl ushl shrn xtn clz cnt rbit rev16 "
     "rev32 rev64 ext trn1 trn2 zip1 zip2 uzp1 uzp2 dup mov ins umov smov fmov tbl shll sshll "
     "ushll sxtl uxtl bsl bit bif sli sri tbx",
     PIPE_VECTOR, 2, 1, 0, NO_CHAIN},
    {"abs addp sabd uabd sabdl uabdl saddl uaddl saddw uaddw ssubl usubl ssubw usubw saddlp uaddlp "
     "addhn subhn sqadd uqadd sqsub uqsub sqneg cmtst cls srshr urshr srshl urshl rshrn pmul pmull "
     "ssra usra suqadd usqadd",
     PIPE_VECTOR, 3, 1, 0, NO_CHAIN},
    {"addv saddlv uaddlv", PIPE_VECTOR, 3, 1, FULL_WIDTH, NO_CHAIN},
    {"smaxv umaxv sminv uminv", PIPE_VECTOR, 4, 1, FULL_WIDTH, NO_CHAIN},
    {"sqabs sqshl uqshl sqshlu sqrshl uqrshl sqshrn uqshrn sqshrun sqrshrn uqrshrn sqrshrun sqxtn "
     "uqxtn sqxtun urecpe ursqrte sqdmlal sqdmlsl",
     PIPE_VECTOR, 4, 1, 0, NO_CHAIN},
    {"raddhn rsubhn saba uaba sabal uabal sadalp uadalp srsra ursra", PIPE_VECTOR, 4, 2, FULL_WIDTH,
     NO_CHAIN},

    {"mul smull umull sqdmull sqdmulh sqrdmulh mla mls smlal umlal smlsl umlsl", PIPE_VECTOR, 4, 1,
     0, MULTIPLY_CHAIN},
    {"sqrdmlah sqrdmlsh", PIPE_VECTOR, 4, 1, NOT_ON_A53, NO_CHAIN},
    {"sdot udot", PIPE_VECTOR, 4, 1, NOT_ON_A53, DOT_CHAIN},

    {"fadd fsub fabd fabs fneg faddp fmax fmin fmaxnm fminnm fmaxp fminp fmaxnmp fminnmp fmul "
     "fmulx fnmul frecpe frecpx frsqrte frinta frinti frintm frintn frintp frintx frintz fcvt "
     "fcvtl fcvtn fcvtxn fcvtas fcvtau fcvtms fcvtmu fcvtns fcvtnu fcvtps fcvtpu fcvtzs fcvtzu "
     "scvtf ucvtf",
     PIPE_VECTOR, 4, 1, 0, NO_CHAIN},
    {"fmadd fmsub fnmadd fnmsub frecps frsqrts fmla fmls", PIPE_VECTOR, 4, 1, FUSED, NO_CHAIN},
    {"fmaxv fminv fmaxnmv fminnmv", PIPE_VECTOR, 4, 1, FULL_WIDTH, NO_CHAIN},
    {"fcmeq fcmge fcmgt fcmle fcmlt facge facgt", PIPE_VECTOR, 2, 1, 0, NO_CHAIN},
    {"fcmp fcmpe fccmp fccmpe", PIPE_VECTOR, 3, 1, 0, NO_CHAIN},
    {"fcsel", PIPE_VECTOR, 2, 1, FULL_WIDTH, NO_CHAIN},
    {"fdiv fsqrt", PIPE_DIVIDER, 13, 1, 0, NO_CHAIN}, /* of a float; the others are derived */

    {"aese aesd aesmc aesimc sha1h sha1su0 sha1su1 sha256su0 sha256su1", PIPE_VECTOR, 2, 1, 0,
     NO_CHAIN},
    {"sha1c sha1m sha1p sha256h sha256h2", PIPE_VECTOR, 4, 1, 0, NO_CHAIN},
};

const struct a55_timing *find_a55_timing(const char *stem, bool is_simd)
{
    const struct a55_timing *table = is_simd ? simd_timings : integer_timings;
    const size_t count = is_simd ? COUNT_OF(simd_timings) : COUNT_OF(integer_timings);
    for (const struct a55_timing *timing = table; timing < table + count; timing++)
        if (is_in_words(stem, timing->stems))
            return timing;
    return NULL;
}
