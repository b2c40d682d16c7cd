#include "profile.h"

#include <stdlib.h>

#include "cause.h"

/* A pipe that is idle for more of the time than this leaves does not set the pace. */
static const double saturation = 0.75;

struct profile *new_profile(const struct listing *listing)
{
    struct profile *profile = allocate(sizeof *profile);
    profile->by_index = (struct profile_entry **)allocate(instruction_limit(listing) *
                                                          sizeof(struct profile_entry *));
    return profile;
}

void free_profile(struct profile *profile)
{
    EACH (entry, profile->entries) {
        free((*entry)->stalls.items);
        free((*entry)->uses.items);
        free(*entry);
    }
    free((void *)profile->entries.items);
    free((void *)profile->by_index);
    free(profile);
}

struct profile_entry *entry_of(const struct profile *profile, const struct instruction *instruction)
{
    return profile->by_index[instruction->index];
}

void count_in_profile(struct profile *profile, const struct instruction *instruction)
{
    struct profile_entry *previous = profile->latest;
    profile->latest = NULL;
    if (!instruction)
        return;
    if (previous)
        previous->jumps += instruction->address == previous->instruction->destination;
    struct profile_entry **entry = &profile->by_index[instruction->index];
    if (!*entry) {
        *entry = allocate(sizeof **entry);
        (*entry)->instruction = instruction;
        PUSH(profile->entries, *entry);
    }
    (*entry)->count++;
    profile->latest = *entry;
}

void add_share(share_list *shares, const char *name, double cycles)
{
    if (cycles <= 0)
        return;
    EACH (share, *shares) {
        if (equal(share->name, name)) {
            share->cycles += cycles;
            return;
        }
    }
    PUSH(*shares, (struct share){name, cycles});
}

struct share largest_share(share_list shares)
{
    struct share largest = {0};
    EACH (share, shares)
        largest = share->cycles > largest.cycles ? *share : largest;
    return largest;
}

struct stretch stretch_of(const struct profile *profile, uint64_t first, uint64_t last)
{
    struct stretch stretch = {0};
    share_list uses = {0};
    EACH (item, profile->entries) {
        const struct profile_entry *entry = *item;
        if (entry->instruction->address < first || entry->instruction->address > last)
            continue;
        stretch.cycles += entry->cycles;
        EACH (use, entry->uses)
            add_share(&uses, use->name, use->cycles);
    }
    stretch.bottleneck = largest_share(uses);
    free(uses.items);
    const double cycles = stretch.cycles, busy = stretch.bottleneck.cycles;
    if (profile->has_overlap && busy < saturation * cycles)
        stretch.bottleneck = (struct share){cause_name(CAUSE_LATENCY), cycles - busy};
    else if (busy > cycles)
        stretch.bottleneck.cycles = cycles;
    return stretch;
}
