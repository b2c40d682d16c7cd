#include "twin.h"

#include <string.h>

#include "../base/file.h"
#include "../base/table.h"
#include "../image/image.h"
#include "../image/object.h"
#include "../image/rebind.h"
#include "../project/source.h"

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

static bool is_variable(const struct elf_symbol *symbol)
{
    return symbol &&
           (symbol->section ? symbol->section->is_writable : symbol->kind == ELF_VARIABLE);
}

/* Whether the usual build's copy of a variable can stand for the twin's. */
static bool is_alike(const struct object_set *usual, const struct elf_symbol *own,
                     const struct elf_symbol *twins)
{
    if (own->size != twins->size)
        return false;
    if (!own->section || !twins->section || !own->section->bytes || !twins->section->bytes)
        return (own->section && own->section->bytes) == (twins->section && twins->section->bytes);
    EACH (relocation, own->section->relocations) {
        const struct elf_symbol *to = relocation->symbol->is_global
                                          ? definition_of(usual, relocation->symbol->name)
                                          : relocation->symbol;
        if (to && to->section && to->section->is_code)
            return false;
    }
    return memcmp(own->section->bytes + own->value, twins->section->bytes + twins->value,
                  own->size) == 0;
}

/* The objects of a product, by what they are to its twins. */
struct sides {
    strings twins, usual, specs, others;
};

static struct sides sides_of(const struct product *product)
{
    struct sides sides = {0};
    EACH (object, product->objects)
        ADD(object->unit.role == UNIT_TWIN ? &sides.twins
            : object->is_spec              ? &sides.specs
            : object->unit.has_twin        ? &sides.usual
                                           : &sides.others,
            is_compiled(object->unit.source) ? object->path : NULL);
    return sides;
}

/* A variable that other files use too is a setting or a result, and both builds must see it. */
static const char *find_common_variables(const struct sides *sides, const struct object_set *twins,
                                         struct table *common)
{
    const struct object_set *usual = open_objects(sides->usual);
    const strings by_specs = undefined_names(open_objects(sides->specs));
    strings names = undefined_names(open_objects(sides->others));
    PUSH_ALL(names, by_specs);
    EACH (name, names) {
        const struct elf_symbol *own = definition_of(usual, *name),
                                *twins_own = definition_of(twins, *name);
        if (!is_variable(own) || !is_variable(twins_own))
            continue;
        if (is_alike(usual, own, twins_own))
            add_key(common, *name);
        else if (contains(by_specs, *name) &&
                 !contains(by_specs, format("%s%s", twin_prefix, *name)))
            return format("a spec uses the variable %s, but the twin has another of that name, "
                          "which holds other values or functions; make it const, or reach it "
                          "through a function and lc_twin",
                          *name);
    }
    return NULL;
}

/* Code may also refer to a global by its section. */
static void give_way(struct rebinding *rebinding, const struct elf *elf,
                     const struct elf_symbol *variable)
{
    EACH (symbol, elf->symbols)
        if (symbol == variable ||
            (!symbol->is_global && symbol->section && symbol->section == variable->section &&
             symbol->value == variable->value))
            PUSH(rebinding->aliases,
                 (struct alias){(size_t)(symbol - elf->symbols.items), variable->name, true});
}

const char *bind_twins(struct product *product)
{
    const struct sides sides = sides_of(product);
    if (sides.twins.count == 0)
        return NULL;
    const struct object_set *twins = open_objects(sides.twins);
    struct table common = {0};
    const char *error = find_common_variables(&sides, twins, &common);
    const strings names = shared_names(twins);
    struct rebinding rebinding = {.prefix = twin_prefix};
    EACH (name, names)
        if (!look_up(&common, *name))
            add_key(&rebinding.renamed, *name);

    EACH (object, product->objects) {
        const struct elf *elf =
            object->unit.role == UNIT_TWIN ? object_in(twins, object->path) : NULL;
        if (!elf || error)
            continue;
        rebinding.aliases.count = 0;
        EACH (symbol, elf->symbols)
            if (symbol->is_global && symbol->is_defined && look_up(&common, symbol->name))
                give_way(&rebinding, elf, symbol);
        error = rebind_object(&object->path, &rebinding, product_path(product, "twins"));
    }
    return error;
}
