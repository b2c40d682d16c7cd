#include <stdio.h>

#include "../base/file.h"
#include "../result/json.h"
#include "../session/session.h"
#include "commands.h"

struct listed_variant {
    const char *name;
    strings targets;
};

/* A kernel as all the builds together have it. */
struct entry {
    const struct kernel *kernel;
    LIST(struct listed_variant) variants;
};

typedef LIST(struct entry) entry_list;

static struct entry *entry_for(entry_list *entries, const struct kernel *kernel)
{
    EACH (entry, *entries)
        if (equal(entry->kernel->name, kernel->name))
            return entry;
    PUSH(*entries, (struct entry){.kernel = kernel});
    return &entries->items[entries->count - 1];
}

static struct listed_variant *variant_for(struct entry *entry, const char *name)
{
    EACH (variant, entry->variants)
        if (equal(variant->name, name))
            return variant;
    PUSH(entry->variants, (struct listed_variant){.name = name});
    return &entry->variants.items[entry->variants.count - 1];
}

static entry_list gather(const struct session *session)
{
    entry_list entries = {0};
    EACH (build, session->builds) {
        EACH (kernel, (*build)->kernels) {
            if (!is_kernel_selected(session->request, kernel))
                continue;
            struct entry *entry = entry_for(&entries, kernel);
            const uint32_t selected = selected_variants(session->request, kernel);
            for (size_t i = 1; i < kernel->functions.count; i++)
                if (selected >> i & 1)
                    add_unique(&variant_for(entry, kernel->functions.items[i].name)->targets,
                               (*build)->recipe.target->name);
        }
    }
    return entries;
}

static void print_entry(const struct entry *entry)
{
    const struct kernel *kernel = entry->kernel;
    printf("%s%s%s  %s:%d\n", colour(BOLD), kernel->name, colour(PLAIN), shown_path(kernel->file),
           kernel->line);
    printf("  reference  %s\n", kernel->functions.items[0].name);
    EACH (variant, entry->variants)
        printf("  variant    %s  (%s)\n", variant->name, join(variant->targets, ", "));
    EACH (bench, kernel->benches)
        printf("  bench      %s\n", **bench ? *bench : "(typical parameters)");
}

static json_t *json_entry(const struct entry *entry)
{
    const struct kernel *kernel = entry->kernel;
    json_t *variants = json_array();
    EACH (variant, entry->variants)
        json_array_append_new(variants, json_pack("{s:o, s:o}", "variant", json_text(variant->name),
                                                  "targets", json_texts(variant->targets)));
    return json_pack("{s:o, s:o, s:i, s:o, s:o, s:o}", "kernel", json_text(kernel->name), "file",
                     json_text(shown_path(kernel->file)), "line", kernel->line, "reference",
                     json_text(kernel->functions.items[0].name), "variants", variants, "benches",
                     json_texts(kernel->benches));
}

int list_command(const struct request *request)
{
    struct session session = plan_session(request);
    build_session(&session);
    const entry_list entries = gather(&session);
    if (equal(request->format, "json")) {
        json_t *items = json_array();
        EACH (entry, entries)
            json_array_append_new(items, json_entry(entry));
        print_document(json_pack("{s:o}", "kernels", items));
    } else {
        EACH (entry, entries)
            print_entry(entry);
    }
    return EXIT_PASSED;
}
