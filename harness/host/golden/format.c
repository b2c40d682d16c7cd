#include "format.h"

#include <ctype.h>
#include <inttypes.h>
#include <sys/param.h>

#include "../result/explain.h"

const char *const value_words[] = {[LC_VALUES_IN] = "in",
                                   [LC_VALUES_EDITED] = "edited",
                                   [LC_VALUES_OUT] = "out",
                                   [LC_VALUES_RESULT] = "result"};

size_t length_of_blank(const char *at)
{
    return isspace((unsigned char)*at)       ? 1
           : starts_with(at, "\xc2\xa0")     ? 2
           : starts_with(at, "\xef\xbb\xbf") ? 3
                                             : 0;
}

const char *entry_text(const char *keyword, const char *name)
{
    text entry = {0};
    append(&entry, "%s ", keyword);
    for (const char *c = name; *c; c++) {
        const bool is_plain = (uint8_t)*c > ' ' && *c != '%' && *c != '#' && !length_of_blank(c);
        append(&entry, is_plain ? "%c" : "%%%02x", (uint8_t)*c);
    }
    return text_of(&entry);
}

bool has_output(const struct golden_case *stored)
{
    EACH (values, stored->values)
        if (values->which == LC_VALUES_OUT || values->which == LC_VALUES_RESULT)
            return true;
    return false;
}

struct printer {
    text written;
    const char *line_break;
    bool is_in_comment;      /* so whatever follows needs a new line */
    golden_comments waiting; /* of this case, or of the file's start or end */
};

static void print(struct printer *printer, int line_breaks, const char *words)
{
    line_breaks = line_breaks ? line_breaks : printer->is_in_comment;
    for (int i = 0; i < line_breaks && printer->written.count; i++)
        append(&printer->written, "%s", printer->line_break);
    append(&printer->written, "%s%s", line_breaks ? "" : " ", words);
    printer->is_in_comment = *words == '#';
}

/* Prints those that come before element number `index`, and returns the others. */
static golden_comments print_comments(struct printer *printer, golden_comments list, size_t index)
{
    for (; list.count && list.items->elements <= index; list.items++, list.count--)
        print(printer, list.items->line_breaks, list.items->text);
    return list;
}

static void wait_for_entries(struct printer *printer, golden_comments comments)
{
    printer->waiting.count = 0;
    PUSH_ALL(printer->waiting, comments);
}

/* Prints an entry's first line, with the comments above and beside it. Returns its later ones. */
static golden_comments print_entry(struct printer *printer, int line_breaks, const char *entry,
                                   const char *rest)
{
    golden_comments own = {0};
    size_t others = 0;
    EACH (comment, printer->waiting) {
        if (!equal(comment->entry, entry)) {
            printer->waiting.items[others++] = *comment;
        } else if (comment->is_above) {
            print(printer, MAX(line_breaks, comment->line_breaks), comment->text);
            line_breaks = 1;
        } else {
            PUSH(own, *comment);
        }
    }
    printer->waiting.count = others;
    print(printer, line_breaks, format("%s%s", entry, rest));
    return print_comments(printer, own, 0);
}

static void print_values(struct printer *printer, const struct values *values)
{
    const lc_type type = values->type;
    const size_t per_line = lc_bytes_of(type) <= 2 ? 16 : 8;
    golden_comments comments =
        print_entry(printer, 1, entry_text(value_words[values->which], values->name),
                    format(" %s %zu %zu", type_name(type), values->width, values->rows));
    for (size_t i = 0; i < values->width * values->rows; i++) {
        comments = print_comments(printer, comments, i);
        const uint64_t bits = lc_load(type, values->bytes, i);
        const char *element = type & LC_FLOAT
                                  ? format("0x%0*" PRIx64, (int)lc_bytes_of(type) * 2, bits)
                                  : element_text(type, bits);
        const bool opens_line = i % values->width % per_line == 0 || printer->is_in_comment;
        print(printer, opens_line, opens_line ? format("  %s", element) : element);
    }
    print_comments(printer, comments, SIZE_MAX);
}

/* Those whose entry is gone. */
static void print_leftovers(struct printer *printer)
{
    EACH (comment, printer->waiting)
        print(printer, MAX(comment->line_breaks, 1), comment->text);
}

text print_golden(const struct golden_file *file)
{
    struct printer printer = {.line_break = file->has_crlf ? "\r\n" : "\n"};
    wait_for_entries(&printer, file->opening_comments);
    print_entry(&printer, 1, "lanecheck-golden", " 1");
    print_entry(&printer, 1, "kernel", entry_text("", file->kernel));
    if (file->writer)
        print(&printer, 1, format(WRITER_COMMENT "%s", file->writer));
    print_leftovers(&printer);
    EACH (stored, file->cases) {
        wait_for_entries(&printer, stored->comments);
        print_entry(&printer, 2, "case", "");
        EACH (param, stored->params)
            print_entry(&printer, 1, entry_text("param", param->name),
                        format(" %s", setting_value_text(param)));
        EACH (values, stored->values)
            print_values(&printer, values);
        print_leftovers(&printer);
    }
    wait_for_entries(&printer, file->closing_comments);
    print_entry(&printer, 2, "end", format(" %zu", file->cases.count));
    append(&printer.written, "%s", printer.line_break);
    return printer.written;
}
