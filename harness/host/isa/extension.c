#include "extension.h"

#include <pthread.h>
#include <string.h>

#include "../base/process.h"
#include "../target/tool.h"

struct encodings {
    uint32_t mask, value;
};

/* Parts of A64's encoding space. */
#define SIMD {0x0e000000, 0x0e000000}
#define SVE {0x1e000000, 0x04000000}
#define SME {0x9e000000, 0x80000000}

/* An instruction belongs to an extension if it fits all that one of its rows gives. */
struct row {
    const char *name;   /* as a target's feature, or after a plus in its flags */
    const char *macros; /* any of which the compiler defines if its flags claim it */
    const char *stems;
    struct encodings encodings;
    struct data_type type;
    uint8_t element_bytes; /* of any operand */
    bool (*test)(const struct instruction *instruction);
};

static bool is_atomic(const struct instruction *instruction)
{
    const bool is_memory_operation = (instruction->encoding & 0x3f200c00) == 0x38200000;
    return starts_with(instruction->stem, "cas") ||
           (is_memory_operation && !starts_with(instruction->stem, "ldapr"));
}

static bool has_elements(const struct instruction *instruction, unsigned bytes)
{
    EACH (operand, instruction->operands)
        if (operand->kind != CORE_BANK && operand->element_bytes == bytes)
            return true;
    return false;
}

/* Conversions between sizes of float came before half arithmetic, and widening products after. */
static bool computes_a64_halves(const struct instruction *instruction)
{
    return (*instruction->stem == 'f' || ends_with(instruction->stem, "cvtf")) &&
           has_elements(instruction, 2) &&
           !is_one_of(instruction, "fcvt fcvtl fcvtl2 fcvtn fcvtn2 fmlal fmlal2 fmlsl fmlsl2");
}

static bool computes_a32_halves(const struct instruction *instruction)
{
    return !has_type(instruction, 'f', 32) && !has_type(instruction, 'f', 64) &&
           !is_one_of(instruction, "vfmal vfmsl");
}

static bool is_sve2_arithmetic(const struct instruction *instruction)
{
    return !is_one_of(instruction, "sdot udot usdot sudot smmla ummla usmmla");
}

static bool gives_integer(const struct instruction *instruction)
{
    return operand_at(instruction, 0)->kind == CORE_BANK;
}

static bool has_list(const struct instruction *instruction)
{
    return operand_at(instruction, 2)->place == IN_LIST;
}

static bool has_vector_base(const struct instruction *instruction)
{
    return instruction->access && instruction->access->base.kind == VECTOR_BANK;
}

static bool has_quad(const struct instruction *instruction)
{
    return has_elements(instruction, MVE_BYTES);
}

static bool computes(const struct instruction *instruction)
{
    return !is_one_of(instruction, "vmov");
}

static bool computes_quad(const struct instruction *instruction)
{
    return has_quad(instruction) && computes(instruction);
}

#define ACLE(name) "__ARM_FEATURE_" name

static const struct row a64_extensions[] = {
    {"crc", ACLE("CRC32"), .stems = "crc32b crc32h crc32w crc32x crc32cb crc32ch crc32cw crc32cx"},
    {"aes", ACLE("AES"), .stems = "aese aesd aesmc aesimc", .encodings = SIMD},
    {"aes", ACLE("AES"), .stems = "pmull pmull2", .encodings = SIMD, .element_bytes = 16},
    {"sha2", ACLE("SHA2"),
     .stems = "sha1c sha1h sha1m sha1p sha1su0 sha1su1 sha256h sha256h2 sha256su0 sha256su1"},
    {"sha3", ACLE("SHA3"), .stems = "eor3 bcax rax1 xar sha512h sha512h2 sha512su0 sha512su1",
     .encodings = SIMD},
    {"sm4", ACLE("SM4"),
     .stems = "sm3ss1 sm3tt1a sm3tt1b sm3tt2a sm3tt2b sm3partw1 sm3partw2 sm4e sm4ekey",
     .encodings = SIMD},
    {"lse", ACLE("ATOMICS"), .test = is_atomic},
    {"rdma", ACLE("QRDMX"), .stems = "sqrdmlah sqrdmlsh", .encodings = SIMD},
    {"fp16", ACLE("FP16_SCALAR_ARITHMETIC"), .encodings = SIMD, .test = computes_a64_halves},
    {"fp16fml", ACLE("FP16_FML"), .stems = "fmlal fmlal2 fmlsl fmlsl2", .encodings = SIMD},
    {"dotprod", ACLE("DOTPROD"), .stems = "sdot udot", .encodings = SIMD},
    {"fcma", ACLE("COMPLEX") "|" ACLE("SVE"), .stems = "fcmla fcadd", .encodings = SIMD},
    {"jscvt", ACLE("JCVT"), .stems = "fjcvtzs"},
    {"frintts", ACLE("FRINT"), .stems = "frint32x frint32z frint64x frint64z"},
    {"i8mm", ACLE("MATMUL_INT8"), .stems = "smmla ummla usmmla usdot sudot"},
    {"bf16", ACLE("BF16_VECTOR_ARITHMETIC"),
     .stems = "bfdot bfmmla bfmlalb bfmlalt bfcvt bfcvtn bfcvtn2 bfcvtnt"},
    {"mops", ACLE("MOPS"), .encodings = {0x3b200c00, 0x19000400}},
    {"cssc", ACLE("CSSC"), .stems = "abs cnt ctz smax smin umax umin", .test = gives_integer},
    {"sve", ACLE("SVE") "|" ACLE("SME"), .encodings = SVE},
    {"sve2", ACLE("SVE2"), .encodings = {0xfe000000, 0x44000000}, .test = is_sve2_arithmetic},
    {"sve2", ACLE("SVE2"),
     .stems = "eor3 bcax bsl bsl1n bsl2n nbsl xar pmul sqdmulh sqrdmulh tbx whilege whilegt "
              "whilehi whilehs whilerw whilewr faddp fmaxp fminp fmaxnmp fminnmp fcvtlt fcvtnt "
              "fcvtx fcvtxnt flogb fmlalb fmlalt fmlslb fmlslt sqshl uqshl sqshlu srshr urshr",
     .encodings = SVE},
    {"sve2", ACLE("SVE2"), .stems = "mul smulh umulh", .encodings = {0xff20f000, 0x04206000}},
    {"sve2", ACLE("SVE2"), .stems = "tbl", .encodings = {0xff20fc00, 0x05202800}},
    {"sve2", ACLE("SVE2"), .stems = "ext splice", .encodings = SVE, .test = has_list},
    {"sve2", ACLE("SVE2"),
     .stems = "ldnt1b ldnt1h ldnt1w ldnt1d ldnt1sb ldnt1sh ldnt1sw stnt1b stnt1h stnt1w stnt1d",
     .test = has_vector_base},
    {"sve2-aes", ACLE("SVE2_AES"), .stems = "aese aesd aesmc aesimc", .encodings = SVE},
    {"sve2-aes", ACLE("SVE2_AES"), .stems = "pmullb pmullt", .element_bytes = 16},
    {"sve2-bitperm", ACLE("SVE2_BITPERM"), .stems = "bext bdep bgrp"},
    {"sve2-sha3", ACLE("SVE2_SHA3"), .stems = "rax1", .encodings = SVE},
    {"sve2-sm4", ACLE("SVE2_SM4"), .stems = "sm4e sm4ekey", .encodings = SVE},
    {"f32mm", ACLE("SVE_MATMUL_FP32"), .stems = "fmmla", .encodings = SVE, .element_bytes = 4},
    {"f64mm", ACLE("SVE_MATMUL_FP64"), .stems = "fmmla", .element_bytes = 8},
    {"f64mm", ACLE("SVE_MATMUL_FP64"), .stems = "ld1rob ld1roh ld1row ld1rod"},
    {"f64mm", ACLE("SVE_MATMUL_FP64"), .stems = "zip1 zip2 uzp1 uzp2 trn1 trn2",
     .element_bytes = 16},
    {"sme", ACLE("SME"), .encodings = SME},
    {"sme", ACLE("SME"), .stems = "smstart smstop rdsvl addsvl addspl psel revd sclamp uclamp"},
    {"sme-f64f64", ACLE("SME_F64F64"), .stems = "fmopa fmops", .element_bytes = 8},
    {"sme-i16i64", ACLE("SME_I16I64"),
     .stems = "smopa smops umopa umops sumopa sumops usmopa usmops addha addva",
     .element_bytes = 8},

    /* GCC has no macro for these, but the versions that must have them bring one. */
    {"rcpc", ACLE("RCPC") "|" ACLE("JCVT"), .stems = "ldapr ldaprb ldaprh"},
    {"rcpc2", ACLE("FP16_FML") "|" ACLE("FRINT"), .encodings = {0x3f200c00, 0x19000000}},
    {"flagm", ACLE("FP16_FML") "|" ACLE("FRINT"), .stems = "cfinv rmif setf8 setf16"},
    {0},
};

static const struct row a_profile_rows[] = {
    {"idiv", ACLE("IDIV"), .stems = "sdiv udiv"},
    {"vfpv4", ACLE("FMA"), .stems = "vfma vfms vfnma vfnms"},
    {"armv8", "__ARM_ARCH 8|__ARM_ARCH 9",
     .stems = "vmaxnm vminnm vseleq vselge vselgt vselvs vrinta vrintn vrintp vrintm vrintr vrintx "
              "vrintz vcvta vcvtn "
              "vcvtp vcvtm lda ldab ldah ldaex ldaexb ldaexh ldaexd stl stlb stlh stlex stlexb "
              "stlexh stlexd"},
    {"crc", ACLE("CRC32"), .stems = "crc32b crc32h crc32w crc32cb crc32ch crc32cw"},
    {"aes", ACLE("AES") "|" ACLE("CRYPTO"), .stems = "aese aesd aesmc aesimc"},
    {"aes", ACLE("AES") "|" ACLE("CRYPTO"), .stems = "vmull", .type = {'p', 64}},
    {"sha2", ACLE("SHA2") "|" ACLE("CRYPTO"),
     .stems = "sha1c sha1h sha1m sha1p sha1su0 sha1su1 sha256h sha256h2 sha256su0 sha256su1"},
    {"rdma", ACLE("QRDMX"), .stems = "vqrdmlah vqrdmlsh"},
    {"fp16", ACLE("FP16_SCALAR_ARITHMETIC"), .type = {'f', 16}, .test = computes_a32_halves},
    {"fp16", ACLE("FP16_SCALAR_ARITHMETIC"), .stems = "vldr vstr", .type = {0, 16}},
    {"jscvt", ACLE("JCVT") "|" ACLE("COMPLEX"), .stems = "vjcvt"},
    {"fp16fml", ACLE("FP16_FML"), .stems = "vfmal vfmsl", .type = {'f', 16}},
    {"dotprod", ACLE("DOTPROD"), .stems = "vsdot vudot"},
    {"fcma", ACLE("COMPLEX"), .stems = "vcmla vcadd"},
    {"i8mm", ACLE("MATMUL_INT8"), .stems = "vsmmla vummla vusmmla vusdot vsudot"},
    {"bf16", ACLE("BF16_VECTOR_ARITHMETIC"), .type = {'b', 16}},
    {0},
};

/* QEMU's Cortex-M cores come with every option that they can have. */
static const struct row m_profile_rows[] = {
    {"mve", ACLE("MVE"), .test = has_quad},
    {"mve.fp", ACLE("MVE 3"), .type = {'f', 16}, .test = computes_quad},
    {"mve.fp", ACLE("MVE 3"), .type = {'f', 32}, .test = computes_quad},
    {"fp.dp", "__ARM_FP 12|__ARM_FP 14", .type = {'f', 64}, .test = computes},
    {0},
};

static bool fits(const struct row *row, const struct instruction *instruction)
{
    return (instruction->encoding & row->encodings.mask) == row->encodings.value &&
           (!row->stems || is_one_of(instruction, row->stems)) &&
           (!row->type.bits || has_type(instruction, row->type.letter, row->type.bits)) &&
           (!row->element_bytes || has_elements(instruction, row->element_bytes)) &&
           (!row->test || row->test(instruction));
}

static strings flags_of(const struct target *target)
{
    strings flags = COPY_OF(target->cflags);
    PUSH_ALL(flags, target->gcc_cflags);
    return flags;
}

static bool has_flag_for(const struct target *target, const char *name)
{
    const strings flags = flags_of(target);
    EACH (flag, flags)
        if (contains(split(*flag, "+"), name))
            return true;
    return false;
}

/* The compiler that has just built the image says what its flags imply. */
static bool compiler_claims(const struct target *target, const struct row *row)
{
    strings command = {0};
    ADD(&command, find_compiler(target, "gcc").path, "-dM", "-E", "-xc", "/dev/null");
    PUSH_ALL(command, flags_of(target));
    const char *defined = output_of(command);
    const strings macros = split(row->macros, "|");
    EACH (macro, macros)
        if (defined && strstr(defined, strchr(*macro, ' ') ? *macro : format("%s ", *macro)))
            return true;
    return false;
}

static bool is_claimed(const struct target *target, const struct row *row)
{
    struct answer {
        const struct target *target;
        const char *name;
        bool is_claimed;
    };
    static LIST(struct answer) answers;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    if (has_feature(target, row->name))
        return true;
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < answers.count &&
           (answers.items[i].target != target || !equal(answers.items[i].name, row->name)))
        i++;
    if (i == answers.count)
        PUSH(answers,
             (struct answer){target, row->name,
                             has_flag_for(target, row->name) || compiler_claims(target, row)});
    const bool answer = answers.items[i].is_claimed;
    pthread_mutex_unlock(&lock);
    return answer;
}

static const struct row *rows_for(const struct instruction *instruction, bool is_cortex_m)
{
    return instruction->set == A64 ? a64_extensions : is_cortex_m ? m_profile_rows : a_profile_rows;
}

const char *undeclared_extension(const struct target *target, const struct instruction *instruction)
{
    for (const struct row *row = rows_for(instruction, is_m_profile(target)); row->name; row++)
        if (fits(row, instruction) && !is_claimed(target, row))
            return row->name;
    return NULL;
}

const char *extension_beyond(const char *extensions, bool is_cortex_m,
                             const struct instruction *instruction)
{
    for (const struct row *row = rows_for(instruction, is_cortex_m); row->name; row++)
        if (fits(row, instruction) && !is_in_words(row->name, extensions))
            return row->name;
    return NULL;
}
