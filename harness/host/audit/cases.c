#include "cases.h"

enum { LARGE_CASE_ELEMENTS = 8192 };

/* Once every suspect has run, another path may still lead to one, or a pointer to more of them. The
 * search for those ends after so many cases in a row that took no new path. */
enum { MAX_IDLE_CASES = 200 };

/* The case that first reaches a leak may hide it, as a mask of no bits would. */
enum { FIRST_SECRET_CASES = 8 };

bool is_large_case(const struct outcome *outcome)
{
    uint64_t elements = 0;
    EACH (buffer, outcome->buffers)
        elements += buffer->width * buffer->rows;
    return elements > LARGE_CASE_ELEMENTS;
}

/* Whether a suspect that was right on one path could be wrong on another. For example, a path that
 * skips one byte misaligns a later load of words. */
static bool do_paths_matter(const struct suspects *suspects, const struct outcome *outcome)
{
    bool has_small_elements = false;
    EACH (buffer, outcome->buffers)
        has_small_elements |= lc_bytes_of(buffer->type) < suspects->widest_alignment;
    return has_small_elements || suspects->may_misalign_stack || (suspects->kinds & KIND(LC_STACK));
}

struct case_choice choose_case(struct case_chooser *chooser, const struct suspects *suspects,
                               struct progress now, const struct outcome *outcome)
{
    const struct progress before = chooser->progress;
    const bool is_new_path = now.blocks != before.blocks;
    chooser->progress = now;
    chooser->idle_cases = is_new_path ? 0 : chooser->idle_cases + 1;

    const bool paths_matter = do_paths_matter(suspects, outcome);
    const bool is_worth_tracing =
        suspects->has_secrets ? is_new_path || chooser->chosen < FIRST_SECRET_CASES
                              : paths_matter && now.suspects && now.unreached != before.unreached;
    const bool is_traced =
        now.suspects > before.suspects || (is_worth_tracing && !is_large_case(outcome));
    chooser->chosen += is_traced;

    /* Any case may take a new path on a secret, even after every instruction has run. */
    const bool may_show_more = suspects->calls_unknown_code || (paths_matter && now.unreached);
    return (struct case_choice){
        .is_traced = is_traced,
        .wants_more = suspects->has_secrets || now.suspects < suspects->instructions.count ||
                      (may_show_more && chooser->idle_cases < MAX_IDLE_CASES)};
}
