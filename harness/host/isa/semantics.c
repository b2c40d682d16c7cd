#include "semantics.h"

#include <string.h>

#include "access.h"

/* The first row that fits counts. A64 needs a row only where the default is wrong. 32-bit code
 * needs one for every stem, so that "vmlas" can be told from "vmlane". */
static const struct semantics common_rows[] = {
    {"mov movz movw adr adrp", "wr", TAKES_S, MOVE},
    {"movk movt", "xr", 0, MOVE_HALFWORD},
    {"mvn movn", "wr", TAKES_S, NOT},
    {"neg", "wr", TAKES_S, NEGATE},
    {"add addw", "br", TAKES_S, PLUS},
    {"sub subw", "br", TAKES_S, MINUS},
    {"and", "br", TAKES_S, AND},
    {"bic", "br", TAKES_S, AND_NOT},
    {"orr", "br", TAKES_S, OR},
    {"eor", "br", TAKES_S, XOR},
    {"lsl", "br", TAKES_S, SHIFT_LEFT},
    {"lsr asr", "br", TAKES_S, SHIFT_RIGHT},
    {"mul", "br", TAKES_S, MULTIPLY_ADD},
    {"[su]xt[bhw]", "wr", 0, SELECT},
    {"[su]bfx", "wr", 0, FIELD_RIGHT},
    {"csel", "wr", READS_FLAGS, SELECT},
    {"csin[cv] csneg cset csetm cin[cv] cneg fcsel", "wr", READS_FLAGS, OPAQUE},
    {"orn ror rsb", "br", TAKES_S, OPAQUE},
    {"adc sbc rsc", "br", TAKES_S | READS_FLAGS, OPAQUE},
    {"bf[icm] bfxil aes[ed] sha1[cmp] sha1su[01] sha256h sha256h2 sha256su[01]", "xr", 0, OPAQUE},
    {"cmp cmn tst teq fcmp fcmpe ptest", "r", SETS_FLAGS, OPAQUE},
    {"b bc br bra[ab] bra[ab]z bx bxns eret", "r", JUMPS, OPAQUE},
    {"bl blr blra[ab] blra[ab]z blx blxns", "r", MAY_JUMP | SETS_LINK, OPAQUE},
    {"[ct]bz [ct]bnz", "r", MAY_JUMP, OPAQUE},
    {"udf brk", "r", TRAPS, OPAQUE},
    {0}};

static const struct semantics a64_rows[] = {
    {"[su]bfiz", "wr", 0, FIELD_LEFT},
    {"madd [su]mull [su]maddl", "wr", 0, MULTIPLY_ADD},
    {"mneg msub [su]mnegl [su]msubl", "wr", 0, MULTIPLY_SUBTRACT},
    {"ngc", "wr", TAKES_S | READS_FLAGS, OPAQUE},
    {"nand nor not ptrue brk[abn] brkp[ab] subp", "wr", TAKES_S, OPAQUE},
    {"cmp?? match nmatch while* pfirst pnext fjcvtzs", "wr", SETS_FLAGS, OPAQUE},
    {"ccm[pn] fccmp* cterm* rmif setf8 setf16 cfinv axflag xaflag", "r", READS_FLAGS | SETS_FLAGS,
     OPAQUE},
    {"*ml[as] *ml[as]l* *ml[as]h *dot *mop* mad msb fmad fmsb fnmad fnmsb add[hv]a [su]aba* "
     "[su]adalp *sra suqadd usqadd s[lr]i bsl bi[tf] tbx tbxq insr adcl? sbcl? *clamp *inc[bhwdp] "
     "*dec[bhwdp] sha512* sm3partw? sm3tt* sm4e",
     "xr", 0, OPAQUE},
    {"*xtn[2t] *xtun[2t] *shrn[2t] *shrun[2t] *hn[2t] *cvtn[2t] fcvtxn[2t] eorbt eortb", "mr", 0,
     OPAQUE},
    {"paci[ab]sp paci[ab]z auti[ab]sp auti[ab]z xpaclri", "r", READS_LINK | SETS_LINK, OPAQUE},
    {"pac[id]* aut* xpac?", "xr", 0, OPAQUE},
    {"cb*", "r", MAY_JUMP, OPAQUE},
    {"ret*", "r", JUMPS | RETURNS, OPAQUE},
    {"rdffr", "wr", TAKES_S | READS_FFR, OPAQUE},
    {"setffr wrffr", "r", SETS_FFR, OPAQUE},
    {"zero", "m", 0, OPAQUE},
    {"wf[ei]t", "r", 0, OPAQUE},

    {"casp*", "xxr", LOADS | STORES, OPAQUE},
    {"cas*", "xr", LOADS | STORES, OPAQUE},
    {"swp* ldadd* ldclr* ldeor* ldset* ld[su]m[ai]*", "rw", LOADS | STORES, OPAQUE},
    {"stadd* stclr* steor* stset* st[su]m[ai]*", "r", LOADS | STORES, OPAQUE},
    {"cpy[fpme]*", "r", LOADS | STORES | SETS_FLAGS | READS_FLAGS, OPAQUE},
    {"set[gpme]*", "r", STORES | SETS_FLAGS | READS_FLAGS, OPAQUE},
    {"ld[fn]f1*", "w", LOADS | READS_FFR | SETS_FFR, OPAQUE},
    {"ld*", "w", LOADS, OPAQUE},
    {"stx* stlx* st*txr st64bv*", "wr", STORES, OPAQUE},
    {"st*", "r", STORES, OPAQUE},
    {"prf* rprfm", "r", PREFETCHES, OPAQUE},
    {0}};

static const struct semantics a32_rows[] = {
    {"[su]add8 [su]add16 [su]sub8 [su]sub16 [su]asx [su]sax", "wr", SETS_FLAGS, OPAQUE},
    {"clz rbit rev rev16 revsh [su]xtb16 [su]xta[bh] [su]xtab16 [su]sat [su]sat16 [su]div mls "
     "pkhbt pkhtb usad8 usada8 qadd qsub qdadd qdsub *add8 *add16 *sub8 *sub16 *asx *sax "
     "smul[btw][bt] smla[btw][bt] smu[as]d smu[as]dx sml[as]d sml[as]dx smmul smmulr smml[as] "
     "smml[as]r crc32[bhw] crc32c[bhw] mrs msr pac pacg pacbti",
     "wr", 0, OPAQUE},
    {"mla", "wr", TAKES_S, OPAQUE},
    {"rrx sel vseleq vselg[et] vselvs", "wr", TAKES_S | READS_FLAGS, OPAQUE},
    {"[su]mull", "wwr", TAKES_S, OPAQUE},
    {"[su]mlal", "xxr", TAKES_S, OPAQUE},
    {"umaal smlal[bt][bt] sml[as]ld sml[as]ldx asrl ls[lr]l [su]qshll [su]rshrl sqrshrl uqrshll",
     "xxr", 0, OPAQUE},
    {"[su]qshl [su]rshr sqrshr uqrshl", "xr", 0, OPAQUE},
    {"nop yield wf[ei] sev d[ms]b isb clrex svc bti aut autg mcr mcr2 mcrr mcrr2", "r", 0, OPAQUE},
    {"mrc mrc2", "rrwr", 0, OPAQUE},
    {"mrrc mrrc2", "rrwwr", 0, OPAQUE},
    {"clrm vscclrm", "w", 0, OPAQUE},
    {"it", "r", OPENS_BLOCK | READS_FLAGS, OPAQUE},
    {"dls", "wr", 0, OPAQUE},
    {"dlstp lctp", "wr", SETS_FP_STATUS, OPAQUE},
    {"wls", "wr", MAY_JUMP, OPAQUE},
    {"wlstp", "wr", MAY_JUMP | SETS_FP_STATUS, OPAQUE},
    {"le letp", "xr", MAY_JUMP, OPAQUE},
    {"tb[bh]", "r", JUMPS | LOADS, OPAQUE},

    {"ldr ldr[bht] ldrs[bh] ldr[bh]t ldrs[bh]t lda lda[bh] ld[ra]ex ld[ra]ex[bh] ldc ldc[2l] vldr "
     "vldr[bhwd] vld[1-4]",
     "w", LOADS, OPAQUE},
    {"vld[24][0-3]", "m", LOADS, OPAQUE},
    {"str str[bht] str[bh]t stl stl[bh] stc stc[2l] vstr vstr[bhwd] vst[1-4] vst[24][0-3]", "r",
     STORES, OPAQUE},
    {"st[rl]ex st[rl]ex[bh]", "wr", STORES, OPAQUE},
    {"ldrd ld[ra]exd", "w", LOADS | PAIR, OPAQUE},
    {"strd", "r", STORES | PAIR, OPAQUE},
    {"st[rl]exd", "wr", STORES | PAIR, OPAQUE},
    {"swp swpb", "wr", LOADS | STORES, OPAQUE},
    {"ldm ldm[id][ab] ldmfd pop vldmia vldmdb vpop", "w", LOADS | MULTIPLE, OPAQUE},
    {"stm stm[id][ab] stmfd push vstmia vstmdb vpush", "r", STORES | MULTIPLE, OPAQUE},
    {"pl[di] pldw", "r", PREFETCHES, OPAQUE},

    {"vabd vabdl vabs vqabs vneg vqneg vadd vsub vadd[lwv] vsub[lw] v[qhp]add v[qh]sub vrhadd "
     "vpaddl vaddhn vsubhn vraddhn vrsubhn vcadd vhcadd vand veor vorn vmvn vtst vceq vc[gl][et] "
     "vac[gl][et] vcl[sz] vcnt vmax vmin vpmax vpmin vmaxnm vminnm vmul vmul[hl] vmull[bt] vnmul "
     "vcmul vrmulh vqdmul[hl] vqdmull[bt] vqrdmulh vdiv vsqrt vrecp[es] vrsqrt[es] vshr vrshr "
     "vshll vshll[bt] vqshlu v*shrn v*shrun vmov[lnx] vmovl[bt] vqmovn vqmovun vdup vext vtbl "
     "vbrsr vrev16 vrev32 vrev64 vcvt vcvt[amnpr] vjcvt vrint[amnprxz] vmrs vmsr vmlav vml[as]dav "
     "vml[as]davx aesmc aesimc sha1h",
     "wr", 0, OPAQUE},
    {"vorr vbic vshl v[qr]shl vqrshl", "br", 0, OPAQUE},
    {"vmov", "wpr", 0, OPAQUE},
    {"vml[as] vml[as]l vmlas vnml[as] vfm[as] vfm[as]l vfma[bst] vfnm[as] vcmla vqdml[as]l "
     "vq*dml[as]h vq*dmlash vq*dml[as]dh vq*dml[as]dhx v*dot v*mmla vaba vaba[lv] vpadal vsra "
     "vrsra vs[lr]i vbsl vbi[tf] vtbx vins vmax[av] vmin[av] vmaxav vminav vm??nm[av] vm??nmav "
     "vaddva vmlava vml[as]dava vml[as]davax",
     "xr", 0, OPAQUE},
    {"v*movn[bt] vqmovun[bt] v*shrn[bt] v*shrun[bt] vcvt[bt]", "mr", 0, OPAQUE},
    {"vaddlv vmlalv vml[as]ldav vml[as]ldavx vrmlalvh vrml[as]ldavh vrml[as]ldavhx", "wwr", 0,
     OPAQUE},
    {"vaddlva vmlalva vml[as]ldava vml[as]ldavax vrmlalvha vrml[as]ldavha vrml[as]ldavhax vswp "
     "vtrn vuzp vzip vshlc",
     "xxr", 0, OPAQUE},
    {"v[id]dup v[id]wdup", "wxr", 0, OPAQUE},
    {"vadc vsbc", "wr", READS_FP_STATUS | SETS_FP_STATUS, OPAQUE},
    {"vadci vsbci", "wr", SETS_FP_STATUS, OPAQUE},
    {"vcmp vcmpe", "r", SETS_FP_STATUS, OPAQUE},
    {"vpsel", "wr", READS_VPR, OPAQUE},
    {"vctp", "r", SETS_VPR, OPAQUE},
    {"vpnot", "r", READS_VPR | SETS_VPR, OPAQUE},
    {"vpt", "r", OPENS_BLOCK | SETS_VPR, OPAQUE},
    {"vpst", "r", OPENS_BLOCK | READS_VPR, OPAQUE},
    {0}};

static const struct semantics *find_row(const struct semantics *row, const char *stem)
{
    while (row->stems && !matches_words(stem, row->stems))
        row++;
    return row->stems ? row : NULL;
}

const struct semantics *find_semantics(enum instruction_set set, const char *stem)
{
    /* A search takes as long as parsing a hundred instructions, so answers are kept. */
    static _Thread_local struct answer {
        const char *stem;
        const struct semantics *semantics;
    } answers[2][1021];
    struct answer *answer = &answers[set == A64][(uintptr_t)stem % COUNT_OF(answers[0])];
    if (answer->stem != stem) {
        const struct semantics *common = find_row(common_rows, stem);
        *answer = (struct answer){stem, common ? common
                                               : find_row(set == A64 ? a64_rows : a32_rows, stem)};
    }
    return answer->semantics;
}

/* "ldrd r0, [r2]" also loads r1. */
static void complete_pair(struct instruction *instruction, struct operand *operands, size_t second)
{
    if (operand_at(instruction, second)->place != BASE)
        return;
    memmove(operands + second, operands + second - 1,
            (instruction->operands.count++ - second + 1) * sizeof *operands);
    operands[second].number++;
    operands[second].start = operands[second].end = 0;
}

static unsigned role_for(const struct instruction *instruction, char letter)
{
    const struct operand *third = operand_at(instruction, 2);
    const bool has_third = third->kind && third->kind != SHIFT;
    const bool is_pair =
        has_third && operand_at(instruction, 0)->kind == operand_at(instruction, 1)->kind;
    if (letter == 'r' || (letter == 'p' && !is_pair))
        return READ;
    if (letter == 'x' || (letter == 'b' && !has_third))
        return READ | WRITTEN;
    return letter == 'm' ? WRITTEN | MERGED : WRITTEN;
}

static void assign_roles(const struct instruction *instruction, const char *letter,
                         struct operand *operands)
{
    bool may_keep = instruction->condition < ALWAYS || instruction->is_predicated;
    EACH (operand, instruction->operands)
        may_keep |= operand->merges;
    for (size_t i = 0; i < instruction->operands.count; i++) {
        struct operand *operand = &operands[i];
        const bool is_data = operand->place <= IN_LIST;
        const bool governs = operand->kind == PREDICATE_BANK && operand->place == BARE && i > 0;
        const bool is_part =
            operand->kind == SPECIAL_BANK || (operand->has_lane && operand->lane != ALL_LANES);
        unsigned role = is_data && !governs ? role_for(instruction, *letter) : READ;
        role |= operand->is_written_back ? WRITTEN : 0;
        role |= (role & WRITTEN) && (may_keep || is_part) ? MERGED : 0;
        operand->role = is_register(operand) ? (uint8_t)role : 0;
        letter += is_data && letter[1] &&
                  (operand->place == BARE || operand_at(instruction, i + 1)->place != IN_LIST);
    }
}

static unsigned implicit_registers(const struct instruction *instruction, unsigned traits)
{
    const struct operand *shift = find_operand(instruction, SHIFT);
    if (instruction->condition < ALWAYS || (shift->kind && shift->shift == RRX))
        traits |= READS_FLAGS;
    if (instruction->is_predicated)
        traits |= READS_VPR;
    if ((traits & RETURNS) && !instruction->operands.count)
        traits |= READS_LINK;
    if (operand_at(instruction, 0)->kind == CONDITION && (traits & SETS_FP_STATUS))
        traits ^= SETS_FP_STATUS | SETS_VPR; /* MVE's vcmp */
    return traits;
}

/* 32-bit code returns by loading the pc from the stack, or by moving lr to it. */
static bool returns_in_a32(const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    if (access)
        return is_core(&access->base, A32_SP) &&
               (access->base.is_written_back || !(access->offset || access->index.kind));
    return is_one_of(instruction, "bx bxns mov") &&
           is_core(operand_at(instruction, instruction->operands.count - 1), A32_LR);
}

static void find_flow(struct instruction *instruction, unsigned traits)
{
    const bool is_a32 = instruction->set != A64;
    if (is_a32 && has_register(registers_of(instruction, WRITTEN), A32_PC))
        traits |= JUMPS;
    instruction->is_branch = traits & (JUMPS | MAY_JUMP);
    instruction->ends_flow = (traits & (JUMPS | TRAPS)) && instruction->condition >= ALWAYS;
    if (!instruction->is_branch)
        return;
    instruction->destination = (uint64_t)find_operand(instruction, ADDRESS)->value;
    instruction->is_call = traits & SETS_LINK;
    instruction->is_return = (traits & RETURNS) || (is_a32 && returns_in_a32(instruction));
    instruction->is_indirect =
        !instruction->destination && !instruction->is_return && !is_one_of(instruction, "tbb tbh");
}

static uint64_t find_literal(const struct instruction *instruction)
{
    const struct access *access = instruction->access;
    const struct operand *source = operand_at(instruction, 1), *third = operand_at(instruction, 2);
    if (source->kind == ADDRESS || instruction->set == A64)
        return instruction->is_branch ? 0 : (uint64_t)find_operand(instruction, ADDRESS)->value;
    const uint32_t pc = (uint32_t)pc_as_read(instruction) & ~UINT32_C(3);
    if (access)
        return is_core(&access->base, A32_PC) && !access->index.kind ? pc + (uint32_t)access->offset
                                                                     : 0;
    if (is_one_of(instruction, "adr"))
        return pc + (uint32_t)source->value;
    if (!is_core(source, A32_PC) || third->kind != IMMEDIATE)
        return 0;
    return pc + (uint32_t)(instruction->arithmetic == MINUS ? -third->value : third->value);
}

void apply_semantics(struct instruction *instruction, const struct semantics *semantics,
                     struct instruction_storage *storage)
{
    /* An unknown instruction that has an address may do anything there. */
    static const struct semantics unknown = {"", "wr", LOADS | STORES, OPAQUE};
    semantics = semantics ? semantics : &unknown;
    const unsigned traits = semantics->traits;
    if (traits & PAIR)
        complete_pair(instruction, storage->operands, strlen(semantics->roles));
    if ((traits & MULTIPLE) && storage->operands->place == BARE)
        storage->operands->place = BASE;
    assign_roles(instruction, semantics->roles, storage->operands);
    instruction->implicit |= (uint16_t)implicit_registers(instruction, traits);
    if (operand_at(instruction, 0)->kind == CORE_BANK)
        instruction->arithmetic = semantics->arithmetic;
    if ((traits & (LOADS | STORES | PREFETCHES)) &&
        find_access(instruction, traits & LOADS, traits & STORES, traits & MULTIPLE,
                    &storage->access))
        instruction->access = &storage->access;
    find_flow(instruction, traits);
    instruction->literal = find_literal(instruction);
}
