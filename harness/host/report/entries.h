/* What a report of `check` lists. One bug usually shows on several targets, and is one entry. */
#pragma once

#include "../result/verdict.h"

struct entry {
    const struct verdict *verdict; /* the first that has it */
    const struct failure *failure; /* NULL for the verdict's gap */
    strings builds;                /* as build_text has them; none if no target runs it */
};

typedef LIST(struct entry) entry_list;

enum entry_sort { ENTRIES_OF_FAULTS, ENTRIES_OF_KNOWN, ENTRIES_OF_WARNINGS, ENTRIES_OF_GAPS };

/* In the order of their kinds. Gaps are only those that fail the run. */
entry_list entries_of(verdict_list verdicts, enum entry_sort sort);

/* Takes those of one kind from the front of `rest`. Empty at the end. */
entry_list take_kind(entry_list *rest);

/* The kind of fault, or the reason. */
const char *kind_of_entry(const struct entry *entry);

/* Its variant's name, or such as "the reference f" or "the spec of k". */
const char *culprit_of(const struct entry *entry);

/* Such as "31 mismatch, 9 over-read". */
const char *kinds_text(entry_list entries);

/* Such as "12 passed, 1 failed, 3 known, 2 warnings (20561 cases)". */
const char *totals_text(verdict_list verdicts, strings gone);

extern const char gone_remedy[];
