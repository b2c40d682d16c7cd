#include "registry.h"

#include <stdlib.h>

#include "../state/channel.h"

static const struct lc_entry **entries;
static size_t entry_count;

void lc_add_entry(const struct lc_entry *entry)
{
    if ((entry_count & (entry_count + 1)) == 0) {
        void *more = realloc((void *)entries, 2 * (entry_count + 1) * sizeof *entries);
        if (!more)
            abort();
        entries = more;
    }
    entries[entry_count++] = entry;
}

static void send_entry(const struct lc_entry *entry)
{
    if (entry->kind == LC_ENTRY_BENCH) {
        lc_send_named(lc_open_record("bench"), entry->text);
        return;
    }
    struct lc_writer *record = LC_OPEN(function, .address = (uintptr_t)entry->function);
    lc_put_text(record, entry->text);
    lc_send_named(record, entry->feature);
}

void lc_list_kernels(void)
{
    for (size_t i = 0; i < entry_count; i++) {
        const struct lc_kernel *kernel = entries[i]->kernel;
        if (entries[i]->kind != LC_ENTRY_REFERENCE)
            continue;
        struct lc_writer *record =
            LC_OPEN(kernel, .line = (uint64_t)kernel->line, .address = (uintptr_t)kernel);
        lc_put_text(record, kernel->name);
        lc_send_named(record, kernel->file);
        send_entry(entries[i]);
        for (size_t j = 0; j < entry_count; j++)
            if (entries[j]->kernel == kernel && j != i)
                send_entry(entries[j]);
    }
}

void lc_select_kernel(struct lc_selection *selection, uintptr_t address)
{
    size_t variants = 0;
    selection->kernel = (const struct lc_kernel *)address;
    for (size_t i = 0; i < entry_count; i++) {
        const struct lc_entry *entry = entries[i];
        if (entry->kernel == selection->kernel && entry->function && variants < LC_MAX_VARIANTS)
            selection->functions[entry->kind == LC_ENTRY_VARIANT ? ++variants : 0] = entry;
    }
}
