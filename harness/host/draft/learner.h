/* What the steps of learning share: a call at which the reference works, and the means to try
 * others. */
#pragma once

#include "prober.h"

/* A value of a flag, at which the reference reaches further than at the base. */
struct mode {
    const struct item *flag;
    int64_t value;
};

struct learner {
    struct prober *prober;
    struct call *call;
    struct point base;
    struct probe at_base;
    bool depends_on_data; /* for how far it reads or writes */
    LIST(struct mode) modes;
    int64_t large_size; /* that all sizes can have at once, in a probe that is still quick */
};

/* The stride in probes, which is wider than any row that they have. */
enum { PROBED_STRIDE = 1024 };

/* Also moves the integers that must equal this one, or stay above or below it. */
struct point with(const struct call *call, struct point point, const struct item *integer,
                  int64_t value);

/* On random data. If the data or the mode matters, it gives the furthest that any reaches. */
struct probe measure(struct learner *learner, const struct point *point);

/* Measures the base with one integer changed. */
struct probe probe_with(struct learner *learner, const struct item *integer, int64_t value);

/* Undefined behaviour that the arguments are to blame for. The data alone may cause the rest. */
enum { OUTSIDE_CONTRACT = LC_BAD_SHIFT | LC_BAD_DIVISOR | LC_BAD_INDEX };

/* Whether the reference did its work, as it does at the base. It refuses by crashing, by undefined
 * behaviour, or by returning another status without writing anything. */
bool works(const struct learner *learner, const struct probe *probe);

/* The same for the base with one integer changed. False if its type cannot hold the value. */
bool works_with(struct learner *learner, const struct item *integer, int64_t value);

bool have_same_extents(const struct call *call, const struct probe *a, const struct probe *b);

/* The nearest value that a spec may draw for a size. */
int64_t nearest_size(const struct item *size, int64_t value);

/* A power of two that is at most half of it. */
int64_t next_smaller(int64_t size);

/* Every free size near this value, and strides that are wide enough. */
struct point point_near(const struct learner *learner, int64_t value);
struct point with_strides(const struct call *call, struct point point);

/* The last value that passes on the way from `good` to `bad`, in whole steps. */
typedef bool value_test(struct learner *learner, const struct item *integer, int64_t value);
int64_t bisect(struct learner *learner, const struct item *integer, value_test *test, int64_t good,
               int64_t bad);

/* The steps, in this order. Each that can fail returns why, or NULL. */
const char *find_sizes(struct learner *learner);      /* sizes.c */
const char *find_lengths(struct learner *learner);    /* lengths.c */
void find_limits(struct learner *learner);            /* limits.c */
void find_values(struct learner *learner);            /* values.c */
void find_roles(struct learner *learner);             /* lengths.c */
void find_float_ranges(struct learner *learner);      /* ranges.c */
const char *find_tolerances(struct learner *learner); /* tolerances.c */

/* Whether the reference works within the lengths that were found. If so, notes what it did. */
bool fits(struct learner *learner, const struct point *point, const struct probe *probe);
