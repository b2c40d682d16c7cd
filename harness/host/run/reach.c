#include "reach.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct visit {
    uint64_t entry; /* of the function under test */
    const struct symbol *routine;
};

struct reach {
    const struct listing *listing;
    struct symbol code;
    atomic_bool *starts_block; /* for each place where an instruction could start */
    atomic_size_t progress;
    pthread_mutex_t lock;
    LIST(struct visit) visits;
};

struct watcher {
    struct log_reader reader;
    struct reach *reach;
    struct range before_call, after_call; /* the two halves of the call wrapper */
    bool is_entry_next;
    struct visit latest;
};

struct reach *new_reach(const struct listing *listing)
{
    struct reach *reach = allocate(sizeof *reach);
    reach->listing = listing;
    reach->code = listing->contents ? code_range(listing->contents) : (struct symbol){0};
    reach->starts_block = allocate(instruction_limit(listing) * sizeof *reach->starts_block);
    pthread_mutex_init(&reach->lock, NULL);
    return reach;
}

void forget_reach(struct reach *reach)
{
    memset((void *)reach->starts_block, 0,
           instruction_limit(reach->listing) * sizeof *reach->starts_block);
    reach->visits.count = 0;
}

static atomic_bool *start_flag(const struct reach *reach, uint64_t address)
{
    return address >= reach->code.start && address < reach->code.end
               ? &reach->starts_block[(address - reach->code.start) / SHORTEST_INSTRUCTION]
               : NULL;
}

static void note_block(void *context, uint64_t address)
{
    struct reach *reach = ((struct watcher *)context)->reach;
    atomic_bool *flag = start_flag(reach, address);
    if (flag && !*flag) {
        *flag = true;
        reach->progress++;
    }
}

static void note_visit(struct reach *reach, struct visit visit)
{
    pthread_mutex_lock(&reach->lock);
    size_t left = reach->visits.count;
    while (left > 0 && (reach->visits.items[left - 1].entry != visit.entry ||
                        reach->visits.items[left - 1].routine != visit.routine))
        left--;
    if (left == 0) {
        PUSH(reach->visits, visit);
        reach->progress++;
    }
    pthread_mutex_unlock(&reach->lock);
}

static bool is_in(struct range range, uint64_t address)
{
    return range.start <= address && address < range.end;
}

/* The wrapper is returned to just before its call, calls by pointer, and is returned to again. */
static void follow_block(void *context, uint64_t address)
{
    struct watcher *watcher = context;
    note_block(watcher, address);
    if (is_in(watcher->before_call, address) || is_in(watcher->after_call, address)) {
        watcher->is_entry_next = is_in(watcher->before_call, address);
        watcher->latest = (struct visit){0};
        return;
    }
    if (watcher->is_entry_next)
        watcher->latest.entry = address;
    watcher->is_entry_next = false;
    const struct symbol *routine =
        watcher->latest.entry ? routine_at(watcher->reach->listing, address) : NULL;
    if (routine && routine != watcher->latest.routine) {
        watcher->latest.routine = routine;
        if (address != watcher->latest.entry)
            note_visit(watcher->reach, watcher->latest);
    }
}

struct log_reader *new_reach_reader(struct reach *reach, bool follows_pointers)
{
    struct watcher *watcher = allocate(sizeof *watcher);
    watcher->reach = reach;
    watcher->reader.sink = follows_pointers
                               ? (struct log_sink){.context = watcher, .reached = follow_block}
                               : (struct log_sink){.context = watcher, .translated = note_block};
    const uint64_t landing = symbol_address(reach->listing->image, "lc_wrapper_return");
    const struct symbol *wrapper = function_at(reach->listing->image, landing);
    if (wrapper) {
        watcher->before_call = (struct range){wrapper->start, landing};
        watcher->after_call = (struct range){landing, wrapper->end};
    }
    return &watcher->reader;
}

size_t reach_progress(const struct reach *reach)
{
    return reach->progress;
}

/* A block runs from its start to a branch, or to where the next one starts. */
bool has_run(const struct reach *reach, const struct instruction *instruction)
{
    while (!*start_flag(reach, instruction->address)) {
        instruction = instruction_before(reach->listing, instruction);
        if (!instruction || instruction->is_branch || instruction->ends_flow)
            return false;
    }
    return true;
}

symbol_list routines_visited(struct reach *reach, uint64_t entry)
{
    symbol_list routines = {0};
    pthread_mutex_lock(&reach->lock);
    EACH (visit, reach->visits)
        if (visit->entry == entry)
            PUSH(routines, visit->routine);
    pthread_mutex_unlock(&reach->lock);
    return routines;
}

symbol_list functions_reached(struct reach *reach, uint64_t entry, uint64_t excluded)
{
    symbol_list functions = own_functions(reach->listing, entry, excluded);
    if (!branches_by_pointer(reach->listing, functions))
        return functions;
    const symbol_list beyond_excluded = own_functions(reach->listing, excluded, 0);
    const symbol_list visited = routines_visited(reach, entry);
    EACH (routine, visited)
        if (!lists_function(beyond_excluded, *routine))
            add_own_functions(reach->listing, &functions, (*routine)->start, excluded);
    free((void *)beyond_excluded.items);
    free((void *)visited.items);
    return functions;
}
