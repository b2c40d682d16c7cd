#include "constraints.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Each is a late pass, after which no statement moves. */
strings constraints_flags(enum instruction_set set, bool is_clang, const char *path)
{
    strings flags = {0};
    if (is_clang)
        ADD(&flags, "-mllvm",
            set == A64 ? "-print-after=livedebugvalues" : "-print-after=arm-low-overhead-loops");
    else
        PUSH(flags, format("-fdump-rtl-final=%s", path));
    return flags;
}

/* GCC's are `// 12 "file.c" 1` and `// 0 "" 2`. In 32-bit code a comment starts with @. */
bool opens_statement(bool is_clang, const char *line)
{
    if (is_clang)
        return is_in_words(line, "\t//APP \t@APP");
    const char *number = line + strspn(line, "/@");
    return number > line && *number == ' ' && isdigit((unsigned char)number[1]) &&
           ends_with(line, "\" 1");
}

bool closes_statement(bool is_clang, const char *line)
{
    return is_clang ? is_in_words(line, "\t//NO_APP \t@NO_APP")
                    : equal(line + strspn(line, "/@"), " 0 \"\" 2");
}

/* Clang's statement is one line, in which each operand is followed by its registers:
 *   INLINEASM &"..." [mayload], $0:[regdef-ec:GPR], def $r0, $1:[mem:m], $r1, $2:[clobber], ... */

static void add_clang_registers(enum instruction_set set, const char *names,
                                struct register_set *registers, unsigned *bytes)
{
    const strings members = split(trimmed(names, strcspn(names, " ,(;")), "_"); /* as of q0_q1 */
    EACH (name, members) {
        const struct operand named = register_named(set, *name);
        add_register_span(registers, named.number, named.span);
        *bytes = named.bytes;
    }
}

static void add_clang_operand(enum instruction_set set, const char *text,
                              struct constraints *constraints)
{
    const char *kind = strchr(text, '[') + 1, *tie = strstr(kind, "tiedto:$");
    const bool is_clobber = starts_with(kind, "clobber");
    struct asm_operand operand = {.is_output = starts_with(kind, "regdef"),
                                  .is_early = starts_with(kind, "regdef-ec"),
                                  .is_tied = tie != NULL,
                                  .is_pinned =
                                      matches_words(kind, "reguse]* regdef]* regdef-ec]*")};
    const size_t partner = tie ? strtoul(tie + strlen("tiedto:$"), NULL, 10) : SIZE_MAX;
    if (partner < constraints->operands.count)
        constraints->operands.items[partner].is_tied = true;

    const strings parts = split(kind + strcspn(kind, "]"), ",");
    EACH (part, parts)
        if (strchr(*part, '$') && (operand.is_output || is_clobber || !strstr(*part, "implicit")))
            add_clang_registers(set, strchr(*part, '$') + 1,
                                is_clobber ? &constraints->clobbered : &operand.registers,
                                &operand.bytes);
    if (!is_clobber)
        PUSH(constraints->operands, operand);
}

static struct constraints parse_clang_statement(enum instruction_set set, const char *line)
{
    const char *rest = line + strcspn(line, "&") + 1;
    rest = *rest == '"' ? strchrnul(rest + 1, '"') : rest;
    rest = trimmed(rest, strcspn(rest, ";!"));

    /* An immediate operand is enough for "mayload". */
    struct constraints constraints = {.may_write = strstr(rest, "[maystore]") != NULL};
    constraints.may_read =
        strstr(rest, "[mayload]") && (constraints.may_write || strstr(rest, ":[mem"));
    for (const char *at = strstr(rest, ":["), *next; at; at = next) {
        next = strstr(at + 1, ":[");
        const char *end = next ? memrchr(at, ',', (size_t)(next - at)) : at + strlen(at);
        add_clang_operand(set, trimmed(at, end ? (size_t)(end - at) : 2), &constraints);
    }
    return constraints;
}

/* GCC's statement is an expression with a `set` for each output, which repeats all the inputs:
 *   (insn 7 (parallel [(set OUTPUT (asm_operands ("...") ("=r") 0 [INPUT...]
 *                                                [(asm_input ("r"))...])) ... (clobber PLACE)])) */

/* Of a machine mode such as SI, V4SF, V2x8HI or VNx4SI. An SVE vector counts as 16. */
static unsigned bytes_of_mode(const char *mode, unsigned *members)
{
    static const char *const sizes[] = {"QI BI", "HI HF BF", "SI SF HC", "DI DF SC", "TI TF DC"};
    char *rest = (char *)mode + (starts_with(mode, "VNx") ? 3 : *mode == 'V');
    unsigned count = rest > mode ? (unsigned)strtoul(rest, &rest, 10) : 1;
    *members = *rest == 'x' ? count : 0;
    count *= *members ? (unsigned)strtoul(rest + 1, &rest, 10) : 1;
    const bool is_complex = *rest == 'C' && isupper((unsigned char)rest[2]);
    const char *element = trimmed(rest + is_complex, 2);
    for (unsigned i = 0; i < COUNT_OF(sizes); i++)
        if (is_in_words(element, sizes[i]))
            return count << (i + is_complex);
    return equal(element, "EI") ? 24 : equal(element, "OI") ? 32 : equal(element, "CI") ? 48 : 64;
}

/* From "(reg/v:DI 2 x2 [orig:105 n ] [105])". Returns the bytes that it has of one register. */
static unsigned add_gcc_register(enum instruction_set set, const char *text,
                                 struct register_set *registers)
{
    enum { A64_VECTORS = 32, A64_PREDICATES = 68, A32_VECTORS = 16, A32_UPPER = 48, A32_END = 80 };
    const char *mode = text + strcspn(text, ": ") + 1;
    char *name;
    const unsigned number = (unsigned)strtoul(mode + strcspn(mode, " "), &name, 10);
    unsigned members;
    const unsigned bytes = bytes_of_mode(mode, &members);
    const unsigned width = set != A64 ? 4 : number < A64_VECTORS ? 8 : 16;
    const unsigned span = members && width == 16 ? members : (bytes + width - 1) / width;
    if (starts_with(name, " cc"))
        add_register(registers, FLAGS);
    else if (number < (set == A64 ? A64_VECTORS : A32_VECTORS))
        add_register_span(registers, number, span);
    else if (set == A64 && number < 2 * A64_VECTORS)
        add_register_span(registers, FIRST_VECTOR + number - A64_VECTORS, span);
    else if (set == A64 && number - A64_PREDICATES < PREDICATE_REGISTERS)
        add_register_span(registers, FIRST_PREDICATE + number - A64_PREDICATES, span);
    else if (set != A64 && number < A32_END) /* d16 to d31 have no halves */
        add_register_span(registers, FIRST_VECTOR + number - A32_VECTORS,
                          span + (number >= A32_UPPER && span % 2 && number % 2 == 0));
    return bytes < width ? bytes : 0;
}

/* The expression that starts at the next parenthesis. It moves `at` past it. */
static const char *take_expression(const char **at)
{
    const char *start = *at + strcspn(*at, "("), *end = start;
    for (int depth = 0; *end && (end == start || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    *at = end;
    return trimmed(start, (size_t)(end - start));
}

static struct asm_operand gcc_operand(enum instruction_set set, const char *expression,
                                      struct constraints *constraints)
{
    /* A register that the compiler chose shows the number that it had before. */
    struct asm_operand operand = {.is_pinned = starts_with(expression, "(reg/v") &&
                                               !strstr(expression, "[orig:")};
    for (const char *at = expression; (at = strstr(at, "(reg")); at++) {
        operand.bytes = add_gcc_register(set, at, &operand.registers);
        if (strstr(expression, "(post_") || strstr(expression, "(pre_"))
            add_gcc_register(set, at, &constraints->clobbered);
    }
    return operand;
}

static const char *constraint_after(const char *at)
{
    at = strstr(at, "(\"");
    return at ? trimmed(at + 2, strcspn(at + 2, "\"")) : "";
}

static void add_gcc_inputs(enum instruction_set set, const char *at,
                           struct constraints *constraints)
{
    const char *constraint = at;
    for (at += strcspn(at, "["); at[strcspn(at, "(]")] == '(' && constraint;) {
        const char *expression = take_expression(&at);
        struct asm_operand operand = gcc_operand(set, expression, constraints);
        constraints->may_read |= starts_with(expression, "(mem");
        constraint = strstr(constraint + 1, "(asm_input");
        const char *letters = constraint ? constraint_after(constraint) : "";
        const size_t partner =
            isdigit((unsigned char)*letters) ? strtoul(letters, NULL, 10) : SIZE_MAX;
        operand.is_tied = partner < constraints->operands.count;
        if (operand.is_tied)
            constraints->operands.items[partner].is_tied = true;
        PUSH(constraints->operands, operand);
    }
}

static struct constraints parse_gcc_statement(enum instruction_set set, const char *insn)
{
    struct constraints constraints = {0};
    for (const char *at = insn; (at = strstr(at, "(set "));) {
        at++;
        const char *expression = take_expression(&at);
        struct asm_operand operand = gcc_operand(set, expression, &constraints);
        operand.is_output = !starts_with(expression, "(mem");
        operand.is_early = strchr(constraint_after(at), '&') != NULL;
        constraints.may_write |= !operand.is_output;
        PUSH(constraints.operands, operand);
    }
    const char *operands = strstr(insn, "(asm_operands");
    if (operands)
        add_gcc_inputs(set, operands, &constraints);
    for (const char *at = insn; (at = strstr(at, "(clobber (")); at++) {
        if (starts_with(at, "(clobber (mem"))
            constraints.may_read = constraints.may_write = true;
        else if (starts_with(at, "(clobber (reg"))
            add_gcc_register(set, at + strlen("(clobber "), &constraints.clobbered);
    }
    return constraints;
}

/* GCC prints a template as it is, so it may hold anything. This cuts them all out, and marks each
 * that is not empty with a T. */
static const char *without_templates(const char *dump)
{
    text kept = {0};
    bool has_operands = false; /* this insn, so that its asm_input is no statement of its own */
    for (const char *at; (at = strstr(dump, "(asm_"));) {
        has_operands &= !memmem(dump, (size_t)(at - dump), "\n(", 2);
        const bool is_extended = starts_with(at, "(asm_operands");
        const char *start = strstr(at, "(\"");
        const char *end = start ? strstr(start + 2, is_extended ? "\") (\"" : "\") ") : NULL;
        if (!end)
            break;
        const bool is_template = is_extended || !has_operands;
        append_bytes(&kept, dump, (size_t)((is_template ? start : end) - dump));
        append(&kept, "%s", is_template && end > start + 2 ? "<T>" : "");
        has_operands |= is_extended;
        dump = is_template ? end + 2 : end;
    }
    append(&kept, "%s", dump);
    return text_of(&kept);
}

constraints_list parse_constraints(enum instruction_set set, bool is_clang, const char *dump)
{
    constraints_list declared = {0};
    const char *separator = is_clang ? "\n" : "\n(", *mark = is_clang ? " INLINEASM" : " <T>";
    for (const char *at = is_clang ? dump : without_templates(dump), *end; *at; at = end + !!*end) {
        end = strstr(at, separator);
        end = end ? end : at + strlen(at);
        const char *notes = is_clang ? NULL : memmem(at, (size_t)(end - at), "(expr_list", 10);
        const size_t length = (size_t)((notes ? notes : end) - at);
        if (memmem(at, length, mark, strlen(mark)))
            PUSH(declared, is_clang ? parse_clang_statement(set, trimmed(at, length))
                                    : parse_gcc_statement(set, trimmed(at, length)));
    }
    return declared;
}
