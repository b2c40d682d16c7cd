#include "references.h"

#include "../run/reach.h"

/* The user's functions that one of the kernel's reaches. */
static symbol_list functions_of(const struct request *request, const struct build *build,
                                const struct kernel *kernel, uint32_t function)
{
    const uint64_t entry = kernel->functions.items[function].address;
    const uint64_t excluded = function ? kernel->functions.items[0].address : 0;
    const symbol_list functions = own_functions(build->listing, entry, excluded);
    if (!build->traced || indirection_of(build->listing, functions) != BRANCHES_BY_POINTER)
        return functions;
    const char *error = NULL; /* the check will meet it too */
    struct reach *reach = record_sweep(
        (struct guest_options){.build = build->traced, .timeout = request->timeout}, kernel,
        (struct sweep){
            .seed = DEFAULT_SEED, .cases = PROBED_CASES, .functions = 1U << function & ~1U},
        &error);
    const symbol_list reached = functions_reached(reach, entry, excluded);
    free_reach(reach);
    return reached;
}

/* Code that uses no floating-point or vector register is neither fused nor vectorised. */
static bool uses_only_core_registers(const struct listing *listing, const struct symbol *function)
{
    const instruction_list code = instructions_of(listing, function);
    EACH (instruction, code)
        if (find_operand(instruction, VECTOR_BANK)->kind)
            return false;
    return true;
}

static void add_origins(origin_list *origins, const struct image *image, symbol_list functions)
{
    EACH (function, functions)
        PUSH(*origins, origin_of(image, *function));
}

static void add_entry(origin_list *origins, const struct image *image,
                      const struct function *function)
{
    if (function_at(image, function->address))
        PUSH(*origins, origin_of(image, function_at(image, function->address)));
}

/* The host's code is not disassembled, so only another build can tell. */
static bool may_need_plain_build(const struct build *build, const struct symbol *function)
{
    if (is_native(build->recipe.target))
        return true;
    return is_built_as_usual(build->product, origin_of(build->image, function).object) &&
           (build->recipe.vectorises_references ||
            !uses_only_core_registers(build->listing, function));
}

struct roots roots_of(const struct request *request, const struct build *build)
{
    const struct image *image = build->image;
    struct roots roots = {0};
    bool is_needed = false;
    EACH (kernel, build->kernels) {
        const symbol_list functions = is_kernel_selected(request, kernel)
                                          ? functions_of(request, build, kernel, 0)
                                          : (symbol_list){0};
        EACH (function, functions)
            is_needed = is_needed || may_need_plain_build(build, *function);
        add_origins(&roots.of_references, image, functions);
    }
    if (!is_needed)
        return (struct roots){0};
    EACH (kernel, build->kernels) {
        add_entry(&roots.references, image, kernel->functions.items);
        for (uint32_t i = 1; i < kernel->functions.count; i++) {
            add_entry(&roots.variants, image, &kernel->functions.items[i]);
            if (is_kernel_selected(request, kernel) && !build->recipe.vectorises_references)
                add_origins(&roots.of_variants, image, functions_of(request, build, kernel, i));
        }
    }
    return roots;
}

void use_plain_copies(struct build *build)
{
    const struct image *image = build->image;
    EACH (kernel, build->kernels) {
        struct function *reference = kernel->functions.items;
        const struct symbol *function = function_at(image, reference->address);
        const uint64_t copy =
            function ? symbol_address(image, plain_alias(origin_of(image, function))) : 0;
        if (copy) {
            reference->address = copy;
            reference->is_thumb = instruction_set_at(image, copy) == T32;
        }
    }
}
