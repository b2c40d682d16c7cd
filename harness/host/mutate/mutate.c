#include "mutate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../base/scratch_file.h"
#include "../cache/key.h"
#include "../check/kernel.h"
#include "../check/luck.h"

enum { MAX_IMAGE_BYTES = 1 << 30 };

/* A mutant hangs if one case takes twice the processor time of the whole unmutated sweep. */
static const double hang_factor = 2, least_hang_seconds = 0.2;

/* That limit is short, so a mutant that only waits for a busy processor is given this much more. */
static const double patience_seconds = 30;

/* The check of the unmutated variant at one vector length, which each mutant goes through. */
struct original_run {
    unsigned vector_bits;
    struct sweep sweep;
    uint64_t cases; /* in all of its rounds */
    struct reach *reach;
};

/* A variant in one build. */
struct subject {
    struct verdict verdict;
    bool is_scalable; /* or else one vector length will do */
    LIST(struct original_run) runs;
    mutation_list mutations;
    struct usage usage;
};

struct mutant {
    const struct subject *subject;
    const struct mutation *mutation;
    enum { NEVER_RAN, SURVIVED, KILLED, ILLEGAL } status;
};

struct plan {
    const struct request *request;
    LIST(struct subject) subjects;
    LIST(struct mutant) mutants;
};

static bool is_alive(const struct mutant *mutant)
{
    return mutant->status == NEVER_RAN || mutant->status == SURVIVED;
}

static uint64_t reference_address(const struct subject *subject)
{
    return subject->verdict.kernel->functions.items[0].address;
}

static const char *check_unmutated(const struct request *request, struct subject *subject,
                                   unsigned vector_bits, struct reach *swept)
{
    struct verdict *verdict = &subject->verdict;
    const uint32_t variant = 1U << function_of(verdict);
    struct checker checker = open_checker(request, verdict->build, vector_bits);
    const char *error = check_kernel(&checker, verdict->kernel, variant, 0, swept);
    add_usage(&subject->usage, checker.usage);
    if (!error) {
        check_luck(&checker, &checker.verdicts.items[0]);
        verdict->settled = checker.verdicts.items[0].settled | 1U << CHECK_GOLDEN |
                           1U << CHECK_NEIGHBOURS; /* which no mutant meets */
        PUSH_ALL(verdict->gaps, checker.verdicts.items[0].gaps);
    }
    if (!error && checker.verdicts.items[0].failure) {
        verdict->vector_bits = vector_bits;
        verdict->failure = checker.verdicts.items[0].failure;
    } else if (!error) {
        const struct guest *guest = checker.recorder.guest;
        struct original_run run = {.vector_bits = vector_bits,
                                   .sweep = sweep_of(&checker, variant),
                                   .cases = checker.verdicts.items[0].cases,
                                   .reach = new_reach(verdict->build->listing)};
        add_reach(run.reach, checker.recorder.reach);
        run.sweep.skips_diagnosis = true;
        run.sweep.is_brief = checker.was_brief;
        run.sweep.timeout = fmin(fmax(hang_factor * guest_seconds(guest), least_hang_seconds),
                                 options_of(guest)->timeout);
        PUSH(subject->runs, run);
    }
    close_checker(&checker);
    return error;
}

/* A change to code that the reference runs too would change both sides of the comparison. */
static symbol_list functions_to_mutate(const struct subject *subject)
{
    const uint64_t entry = subject->verdict.function->address;
    const uint64_t reference = reference_address(subject);
    const symbol_list shared = own_functions(subject->verdict.build->listing, reference, entry);
    symbol_list functions = {0};
    EACH (run, subject->runs) {
        const symbol_list reached = functions_reached(run->reach, entry, reference);
        EACH (function, reached)
            if (!lists_function(shared, *function) && !lists_function(functions, *function))
                PUSH(functions, *function);
    }
    return functions;
}

static const char *prepare_subject(void *context, size_t job)
{
    const struct plan *plan = context;
    const struct request *request = plan->request;
    struct subject *subject = &plan->subjects.items[job];
    const struct build *build = subject->verdict.build;
    name_progress(subject->verdict.kernel->name);
    const length_list lengths = subject->verdict.kernel->lengths;
    struct reach *swept = new_reach(build->listing);
    const char *error = NULL;
    for (size_t i = 0;
         i < (subject->is_scalable ? lengths.count : 1) && !error && !subject->verdict.failure; i++)
        error = check_unmutated(request, subject, lengths.items[i], swept);
    free_reach(swept);
    if (error || subject->verdict.failure)
        return error;
    return choose_mutations(
        &(struct mutation_request){.listing = build->listing,
                                   .target = build->recipe.target,
                                   .functions = functions_to_mutate(subject),
                                   .seed = request->seed,
                                   .limit = request->mutants ? request->mutants : DEFAULT_MUTANTS},
        &subject->mutations);
}

static const char *sweep_mutant(struct mutant *mutant, const struct original_run *run,
                                const char *image)
{
    const struct verdict *verdict = &mutant->subject->verdict;
    struct guest *guest = open_guest((struct guest_options){.build = verdict->build,
                                                            .vector_bits = run->vector_bits,
                                                            .patience = patience_seconds,
                                                            .image_path = image,
                                                            .is_muted = true});
    struct outcome outcome = {0};
    enum lc_kind kind = LC_PASS;
    struct sweep sweep = run->sweep;
    for (uint64_t cases = 0; cases < run->cases && kind == LC_PASS; sweep.round++) {
        kind = run_sweep(guest, verdict->kernel, &sweep, &outcome);
        cases += outcome.count ? outcome.count : run->cases;
    }
    close_guest(guest);

    /* objdump knows instructions that the target's processor lacks. */
    const bool is_illegal = kind == LC_ILLEGAL_INSTRUCTION &&
                            outcome.fault.pc == mutant->mutation->substitute.original->address;
    mutant->status = kind == LC_PASS ? SURVIVED : is_illegal ? ILLEGAL : KILLED;
    return kind == LC_NOT_RUN ? outcome.message : NULL;
}

static const char *try_mutant(void *context, size_t job)
{
    struct mutant *mutant = &((const struct plan *)context)->mutants.items[job];
    name_progress(mutant->subject->verdict.kernel->name);
    const struct image *image = mutant->subject->verdict.build->image;
    const struct substitute substitute = mutant->mutation->substitute;
    text bytes = {0};
    const char *error = try_read_file(image_path(image), MAX_IMAGE_BYTES, &bytes);
    if (error)
        return error;
    store_encoding(substitute,
                   (uint8_t *)bytes.items + file_offset(image, substitute.original->address));
    struct scratch_file copy;
    error = open_scratch_file(&copy, bytes.items, bytes.count);
    free(bytes.items);

    EACH (run, mutant->subject->runs)
        if (!error && is_alive(mutant) && has_run(run->reach, substitute.original))
            error = sweep_mutant(mutant, run, copy.path);
    close(copy.descriptor);
    return error;
}

static void add_subjects(struct plan *plan, const struct build *build)
{
    const struct request *request = plan->request;
    const struct keyer keyer = open_keyer(request, build);
    EACH (kernel, build->kernels) {
        const uint32_t variants =
            is_kernel_selected(request, kernel) ? selected_variants(request, kernel) : 0;
        for (uint32_t i = 1; i < kernel->functions.count; i++)
            if (variants >> i & 1)
                PUSH(plan->subjects,
                     (struct subject){.verdict = {.build = build,
                                                  .kernel = kernel,
                                                  .function = &kernel->functions.items[i]},
                                      .is_scalable = scalable_variants(&keyer, kernel, 1U << i)});
    }
}

static int compare_survivors(const void *a, const void *b)
{
    const struct survivor *x = a, *y = b;
    const int by_file =
        strcmp(x->location.file ? x->location.file : "", y->location.file ? y->location.file : "");
    if (by_file || x->location.line != y->location.line)
        return by_file ? by_file : x->location.line - y->location.line;
    return compare_mutations(&x->mutation, &y->mutation);
}

static struct score score_of(const struct subject *subject, const struct mutant *mutants)
{
    struct score score = {.verdict = subject->verdict};
    for (size_t i = 0; i < subject->mutations.count; i++) {
        const struct mutant *mutant = &mutants[i];
        score.mutants += mutant->status != ILLEGAL;
        score.killed += mutant->status == KILLED;
        if (!is_alive(mutant))
            continue;
        struct location location =
            locate(subject->verdict.build->image, mutant->mutation->substitute.original->address);
        location.file = location.file ? shown_path(location.file) : NULL;
        PUSH(score.survivors,
             (struct survivor){*mutant->mutation, location, mutant->status == SURVIVED});
    }
    SORT(score.survivors, compare_survivors);
    return score;
}

/* Returns why there is nothing to score, or NULL. */
static const char *list_mutants(struct plan *plan)
{
    struct usage usage = {0};
    bool has_failure = false;
    EACH (subject, plan->subjects) {
        add_usage(&usage, subject->usage);
        has_failure |= subject->verdict.failure != NULL;
        EACH (mutation, subject->mutations)
            PUSH(plan->mutants, (struct mutant){.subject = subject, .mutation = mutation});
    }
    if (has_failure)
        return NULL;
    if (!plan->mutants.count)
        return "no variant was mutated: on these targets the kernels have none with code of its "
               "own; add an LC_VARIANT, or choose another --target";
    const char *unused = find_unused_setting(plan->request->settings, usage);
    return unused ? format("--set: %s", unused) : NULL;
}

const char *mutate_session(const struct session *session, score_list *scores)
{
    struct plan plan = {.request = session->request};
    const unsigned jobs = plan.request->jobs;
    read_link_graphs(session);
    read_statements(session);
    EACH (build, session->builds) {
        if (!can_trace(&(*build)->runner))
            return format("mutate needs QEMU, and the target %s runs without it; choose another "
                          "--target",
                          (*build)->recipe.target->name);
        add_subjects(&plan, *build);
    }
    const char *error = run_jobs("checking", plan.subjects.count, jobs, prepare_subject, &plan);
    error = error ? error : list_mutants(&plan);
    error = error ? error : run_jobs("mutating", plan.mutants.count, jobs, try_mutant, &plan);
    if (error)
        return error;

    const struct mutant *mutants = plan.mutants.items;
    EACH (subject, plan.subjects) {
        PUSH(*scores, score_of(subject, mutants));
        mutants += subject->mutations.count;
    }
    return NULL;
}
