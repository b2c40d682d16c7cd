#include "lines.h"

#include <stdlib.h>

static int compare_lines(const void *a, const void *b)
{
    const struct line_use *x = a, *y = b;
    return (x->line > y->line) - (x->line < y->line);
}

static int compare_uses(const void *a, const void *b)
{
    const struct line_use *x = a, *y = b;
    return x->line != y->line ? compare_lines(a, b)
                              : (x->number > y->number) - (x->number < y->number);
}

static void add_uses(struct line_uses *uses, mark_list marks, const struct input_section *code,
                     size_t first_number)
{
    const size_t first = FIRST_FROM(marks, address, code->start);
    for (size_t i = first; i < marks.count && marks.items[i].address < code->end; i++) {
        const struct mark *mark = &marks.items[i];
        uses->hash = HASH(uses->hash, mark->address - code->start, mark->function);
        PUSH(uses->sorted, (struct line_use){mark->line, first_number + uses->sorted.count});
    }
}

/* Each use of a line is hashed with the number of the line's first use. */
struct line_uses find_line_uses(mark_list marks, node_list nodes, const struct line_uses *earlier)
{
    struct line_uses uses = {0};
    EACH (node, nodes)
        EACH (input, (*node)->placed)
            if ((*node)->sections.items[0]->is_code)
                add_uses(&uses, marks, *input, earlier ? earlier->sorted.count : 0);
    SORT(uses.sorted, compare_uses);
    EACH (use, uses.sorted) {
        const struct line_use *first =
            use > uses.sorted.items && use[-1].line == use->line ? use - 1 : NULL;
        if (!first && earlier && earlier->sorted.count)
            first = bsearch(use, earlier->sorted.items, earlier->sorted.count, sizeof *use,
                            compare_lines);
        const size_t number = use->number;
        use->number = first ? first->number : number;
        uses.hash += hash_pair(number, use->number);
    }
    return uses;
}
