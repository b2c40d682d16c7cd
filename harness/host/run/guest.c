#include "guest.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include "channel.h"
#include "remote.h"
#include "tracker.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10, START_SECONDS = 20 };
enum { MAX_SHOWN_LINES = 200, MAX_LAST_WORDS = 2000 };
/* A remote guest times itself, so silence for this much longer is a lost connection. */
enum { REMOTE_PATIENCE_SECONDS = 20 };

struct guest {
    struct guest_options options;
    struct channel channel;
    struct script script;
    struct tracker tracker; /* if it has observers */
    const char *error;
    const char *machine; /* where it runs, as `uname -m` has it */

    const struct kernel *kernel; /* the latest */
    size_t lines_shown;          /* of that kernel's output */
    text last_words;             /* all of it, while it starts */
    text last_line;              /* in answer to the latest command */
};

static bool is_remote(const struct guest *guest)
{
    return build_of(guest)->runner.mode == RUNS_REMOTELY;
}

static void handle_output(void *context, char *line)
{
    struct guest *guest = context;
    if (guest->last_words.count < MAX_LAST_WORDS)
        append(&guest->last_words, "\n%s", line);
    if (*line && !starts_with(line, "qemu: uncaught target signal")) {
        guest->last_line.count = 0;
        append(&guest->last_line, "%.*s", MAX_LAST_WORDS, line);
    }
    if (guest->options.is_muted || guest->lines_shown > MAX_SHOWN_LINES)
        return;
    if (guest->lines_shown++ < MAX_SHOWN_LINES)
        relay(line);
    else
        note("the rest of this output on %s is not shown; --cases or --case narrows the run",
             build_of(guest)->recipe.target->name);
}

struct guest *open_guest(struct guest_options options)
{
    const struct build *build = options.build;
    options.timeout = options.timeout > 0 ? options.timeout : DEFAULT_TIMEOUT_SECONDS;
    options.image_path = options.image_path ? options.image_path : image_path(build->image);
    options.listing = options.listing ? options.listing : build->listing;

    struct guest *guest = allocate(sizeof *guest);
    guest->channel = (struct channel){.on_output = handle_output, .output_context = guest};
    if (options.observers.count) {
        options.ranges = options.ranges.count ? options.ranges : outside_harness(build->image);
        start_tracker(&guest->tracker, options.listing, options.observers);
        options.observers = guest->tracker.observers;
        guest->channel.on_log = read_log;
        guest->channel.log_context = &guest->tracker.reader;
    }
    guest->options = options;
    guest->channel.patience = is_remote(guest) ? REMOTE_PATIENCE_SECONDS : options.patience;
    return guest;
}

const struct guest_options *options_of(const struct guest *guest)
{
    return &guest->options;
}

const struct build *build_of(const struct guest *guest)
{
    return guest->options.build;
}

bool is_running(const struct guest *guest)
{
    return guest->channel.process != 0;
}

/* Returns its wait status. */
static int end_process(struct guest *guest)
{
    const int status = close_channel(&guest->channel);
    reset_tracker(&guest->tracker);
    return status;
}

void stop_guest(struct guest *guest)
{
    if (is_running(guest))
        end_process(guest);
}

void close_guest(struct guest *guest)
{
    if (!guest)
        return;
    stop_guest(guest);
    free_channel(&guest->channel);
    free(guest->script.written.items);
    free(guest->last_words.items);
    free(guest->last_line.items);
    free(guest);
}

bool mute_guest(struct guest *guest, bool is_muted)
{
    const bool was_muted = guest->options.is_muted;
    guest->options.is_muted = is_muted;
    return was_muted;
}

bool has_printed(const struct guest *guest)
{
    return guest->lines_shown > 0;
}

const char *guest_error(const struct guest *guest)
{
    return guest->error;
}

double guest_seconds(const struct guest *guest)
{
    return cpu_seconds(&guest->channel);
}

static const char *wrong_length(const char *program, const char *what, unsigned asked,
                                uint64_t given)
{
    return asked && asked != given ? format("%s gave %s of %u bits when asked for %u; check the "
                                            "target's 'cpu' and 'cflags'",
                                            program, what, (unsigned)given, asked)
                                   : NULL;
}

static const char *failed_start(struct guest *guest, const char *program, struct record *last)
{
    const bool has_timed_out = guest->channel.has_timed_out,
               has_exited = equal(last->word, "exited");
    const int remote_status = has_exited ? remote_wait_status(lc_get_number(&last->fields)) : 0;
    const int status = end_process(guest);
    const struct target *target = build_of(guest)->recipe.target;
    const bool is_direct = !is_native(target) && !target->cpu && !target->board;
    return format("%s %s before the first kernel ran%s%s", has_exited ? "the image" : program,
                  has_timed_out ? "hung" : wait_status_text(has_exited ? remote_status : status),
                  is_direct && (has_exited || !is_remote(guest))
                      ? "; without 'cpu' or 'board' it needs an Arm machine"
                      : "",
                  text_of(&guest->last_words));
}

/* Returns what is wrong with it, or NULL. */
static const char *read_greeting(struct guest *guest, const char *program)
{
    struct utsname here;
    guest->machine = uname(&here) == 0 ? intern(here.machine) : "";
    struct record record;
    do {
        const char *line = next_record(&guest->channel, START_SECONDS, false);
        record = open_record(line ? line : "");
        if (equal(record.word, "machine"))
            guest->machine = take_text(&record.fields);
    } while (equal(record.word, "machine"));
    if (!equal(record.word, "ready"))
        return failed_start(guest, program, &record);

    drain_channel(&guest->channel);
    const struct target *target = build_of(guest)->recipe.target;
    const struct lc_ready_fields got = LC_GET(&record.fields, ready);
    if (has_feature(target, "sme2") && !got.has_sme2)
        return format("the CPU that %s gives it has no SME2; that needs QEMU 10.1 or later, with "
                      "'cpu = max'; "
                      "LANECHECK_QEMU_DIR may name the directory of a newer qemu-aarch64",
                      program);
    const char *wrong = wrong_length(
        program, "vectors", sve_bits_at(target, guest->options.vector_bits), got.vector_bits);
    return wrong ? wrong
                 : wrong_length(program, "streaming vectors",
                                streaming_bits_at(target, guest->options.vector_bits),
                                got.streaming_bits);
}

/* Returns why it did not start, or NULL. */
static const char *start_guest(struct guest *guest)
{
    struct start_options options = {.vector_bits = guest->options.vector_bits,
                                    .steps_singly = guest->tracker.reader.sink.stepped != NULL};
    if (guest->options.observers.count)
        options.log_flags = tracker_flags(&guest->tracker, guest->options.ranges);
    text input = {0};
    const strings command =
        start_command(&build_of(guest)->runner, guest->options.image_path, &options, &input);
    const bool was_muted = mute_guest(guest, true);
    guest->last_words.count = 0;
    const char *error = open_channel(&guest->channel, command);
    if (!error) {
        send_commands(&guest->channel, input.items, input.count);
        error = read_greeting(guest, command.items[0]);
    }
    free(input.items);
    mute_guest(guest, was_muted);
    return error;
}

static void add_listed(kernel_list *kernels, struct record *record)
{
    struct lc_reader *from = &record->fields;
    if (equal(record->word, "kernel")) {
        const struct lc_kernel_fields got = LC_GET(from, kernel);
        struct kernel kernel = {.name = take_text(from),
                                .line = (int)got.line,
                                .address = got.address,
                                .body = got.body & ~UINT64_C(1),
                                .convention = (enum lc_pcs)got.convention};
        kernel.file = take_text(from);
        PUSH(*kernels, kernel);
    } else if (kernels->count && equal(record->word, "function")) {
        const struct lc_function_fields got = LC_GET(from, function);
        struct function function = {.written = take_text(from),
                                    .address = got.pointer & ~UINT64_C(1),
                                    .is_thumb = got.pointer & 1,
                                    .is_pointer = got.is_pointer,
                                    .other_type = (int)got.other_type};
        function.name = function.written;
        function.feature = take_text(from);
        struct kernel *kernel = &kernels->items[kernels->count - 1];
        if (!got.is_absent)
            PUSH(kernel->functions, function);
        else
            PUSH(kernel->absent, function);
    } else if (kernels->count && equal(record->word, "bench")) {
        PUSH(kernels->items[kernels->count - 1].benches, take_text(from));
    }
}

static const char *ask_for_kernels(struct guest *guest, kernel_list *kernels)
{
    send_commands(&guest->channel, "list\n", strlen("list\n"));
    for (const char *line; (line = next_record(&guest->channel, START_SECONDS, false));) {
        struct record record = open_record(line);
        if (equal(record.word, "done"))
            return NULL;
        add_listed(kernels, &record);
    }
    return "it stopped while listing its kernels";
}

const char *list_kernels(struct build *build)
{
    struct guest *guest = open_guest((struct guest_options){.build = build});
    const char *error = start_guest(guest);
    error = error ? error : ask_for_kernels(guest, &build->kernels);
    build->machine = guest->machine;
    close_guest(guest);
    return error;
}

/* What is needed to read the answer to the guest's script. */
struct question {
    const struct kernel *kernel;
    settings settings;
    double timeout;
    const struct sweep *sweep; /* or NULL */
};

static void give_up(struct guest *guest, const char *error, struct outcome *outcome)
{
    guest->error = error;
    outcome->fault = (struct lc_fault){.kind = LC_NOT_RUN};
    outcome->message = error;
}

/* `last` is the record that made no sense, or NULL if there was no more. */
static void record_death(struct guest *guest, double timeout, struct record *last,
                         struct outcome *outcome)
{
    const bool has_exited = last && equal(last->word, "exited");
    const int remote_status = has_exited ? remote_wait_status(lc_get_number(&last->fields)) : 0;
    const bool has_timed_out =
        guest->channel.has_timed_out || remote_status == W_EXITCODE(0, SIGPROF);
    const int status = end_process(guest);

    struct lc_fault *fault = &outcome->fault;
    *fault = (struct lc_fault){.kind = LC_CRASH,
                               .cause = last && !has_exited ? LC_GARBLED : LC_EXITED,
                               .wait_status = (uint64_t)(has_exited ? remote_status : status),
                               .lr = outcome->left_by ? fault->lr : 0};
    outcome->last_words = guest->last_line.count ? intern(guest->last_line.items) : NULL;
    if (has_timed_out)
        *fault = (struct lc_fault){
            .kind = LC_HANG, .cause = LC_TIMED_OUT, .milliseconds = (uint64_t)(timeout * 1000)};
    fault->function = outcome->function;
    fault->in_call = outcome->is_in_call;
    if (is_remote(guest) && (!last || is_killed(fault)))
        give_up(guest,
                format("lost the connection to %s, through '%s'",
                       build_of(guest)->recipe.target->name,
                       shell_line(build_of(guest)->recipe.target->remote)),
                outcome);
}

static bool ensure_running(struct guest *guest, struct outcome *outcome)
{
    const char *error = guest->error || is_running(guest) ? NULL : start_guest(guest);
    if (error)
        guest->error =
            format("cannot run the image for %s: %s", build_of(guest)->recipe.target->name, error);
    if (guest->error)
        give_up(guest, guest->error, outcome);
    return !guest->error;
}

static void finish_answer(struct guest *guest, struct outcome *outcome)
{
    drain_channel(&guest->channel);
    const char *error = guest->options.observers.count ? flush_tracker(&guest->tracker) : NULL;
    if (error)
        give_up(guest, error, outcome);
}

/* Sends the script and collects the answer. True if the guest died of it. */
static bool ask(struct guest *guest, struct question question, struct outcome *outcome)
{
    clear_outcome(outcome);
    outcome->elements = question.kernel->elements;
    if (!ensure_running(guest, outcome))
        return false;
    if (guest->kernel != question.kernel)
        guest->lines_shown = 0;
    guest->kernel = question.kernel;
    guest->last_line.count = 0;

    struct channel *channel = &guest->channel;
    const text *script = text_of_script(&guest->script);
    const double timeout = question.timeout;
    const bool steps = question.sweep && question.sweep->after_case;
    const bool batches = guest->tracker.reader.sink.executed && !steps;
    send_commands(channel, script->items, script->count);
    restart_timeout(channel);

    for (const char *line; (line = next_record(channel, timeout, batches));) {
        const uint32_t running = outcome->function;
        struct record record = open_record(line);
        if (steps && equal(record.word, "step")) {
            drain_channel(channel);
            const bool goes_on = question.sweep->after_case(question.sweep->context, outcome);
            send_commands(channel, goes_on ? "1\n" : "0\n", 2);
        } else if (!add_record(outcome, &record, question.settings) ||
                   outcome->function >= question.kernel->functions.count) {
            outcome->function = running;
            record_death(guest, timeout, &record, outcome);
            return !guest->error;
        } else if (equal(record.word, "done")) {
            finish_answer(guest, outcome);
            return false;
        }
        /* A spec that calls for ever is a hang too. */
        if (!equal(record.word, "inside"))
            restart_timeout(channel);
    }
    record_death(guest, timeout, NULL, outcome);
    return !guest->error;
}

static bool ask_for_sweep(struct guest *guest, const struct kernel *kernel,
                          const struct sweep *sweep, uint32_t verbose_from, struct outcome *outcome)
{
    const double timeout = sweep->timeout > 0 ? sweep->timeout : guest->options.timeout;
    write_sweep(restart_script(&guest->script), kernel, sweep, verbose_from,
                is_remote(guest) ? timeout : 0);
    return ask(guest, (struct question){kernel, sweep->settings, timeout, sweep}, outcome);
}

/* A quiet sweep says only roughly where it died, so it is run again, verbosely from there. */
static void diagnose_death(struct guest *guest, const struct kernel *kernel,
                           const struct sweep *sweep, struct outcome *outcome)
{
    struct lc_fault death = outcome->fault;
    const uint32_t last_heard = outcome->serial ? outcome->serial : 1;
    const bool was_muted = mute_guest(guest, true);
    const bool has_died_again = ask_for_sweep(guest, kernel, sweep, last_heard, outcome);
    mute_guest(guest, was_muted);
    if (has_died_again)
        outcome->count = outcome->serial;

    /* Several slow cases between two signs of life are no hang. */
    const bool has_passed = outcome->fault.kind == LC_PASS;
    if (has_passed ? death.kind == LC_HANG : !(has_died_again && is_killed(&death)))
        return;
    death.function = outcome->function;
    death.in_call = outcome->is_in_call;
    outcome->fault = death;
}

enum lc_kind run_sweep(struct guest *guest, const struct kernel *kernel, const struct sweep *sweep,
                       struct outcome *outcome)
{
    const bool is_verbose = sweep->after_case != NULL;
    if (ask_for_sweep(guest, kernel, sweep, is_verbose, outcome) && !is_verbose &&
        !sweep->skips_diagnosis)
        diagnose_death(guest, kernel, sweep, outcome);
    return outcome->fault.kind;
}

enum lc_kind run_case(struct guest *guest, const struct kernel *kernel,
                      const struct single_case *single, struct outcome *outcome)
{
    if (single->is_afresh)
        stop_guest(guest);
    const double timeout = single->timeout > 0 ? single->timeout : guest->options.timeout;
    write_case(restart_script(&guest->script), kernel, single, is_remote(guest) ? timeout : 0);
    ask(guest, (struct question){kernel, single->settings, timeout, NULL}, outcome);
    return outcome->fault.kind;
}
