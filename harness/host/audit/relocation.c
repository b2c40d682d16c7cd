#include "relocation.h"

#include <elf.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "../isa/values.h"

enum { PAGE_BYTES = 4096 };

struct pairing {
    const struct link_graph *graph;
    instruction_list code;
    const struct elf_section *section; /* that the code came from */
    uint64_t start;                    /* of that, in the image */
    struct violation violation;
};

/* What a relocation points to. The linker may put the section at any multiple of its alignment. */
struct referent {
    const struct elf_section *section; /* NULL if it is not known */
    int64_t offset, alignment;
    const char *name;
};

static const struct elf_relocation *relocation_of(const struct pairing *pairing,
                                                  const struct instruction *instruction)
{
    EACH (relocation, pairing->section->relocations)
        if (instruction && pairing->start + relocation->offset == instruction->address)
            return relocation;
    return NULL;
}

/* The size of the access, of which the address must be a multiple; 0 if it is no :lo12:. */
static int64_t scale_of(const struct elf_relocation *relocation)
{
    static const uint64_t types[] = {R_AARCH64_LDST8_ABS_LO12_NC, R_AARCH64_LDST16_ABS_LO12_NC,
                                     R_AARCH64_LDST32_ABS_LO12_NC, R_AARCH64_LDST64_ABS_LO12_NC,
                                     R_AARCH64_LDST128_ABS_LO12_NC};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (relocation->type == types[i])
            return INT64_C(1) << i;
    return relocation->type == R_AARCH64_ADD_ABS_LO12_NC;
}

static struct referent referent_of(const struct pairing *pairing,
                                   const struct elf_relocation *relocation)
{
    const struct elf_symbol *symbol = resolve_symbol(pairing->graph, relocation->symbol);
    if (!symbol || !symbol->section)
        return (struct referent){0};
    const char *name = *symbol->name ? users_name(symbol->name) : symbol->section->name;
    return (struct referent){symbol->section, (int64_t)symbol->value + relocation->addend,
                             (int64_t)MIN(MAX(symbol->section->alignment, 1), PAGE_BYTES),
                             relocation->addend ? format("%s%+" PRId64, name, relocation->addend)
                                                : name};
}

static const char *complaint_of(struct referent page, struct referent place, int64_t scale)
{
    if (place.alignment < scale)
        return format("needs %s at a multiple of %" PRId64
                      ", but its section is only aligned to %" PRId64 "; align it",
                      place.name, scale, place.alignment);
    if (!page.section || (page.section == place.section && (page.offset ^ place.offset) >= 0 &&
                          (page.offset ^ place.offset) < place.alignment))
        return NULL;
    return format(
        "takes the :lo12: of %s and the page of %s, and another link may put a page's edge "
        "between them, since %s; give it an adrp of its own, or add the :lo12: once",
        place.name, page.name,
        page.section == place.section
            ? format("their section is aligned to %" PRId64, place.alignment)
            : "they are in different sections");
}

static void pair_with_page(void *context, const struct instruction *instruction,
                           const struct value_state *before)
{
    struct pairing *pairing = context;
    const struct operand *base =
        instruction->access ? &instruction->access->base : operand_at(instruction, 1);
    const struct elf_relocation *low = relocation_of(pairing, instruction);
    if (pairing->violation.message || !low || !scale_of(low))
        return;
    const struct referent place = referent_of(pairing, low);
    if (!place.section)
        return;
    const struct value value = before->registers[base->number];
    const struct elf_relocation *high = relocation_of(pairing, source_of(pairing->code, value));
    const bool has_page = high && (high->type == R_AARCH64_ADR_PREL_PG_HI21 ||
                                   high->type == R_AARCH64_ADR_PREL_PG_HI21_NC);
    const char *complaint = complaint_of(
        has_page ? referent_of(pairing, high) : (struct referent){0}, place, scale_of(low));
    if (complaint)
        pairing->violation = violation_by(instruction, complaint);
}

struct violation check_relocations(const struct build *build, const struct symbol *function)
{
    struct pairing pairing = {build->graph, .code = instructions_of(build->listing, function)};
    if (!build->graph || !pairing.code.count || pairing.code.items->set != A64)
        return pairing.violation;
    pairing.section = section_linked_at(build->graph, function->start, &pairing.start);
    bool has_low = false;
    for (size_t i = 0; pairing.section && i < pairing.section->relocations.count; i++)
        has_low |= scale_of(&pairing.section->relocations.items[i]) > 0;
    if (has_low)
        free(follow_values(pairing.code, pair_with_page, &pairing));
    return pairing.violation;
}
