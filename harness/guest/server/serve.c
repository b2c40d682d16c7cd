/* The guest's main loop: it keeps the list of kernels and answers the host's commands. */
#include <stdio.h>
#include <string.h>

#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../checks/arguments.h"
#include "../checks/registers.h"
#include "../checks/stack.h"
#include "../checks/statics.h"
#include "../driver/pass.h"
#include "../driver/sweeper.h"
#include "../driver/timing.h"
#include "../state/channel.h"
#include "../state/describe.h"
#include "../state/name.h"
#include "../state/setting.h"
#include "registry.h"

static void send_number(const char *word, uint64_t number)
{
    struct lc_writer *record = lc_open_record(word);
    LC_PUT_NUMBERS(record, number);
    lc_send_record(record);
}

static struct lc_writer *open_named(const char *word, const char *text)
{
    struct lc_writer *record = lc_open_record(word);
    lc_put_text(record, text);
    return record;
}

static void serve_list(struct lc_case *c, struct lc_reader *from)
{
    (void)c, (void)from;
    lc_hold_records(true);
    lc_list_kernels();
    send_number("done", 0);
    lc_hold_records(false);
}

static void serve_select(struct lc_case *c, struct lc_reader *from)
{
    struct lc_selection *selection = c->selection;
    lc_select_kernel(selection, (uintptr_t)lc_get_number(from));
    selection->time_limit = (uint32_t)lc_get_number(from);
    lc_platform_limit_time(selection->time_limit);
    const lc_kind_set warnings = (lc_kind_set)lc_get_number(from);
    for (size_t i = 0; i <= LC_MAX_VARIANTS; i++)
        selection->watched[i] = warnings;

    const bool is_other_convention = lc_get_number(from) || selection->kernel->has_other_convention;

    uint32_t codes[LC_MAX_ARGUMENTS + 1] = {0};
    size_t count = 0;
    while (!from->is_at_end && count <= LC_MAX_ARGUMENTS)
        codes[count++] = (uint32_t)lc_get_number(from);
    selection->arguments = lc_assign_arguments(codes, count, is_other_convention);
    lc_select_convention(&selection->arguments);

    selection->setting_count = selection->hint_count = selection->given_bytes = 0;
    selection->known_count = selection->error_count = 0;
    selection->has_called = selection->has_output = selection->has_observed =
        selection->has_secrets = false;
    for (size_t i = 0; i < LC_STATIC_SECTIONS; i++)
        selection->changed_by_reference[i] = (struct lc_extent){0};
    lc_forget_names(selection);
    for (enum lc_knob knob = 0; knob < LC_KNOBS; knob++)
        c->offers[knob] = 0;
}

static void serve_set(struct lc_case *c, struct lc_reader *from)
{
    lc_read_setting(c->selection, from);
}

static void serve_data(struct lc_case *c, struct lc_reader *from)
{
    lc_read_data(c->selection, from);
}

static void serve_hint(struct lc_case *c, struct lc_reader *from)
{
    const uint64_t hint = lc_get_number(from);
    if (c->selection->hint_count < LC_MAX_HINTS)
        c->selection->hints[c->selection->hint_count++] = hint;
}

static void serve_known(struct lc_case *c, struct lc_reader *from)
{
    const enum lc_kind kind = (enum lc_kind)lc_get_number(from);
    char subject[LC_MAX_LABEL];
    lc_get_text(from, subject, sizeof subject);
    if (c->selection->known_count < LC_MAX_KNOWN)
        c->selection->known[c->selection->known_count++] = lc_signature_of(kind, subject);
}

static void send_error(const struct lc_worst_error *worst)
{
    struct lc_writer *record = lc_open_record("error");
    LC_PUT_NUMBERS(record, worst->function);
    lc_put_text(record, worst->name->text);
    LC_PUT_NUMBERS(record, worst->measures, worst->error.ulp, lc_bits_of(worst->error.abs),
                   lc_bits_of(worst->error.noise));
    lc_send_record(record);
}

static void close_answer(const struct lc_selection *selection, uint64_t count)
{
    lc_hold_records(true);
    for (const struct lc_name *name = selection->names;
         name < selection->names + selection->name_count; name++) {
        if (name->is_draw)
            lc_send_record(open_named("name", name->text));
        if (name->was_vacuous && !name->was_telling)
            lc_send_record(open_named("vacuous", name->text));
    }
    for (size_t i = 0; i < selection->setting_count; i++)
        if (selection->settings[i].is_used && selection->settings[i].kind == LC_SET_EXACT)
            send_number("used", i);
    for (size_t i = 0; i < selection->error_count; i++)
        send_error(&selection->errors[i]);
    struct lc_writer *record = lc_open_record("seen");
    LC_PUT_NUMBERS(record, selection->has_called, selection->has_output, selection->has_observed,
                   selection->has_secrets);
    lc_send_record(record);
    send_number("done", count);
    lc_hold_records(false);
}

static void serve_sweep(struct lc_case *c, struct lc_reader *from)
{
    struct lc_sweeper sweeper;
    sweeper.seed = (uint32_t)lc_get_number(from);
    sweeper.cases = (uint32_t)lc_get_number(from);
    sweeper.round = (uint32_t)lc_get_number(from);
    sweeper.functions = (uint32_t)lc_get_number(from);
    sweeper.kind = (enum lc_kind)lc_get_number(from);
    sweeper.verbose_from = (uint32_t)lc_get_number(from);
    sweeper.steps = lc_get_number(from);
    close_answer(c->selection, lc_run_sweep(c, &sweeper));
}

static void serve_run(struct lc_case *c, struct lc_reader *from)
{
    const enum lc_mode mode = (enum lc_mode)lc_get_number(from);
    const uint32_t seed = (uint32_t)lc_get_number(from);
    const uint32_t function = (uint32_t)lc_get_number(from);
    const struct lc_plan plan =
        lc_plan_single(mode, seed, lc_hash_text(c->selection->kernel->name));
    c->action = (enum lc_action)lc_get_number(from);
    c->plan = &plan;
    c->is_verbose = true;

    lc_platform_keep_quiet(c->action >= LC_ACTION_MEASURE);
    lc_hold_records(c->action == LC_ACTION_TRACE);
    const bool is_timed = c->action == LC_ACTION_TIME;
    if ((is_timed ? lc_time_case(c, function) : lc_run_case(c, 1U << function)) != LC_PASS)
        lc_describe_fault(c);
    const bool has_measured = c->action == LC_ACTION_MEASURE && c->pass.calls > 0;
    const size_t stack_bytes = has_measured ? lc_stack_bytes_used() : 0;
    lc_platform_keep_quiet(false);
    close_answer(c->selection, stack_bytes);
}

/* Images are linked with --wrap=main, so that a main() among the user's sources does no harm. */
int __wrap_main(void); // NOLINT(bugprone-reserved-identifier)
int __wrap_main(void)  // NOLINT(bugprone-reserved-identifier)
{
    static const struct {
        const char *word;
        void (*serve)(struct lc_case *c, struct lc_reader *from);
    } commands[] = {
        {"list", serve_list},   {"select", serve_select}, {"set", serve_set},
        {"data", serve_data},   {"hint", serve_hint},     {"known", serve_known},
        {"sweep", serve_sweep}, {"run", serve_run},
    };
    static struct lc_selection selection;
    static struct lc_case the_case;
    the_case.selection = &selection;

    /* What a kernel prints must be out before the kernel crashes. */
    setvbuf(stdout, NULL, _IONBF, 0);
    if (!lc_platform_start(lc_on_trap)) {
        fputs("there is no memory for a stack; raise the memory cap, such as 'ulimit -v'\n",
              stderr);
        return 1;
    }
    lc_paint_fences();
    struct lc_writer *greeting = lc_open_record("ready");
    LC_PUT_NUMBERS(greeting, lc_arch_vector_bits(), lc_arch_streaming_bits());
    lc_send_record(greeting);

    for (struct lc_reader *from = lc_commands();;) {
        char word[16];
        lc_get_word(from, word, sizeof word);
        for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++)
            if (strcmp(word, commands[i].word) == 0)
                commands[i].serve(&the_case, from);
    }
}
