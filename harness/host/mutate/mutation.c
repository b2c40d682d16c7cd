#include "mutation.h"

#include <stdlib.h>
#include <string.h>

#include "../../model/hash.h"

/* Candidates differ from the original within so many neighbouring bits: a whole condition, or a
 * short carry in an immediate. */
enum { WINDOW_BITS = 4 };

/* A64's left shift is a bit-field move, whose amount stands in two fields at once. */
enum { BOTH_SHIFT_FIELDS = 1 << 16 | 1 << 10 };

struct candidate {
    struct mutation mutation; /* without `after` until there is one */
    double size;
    uint32_t rank; /* random, to break ties and to draw a sample */
};

/* An instruction to alter. */
struct site {
    const struct instruction *instruction;
    const struct symbol *function;
    struct register_set in_use;
    uint32_t rank;
    struct candidate best[CHANGES];
};

typedef LIST(struct site) site_list;

struct search {
    substitute_list substitutes;
    LIST(struct site *) sites; /* of each substitute */
};

const char *change_name(enum change change)
{
    static const char *const names[] = {[DROPPED] = "drop",
                                        [NEW_IMMEDIATE] = "immediate",
                                        [NEW_CONDITION] = "condition",
                                        [NEW_REGISTER] = "register",
                                        [NEW_OPERATION] = "operation"};
    return names[change];
}

/* No check can see a hint, and a mutant must not ask the system for anything else. */
static bool is_left_alone(const struct instruction *instruction)
{
    return starts_with(instruction->stem, "prf") ||
           is_one_of(instruction,
                     "nop udf pld pldw pli hint bti paciasp autiasp pacibsp autibsp dmb "
                     "dsb isb svc hvc smc hlt bkpt brk <unknown>");
}

static site_list find_sites(const struct mutation_request *request)
{
    site_list sites = {0};
    EACH (function, request->functions) {
        const instruction_list code = instructions_of(request->listing, *function);
        const uint32_t stream = lc_mix(request->seed, lc_hash_text((*function)->name));
        struct register_set in_use = {0};
        EACH (instruction, code)
            add_registers(&in_use, instruction);
        EACH (instruction, code)
            if (!is_left_alone(instruction))
                PUSH(sites,
                     (struct site){.instruction = instruction,
                                   .function = *function,
                                   .in_use = in_use,
                                   .rank = lc_mix(stream, (uint32_t)(instruction - code.items))});
    }
    return sites;
}

static void propose(struct search *search, struct site *site, uint32_t encoding)
{
    const struct instruction *original = site->instruction;
    const bool keeps_length = original->set != T32 || (original->bytes == SHORTEST_INSTRUCTION
                                                           ? encoding < FIRST_WIDE_HALFWORD
                                                           : encoding >> 16 >= FIRST_WIDE_HALFWORD);
    if (keeps_length) {
        PUSH(search->substitutes, (struct substitute){original, encoding});
        PUSH(search->sites, site);
    }
}

static void propose_neighbours(struct search *search, struct site *site)
{
    const struct instruction *original = site->instruction;
    /* What it names depends on its place, so that its neighbours would change with the layout. */
    if (original->literal || original->is_call)
        return;
    for (unsigned bit = 0; bit < original->bytes * 8U; bit++)
        for (uint64_t flips = 1; flips < 1 << WINDOW_BITS && flips << bit <= UINT32_MAX; flips += 2)
            propose(search, site, original->encoding ^ (uint32_t)(flips << bit));
    if (original->set == A64 && is_one_of(original, "lsl")) {
        propose(search, site, original->encoding + BOTH_SHIFT_FIELDS);
        propose(search, site, original->encoding - BOTH_SHIFT_FIELDS);
    }
}

static void consider(void *context, size_t number, const struct instruction *reading)
{
    const struct search *search = context;
    const struct substitute substitute = search->substitutes.items[number];
    struct site *site = search->sites.items[number];
    const struct instruction *original = site->instruction;
    struct difference difference;
    if (!find_difference(original, reading, site->in_use, &difference) ||
        (original->is_branch && difference.change == NEW_OPERATION) || is_left_alone(reading))
        return;

    const uint32_t rank = lc_mix(site->rank, substitute.encoding ^ original->encoding);
    struct candidate *best = &site->best[difference.change];
    if (best->mutation.after &&
        (difference.size == best->size ? rank > best->rank : difference.size > best->size))
        return;
    const char *after = format("%s%s%.*s%s", reading->mnemonic, reading->operands.count ? " " : "",
                               length_before_address(reading), reading->operand_text,
                               original->operand_text + length_before_address(original));
    *best = (struct candidate){
        {substitute, difference.change, site->function, after}, difference.size, rank};
}

static int compare_sites(const void *a, const void *b)
{
    const struct site *x = a, *y = b;
    return (x->rank > y->rank) - (x->rank < y->rank);
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;
    return (x->rank > y->rank) - (x->rank < y->rank);
}

int compare_mutations(const void *a, const void *b)
{
    const struct mutation *x = a, *y = b;
    const uint64_t here = x->substitute.original->address, there = y->substitute.original->address;
    return here != there ? (here > there) - (here < there) : (int)x->change - (int)y->change;
}

static mutation_list draw_mutations(const struct mutation_request *request, site_list sites)
{
    LIST(struct candidate) all = {0};
    EACH (site, sites) {
        const struct substitute idle = {site->instruction,
                                        nop_encoding(request->listing, site->instruction)};
        site->best[DROPPED].mutation = (struct mutation){idle, DROPPED, site->function, "nop"};
        for (enum change change = 0; change < CHANGES; change++)
            if (site->best[change].mutation.after)
                PUSH(all, (struct candidate){.mutation = site->best[change].mutation,
                                             .rank = lc_mix(~site->rank, change)});
    }
    SORT(all, compare_candidates);
    mutation_list mutations = {0};
    for (size_t i = 0; i < all.count && i < request->limit; i++)
        PUSH(mutations, all.items[i].mutation);
    free(all.items);
    SORT(mutations, compare_mutations);
    return mutations;
}

const char *choose_mutations(const struct mutation_request *request, mutation_list *mutations)
{
    /* Any instruction can be dropped, so that no more than the limit need be looked at. */
    site_list sites = find_sites(request);
    SORT(sites, compare_sites);
    sites.count = sites.count < request->limit ? sites.count : request->limit;

    struct search search = {0};
    EACH (site, sites)
        propose_neighbours(&search, site);
    const char *error =
        read_substitutes(request->listing, request->target, search.substitutes, consider, &search);
    *mutations = draw_mutations(request, sites);
    free(search.substitutes.items);
    free((void *)search.sites.items);
    free(sites.items);
    return error ? error : listing_error(request->listing);
}
