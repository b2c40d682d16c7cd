#include "failure.h"

#include <inttypes.h>
#include <stdlib.h>

#include "../base/file.h"
#include "../project/source.h"
#include "../result/explain.h"
#include "../result/mismatch.h"
#include "../session/session.h"
#include "dependency.h"
#include "extent.h"
#include "shrink.h"

/* A fault in a library routine, or a jump to nowhere, is placed at the call that led there. */
static uint64_t address_to_blame(const struct image *image, const struct lc_fault *fault)
{
    const uint64_t call = (fault->lr & ~UINT64_C(1)) - 1;
    return !is_users_code(image, fault->pc) && is_users_code(image, call) ? call : fault->pc;
}

/* A helper from a header is inlined in many places, so the line that used it says more. */
static void place_fault(const struct image *image, struct failure *failure)
{
    const uint64_t address = address_to_blame(image, &failure->outcome.fault);
    if (!address)
        return;
    struct location *location = &failure->location;
    *location = locate(image, address);
    const frame_list frames = frames_at(image, address);
    EACH (frame, frames) {
        if (!frame->file || !is_compiled(frame->file))
            continue;
        if (frame > frames.items && location->file)
            failure->inlined = (struct location){frames.items[0].function,
                                                 shown_path(location->file), location->line, 0};
        location->file = frame->file;
        location->line = frame->line;
        break;
    }
    location->file = location->file ? shown_path(location->file) : NULL;
    free(frames.items);
}

static strings replay_start(const struct request *request, const struct guest *guest,
                            const struct kernel *kernel, const char *kernels, uint32_t functions,
                            bool names_length)
{
    strings command = command_for(request, "check", build_of(guest), kernels), names = {0};
    for (size_t i = 1; i < kernel->functions.count; i++)
        if (functions >> i & 1)
            PUSH(names, kernel->functions.items[i].name);
    if (names.count)
        ADD(&command, "--variant", join(names, ","));
    if (options_of(guest)->vector_bits && names_length)
        ADD(&command, "--vector-bits", format("%u", options_of(guest)->vector_bits));
    if (request->strict)
        PUSH(command, "--strict");
    if (request->known)
        ADD(&command, "--known", request->known);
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

static const char *with_cases(strings command, const struct request *request)
{
    ADD(&command, "--seed", format("%" PRIu32, request->seed));
    if (request->cases)
        ADD(&command, "--cases", format("%" PRIu32, request->cases));
    return with_settings(command, request->settings);
}

const char *sweep_command(const struct request *request, const struct guest *guest,
                          const struct kernel *kernel, const struct sweep *sweep)
{
    /* A length that is asked for gets the whole sweep, which has other cases. */
    return with_cases(
        replay_start(request, guest, kernel, kernel->name, sweep->functions, !sweep->is_brief),
        request);
}

static const char *message_of(const struct guest *guest, const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    const struct symbol *variable = fault->cause == LC_STATIC_CHANGED
                                        ? variable_at(build_of(guest)->image, fault->address)
                                        : NULL;
    if (variable)
        return format("changed the static variable %s, so two threads would collide",
                      variable_name(variable));
    if (fault->kind == LC_MISMATCH && fault->function == 0 &&
        fault->cause != LC_ELEMENT_UNWRITTEN && fault->cause != LC_NOT_AS_REQUIRED)
        return format("between two runs of the reference, %s", fault_text(outcome));
    return fault_text(outcome);
}

struct failure *describe_failure(const struct request *request, const struct guest *guest,
                                 const struct kernel *kernel, const struct outcome *outcome)
{
    const struct lc_fault *fault = &outcome->fault;
    strings replay =
        replay_start(request, guest, kernel, kernel->name, 1U << fault->function, true);
    ADD(&replay, "--case", format("%" PRIu32, outcome->seed));

    const bool is_in_spec =
        !fault->in_call && (fault->kind != LC_MISMATCH || fault->cause == LC_PATH_DIFFERS);
    struct failure *failure = allocate(sizeof *failure);
    *failure = (struct failure){.outcome = *outcome,
                                .culprit = fault->function ? "variant"
                                           : is_in_spec    ? "spec"
                                                           : "reference",
                                .message = message_of(guest, outcome),
                                .hint = flushing_hint(outcome, build_of(guest)->recipe.target),
                                .replay = with_settings(replay, settings_of(outcome, true))};
    place_fault(build_of(guest)->image, failure);
    return failure;
}

struct failure *describe_luck(const struct request *request, const struct guest *guest,
                              const struct kernel *kernel, const struct outcome *outcome)
{
    struct failure *failure = describe_failure(request, guest, kernel, outcome);
    failure->replay = shell_line(
        replay_start(request, guest, kernel, kernel->name, 1U << outcome->fault.function, true));
    return failure;
}

struct failure *describe_damage(const struct request *request, const struct guest *guest,
                                const struct kernel *kernel, const struct outcome *outcome,
                                strings culprits)
{
    struct failure *failure = describe_failure(request, guest, kernel, outcome);
    PUSH(failure->depends_on, "earlier kernels");
    if (culprits.count) {
        failure->message =
            format("passes alone, but after the kernel %s has changed static memory, %s",
                   join(culprits, " and "), failure->message);
        failure->replay =
            with_cases(replay_start(request, guest, kernel,
                                    format("%s,%s", join(culprits, ","), kernel->name), 0, true),
                       request);
        return failure;
    }
    failure->message = format(
        "passes alone, so an earlier kernel damages memory that is not its own; after those, %s",
        failure->message);
    /* Which kernels share a process depends on all that the run selects. */
    strings command = {0};
    ADD(&command, request->program, "check");
    PUSH_ALL(command, request->arguments);
    if (!contains(command, "--"))
        ADD(&command, "--seed", format("%" PRIu32, request->seed));
    failure->replay = shell_line(command);
    return failure;
}

/* A guest as an oracle, for one kind of fault. */
struct guest_oracle {
    struct guest *guest;
    const struct kernel *kernel;
    lc_kind_set warnings;
    known_list known;
};

static void ask_for_case(void *context, const struct single_case *single, struct outcome *outcome)
{
    const struct guest_oracle *oracle = context;
    struct single_case asked = *single;
    asked.warnings = oracle->warnings;
    asked.known = oracle->known;
    run_case(oracle->guest, oracle->kernel, &asked, outcome);
}

static void ask_for_sweep(void *context, const struct sweep *sweep, struct outcome *outcome)
{
    const struct guest_oracle *oracle = context;
    struct sweep asked = *sweep;
    asked.known = oracle->known;
    run_sweep(oracle->guest, oracle->kernel, &asked, outcome);
}

static void add_extent(const struct guest *guest, struct oracle oracle, struct failure *failure)
{
    struct lc_fault *fault = &failure->outcome.fault;
    uint64_t pc = 0;
    const uint32_t slack = measure_extent(oracle, &failure->outcome, &pc);
    failure->has_extent = slack > 0;
    if (!failure->has_extent) {
        failure->message = format("%s, and goes on beyond any slack", failure->message);
        return;
    }
    const uint32_t bytes =
        whole_extent(&failure->outcome, instruction_at(build_of(guest)->listing, pc), slack);
    fault->outside.bytes = bytes;
    failure->message = message_of(guest, &failure->outcome);
    if (fault->kind != LC_UNDER_WRITE)
        failure->message = format("%s; .%s = %" PRIu32 " would allow that", failure->message,
                                  lc_knobs[slack_for(fault->kind)].name, bytes);
}

struct failure *diagnose_failure(const struct request *request, struct guest *guest,
                                 const struct kernel *kernel, const struct sweep *sweep,
                                 const struct oracle *oracle, const struct outcome *outcome)
{
    const enum lc_kind kind = outcome->fault.kind;
    const bool is_warning = lc_kinds[kind].is_warning;
    struct guest_oracle context = {guest, kernel, (lc_kind_set)is_warning << kind,
                                   sweep ? sweep->known : (known_list){0}};
    const struct oracle plain = {.run_case = ask_for_case,
                                 .run_sweep = is_warning ? NULL : ask_for_sweep,
                                 .context = &context,
                                 .timeout = options_of(guest)->timeout,
                                 .is_always_afresh = kind == LC_STATIC_STATE};
    oracle = oracle ? oracle : &plain;
    const bool was_muted = mute_guest(guest, true);

    const struct shrunk shrunk = sweep && !request->has_case ? shrink(*oracle, sweep, outcome)
                                                             : (struct shrunk){*outcome, true};
    struct failure *failure = describe_failure(request, guest, kernel, &shrunk.outcome);
    failure->needs_earlier_calls = !shrunk.fails_alone;
    if (shrunk.fails_alone) {
        failure->depends_on = find_dependencies(*oracle, &shrunk.outcome);
        if (lc_kinds[shrunk.outcome.fault.kind].is_stray)
            add_extent(guest, *oracle, failure);
    } else {
        PUSH(failure->depends_on, "earlier calls");
        const struct sweep alone = {.functions = 1U << outcome->fault.function,
                                    .is_brief = sweep && sweep->is_brief};
        failure->replay = sweep_command(request, guest, kernel, &alone);
    }
    stop_guest(guest); /* whatever the fault damaged must not reach the next variant */
    mute_guest(guest, was_muted);
    return failure;
}
