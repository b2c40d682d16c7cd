/* Units and latencies are those that Arm gave LLVM for the core, and agree with SLOTHY's model. A
 * division's time depends on the data, and is the middle of its range. */
#include "m55_timings.h"

static const struct m55_timing scalar_timings[] = {
    {"mov movw mvn neg adr uxtb uxth sxtb sxth uxtb16 sxtb16 clz rbit rev rev16 revsh rrx mrs cset "
     "csetm cinc cinv cneg add addw adc sub subw sbc rsb and orr orn eor bic lsl lsr asr ror sel "
     "csel csinc csinv csneg pkhbt pkhtb movt bfi bfc cmp cmn tst teq it nop msr dmb dsb isb cpsid "
     "cpsie clrex pld bti pac aut pacbti dls dlstp lctp vctp vpst vpnot vmsr",
     PIPE_NONE, 1, 0},
    {"b bl bx blx cbz cbnz tbb tbh wls wlstp le letp", PIPE_BRANCH, 1, 0},
    {"ubfx sbfx ssat usat ssat16 usat16 uxtab uxtah sxtab sxtah uxtab16 sxtab16 qadd qsub qdadd "
     "qdsub sadd8 sadd16 ssub8 ssub16 sasx ssax uadd8 uadd16 usub8 usub16 uasx usax qadd8 qadd16 "
     "qsub8 qsub16 qasx qsax uqadd8 uqadd16 uqsub8 uqsub16 uqasx uqsax shadd8 shadd16 shsub8 "
     "shsub16 shasx shsax uhadd8 uhadd16 uhsub8 uhsub16 uhasx uhsax usad8 usada8 sqshl uqshl srshr "
     "urshr sqrshr uqrshl asrl lsll lsrl sqshll uqshll srshrl urshrl sqrshrl uqrshll",
     PIPE_NONE, 2, 0},
    {"mul mla mls smulbb smulbt smultb smultt smulwb smulwt smlabb smlabt smlatb smlatt smlawb "
     "smlawt smuad smuadx smusd smusdx smlad smladx smlsd smlsdx smmul smmulr smmla smmlar smmls "
     "smmlsr smull umull smlal umlal umaal smlalbb smlalbt smlaltb smlaltt smlald smlaldx smlsld "
     "smlsldx",
     PIPE_MULTIPLIER, 2, 0},
    {"sdiv udiv", PIPE_DIVIDER, 7, 0},
    {"ldr ldrb ldrh ldrsb ldrsh ldrd ldm ldmia ldmdb pop lda ldab ldah ldrex ldrexb ldrexh ldaex "
     "ldaexb ldaexh vldr vldmia vldmdb vpop",
     PIPE_LOAD, 2, 0},
    {"str strb strh strd stm stmia stmdb push stl stlb stlh strex strexb strexh stlex stlexb "
     "stlexh vstr vstmia vstmdb vpush",
     PIPE_LOAD, 1, 0},
    {"vmov vmrs vcmp vcmpe", PIPE_VECTOR_MULTIPLIER, 1, 0},
    {"vabs vneg vmovx vseleq vselge vselgt vselvs vmaxnm vminnm vcvt vcvta vcvtm vcvtn vcvtp vcvtr "
     "vcvtb vcvtt vrinta vrintm vrintn vrintp vrintr vrintx vrintz vins",
     PIPE_VECTOR_MULTIPLIER, 2, 0},
    {"vadd vsub", PIPE_VECTOR_MULTIPLIER, 2, 15},
    {"vmul vnmul", PIPE_VECTOR_MULTIPLIER, 2, 21},
    {"vfma vfms vfnma vfnms", PIPE_VECTOR_MULTIPLIER, 2, 24},
    {"vmla vmls vnmla vnmls", PIPE_VECTOR_MULTIPLIER, 4, 36},
    {"vdiv vsqrt", PIPE_DIVIDER, 16, 30},
};

/* On floats, those of PIPE_VECTOR go to the multiplier instead. */
static const struct m55_timing vector_timings[] = {
    {"vldrb vldrh vldrw vldrd vld20 vld21 vld40 vld41 vld42 vld43 vstrb vstrh vstrw vstrd vst20 "
     "vst21 vst40 vst41 vst42 vst43",
     PIPE_LOAD, 1, 0},
    {"vabd vabs vadd vsub vneg vand vbic veor vorr vorn vmvn vmov vdup vbrsr vcadd vhcadd vcls "
     "vclz vhadd vhsub vrhadd vmax vmin vmaxnm vminnm vmovlb vmovlt vshllb vshllt vpsel vqabs "
     "vqneg vqadd vqsub vshl vshr vrev16 vrev32 vrev64 vmaxa vmina vmaxnma vminnma vsli vsri vidup "
     "vddup viwdup vdwdup vshlc",
     PIPE_VECTOR, 1, 0},
    {"vqshl vqshlu vrshl vqrshl vrshr vadc vadci vsbc vsbci", PIPE_VECTOR, 2, 0},
    {"vmovnb vmovnt vqmovnb vqmovnt vqmovunb vqmovunt vshrnb vshrnt vrshrnb vrshrnt vqshrnb "
     "vqshrnt vqrshrnb vqrshrnt vqshrunb vqshrunt vqrshrunb vqrshrunt vabav vmaxv vminv vmaxav "
     "vminav vmaxnmv vminnmv vmaxnmav vminnmav",
     PIPE_VECTOR, 3, 0},
    {"vcmp vpt", PIPE_VECTOR_MULTIPLIER, 1, 0},
    {"vmul vmulh vrmulh vqdmulh vqrdmulh vmullb vmullt vqdmullb vqdmullt vcmul vcvt vcvta vcvtm "
     "vcvtn vcvtp vcvtb vcvtt vrinta vrintm vrintn vrintp vrintx vrintz vmla vmlas vqdmlah "
     "vqrdmlah vqdmlash vqrdmlash vqdmladh vqdmladhx vqrdmladh vqrdmladhx vqdmlsdh vqdmlsdhx "
     "vqrdmlsdh vqrdmlsdhx vfma vfmas vfms vcmla",
     PIPE_VECTOR_MULTIPLIER, 2, 0},
    {"vaddv vmlav vmladav vmladavx vmlsdav vmlsdavx vaddva vmlava vmladava vmladavax vmlsdava "
     "vmlsdavax vaddlv vmlalv vmlaldav vmlaldavx vmlsldav vmlsldavx vrmlalvh vrmlaldavh "
     "vrmlaldavhx vrmlsldavh vrmlsldavhx vaddlva vmlalva vmlaldava vmlaldavax vmlsldava vmlsldavax "
     "vrmlalvha vrmlaldavha vrmlaldavhax vrmlsldavha vrmlsldavhax",
     PIPE_VECTOR_MULTIPLIER, 3, 0},
};

const struct m55_timing *find_m55_timing(const char *stem, bool is_vector)
{
    const struct m55_timing *table = is_vector ? vector_timings : scalar_timings;
    const size_t count = is_vector ? COUNT_OF(vector_timings) : COUNT_OF(scalar_timings);
    for (const struct m55_timing *timing = table; timing < table + count; timing++)
        if (is_in_words(stem, timing->stems))
            return timing;
    return NULL;
}
