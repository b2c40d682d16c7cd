#include "independence.h"

#include <stdlib.h>

#include "../base/file.h"
#include "../build/plain.h"
#include "../isa/vector.h"
#include "borrowing.h"
#include "forwarding.h"

/* In the function, or in one that it was seen to call directly. */
static bool ran_own_vector_code(const struct reference_code *reference, const struct reach *reach,
                                symbol_list *visited, const struct symbol *function)
{
    const struct build *build = reference->build;
    if (!function || lists_function(*visited, function) ||
        lists_function(reference->functions, function) ||
        !is_users_code(build->image, function->start))
        return false;
    PUSH(*visited, function);
    const instruction_list code = instructions_of(build->listing, function);
    EACH (instruction, code) {
        if (is_vector_code(instruction)
                ? has_run(reach, instruction) &&
                      borrowing_of(reference, instruction) == NOT_BORROWED
                : instruction->destination && has_run(reach, instruction) &&
                      ran_own_vector_code(reference, reach, visited,
                                          routine_at(build->image, instruction->destination)))
            return true;
    }
    return false;
}

static bool might_borrow(const struct reference_code *reference, symbol_list functions)
{
    EACH (function, functions) {
        const instruction_list code = instructions_of(reference->build->listing, *function);
        EACH (instruction, code)
            if (borrowing_of(reference, instruction) != NOT_BORROWED)
                return true;
    }
    return false;
}

/* From the listing and the sweep's own record, without another run. */
static bool is_plainly_independent(const struct checker *checker, const struct verdict *verdict)
{
    const struct build *build = verdict->build;
    const struct reference_code reference = reference_code_of(build, verdict->kernel, NULL);
    if (indirection_of(build->listing, reference.functions) == BRANCHES_BY_POINTER)
        return false;
    symbol_list visited = {0},
                entered = routines_visited(checker->recorder.reach, verdict->function->address);
    PUSH(entered, routine_at(build->image, verdict->function->address));
    EACH (routine, entered)
        if (!reference.has_vector_code &&
            ran_own_vector_code(&reference, checker->recorder.reach, &visited, *routine))
            return true;
    const symbol_list functions = own_functions(build->listing, verdict->function->address, 0);
    return indirection_of(build->listing, functions) != BRANCHES_BY_POINTER &&
           !might_borrow(&reference, functions);
}

static struct reach *record_rounds(const struct checker *checker, struct sweep sweep,
                                   uint32_t functions, const char **error)
{
    struct guest_options options = checker->recorder.options;
    options.build = options.build->traced;
    struct reach *all = new_reach(options.build->listing);
    const uint32_t rounds = sweep.round + 1;
    sweep.functions = functions;
    for (sweep.round = 0; sweep.round < rounds && !*error; sweep.round++) {
        struct reach *reach = record_sweep(options, checker->kernel, sweep, error);
        add_reach(all, reach);
        free_reach(reach);
    }
    return all;
}

struct evidence {
    bool borrows, works;
    const struct instruction *shared_vector_code;
};

static void look_at_function(struct evidence *evidence, const struct reference_code *reference,
                             const struct reach *reach, const struct symbol *function,
                             const struct verdict *verdict)
{
    const struct build *build = verdict->build;
    const instruction_list code = instructions_of(build->listing, function);
    ran_list all = {0};
    bool has_doubt = false;
    EACH (instruction, code) {
        if (!has_run(reach, instruction))
            continue;
        const enum borrowing borrowing = borrowing_of(reference, instruction);
        PUSH(all, (struct ran){instruction, borrowing != NOT_BORROWED});
        evidence->borrows |= borrowing != NOT_BORROWED;
        has_doubt |= borrowing == SAME_LINE;
        if (borrowing == SAME_VECTOR_CODE && !evidence->shared_vector_code)
            evidence->shared_vector_code = instruction;
    }

    /* Vector code for a line that is scalar in the reference is a macro's, or the vectoriser's. */
    evidence->works =
        evidence->works ||
        does_own_work(build->image, all, prototype_of(build->image, verdict->kernel->name)) ||
        (has_doubt && has_written_vector_code(build, function));
    free(all.items);
}

/* When GCC inlines `return reference(x)`, it gives the last operation the caller's line. */
static bool has_same_instructions(const struct listing *listing, uint64_t entry,
                                  uint64_t other_entry)
{
    const instruction_list code = instructions_of(listing, routine_at(listing->image, entry)),
                           other =
                               instructions_of(listing, routine_at(listing->image, other_entry));
    for (size_t i = 0; i < code.count && code.count == other.count; i++)
        if (code.items[i].encoding != other.items[i].encoding)
            return false;
    return code.count == other.count;
}

static struct evidence gather_evidence(const struct verdict *verdict,
                                       const struct reach *of_reference,
                                       const struct reach *of_both)
{
    const struct reference_code reference =
        reference_code_of(verdict->build, verdict->kernel, of_reference);
    const uint64_t entry = verdict->function->address,
                   reference_entry = verdict->kernel->functions.items[0].address;
    const symbol_list visited = routines_visited(of_both, entry);
    struct evidence evidence = {
        .borrows = lists_function(visited, routine_at(verdict->build->image, reference_entry))};
    /* A call's first block in a routine is always logged, so these are all that it entered. */
    const symbol_list beyond_reference = own_functions(verdict->build->listing, reference_entry, 0);
    const symbol_list own = own_functions(verdict->build->listing, entry, reference_entry);
    symbol_list functions = {0};
    PUSH(functions, routine_at(verdict->build->image, entry));
    EACH (routine, visited)
        if (is_users_code(verdict->build->image, (*routine)->start) &&
            (!evidence.borrows || lists_function(own, *routine) ||
             !lists_function(beyond_reference, *routine)))
            PUSH(functions, *routine);
    EACH (function, functions)
        look_at_function(&evidence, &reference, of_both, *function, verdict);
    if (functions.count == 1 &&
        has_same_instructions(verdict->build->listing, entry, reference_entry))
        evidence.works = false;
    return evidence;
}

static const char *shared_vectors_text(const struct verdict *verdict,
                                       const struct instruction *instruction)
{
    const struct location at = locate(verdict->build->image, instruction->address);
    return format("the reference runs the same vector code, in %s; %s",
                  at.file       ? format("%s:%d", shown_path(at.file), at.line)
                  : at.function ? at.function
                                : "a helper",
                  has_twin(verdict->kernel)
                      ? "list that file under 'twin', and switch the code off with 'twin_cflags'"
                      : "give the kernel a scalar reference");
}

static const char *forwarding_text(const struct request *request, const struct verdict *verdict)
{
    return format(
        "it %s; if the library has a switch for its vector code, set that under 'define'%s",
        has_twin(verdict->kernel) ? "ran the same source as its twin"
                                  : "only forwarded to code that the reference runs too",
        request->cases || request->settings.count ? ", or else run more or larger cases" : "");
}

/* Without a listing, the objects can only show that there is cause for doubt. */
static bool may_forward_on_host(const struct verdict *verdict)
{
    const struct image *image = verdict->build->image;
    const struct symbol *variant = function_at(image, verdict->function->address);
    const struct symbol *reference =
        function_at(image, verdict->kernel->functions.items[0].address);
    return has_twin(verdict->kernel) ||
           (variant && reference &&
            can_reach(verdict->build->product, origin_of(image, variant),
                      origin_of(image, reference)));
}

static void decide_by_trace(const struct checker *checker, struct sweep last,
                            struct verdict *verdict)
{
    const char *error = NULL;
    struct reach *of_reference = record_rounds(checker, last, 0, &error);
    struct reach *of_both = record_rounds(checker, last, 1U << function_of(verdict), &error);
    const struct evidence evidence = gather_evidence(verdict, of_reference, of_both);
    if (error)
        leave_unchecked(verdict, CHECK_INDEPENDENCE, REASON_INCOMPLETE,
                        format("it shares code with the reference, and the trace that would show "
                               "how much failed: %s",
                               error));
    else if (evidence.shared_vector_code)
        leave_unchecked(verdict, CHECK_INDEPENDENCE, REASON_VACUOUS,
                        shared_vectors_text(verdict, evidence.shared_vector_code));
    else if (evidence.borrows && !evidence.works)
        leave_unchecked(verdict, CHECK_INDEPENDENCE, REASON_VACUOUS,
                        forwarding_text(checker->request, verdict));
    else
        settle(verdict, CHECK_INDEPENDENCE);
    free_reach(of_reference);
    free_reach(of_both);
}

void check_independence(const struct checker *checker, struct sweep last, struct verdict *verdict)
{
    const struct build *build = verdict->build;
    if (verdict->function->address == verdict->kernel->functions.items[0].address)
        leave_unchecked(verdict, CHECK_INDEPENDENCE, REASON_VACUOUS,
                        "it is the reference itself; if one name has both a scalar and a vector "
                        "version, list its file under 'twin' in lanecheck.ini and use LC_TWIN");
    /* One case may well be all tail. */
    else if (checker->request->has_case ||
             (is_native(build->recipe.target) ? !may_forward_on_host(verdict)
                                              : is_plainly_independent(checker, verdict)))
        settle(verdict, CHECK_INDEPENDENCE);
    else if (build->traced)
        decide_by_trace(checker, last, verdict);
    else
        leave_unchecked(verdict, CHECK_INDEPENDENCE, REASON_INCOMPLETE,
                        "it shares code with the reference, and only a trace can show whether it "
                        "runs any of its own; check it on an Arm target, with QEMU installed");
}
