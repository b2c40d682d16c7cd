/* Which of a variant's instructions are really the reference's.
 *
 * The same code may stand at two addresses: inlined, in a twin, or in a plain copy. So where there
 * is debug information, code is known by its function and line in the source. */
#pragma once

#include "../base/table.h"
#include "../run/reach.h"

struct reference_code {
    const struct build *build;
    symbol_list functions;
    struct table places; /* of its instructions; for vector code, also with their stems */
    struct frame entry;  /* its function is NULL for a twin, whose name the variant has too */
    bool has_vector_code;
};

/* What ran in `reach`, which holds the reference alone; or for NULL, all that might. */
struct reference_code reference_code_of(const struct build *build, const struct kernel *kernel,
                                        const struct reach *reach);

enum borrowing {
    NOT_BORROWED,
    THROUGH_REFERENCE, /* it is the reference function, called or inlined */
    SAME_CODE,
    SAME_VECTOR_CODE,
    SAME_LINE, /* it is vector code, and the reference has scalar code for that line */
};

enum borrowing borrowing_of(const struct reference_code *reference,
                            const struct instruction *instruction);

/* Whether the function has vector code when the compiler is told to make none of its own. It
 * builds the file again, so it is for rare doubts. */
bool has_written_vector_code(const struct build *build, const struct symbol *function);

bool has_twin(const struct kernel *kernel);
