/* Units and latencies are those that Arm gave LLVM for the core, and agree with SLOTHY's model. A
 * division's time depends on the data, and is the middle of its range. */
#include "m55_timings.h"

#include <string.h>

static const struct m55_timing scalar_timings[] = {
    {"mov movw mvn neg adr uxtb uxth sxtb sxth uxtb16 sxtb16 clz rbit rev rev16 revsh rrx mrs cset "
     "csetm cinc cinv cneg",
     M55_UNARY, PIPE_NONE, 1, 0},
    {"add addw adc sub subw sbc rsb and orr orn eor bic lsl lsr asr ror sel csel csinc csinv csneg "
     "pkhbt pkhtb",
     M55_BINARY, PIPE_NONE, 1, 0},
    {"movt bfi bfc", M55_UPDATES, PIPE_NONE, 1, 0},
    {"cmp cmn tst teq it nop msr dmb dsb isb cpsid cpsie clrex pld bti pac aut pacbti dls dlstp "
     "lctp "
     "vctp vpst vpnot vmsr",
     M55_READS_ALL, PIPE_NONE, 1, 0},
    {"b bl bx blx cbz cbnz tbb tbh wls wlstp le letp", M55_READS_ALL, PIPE_BRANCH, 1, 0},
    {"ubfx sbfx ssat usat ssat16 usat16 uxtab uxtah sxtab sxtah uxtab16 sxtab16 qadd qsub qdadd "
     "qdsub sadd8 sadd16 ssub8 ssub16 sasx ssax uadd8 uadd16 usub8 usub16 uasx usax qadd8 qadd16 "
     "qsub8 qsub16 qasx qsax uqadd8 uqadd16 uqsub8 uqsub16 uqasx uqsax shadd8 shadd16 shsub8 "
     "shsub16 shasx shsax uhadd8 uhadd16 uhsub8 uhsub16 uhasx uhsax usad8 usada8",
     M55_UNARY, PIPE_NONE, 2, 0},
    {"sqshl uqshl srshr urshr sqrshr uqrshl", M55_UPDATES, PIPE_NONE, 2, 0},
    {"asrl lsll lsrl sqshll uqshll srshrl urshrl sqrshrl uqrshll", M55_UPDATES_PAIR, PIPE_NONE, 2,
     0},
    {"mul mla mls smulbb smulbt smultb smultt smulwb smulwt smlabb smlabt smlatb smlatt smlawb "
     "smlawt "
     "smuad smuadx smusd smusdx smlad smladx smlsd smlsdx smmul smmulr smmla smmlar smmls smmlsr",
     M55_BINARY, PIPE_MULTIPLIER, 2, 0},
    {"smull umull", M55_WRITES_PAIR, PIPE_MULTIPLIER, 2, 0},
    {"smlal umlal umaal smlalbb smlalbt smlaltb smlaltt smlald smlaldx smlsld smlsldx",
     M55_UPDATES_PAIR, PIPE_MULTIPLIER, 2, 0},
    {"sdiv udiv", M55_BINARY, PIPE_DIVIDER, 7, 0},

    {"ldr ldrb ldrh ldrsb ldrsh ldrd ldm ldmia ldmdb pop lda ldab ldah ldrex ldrexb ldrexh ldaex "
     "ldaexb ldaexh vldr vldmia vldmdb vpop",
     M55_LOADS, PIPE_LOAD, 2, 0},
    {"str strb strh strd stm stmia stmdb push stl stlb stlh strex strexb strexh stlex stlexb "
     "stlexh "
     "vstr vstmia vstmdb vpush",
     M55_STORES, PIPE_LOAD, 1, 0},

    {"vmov vmrs", M55_MOVES, PIPE_VECTOR_MULTIPLIER, 1, 0},
    {"vcmp vcmpe", M55_READS_ALL, PIPE_VECTOR_MULTIPLIER, 1, 0},
    {"vabs vneg vmovx vseleq vselge vselgt vselvs vmaxnm vminnm vcvt vcvta vcvtm vcvtn vcvtp vcvtr "
     "vcvtb vcvtt vrinta vrintm vrintn vrintp vrintr vrintx vrintz",
     M55_UNARY, PIPE_VECTOR_MULTIPLIER, 2, 0},
    {"vins", M55_UPDATES, PIPE_VECTOR_MULTIPLIER, 2, 0},
    {"vadd vsub", M55_UNARY, PIPE_VECTOR_MULTIPLIER, 2, 15},
    {"vmul vnmul", M55_UNARY, PIPE_VECTOR_MULTIPLIER, 2, 21},
    {"vfma vfms vfnma vfnms", M55_UPDATES, PIPE_VECTOR_MULTIPLIER, 2, 24},
    {"vmla vmls vnmla vnmls", M55_UPDATES, PIPE_VECTOR_MULTIPLIER, 4, 36},
    {"vdiv vsqrt", M55_UNARY, PIPE_DIVIDER, 16, 30},
};

/* On floats, those of PIPE_VECTOR go to the multiplier instead. */
static const struct m55_timing vector_timings[] = {
    {"vldrb vldrh vldrw vldrd vld20 vld21 vld40 vld41 vld42 vld43", M55_LOADS, PIPE_LOAD, 1, 0},
    {"vstrb vstrh vstrw vstrd vst20 vst21 vst40 vst41 vst42 vst43", M55_STORES, PIPE_LOAD, 1, 0},

    {"vabd vabs vadd vsub vneg vand vbic veor vorr vorn vmvn vmov vdup vbrsr vcadd vhcadd vcls "
     "vclz "
     "vhadd vhsub vrhadd vmax vmin vmaxnm vminnm vmovlb vmovlt vshllb vshllt vpsel vqabs vqneg "
     "vqadd vqsub vshl vshr vrev16 vrev32 vrev64",
     M55_BINARY, PIPE_VECTOR, 1, 0},
    {"vmaxa vmina vmaxnma vminnma vsli vsri", M55_UPDATES, PIPE_VECTOR, 1, 0},
    {"vidup vddup viwdup vdwdup vshlc", M55_UPDATES_PAIR, PIPE_VECTOR, 1, 0},
    {"vqshl vqshlu vrshl vqrshl vrshr vadc vadci vsbc vsbci", M55_BINARY, PIPE_VECTOR, 2, 0},
    {"vmovnb vmovnt vqmovnb vqmovnt vqmovunb vqmovunt vshrnb vshrnt vrshrnb vrshrnt vqshrnb "
     "vqshrnt "
     "vqrshrnb vqrshrnt vqshrunb vqshrunt vqrshrunb vqrshrunt",
     M55_UNARY, PIPE_VECTOR, 3, 0},
    {"vabav vmaxv vminv vmaxav vminav vmaxnmv vminnmv vmaxnmav vminnmav", M55_UPDATES, PIPE_VECTOR,
     3, 0},

    {"vcmp vpt", M55_READS_ALL, PIPE_VECTOR_MULTIPLIER, 1, 0},
    {"vmul vmulh vrmulh vqdmulh vqrdmulh vmullb vmullt vqdmullb vqdmullt vcmul vcvt vcvta vcvtm "
     "vcvtn "
     "vcvtp vcvtb vcvtt vrinta vrintm vrintn vrintp vrintx vrintz",
     M55_UNARY, PIPE_VECTOR_MULTIPLIER, 2, 0},
    {"vmla vmlas vqdmlah vqrdmlah vqdmlash vqrdmlash vqdmladh vqdmladhx vqrdmladh vqrdmladhx "
     "vqdmlsdh "
     "vqdmlsdhx vqrdmlsdh vqrdmlsdhx vfma vfmas vfms vcmla",
     M55_UPDATES, PIPE_VECTOR_MULTIPLIER, 2, 0},
    {"vaddv vmlav vmladav vmladavx vmlsdav vmlsdavx", M55_UNARY, PIPE_VECTOR_MULTIPLIER, 3, 0},
    {"vaddva vmlava vmladava vmladavax vmlsdava vmlsdavax", M55_UPDATES, PIPE_VECTOR_MULTIPLIER, 3,
     0},
    {"vaddlv vmlalv vmlaldav vmlaldavx vmlsldav vmlsldavx vrmlalvh vrmlaldavh vrmlaldavhx "
     "vrmlsldavh "
     "vrmlsldavhx",
     M55_WRITES_PAIR, PIPE_VECTOR_MULTIPLIER, 3, 0},
    {"vaddlva vmlalva vmlaldava vmlaldavax vmlsldava vmlsldavax vrmlalvha vrmlaldavha vrmlaldavhax "
     "vrmlsldavha vrmlsldavhax",
     M55_UPDATES_PAIR, PIPE_VECTOR_MULTIPLIER, 3, 0},
};

static const struct m55_timing *find_stem(const char *stem, bool is_vector)
{
    const struct m55_timing *table = is_vector ? vector_timings : scalar_timings;
    const size_t count = is_vector ? COUNT_OF(vector_timings) : COUNT_OF(scalar_timings);
    for (const struct m55_timing *timing = table; timing < table + count; timing++)
        if (is_listed(stem, timing->mnemonics))
            return timing;
    return NULL;
}

/* What follows a stem: a flag-setting s and a condition, or the t and e of a predicated block. */
static bool is_ending(const char *ending, const char *mnemonic)
{
    static const char conditions[] = "eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le";
    const bool is_predicated = *mnemonic == 'v' || *mnemonic == 'i';
    const char *condition = ending + (*ending == 's');
    return !*condition || is_listed(condition, conditions) ||
           (is_predicated && !ending[strspn(ending, "te")]);
}

const struct m55_timing *find_m55_timing(const char *mnemonic, bool is_vector, const char **stem)
{
    const size_t whole = strcspn(mnemonic, ".");
    const char *word = intern_bytes(mnemonic, whole);
    /* The longest stem wins, but that bls is a b. */
    for (size_t length = equal(word, "bls") ? 1 : whole; length > 0; length--) {
        *stem = intern_bytes(word, length);
        const struct m55_timing *timing =
            is_ending(word + length, word) ? find_stem(*stem, is_vector) : NULL;
        if (timing)
            return timing;
    }
    return NULL;
}
