#include "command.h"

static void write_selection(struct lc_writer *to, const struct kernel *kernel, lc_kind_set warnings,
                            double time_limit)
{
    lc_put_word(to, "select");
    LC_PUT_NUMBERS(to, kernel->address, (uint64_t)(time_limit * 1000), warnings);
    EACH (code, kernel->prototype)
        LC_PUT_NUMBERS(to, *code);
}

static void write_known(struct lc_writer *to, known_list known)
{
    EACH (fault, known) {
        lc_put_word(to, "\nknown");
        LC_PUT_NUMBERS(to, fault->kind);
        lc_put_text(to, fault->subject);
    }
}

static void write_settings(struct lc_writer *to, settings list)
{
    EACH (setting, list) {
        lc_put_word(to, "\nset");
        LC_PUT_NUMBERS(to, setting->kind, setting->scope);
        lc_put_text(to, setting->name);
        LC_PUT_NUMBERS(to, setting->form, (uint64_t)setting->integer, lc_bits_of(setting->real));
    }
}

void write_sweep(struct lc_writer *to, const struct kernel *kernel, const struct sweep *sweep,
                 uint32_t verbose_from, double time_limit)
{
    write_selection(to, kernel, sweep->warnings, time_limit);
    write_settings(to, sweep->settings);
    write_known(to, sweep->known);
    EACH (hint, sweep->hints) {
        lc_put_word(to, "\nhint");
        LC_PUT_NUMBERS(to, *hint);
    }
    lc_put_word(to, "\nsweep");
    LC_PUT_NUMBERS(to, sweep->seed, sweep->cases, sweep->round, sweep->functions, sweep->kind,
                   verbose_from, sweep->after_case != NULL);
    lc_put_word(to, "\n");
}

void write_case(struct lc_writer *to, const struct kernel *kernel, const struct single_case *single,
                double time_limit)
{
    write_selection(to, kernel, single->warnings, time_limit);
    write_settings(to, single->settings);
    write_known(to, single->known);
    EACH (input, single->inputs) {
        lc_put_word(to, "\ndata");
        lc_put_text(to, input->name);
        lc_put_bytes(to, input->bytes, byte_count(input));
    }
    lc_put_word(to, "\nrun");
    LC_PUT_NUMBERS(to, single->mode, single->seed, single->function, single->action);
    lc_put_word(to, "\n");
}
