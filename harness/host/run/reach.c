#include "reach.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct visit {
    uint64_t entry; /* of the function under test */
    const struct symbol *routine;
};

struct reach {
    const struct listing *listing;
    struct range code;
    bool *starts_block; /* for each place where an instruction could start */
    LIST(struct visit) visits;
};

struct reach *new_reach(const struct listing *listing)
{
    struct reach *reach = allocate(sizeof *reach);
    reach->listing = listing;
    reach->code = code_range(listing->image);
    reach->starts_block = allocate(instruction_limit(listing) * sizeof *reach->starts_block);
    return reach;
}

void free_reach(struct reach *reach)
{
    if (!reach)
        return;
    free(reach->starts_block);
    free(reach->visits.items);
    free(reach);
}

/* Addresses outside the code share the last flag, which belongs to no instruction. */
static bool *block_flag(const struct reach *reach, uint64_t address)
{
    if (address < reach->code.start || address >= reach->code.end)
        address = reach->code.end;
    return &reach->starts_block[(address - reach->code.start) / SHORTEST_INSTRUCTION];
}

/* The first block from this address on, or 0. */
static uint64_t next_block(const struct reach *reach, uint64_t address)
{
    const bool *from = block_flag(reach, address);
    const bool *found = memchr(from, true, (size_t)(block_flag(reach, reach->code.end) - from));
    return found
               ? reach->code.start + (uint64_t)(found - reach->starts_block) * SHORTEST_INSTRUCTION
               : 0;
}

static void add_visit(struct reach *reach, struct visit visit)
{
    EACH (known, reach->visits)
        if (known->entry == visit.entry && known->routine == visit.routine)
            return;
    PUSH(reach->visits, visit);
}

void add_reach(struct reach *to, const struct reach *more)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    for (uint64_t at = next_block(more, more->code.start); at;
         at = next_block(more, at + SHORTEST_INSTRUCTION))
        *block_flag(to, at) = true;
    EACH (visit, more->visits)
        add_visit(to, *visit);
    pthread_mutex_unlock(&lock);
}

/* A block runs from its start to a branch, or to where the next one starts. */
bool has_run(const struct reach *reach, const struct instruction *instruction)
{
    while (!*block_flag(reach, instruction->address)) {
        instruction = instruction_before(reach->listing, instruction);
        if (!instruction || instruction->is_branch || instruction->ends_flow)
            return false;
    }
    return true;
}

size_t count_blocks(const struct reach *reach, symbol_list functions)
{
    size_t count = 0;
    EACH (function, functions)
        for (uint64_t at = (*function)->start; at < (*function)->end; at += SHORTEST_INSTRUCTION)
            count += *block_flag(reach, at);
    return count;
}

size_t count_unreached(const struct reach *reach, symbol_list functions)
{
    size_t count = 0;
    EACH (function, functions) {
        const instruction_list code = instructions_of(reach->listing, *function);
        EACH (instruction, code)
            count += !has_run(reach, instruction) && !is_padding(instruction);
    }
    return count;
}

symbol_list routines_run(const struct reach *reach)
{
    const struct image *image = reach->listing->image;
    symbol_list routines = {0};
    for (uint64_t at = next_block(reach, reach->code.start); at;
         at = next_block(reach, at + SHORTEST_INSTRUCTION)) {
        const struct symbol *routine = is_users_code(image, at) ? routine_at(image, at) : NULL;
        if (routine && (routines.count == 0 || routines.items[routines.count - 1] != routine))
            PUSH(routines, routine);
    }
    return routines;
}

symbol_list routines_visited(const struct reach *reach, uint64_t entry)
{
    symbol_list routines = {0};
    EACH (visit, reach->visits)
        if (visit->entry == entry)
            PUSH(routines, visit->routine);
    return routines;
}

symbol_list functions_reached(const struct reach *reach, uint64_t entry, uint64_t excluded)
{
    symbol_list functions = own_functions(reach->listing, entry, excluded);
    if (!indirection_of(reach->listing, functions))
        return functions;
    const symbol_list beyond_excluded = own_functions(reach->listing, excluded, 0);
    EACH (visit, reach->visits)
        if (visit->entry == entry && !lists_function(beyond_excluded, visit->routine))
            add_own_functions(reach->listing, &functions, visit->routine->start, excluded);
    free((void *)beyond_excluded.items);
    return functions;
}

static void record_block(void *context, uint64_t address)
{
    const struct recorder *recorder = context;
    *block_flag(recorder->reach, address) = *block_flag(recorder->translated, address) = true;
}

static void record_visit(void *context, uint64_t entry, uint64_t address)
{
    struct reach *reach = ((const struct recorder *)context)->reach;
    const struct symbol *routine = routine_at(reach->listing->image, address);
    if (routine && routine->start != entry)
        add_visit(reach, (struct visit){entry, routine});
}

void close_recorder(struct recorder *recorder)
{
    close_guest(recorder->guest);
    free_reach(recorder->reach);
    free_reach(recorder->translated);
    *recorder = (struct recorder){.options = recorder->options};
}

void start_recording(struct recorder *recorder, symbol_list functions, bool follows_calls)
{
    const struct build *build = recorder->options.build;
    if (recorder->guest && can_trace(&build->runner) &&
        (follows_calls || recorder->follows_calls || count_blocks(recorder->translated, functions)))
        close_recorder(recorder);
    free_reach(recorder->reach);
    recorder->reach = new_reach(build->listing);
    if (recorder->guest)
        return;

    struct observer observer = {.context = recorder,
                                .translated = record_block,
                                .entered = follows_calls ? record_visit : NULL};
    struct guest_options options = recorder->options;
    options.observers = (observer_list){.items = &observer, .count = can_trace(&build->runner)};
    recorder->guest = open_guest(options);
    recorder->translated = new_reach(build->listing);
    recorder->follows_calls = follows_calls;
}

struct reach *record_sweep(struct guest_options options, const struct kernel *kernel,
                           struct sweep sweep, const char **error)
{
    struct recorder recorder = {.options = options};
    recorder.options.is_muted = true;
    start_recording(&recorder, (symbol_list){0}, true);
    struct outcome outcome = {0};
    sweep.warnings = 0;
    sweep.skips_diagnosis = true;
    if (run_sweep(recorder.guest, kernel, &sweep, &outcome) == LC_NOT_RUN)
        *error = outcome.message;
    stop_guest(recorder.guest); /* a board logs more as it shuts down */
    struct reach *reach = recorder.reach;
    recorder.reach = NULL;
    close_recorder(&recorder);
    return reach;
}
