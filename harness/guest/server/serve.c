/* The guest's main loop: it keeps the list of kernels and answers the host's commands. */
#include <stdio.h>
#include <string.h>

#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../checks/arguments.h"
#include "../checks/registers.h"
#include "../checks/stack.h"
#include "../checks/statics.h"
#include "../driver/driver.h"
#include "../state/channel.h"
#include "../state/describe.h"
#include "../state/name.h"
#include "../state/setting.h"
#include "registry.h"

static void serve_list(struct lc_case *c, struct lc_reader *from)
{
    (void)c, (void)from;
    lc_hold_records(true);
    lc_list_kernels();
    LC_SEND(done, .count = 0);
    lc_hold_records(false);
}

static void serve_select(struct lc_case *c, struct lc_reader *from)
{
    struct lc_selection *selection = c->selection;
    const struct lc_select_fields got = LC_GET(from, select);
    selection->kernel = (const struct lc_kernel *)(uintptr_t)got.address;
    selection->time_limit = (uint32_t)got.time_limit;
    lc_platform_limit_time(selection->time_limit);
    for (size_t i = 0; i <= LC_MAX_VARIANTS; i++)
        selection->watched[i] = (lc_kind_set)got.warnings;

    const enum lc_pcs convention = (enum lc_pcs)lc_get_number(from);
    uint32_t codes[LC_MAX_ARGUMENTS + 1] = {0};
    size_t count = 0;
    while (!from->is_at_end && count <= LC_MAX_ARGUMENTS)
        codes[count++] = (uint32_t)lc_get_number(from);
    selection->arguments = lc_assign_arguments(&lc_arch, codes, count, convention);
    lc_select_convention(&selection->arguments);

    selection->setting_count = selection->hint_count = selection->given_bytes = 0;
    selection->known_count = selection->error_count = 0;
    selection->element_count = selection->field_count = 0;
    selection->has_called = selection->has_output = selection->has_observed =
        selection->has_secrets = false;
    selection->has_inputs = selection->has_depended = selection->has_changed_statics = false;
    selection->narrow_sizes = (uint32_t)got.narrow_sizes;
    for (size_t i = 0; i < LC_STATIC_SECTIONS; i++)
        selection->changed_by_reference[i] = (struct lc_extent){0};
    lc_forget_names(selection);
    for (enum lc_knob knob = 0; knob < LC_KNOBS; knob++)
        c->offers[knob] = 0;
}

static void serve_callee(struct lc_case *c, struct lc_reader *from)
{
    const struct lc_callee_fields got = LC_GET(from, callee);
    c->selection->functions[lc_at_most(from, got.function, LC_MAX_VARIANTS)] = got;
}

static void serve_element(struct lc_case *c, struct lc_reader *from)
{
    struct lc_selection *selection = c->selection;
    const struct lc_element_fields got = LC_GET(from, element);
    selection->elements[selection->element_count++] = (struct lc_fields){
        got.marker, (uint32_t)got.bytes, 0, selection->fields + selection->field_count};
}

static void serve_field(struct lc_case *c, struct lc_reader *from)
{
    struct lc_selection *selection = c->selection;
    const struct lc_field_fields got = LC_GET(from, field);
    selection->fields[selection->field_count++] =
        (struct lc_field){(uint32_t)got.offset, (uint32_t)got.count, (lc_type)got.type,
                          (uint32_t)got.kind, (uint8_t)got.padding};
    selection->elements[selection->element_count - 1].count++;
}

static void serve_hint(struct lc_case *c, struct lc_reader *from)
{
    const uint64_t hint = LC_GET(from, hint).value;
    if (c->selection->hint_count < LC_MAX_HINTS)
        c->selection->hints[c->selection->hint_count++] = hint;
}

static void serve_known(struct lc_case *c, struct lc_reader *from)
{
    const enum lc_kind kind = (enum lc_kind)LC_GET(from, known).kind;
    char subject[LC_MAX_LABEL];
    lc_get_text(from, subject, sizeof subject);
    if (c->selection->known_count < LC_MAX_KNOWN)
        c->selection->known[c->selection->known_count++] = lc_signature_of(kind, subject);
}

static void send_error(const struct lc_worst_error *worst)
{
    const struct lc_error error = worst->margin.error;
    const struct lc_tolerance bound = worst->margin.bound;
    struct lc_writer *record =
        LC_OPEN(error, .function = worst->function, .ulp = error.ulp, .abs = lc_bits_of(error.abs),
                .noise = lc_bits_of(error.noise), .ulp_bound = bound.ulp,
                .abs_bound = lc_bits_of(bound.abs), .snr_bound = lc_bits_of(bound.snr));
    lc_send_named(record, worst->name->text);
}

static void close_answer(const struct lc_selection *selection, uint64_t count)
{
    lc_hold_records(true);
    for (const struct lc_name *name = selection->names;
         name < selection->names + selection->name_count; name++) {
        if (name->is_draw)
            lc_send_named(lc_open_record("name"), name->text);
        if (name->is_tested)
            lc_send_named(lc_open_record("tested"), name->text);
        if (name->was_vacuous && !name->could_fail)
            lc_send_named(lc_open_record("vacuous"), name->text);
    }
    for (size_t i = 0; i < selection->setting_count; i++)
        if (selection->settings[i].is_used && selection->settings[i].kind == LC_SET_EXACT)
            LC_SEND(used, .setting = i);
    for (size_t i = 0; i < selection->error_count; i++)
        send_error(&selection->errors[i]);
    LC_SEND(seen, .has_called = selection->has_called, .has_output = selection->has_output,
            .has_observed = selection->has_observed, .has_secrets = selection->has_secrets,
            .ignores_inputs = selection->has_inputs && !selection->has_depended,
            .has_changed_statics = selection->has_changed_statics);
    LC_SEND(done, .count = count);
    lc_hold_records(false);
}

static void serve_sweep(struct lc_case *c, struct lc_reader *from)
{
    const struct lc_sweep_fields sweep = LC_GET(from, sweep);
    const uint64_t statics = lc_hash_statics();
    const uint32_t cases = lc_run_sweep(c, &sweep);
    c->selection->has_changed_statics = lc_hash_statics() != statics;
    close_answer(c->selection, cases);
}

static void serve_run(struct lc_case *c, struct lc_reader *from)
{
    const struct lc_run_fields got = LC_GET(from, run);
    const uint32_t function = (uint32_t)got.function;
    const struct lc_plan plan = lc_plan_single((enum lc_mode)got.mode, (uint32_t)got.seed,
                                               lc_hash_text(c->selection->kernel->name));
    c->action = (enum lc_action)got.action;
    c->plan = &plan;
    c->is_verbose = true;

    lc_platform_keep_quiet(c->action >= LC_ACTION_MEASURE);
    lc_hold_records(c->action == LC_ACTION_TRACE);
    const bool is_timed = c->action == LC_ACTION_TIME;
    const bool checks_benchmark = c->action == LC_ACTION_CHECK && plan.mode == LC_MODE_TYPICAL;
    const uint64_t statics = checks_benchmark ? lc_hash_statics() : 0;
    if ((is_timed ? lc_time_case(c, function) : lc_run_case(c, 1U << function)) != LC_PASS)
        lc_describe_fault(c);
    c->selection->has_changed_statics = checks_benchmark && lc_hash_statics() != statics;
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
        {"list", serve_list},       {"select", serve_select}, {"set", lc_read_setting},
        {"data", lc_read_data},     {"hint", serve_hint},     {"known", serve_known},
        {"sweep", serve_sweep},     {"run", serve_run},       {"callee", serve_callee},
        {"element", serve_element}, {"field", serve_field},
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
    lc_run_setups();
    lc_paint_fences();
    LC_SEND(ready, .vector_bits = lc_arch_vector_bits(), .streaming_bits = lc_arch_streaming_bits(),
            .has_sme2 = lc_arch.has_sme2 && lc_arch.has_sme2());

    for (struct lc_reader *from = lc_commands();;) {
        char word[16];
        lc_get_word(from, word, sizeof word);
        for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++)
            if (strcmp(word, commands[i].word) == 0)
                commands[i].serve(&the_case, from);
    }
}
