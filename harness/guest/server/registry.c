#include "registry.h"

#include <lanecheck.h>

#include "../state/channel.h"

/* The linker defines these around the sections lc_entries and lc_setups, if a spec has them. */
extern const struct lc_entry first_entry[] __asm__("__start_lc_entries") __attribute__((weak));
extern const struct lc_entry entries_end[] __asm__("__stop_lc_entries") __attribute__((weak));
extern const lc_function first_setup[] __asm__("__start_lc_setups") __attribute__((weak));
extern const lc_function setups_end[] __asm__("__stop_lc_setups") __attribute__((weak));

#define EACH_ENTRY(entry) \
    for (const struct lc_entry *entry = first_entry; entry < entries_end; entry++)

static void send_entry(const struct lc_entry *entry)
{
    if (entry->kind == LC_ENTRY_BENCH) {
        lc_send_named(lc_open_record("bench"), entry->text);
        return;
    }
    struct lc_writer *record = LC_OPEN(
        function, .pointer = entry->get ? (uintptr_t)entry->get() : 0, .is_absent = !entry->get,
        .is_pointer = entry->is_pointer, .other_type = (uint64_t)(int64_t)entry->other_type);
    lc_put_text(record, entry->text);
    lc_send_named(record, entry->feature);
}

void lc_list_kernels(void)
{
    EACH_ENTRY (reference) {
        const struct lc_kernel *kernel = reference->kernel;
        if (reference->kind != LC_ENTRY_REFERENCE)
            continue;
        struct lc_writer *record =
            LC_OPEN(kernel, .line = (uint64_t)kernel->line, .address = (uintptr_t)kernel,
                    .body = (uintptr_t)kernel->body, .convention = kernel->convention);
        lc_put_text(record, kernel->name);
        lc_send_named(record, kernel->file);
        send_entry(reference);
        EACH_ENTRY (entry)
            if (entry->kernel == kernel && entry != reference)
                send_entry(entry);
    }
}

void lc_run_setups(void)
{
    for (const lc_function *setup = first_setup; setup < setups_end; setup++)
        (*setup)();
}
