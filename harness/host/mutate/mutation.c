#include "mutation.h"

#include <stdlib.h>
#include <string.h>

#include "../../model/hash.h"

/* Candidates differ from the original within so many neighbouring bits: a whole condition, or a
 * short carry in an immediate. */
enum { WINDOW_BITS = 4 };

/* A64's left shift is a bit-field move, whose amount stands in two fields at once. */
enum { BOTH_SHIFT_FIELDS = 1 << 16 | 1 << 10 };

enum { FIRST_WIDE_HALFWORD = 0xe800 };

struct candidate {
    struct mutation mutation; /* without `after` until there is one */
    double size;
    uint32_t lot;
};

/* An instruction to alter. */
struct site {
    const struct instruction *instruction;
    const struct symbol *function;
    struct register_set in_use;
    uint32_t lot;

    const char *text; /* as a substitute's would be */
    int64_t reach;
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
                                        [IMMEDIATE] = "immediate",
                                        [CONDITION] = "condition",
                                        [REGISTER] = "register",
                                        [OPERATION] = "operation"};
    return names[change];
}

/* No check can see a hint, and a mutant must not ask the system for anything else. */
static bool is_left_alone(const char *mnemonic)
{
    return starts_with(mnemonic, "prf") ||
           is_one_of(mnemonic, "nop udf pld pldw pli hint bti paciasp autiasp pacibsp autibsp dmb "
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
            if (!is_left_alone(instruction->mnemonic))
                PUSH(sites,
                     (struct site){.instruction = instruction,
                                   .function = *function,
                                   .in_use = in_use,
                                   .lot = lc_mix(stream, (uint32_t)(instruction - code.items))});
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
    propose(search, site, original->encoding);
    for (unsigned bit = 0; bit < original->bytes * 8U; bit++)
        for (uint64_t flips = 1; flips < 1 << WINDOW_BITS && flips << bit <= UINT32_MAX; flips += 2)
            propose(search, site, original->encoding ^ (uint32_t)(flips << bit));
    if (original->set == A64 && is_one_of(original->mnemonic, "lsl")) {
        propose(search, site, original->encoding + BOTH_SHIFT_FIELDS);
        propose(search, site, original->encoding - BOTH_SHIFT_FIELDS);
    }
}

static void weigh(void *context, const struct reading_of_substitute *reading)
{
    const struct search *search = context;
    const struct substitute substitute = search->substitutes.items[reading->number];
    struct site *site = search->sites.items[reading->number];
    const struct instruction *original = site->instruction;
    if (substitute.encoding == original->encoding) {
        site->text = intern(reading->text);
        site->reach = reading->reach;
        return;
    }
    struct difference difference;
    if (!site->text || reading->reach != site->reach ||
        !find_difference(original->set, site->text, reading->text, site->in_use, &difference) ||
        (original->is_branch && difference.change == OPERATION) ||
        is_left_alone(intern_bytes(reading->text, strcspn(reading->text, " "))))
        return;

    const uint32_t lot = lc_mix(site->lot, substitute.encoding ^ original->encoding);
    struct candidate *best = &site->best[difference.change];
    if (best->mutation.after &&
        (difference.size == best->size ? lot > best->lot : difference.size > best->size))
        return;
    const char *address = original->operands + original->address_at;
    const char *after = *address ? format("%s %s", reading->text, address) : intern(reading->text);
    *best = (struct candidate){
        {substitute, difference.change, site->function, after}, difference.size, lot};
}

static int compare_sites(const void *a, const void *b)
{
    const struct site *x = a, *y = b;
    return (x->lot > y->lot) - (x->lot < y->lot);
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;
    return (x->lot > y->lot) - (x->lot < y->lot);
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
                                        idle_encoding(request->listing, site->instruction)};
        site->best[DROPPED].mutation = (struct mutation){idle, DROPPED, site->function, "nop"};
        for (enum change change = 0; change < CHANGES; change++)
            if (site->best[change].mutation.after)
                PUSH(all, (struct candidate){.mutation = site->best[change].mutation,
                                             .lot = lc_mix(~site->lot, change)});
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
        read_substitutes(request->listing, request->target, search.substitutes, weigh, &search);
    *mutations = draw_mutations(request, sites);
    free(search.substitutes.items);
    free((void *)search.sites.items);
    free(sites.items);
    return error ? error : listing_error(request->listing);
}
