#include "luck.h"

#include <inttypes.h>
#include <stdlib.h>

#include "../audit/inline_asm.h"
#include "../audit/relocation.h"
#include "../base/file.h"

#include "findings.h"

typedef LIST(struct violation) violation_list;

static void add_violation(violation_list *found, struct violation violation)
{
    if (violation.message)
        PUSH(*found, violation);
}

static const char *place_text(const struct image *image, uint64_t address)
{
    const struct location place = locate(image, address);
    return place.file ? format("%s:%d", shown_path(place.file), place.line)
                      : format("%s+0x%" PRIx64, place.function ? place.function : "", place.offset);
}

/* The first is the fault, and its hint has the places of the others. */
static void report_luck(const struct checker *checker, struct verdict *verdict, enum lc_kind kind,
                        violation_list found)
{
    if (!found.count)
        return;
    const struct outcome outcome = {.message = found.items->message,
                                    .fault = {.kind = kind,
                                              .cause = LC_AUDITED,
                                              .function = function_of(verdict),
                                              .pc = found.items->pc}};
    struct failure *failure =
        describe_luck(checker->request, checker->recorder.guest, checker->kernel, &outcome);
    strings places = {0};
    EACH (violation, found)
        add_unique(&places, place_text(verdict->build->image, violation->pc));
    failure->hint =
        places.count > 1 ? format("there are more at %s", join(rest_of(places), ", ")) : NULL;

    /* It may well be the cause of a fault that the sweep found. */
    if (verdict->failure && !keeps_going(checker) && !verdict->failure->hint) {
        struct failure *earlier = allocate(sizeof *earlier);
        *earlier = *verdict->failure;
        earlier->hint = format("at %s: %s", place_text(verdict->build->image, outcome.fault.pc),
                               failure->message);
        verdict->failure = earlier;
    }

    add_failure(checker, verdict, failure);
    free(found.items);
}

void check_luck(const struct checker *checker, struct verdict *verdict)
{
    if (function_of(verdict) == 0)
        return;
    const struct build *build = verdict->build;
    const statement_list statements = build->statements;
    const symbol_list functions =
        functions_reached(checker->recorder.reach, verdict->function->address,
                          checker->kernel->functions.items[0].address);
    violation_list constraints = {0}, relocations = {0};
    const char *gap = NULL;
    EACH (each, functions) {
        const struct symbol *function = *each;
        const struct statement *around = statement_at(statements, function->start);
        gap = around && around->gap ? around->gap : gap;
        const statement_list own = statements_in(statements, function->start, function->end);
        EACH (statement, own)
            if (!statement->gap)
                add_violation(&constraints, check_constraints(build, statement));
        add_violation(&relocations, check_relocations(build, function));
    }
    free((void *)functions.items);
    report_luck(checker, verdict, LC_ASM_CONSTRAINT, constraints);
    report_luck(checker, verdict, LC_RELOCATION, relocations);
    if (gap && !verdict->failure)
        leave_unchecked(verdict, CHECK_LUCK, REASON_INCOMPLETE, gap);
    settle(verdict, CHECK_LUCK);
}
