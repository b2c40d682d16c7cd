/* The instructions of a variant that might break a rule. Most variants have none. */
#pragma once

#include "../../model/fault.h"
#include "../image/own_code.h"
#include "../run/build.h"

#define KIND(kind) ((lc_kind_set)1 << (kind))

typedef LIST(const struct instruction *) suspect_list;

struct suspects {
    symbol_list functions;
    symbol_list callees;       /* that are to be traced with them */
    lc_kind_set kinds;         /* of the faults and warnings that they might give */
    suspect_list instructions; /* which the audit's cases must reach */
    bool has_secrets;
    bool branches_by_pointer; /* so there may be more functions than these */
    bool calls_unknown_code;  /* by pointer, or with a secret outside these functions */
    bool needs_vectors;       /* to work out their addresses */
    bool may_misalign_stack;
    unsigned widest_alignment; /* that one of them demands */
};

struct suspects find_suspects(const struct build *build, symbol_list functions, bool has_secrets);

/* It writes x18, and no compiler chose that register. */
bool takes_x18(const struct build *build, const struct instruction *instruction);

/* Code for a Cortex-M cannot test for an extension before it uses it, so there that is a fault. */
enum lc_kind kind_for_lack(const struct build *build);

bool is_call_by_hand(const struct build *build, const struct instruction *instruction);
