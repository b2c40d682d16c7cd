#include "statement.h"

#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../project/flags.h"
#include "command.h"
#include "inputs.h"

static const char label_prefix[] = "lc_statement_";

/* One object that may have statements. */
struct rebuild {
    const struct statement_search *search;
    const struct object *object;
    struct step *compile, *assemble;
    constraints_list declared;
    const char *error;
};

/* An empty template does nothing, and is how C hides a value from the optimiser. */
static bool mentions_asm(const char *source)
{
    for (const char *at = source; (at = strstr(at, "asm")); at++) {
        const char *word = at;
        while (word > source && strchr(identifier_letters, word[-1]))
            word--;
        const char *open = at + strcspn(at, "(;#\\"), *template = open + strspn(open, "( \t\r\n");
        if (is_in_words(trimmed(word, strspn(word, identifier_letters)), "asm __asm __asm__") &&
            (*open != '(' || !starts_with(template, "\"\"") ||
             !strchr(":)", template[2 + strspn(template + 2, " \t\r\n")])))
            return true;
    }
    return false;
}

static bool is_system_header(const struct toolchain *toolchain, const char *path)
{
    const strings directories = system_directories(toolchain);
    EACH (directory, directories)
        if (is_beneath(real_path(path), *directory))
            return true;
    return false;
}

/* This only spares most files the second build. It may say yes in vain, as for a comment. */
static bool may_have_statements(const struct product *product, const struct object *object)
{
    static struct table asked, mentioning;
    if (!may_hold_variants(product, object))
        return false;
    const strings files = compiled_files(object->compile);
    EACH (file, files) {
        if (add_key(&asked, *file) && exists(*file) &&
            !is_system_header(product->toolchain, *file) && mentions_asm(written_text(*file)))
            add_key(&mentioning, *file);
        if (look_up(&mentioning, *file))
            return true;
    }
    return mentions_asm(join(macro_flags(object->compile->command), "\n"));
}

/* Label 2N is at the start of statement N, and the next at its end. */
static const char *write_labels(struct rebuild *rebuild)
{
    const struct product *product = rebuild->search->product;
    const bool is_clang = product->toolchain->user.is_clang;
    if (rebuild->compile->has_failed)
        return rebuild->compile->first_error;
    rebuild->declared = parse_constraints(equal(product->recipe.target->arch, "arm") ? A32 : A64,
                                          is_clang, written_text(rebuild->compile->dump_path));
    text labelled = {0};
    size_t labels = 0;
    char *rest = format("%s", written_text(rebuild->compile->output));
    for (const char *line; (line = strsep(&rest, "\n"));) {
        append(&labelled, "%s\n", line);
        if (labels % 2 ? closes_statement(is_clang, line) : opens_statement(is_clang, line))
            append(&labelled, "%s%zu:\n", label_prefix, labels++);
    }
    if (labels != 2 * rebuild->declared.count)
        return "its description of them does not fit its assembly";
    if (labels == 0)
        return NULL;
    const char *path = format("%s.labelled.s", rebuild->compile->output);
    if (!equal(written_text(path), text_of(&labelled)))
        write_file(path, text_of(&labelled));
    rebuild->assemble = assemble_step(product, rebuild->object, path);
    return NULL;
}

/* 0 if the linker dropped it. */
static uint64_t address_of_label(const struct rebuild *rebuild, const struct elf_symbol *label)
{
    const input_sections inputs = loaded_sections(rebuild->search->image);
    EACH (input, inputs)
        if (equal(input->name, label->section->name) && equal(input->file, rebuild->object->path))
            return input->start + label->value;
    return 0;
}

static const char *add_statements(const struct rebuild *rebuild)
{
    const struct elf *labelled = read_elf(rebuild->assemble->output);
    const struct elf *object = read_elf(rebuild->object->path);
    if (!labelled || !object)
        return rebuild->assemble->has_failed ? rebuild->assemble->first_error
                                             : "it wrote no object";
    uint64_t (*bounds)[2] = allocate(rebuild->declared.count * sizeof *bounds);
    EACH (label, labelled->symbols) {
        if (!starts_with(label->name, label_prefix) || !label->section || !label->section->is_code)
            continue;
        if (!has_same_code(object, label->section))
            return "compiling it again gave other code";
        const size_t number = strtoul(label->name + strlen(label_prefix), NULL, 10);
        bounds[number / 2 % rebuild->declared.count][number % 2] = address_of_label(rebuild, label);
    }
    for (size_t i = 0; i < rebuild->declared.count; i++)
        if (bounds[i][0] && bounds[i][0] < bounds[i][1])
            PUSH(*rebuild->search->found,
                 (struct statement){bounds[i][0], bounds[i][1], rebuild->declared.items[i], NULL});
    free(bounds);
    return NULL;
}

static void add_gap(const struct rebuild *rebuild)
{
    const char *gap = format("the compiler could not show the asm statements of %s (%s); try "
                             "another --cc, or move them to a file of their own",
                             shown_path(rebuild->object->unit.source), rebuild->error);
    const input_sections inputs = loaded_sections(rebuild->search->image);
    EACH (input, inputs)
        if (equal(input->file, rebuild->object->path))
            PUSH(*rebuild->search->found, (struct statement){input->start, input->end, .gap = gap});
}

static int compare_statements(const void *a, const void *b)
{
    const struct statement *x = a, *y = b;
    return (x->start > y->start) - (x->start < y->start);
}

void find_statements(const struct statement_search *searches, size_t count,
                     struct build_options options)
{
    LIST(struct rebuild) rebuilds = {0};
    step_list compiles = {0}, assemblies = {0};
    for (const struct statement_search *search = searches; search < searches + count; search++) {
        EACH (object, search->product->objects) {
            if (!may_have_statements(search->product, object))
                continue;
            PUSH(compiles, constraints_step(search->product, object));
            PUSH(rebuilds,
                 (struct rebuild){search, object, .compile = compiles.items[compiles.count - 1]});
        }
    }
    run_steps(compiles, options);
    EACH (rebuild, rebuilds) {
        rebuild->error = write_labels(rebuild);
        if (rebuild->assemble)
            PUSH(assemblies, rebuild->assemble);
    }
    run_steps(assemblies, options);
    EACH (rebuild, rebuilds) {
        rebuild->error = rebuild->assemble ? add_statements(rebuild) : rebuild->error;
        if (rebuild->error)
            add_gap(rebuild);
    }
    for (size_t i = 0; i < count; i++)
        SORT(*searches[i].found, compare_statements);
}

const struct statement *statement_at(statement_list statements, uint64_t address)
{
    const size_t next = FIRST_FROM(statements, start, address + 1);
    return next > 0 && address < statements.items[next - 1].end ? &statements.items[next - 1]
                                                                : NULL;
}

statement_list statements_in(statement_list statements, uint64_t start, uint64_t end)
{
    const size_t first = FIRST_FROM(statements, start, start);
    const size_t count = FIRST_FROM(statements, start, end) - first;
    return (statement_list){count ? statements.items + first : NULL, count, 0};
}

uint64_t hash_statement(const struct statement *statement)
{
    const struct constraints *declared = &statement->constraints;
    uint64_t hash =
        HASH(statement->end - statement->start, statement->gap != NULL, declared->clobbered.bits[0],
             declared->clobbered.bits[1], declared->may_read, declared->may_write);
    EACH (operand, declared->operands)
        hash = HASH(hash, operand->registers.bits[0], operand->registers.bits[1], operand->bytes,
                    operand->is_output, operand->is_early, operand->is_tied, operand->is_pinned);
    return hash;
}
