#include "command.h"

#include "../../model/hash.h"

static struct lc_writer *next_line(struct lc_writer *to)
{
    lc_put_word(to, "\n");
    return to;
}

static void write_selection(struct lc_writer *to, const struct kernel *kernel, lc_kind_set warnings,
                            known_list known, settings list, double time_limit)
{
    LC_PUT(to, select, .address = kernel->address, .time_limit = (uint64_t)(time_limit * 1000),
           .warnings = warnings, .narrow_sizes = kernel->narrow_sizes);
    EACH (code, kernel->prototype)
        lc_put_number(to, *code);
    EACH (function, kernel->functions)
        LC_PUT(next_line(to), callee, .function = (uint64_t)(function - kernel->functions.items),
               .pointer = function->address | function->is_thumb,
               .name = lc_hash_text(function->name));
    EACH (element, kernel->elements) {
        LC_PUT(next_line(to), element, .marker = element->fields.marker,
               .bytes = element->fields.bytes);
        LC_EACH_FIELD (field, &element->fields)
            LC_PUT(next_line(to), field, .offset = field->offset, .count = field->count,
                   .type = field->type, .kind = field->kind, .padding = field->padding);
    }
    EACH (fault, known) {
        LC_PUT(next_line(to), known, .kind = fault->kind);
        lc_put_text(to, fault->subject);
    }
    EACH (setting, list) {
        LC_PUT(next_line(to), set, .kind = setting->kind, .scope = setting->scope,
               .form = setting->form, .integer = (uint64_t)setting->integer,
               .real = lc_bits_of(setting->real));
        lc_put_text(to, setting->name);
    }
}

void write_sweep(struct lc_writer *to, const struct kernel *kernel, const struct sweep *sweep,
                 uint32_t verbose_from, double time_limit)
{
    write_selection(to, kernel, sweep->warnings, sweep->known, sweep->settings, time_limit);
    EACH (hint, sweep->hints)
        LC_PUT(next_line(to), hint, .value = *hint);
    LC_PUT(next_line(to), sweep, .seed = sweep->seed, .cases = sweep->cases, .round = sweep->round,
           .is_brief = sweep->is_brief, .functions = sweep->functions, .kind = sweep->kind,
           .verbose_from = verbose_from, .steps = sweep->after_case != NULL);
    next_line(to);
}

void write_case(struct lc_writer *to, const struct kernel *kernel, const struct single_case *single,
                double time_limit)
{
    write_selection(to, kernel, single->warnings, single->known, single->settings, time_limit);
    EACH (input, single->inputs) {
        lc_put_word(next_line(to), "data");
        lc_put_text(to, input->name);
        lc_put_bytes(to, input->bytes, byte_count(input));
    }
    LC_PUT(next_line(to), run, .mode = single->mode, .seed = single->seed,
           .function = single->function, .action = single->action);
    next_line(to);
}
