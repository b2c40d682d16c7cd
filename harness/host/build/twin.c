#include "twin.h"

#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../image/image.h"
#include "../image/object.h"

/* The x86 macros are here because the host runs the twin, to write golden files. */
static const char vector_macros[] =
    "__ARM_NEON __ARM_NEON__ __ARM_NEON_FP __ARM_NEON_SVE_BRIDGE __ARM_FEATURE_MVE "
    "__ARM_FEATURE_DSP __ARM_FEATURE_SIMD32 __ARM_FEATURE_QRDMX __ARM_FEATURE_COMPLEX "
    "__ARM_FEATURE_DOTPROD __ARM_FEATURE_MATMUL_INT8 __ARM_FEATURE_FP16_FML "
    "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC __ARM_FEATURE_BF16_VECTOR_ARITHMETIC "
    "__ARM_FEATURE_CRYPTO __ARM_FEATURE_AES __ARM_FEATURE_SHA2 __ARM_FEATURE_SHA3 "
    "__ARM_FEATURE_SHA512 __ARM_FEATURE_SM3 __ARM_FEATURE_SM4 __ARM_FEATURE_CRC32 "
    "__ARM_FEATURE_SVE __ARM_FEATURE_SVE_BITS __ARM_FEATURE_SVE_BF16 "
    "__ARM_FEATURE_SVE_MATMUL_INT8 __ARM_FEATURE_SVE_MATMUL_FP32 __ARM_FEATURE_SVE_MATMUL_FP64 "
    "__ARM_FEATURE_SVE_VECTOR_OPERATORS __ARM_FEATURE_SVE2 __ARM_FEATURE_SVE2p1 "
    "__ARM_FEATURE_SVE2_AES __ARM_FEATURE_SVE2_BITPERM __ARM_FEATURE_SVE2_SHA3 "
    "__ARM_FEATURE_SVE2_SM4 __ARM_FEATURE_SME __ARM_FEATURE_SME2 __ARM_FEATURE_SME2p1 "
    "__ARM_FEATURE_SME_F64F64 __ARM_FEATURE_SME_I16I64 __ARM_FEATURE_LOCALLY_STREAMING "
    "__MMX__ __SSE__ __SSE2__ __SSE3__ __SSSE3__ __SSE4_1__ __SSE4_2__ __AVX__ __AVX2__";

/* GCC's copies of these switch features on and off with pragmas, which defines the macros again. */
static const char intrinsics_headers[] =
    "arm_acle.h arm_bf16.h arm_fp16.h arm_neon.h arm_sve.h arm_sme.h arm_cde.h";

static const char header_directory[] = ".twin-headers";

/* Includes the real header, and then restores the macros. */
static const char *header_keeping(strings macros, const char *name)
{
    text header = {0};
    EACH (macro, macros)
        append(&header, "#pragma push_macro(\"%s\")\n", *macro);
    append(&header, "#include_next <%s>\n", name);
    EACH (macro, macros)
        append(&header, "#pragma pop_macro(\"%s\")\n", *macro);
    return text_of(&header);
}

strings vector_hiding_flags(const char *build_directory)
{
    static struct table written;
    const char *directory = resolve_path(build_directory, header_directory);
    const strings macros = split(vector_macros, " "), headers = split(intrinsics_headers, " ");
    if (add_key(&written, directory)) {
        make_directories(directory);
        EACH (name, headers)
            write_file(resolve_path(directory, *name), header_keeping(macros, *name));
        /* This one refuses to be included without its feature. */
        write_file(
            resolve_path(directory, "arm_mve.h"),
            "#include <stdint.h>\n#ifdef __ARM_FEATURE_MVE\n#include_next <arm_mve.h>\n#endif\n");
    }
    strings flags = {0};
    ADD(&flags, "-isystem", directory);
    EACH (macro, macros)
        PUSH(flags, format("-U%s", *macro));
    return flags;
}

const char *renaming_list(strings objects)
{
    const strings names = distinct(shared_names(open_objects(objects)));
    text list = {0};
    EACH (name, names)
        append(&list, "%s %s%s\n", *name, twin_prefix, *name);
    return text_of(&list);
}

struct twins {
    const struct object_set *twins, *controls;
    strings used; /* by the specs, without the prefix */
    bool has_intrinsics;
};

const struct twins *read_twins(strings twins, strings controls, strings specs, bool has_intrinsics)
{
    struct twins *read = allocate(sizeof *read);
    *read = (struct twins){.twins = open_objects(twins),
                           .controls = open_objects(controls),
                           .has_intrinsics = has_intrinsics};
    const strings names = undefined_names(open_objects(specs));
    EACH (name, names)
        if (starts_with(*name, twin_prefix))
            add_unique(&read->used, *name + strlen(twin_prefix));
    return read;
}

enum twin_likeness likeness_of_twin(const struct twins *twins, const char *function, strings tested)
{
    if (!twins || !contains(twins->used, function))
        return TWIN_DIFFERS;

    /* The twins that a spec uses for set-up count too: one may store a pointer that this calls. */
    strings roots = {0};
    EACH (name, twins->used)
        if (equal(*name, function) || !contains(tested, *name))
            PUSH(roots, *name);
    if (hash_reachable(twins->twins, roots) != hash_reachable(twins->controls, roots))
        return TWIN_DIFFERS;
    return twins->has_intrinsics ? TWIN_IS_THE_VECTOR_CODE : TWIN_IS_THE_SAME;
}

bool is_vector_header(const char *path)
{
    return is_in_words(name_of(path), "arm_neon.h arm_mve.h arm_sve.h arm_sme.h") &&
           !equal(name_of(directory_of(path)), header_directory);
}
