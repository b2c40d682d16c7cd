#include "group.h"

/* The first row with a pattern that fits the stem counts. */
struct group_row {
    enum group group;
    const char *a64, *a32;
};

/* For instructions that name no vector register. */
static const struct group_row scalar_groups[] = {
    {INT_ADD, "add sub neg adr adrp", "add addw sub subw rsb neg adr"},
    {INT_LOGIC, "and orr eor bic orn eon mov movz movn mvn", "and orr eor bic orn mov movw mvn"},
    {INT_OTHER,
     "cmp cmn tst ccm[pn] csel csin[cv] csneg cset csetm cin[cv] cneg adc sbc ngc movk ls[lr] asr "
     "ror [su]xt[bhw] rev rev16 rev32 cl[sz] rmif setf8 setf16 cfinv axflag xaflag",
     "cmp cmn tst teq csel csin[cv] csneg cset csetm cin[cv] cneg adc [rs][sb]c movt ls[lr] asr "
     "ror rrx [su]xt[bh] [su]xtb16 rev rev16 revsh rbit clz sel pkh?? dls dlstp lctp vctp vpst "
     "vpnot"},
    {INT_EXTRACT, "[su]bfx [su]bfiz extr rbit", "[su]bfx"},
    {INT_INSERT, "bf[ic] bfxil", "bf[ic]"},
    {INT_PACKED, "",
     "[su]sat [su]sat16 [su]xta[bh] [su]xtab16 qadd qsub qdadd qdsub *add8 *add16 *sub8 *sub16 "
     "*asx *sax usad8 usada8 [su]qshl [su]qshll [su]rshr [su]rshrl sqrshr sqrshrl uqrshl uqrshll "
     "asrl ls[lr]l"},
    {INT_MULTIPLY_HIGH, "[su]mulh", ""},
    {INT_MULTIPLY, "mul mneg madd msub [su]mull [su]mnegl [su]maddl [su]msubl",
     "mul ml[as] [su]mull [su]mlal umaal smu* sml* smm*"},
    {INT_CRC, "crc32*", "crc32*"},
    {INT_DIVIDE, "[su]div", "[su]div"},
    {SYSTEM_BRANCH, "b bl br blr ret cbz cbnz tbz tbnz bra[ab]* blra[ab]* reta[ab]",
     "b bl bx blx bxj bxns blxns cbz cbnz wls wlstp le letp"},
    /* Compilers put these forms of signing in all code, since older cores take them for hints. */
    {SYSTEM_NOP,
     "nop hint yield bti csdb clrex paci[ab]sp paci[ab]z paci[ab]1716 auti[ab]sp auti[ab]z "
     "auti[ab]1716 xpaclri",
     "nop it yield bti csdb clrex pac aut pacbti bf bfx bfl bflx bfcsel"},
    {SYSTEM_SIGN, "pac* aut* xpac?", "pacg autg"},
    {SYSTEM_READ, "mrs", "mrs mrc"},
    {SYSTEM_BARRIER, "msr d[ms]b isb sb ssbb pssbb", "msr vmsr d[ms]b isb sb cpsi[de]"},
    {FP_COMPARE, "", "vmrs"},
    {MEMORY_PREFETCH, "prf* rprfm", "pl[di] pldw"},
    {MEMORY_ZERO, "dc", ""},
    {SVE_WHILE, "while* brk*s ptrues rdffr", ""},
    {SVE_COUNT, "cnt[bhwdp] *inc[bhwdp] *dec[bhwdp] add[pv]l rdvl cterm?? ptrue pfalse setffr", ""},
    {0}};

/* In 32-bit code a type such as .f32 tells these from the integer forms. */
static const struct group_row float_groups[] = {
    {FP_REDUCE, "faddv fm??v fm??nmv", "vm??nmv vm??nmav"},
    {FP_SIMPLE, "fabs fneg fmax* fmin* ftssel", "vabs vneg vmax* vmin* vpmax vpmin vmovx vins"},
    {FP_COMPARE, "fcmp fcmpe fccmp fccmpe", ""},
    {FP_BFLOAT, "bfdot bfmmla bfmlal[bt]", "vdot vmmla vfma[bt]"},
    {FP_FUSED, "fmad* fms[bu]* fnm[as]* fnml[as] fml[as]* fcmla frecps frsqrts ftmad",
     "vfm[as]* vfnm[as] vcmla vrecps vrsqrts"},
    {FP_MASK, "fcm?? fac??", "vceq vc[gl][et] vac[gl][et]"},
    {FP_ADD, "fadd faddp fsub fsubr fabd fcadd", "vadd vsub vabd vpadd vcadd"},
    {FP_MULTIPLY, "fmul fmulx fnmul fscale ftsmul", "vmul vnmul vcmul"},
    {FP_UNFUSED, "", "vml[as] vnml[as]"},
    {FP_CONVERT, "fcvt* bfcvt* [su]cvtf fjcvtzs frint* frecp[ex] frsqrte flogb",
     "vcvt* vjcvt vrint?"},
    {FP_SELECT, "fcsel", "vsel??"},
    {FP_DIVIDE_32, "fdiv fdivr fsqrt", "vdiv vsqrt"},
    {SVE_ORDERED_ADD, "fadda", ""},
    {0}};

static const struct group_row vector_groups[] = {
    {VEC_LOGIC, "and orr eor bic orn mvn not movi mvni dupm", "vand vorr veor vbic vorn vmvn"},
    {VEC_MOVE, "mov fmov dup ins [su]mov", "vmov vdup"},
    {VEC_MULTIPLY, "mul ml[as] mad msb sq*dmulh [su]mulh cmla index",
     "vmul vml[as] vmlas vq*dmulh v*mulh"},
    {VEC_SUM, "addv [su]addv [su]addlv andv eorv orv", ""},
    {VEC_EXTREME, "[su]maxv [su]minv", "vmaxv vminv vmaxav vminav vabav"},
    {VEC_SIMPLE,
     "add sub subr neg [su]hadd [su]hsub* [su]rhadd [su]max* [su]min* cm?? xtn xtn2 rbit rev rev?? "
     "rev[bhw] ext trn? zip? uzp? sel cnot [su]unpk?? adr eor?? adcl? sbcl? hist*",
     "vadd vsub vneg vhadd vhsub vrhadd vmax vmin vmaxa vmina vpmax vpmin vceq vc[gl][et] vmovn "
     "vrev* vext vtrn vzip vuzp vswp v*cadd vbrsr v[id]*dup vpsel vshlc"},
    {VEC_SELECT, "bsl bsl?n nbsl bi[tf] cl[sz] cnt", "vbsl vbi[tf] vcl[sz] vcnt"},
    {VEC_ABS, "abs sqabs [su]abd* [su]addlp", "vabs vqabs vabd vabdl vpaddl"},
    {VEC_LONG_ADD,
     "addp [su]add[lw]* [su]sub[lw]* addhn* subhn* [su]qadd [su]qsub* sqneg suqadd usqadd cmtst "
     "cadd sqcadd *inc[hwdp] *dec[hwdp]",
     "vpadd vadd[lw] vsub[lw] vaddhn vsubhn vqadd vqsub vqneg vtst"},
    {VEC_ROUNDING_ADD, "raddhn* rsubhn*", "vraddhn vrsubhn"},
    {MVE_NARROW, "", "v*movn[bt] vqmovun[bt] v*shrn[bt] v*shrun[bt]"},
    {VEC_ROUNDING_SHIFT, "[su]rshr [su]rshl* rshrn* asrd", "vrshr vrshl vrshrn"},
    {VEC_SHIFT, "shl [su]sh[lr] shrn* shll* [su]shll* [su]xt[lbhw]* s[lr]i asr* ls[lr]*",
     "vsh[lr] vshrn vshll* vmovl* vs[lr]i"},
    {VEC_SATURATING_SHIFT, "[su]q*shl* [su]q*shr* [su]qxt*", "vq*shl* vq*shr* vqmov*n"},
    {VEC_SHIFT_ACCUMULATE, "[su]sra", "vsra"},
    {VEC_ABS_ACCUMULATE, "[su]aba", "vaba"},
    {VEC_LONG_ACCUMULATE, "[su]abal* [su]adalp [su]rsra", "vabal vpadal vrsra"},
    {VEC_LONG_MULTIPLY, "[su]mull* [su]ml[as]l* sqdmull*", "vmull* vml[as]l vqdmull*"},
    {VEC_DOUBLING_ACCUMULATE, "sqdml[as]l*", "vqdml[as]l"},
    {VEC_ROUNDING_ACCUMULATE, "sqrdml[as]h sqrdcmlah", "vq*dml[as]*h vq*dml[as]dhx"},
    {VEC_DOT, "[csu]*dot [su]*mmla", "v[su]*dot v[su]*mmla vadd*v* v*ml[as]*v*"},
    {VEC_POLYNOMIAL, "pmul*", ""},
    {VEC_TABLE, "tb[lx]", "vtb[lx]"},
    {FP_CONVERT, "urecpe ursqrte", "vrecpe vrsqrte"},
    {FP_COMPARE, "", "vcmp vcmpe vpt"},
    {CRYPTO_AES, "aes[ed]", "aes[ed]"},
    {CRYPTO_AES_MIX, "aesmc aesimc", "aesmc aesimc"},
    {CRYPTO_HASH, "sha1[cmp] sha256h* sm4e*", "sha1[cmp] sha256h*"},
    {CRYPTO_SCHEDULE, "sha* sm3* eor3 bcax rax1 xar", "sha*"},
    {SVE_PREFIX, "movprfx", ""},
    {SVE_COMPARE, "cmp?? match nmatch", ""},
    {SVE_EXTRACT, "last[ab] clast[ab] compact splice insr fexpa", ""},
    {SVE_DIVIDE, "[su]div*", ""},
    {SVE_BIT_PERMUTE, "bdep bext bgrp", ""},
    {MVE_CARRY, "", "vadc* vsbc*"},
    {0}};

static enum group find_group(const struct group_row *row, const struct instruction *instruction)
{
    while (row->group &&
           !matches_words(instruction->stem, instruction->set == A64 ? row->a64 : row->a32))
        row++;
    return row->group;
}

static enum group scalar_group(const struct instruction *instruction)
{
    const enum group group = find_group(scalar_groups, instruction);
    const struct operand *shift = find_operand(instruction, SHIFT);
    const bool is_64 = operand_at(instruction, 1)->bytes == 8;
    if (find_operand(instruction, PREDICATE_BANK)->kind && group < SVE_PREFIX &&
        !instruction->access)
        return SVE_PREDICATE;
    if (group == INT_MULTIPLY && is_64)
        return INT_MULTIPLY_64;
    if (group == INT_DIVIDE && is_64)
        return INT_DIVIDE_64;

    /* "mov r0, r1, lsl #2" is a plain shift, and "add x0, x1, #1, lsl #12" shifts a constant. */
    if (group == NO_GROUP || group > INT_OTHER || !shift->kind || shift[-1].kind == IMMEDIATE ||
        is_one_of(instruction, "mov"))
        return group;
    if (group == INT_LOGIC)
        return INT_SHIFTED_LOGIC;
    return shift->shift == LSL && shift->has_amount && shift->value <= 4 ? INT_SCALED : INT_SHIFTED;
}

static enum group vector_group(const struct instruction *instruction)
{
    const struct operand *result = operand_at(instruction, 0), *source = operand_at(instruction, 1);
    const bool is_a64 = instruction->set == A64;
    const bool is_float = has_type(instruction, 'f', 0) || has_type(instruction, 'b', 0);
    enum group group = is_a64 || is_float ? find_group(float_groups, instruction) : NO_GROUP;
    group = group ? group : find_group(vector_groups, instruction);

    if (has_type(instruction, 'p', 0))
        return VEC_POLYNOMIAL;
    if (group == FP_MASK && result->kind == PREDICATE_BANK)
        return SVE_COMPARE;
    if (group == FP_DIVIDE_32) {
        const unsigned bytes = is_a64 ? result->element_bytes : instruction->types->bits / 8U;
        return bytes == 2 ? FP_DIVIDE_16 : bytes == 8 ? FP_DIVIDE_64 : FP_DIVIDE_32;
    }
    /* A copy of a whole vector is an orr. */
    const bool is_whole =
        is_a64 ? result->bytes > result->element_bytes && equal(instruction->stem, "mov")
               : result->bytes >= 8 && !is_float && !result->has_lane;
    const bool copies = source->kind != CORE_BANK && !source->has_lane;
    return group == VEC_MOVE && is_whole && copies ? VEC_LOGIC : group;
}

enum group group_of(const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    const bool is_vector = find_operand(instruction, VECTOR_BANK)->kind;
    if (access && access->reads)
        return is_vector ? MEMORY_VECTOR_LOAD : MEMORY_LOAD;
    if (access && access->writes)
        return is_vector ? MEMORY_VECTOR_STORE : MEMORY_STORE;
    return is_vector && !access ? vector_group(instruction) : scalar_group(instruction);
}

enum chain chain_of(enum group group)
{
    static const enum chain chains[GROUPS] = {[INT_MULTIPLY] = SCALAR_CHAIN,
                                              [INT_MULTIPLY_64] = SCALAR_CHAIN,
                                              [VEC_SHIFT_ACCUMULATE] = ADD_CHAIN,
                                              [VEC_ABS_ACCUMULATE] = ADD_CHAIN,
                                              [VEC_LONG_ACCUMULATE] = ADD_CHAIN,
                                              [VEC_MULTIPLY] = MULTIPLY_CHAIN,
                                              [VEC_LONG_MULTIPLY] = MULTIPLY_CHAIN,
                                              [VEC_DOUBLING_ACCUMULATE] = MULTIPLY_CHAIN,
                                              [VEC_DOT] = DOT_CHAIN,
                                              [FP_MULTIPLY] = FLOAT_CHAIN,
                                              [FP_FUSED] = FLOAT_CHAIN,
                                              [FP_UNFUSED] = FLOAT_CHAIN,
                                              [FP_BFLOAT] = FLOAT_CHAIN};
    return chains[group];
}

bool is_accumulator(const struct instruction *instruction, size_t position)
{
    /* These name it last, as in "madd x0, x1, x2, x3" and "mad z0.s, p0/m, z1.s, z2.s". */
    const bool updates = (operand_at(instruction, 0)->role & READ) &&
                         !matches_words(instruction->stem, "mul *mad *msb");
    if (updates)
        return operand_at(instruction, position)->role & WRITTEN;
    return position == 3 && operand_at(instruction, 1)->role == READ &&
           !matches_words(instruction->stem, "*mul*");
}
