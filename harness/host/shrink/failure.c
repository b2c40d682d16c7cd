#include "failure.h"

#include <inttypes.h>

#include "../base/file.h"
#include "../result/explain.h"
#include "../session/session.h"
#include "dependency.h"
#include "extent.h"
#include "shrink.h"

/* A fault in a library routine, or a jump to nowhere, is placed at the call that led there. */
static struct location place_fault(struct image *image, const struct lc_fault *fault)
{
    const struct location at_pc = fault->pc ? locate(image, fault->pc) : (struct location){0};
    if (at_pc.file || !fault->lr)
        return at_pc;
    const struct location at_call = locate(image, (fault->lr & ~UINT64_C(1)) - 1);
    const bool is_harness = !at_call.function || starts_with(at_call.function, "lc_wrapper");
    return at_call.file && !is_harness ? at_call : at_pc;
}

static strings replay_start(const struct request *request, const struct guest *guest,
                            const struct kernel *kernel, uint32_t functions)
{
    strings command = command_for(request, "check", guest->build, kernel), names = {0};
    for (size_t i = 1; i < kernel->functions.count; i++)
        if (functions >> i & 1)
            PUSH(names, kernel->functions.items[i].name);
    if (names.count)
        ADD(&command, "--variant", join(names, ","));
    if (guest->vector_bits)
        ADD(&command, "--vector-bits", format("%u", guest->vector_bits));
    if (request->strict)
        PUSH(command, "--strict");
    if (request->keep_going)
        PUSH(command, "--keep-going");
    return command;
}

static const char *with_settings(strings command, settings list)
{
    if (list.count)
        ADD(&command, "--set", settings_text(list));
    return shell_line(command);
}

const char *sweep_command(const struct request *request, const struct guest *guest,
                          const struct kernel *kernel, uint32_t functions)
{
    strings command = replay_start(request, guest, kernel, functions);
    ADD(&command, "--seed", format("%" PRIu32, request->seed));
    if (request->cases)
        ADD(&command, "--cases", format("%" PRIu32, request->cases));
    return with_settings(command, request->settings);
}

static const char *message_of(const struct guest *guest, const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    const char *variable =
        fault->cause == LC_STATIC_CHANGED ? variable_at(guest->build->image, fault->address) : NULL;
    if (variable)
        return format("changed the static variable %s, so two threads would collide", variable);
    if (fault->kind == LC_MISMATCH && fault->function == 0 &&
        fault->cause != LC_ELEMENT_UNWRITTEN && fault->cause != LC_NOT_AS_REQUIRED)
        return format("between two runs of the reference, %s", fault_text(outcome));
    return fault_text(outcome);
}

struct failure *describe_failure(const struct request *request, const struct guest *guest,
                                 const struct kernel *kernel, const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    strings replay = replay_start(request, guest, kernel, 1U << fault->function);
    ADD(&replay, "--case", format("%" PRIu32, outcome->seed));

    const bool is_in_spec =
        !fault->in_call && (fault->kind != LC_MISMATCH || fault->cause == LC_PATH_DIFFERS);
    struct failure *failure = allocate(sizeof *failure);
    *failure = (struct failure){.outcome = *outcome,
                                .culprit = fault->function ? "variant"
                                           : is_in_spec    ? "spec"
                                                           : "reference",
                                .message = message_of(guest, outcome),
                                .replay = with_settings(replay, settings_of(outcome, true)),
                                .location = place_fault(guest->build->image, fault)};
    if (failure->location.file)
        failure->location.file = shown_path(failure->location.file);
    return failure;
}

/* The guest as a judge, of one kind of fault. */
struct guest_judge {
    const struct investigation *investigation;
    lc_kind_set warnings;
};

static void judge_case(void *context, const struct single_case *single, struct outcome *outcome)
{
    const struct guest_judge *judge = context;
    struct single_case asked = *single;
    asked.warnings = judge->warnings;
    asked.known = judge->investigation->known;
    run_case(judge->investigation->guest, judge->investigation->kernel, &asked, outcome);
}

static void judge_sweep(void *context, const struct sweep *sweep, struct outcome *outcome)
{
    const struct investigation *investigation =
        ((const struct guest_judge *)context)->investigation;
    struct sweep asked = *sweep;
    asked.known = investigation->known;
    run_sweep(investigation->guest, investigation->kernel, &asked, outcome);
}

static void add_extent(const struct investigation *investigation, struct judge judge,
                       struct failure *failure)
{
    struct lc_fault *fault = &failure->outcome.fault;
    const uint32_t bytes = measure_extent(judge, &failure->outcome);
    failure->has_extent = bytes > 0;
    if (!failure->has_extent) {
        failure->message = format("%s, and goes on beyond any slack", failure->message);
        return;
    }
    fault->outside.bytes = bytes;
    failure->message = message_of(investigation->guest, &failure->outcome);
    if (fault->kind != LC_UNDER_WRITE)
        failure->message = format("%s; .%s = %" PRIu32 " would allow that", failure->message,
                                  lc_knobs[slack_for(fault->kind)].name, bytes);
}

struct failure *investigate(const struct investigation *investigation,
                            const struct outcome *outcome)
{
    struct guest *guest = investigation->guest;
    const enum lc_kind kind = outcome->fault.kind;
    const bool is_warning = lc_kinds[kind].is_warning;
    struct guest_judge guest_judge = {investigation, (lc_kind_set)is_warning << kind};
    struct judge judge = investigation->judge;
    if (!judge.run_case)
        judge = (struct judge){.run_case = judge_case,
                               .run_sweep = is_warning ? NULL : judge_sweep,
                               .context = &guest_judge,
                               .timeout = guest->timeout,
                               .is_always_afresh = kind == LC_STATIC_STATE};
    const bool was_muted = guest->is_muted;
    guest->is_muted = true;

    const struct shrunk shrunk = investigation->sweep ? shrink(judge, investigation->sweep, outcome)
                                                      : (struct shrunk){*outcome, true};
    struct failure *failure =
        describe_failure(investigation->request, guest, investigation->kernel, &shrunk.outcome);
    failure->needs_earlier_calls = !shrunk.fails_alone;
    if (shrunk.fails_alone) {
        failure->depends_on = find_dependencies(judge, &shrunk.outcome);
        if (lc_kinds[shrunk.outcome.fault.kind].is_stray)
            add_extent(investigation, judge, failure);
    } else {
        PUSH(failure->depends_on, "earlier calls");
        failure->replay = sweep_command(investigation->request, guest, investigation->kernel,
                                        1U << outcome->fault.function);
    }
    stop_guest(guest); /* whatever the fault damaged must not reach the next variant */
    guest->is_muted = was_muted;
    return failure;
}

struct failure *investigate_failure(const struct request *request, struct guest *guest,
                                    const struct kernel *kernel, const struct sweep *sweep,
                                    const struct outcome *outcome)
{
    return investigate(
        &(const struct investigation){
            .request = request, .guest = guest, .kernel = kernel, .sweep = sweep},
        outcome);
}
