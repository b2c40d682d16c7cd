/* A call of a reference, taken apart into the items that a spec has to supply. The types give the
 * items, and probes fill in the rest. */
#pragma once

#include "../../include/lanecheck/types.h"
#include "formula.h"
#include "header.h"

/* A parameter, or a field of a struct. */
struct slot {
    struct item *item; /* NULL for a field that no spec could fill, which stays zero */
    const struct type *type;
    const char *field; /* such as ".size.width" */
    uint64_t offset;
};

typedef LIST(struct slot) slot_list;
typedef LIST(int64_t) value_list;

struct integer {
    enum {
        INTEGER_VALUE, /* it does not move any access */
        INTEGER_SIZE,
        INTEGER_STRIDE,
        INTEGER_EQUAL, /* to `other` */
    } role;
    const struct item *other;
    const struct item *at_most; /* or NULL; a real may have one too */
    int64_t min, max, step;     /* it is fixed if the first two are the same */
    value_list picks;           /* in place of those, if there are any */
    bool divides;               /* `at_most`, which is a multiple of it */
    bool is_ignored;            /* by the reference */
    bool may_be_negative;       /* of a stride */
};

/* For a float output, or one that is made from floats: least + scale * size^power * ... */
struct tolerance {
    double least, scale;
    unsigned powers[LC_MAX_PROBE_ITEMS];
};

struct memory {
    enum lc_role role;
    formula width, rows, top, left; /* the last two are its border */
    const struct item *stride;      /* or NULL */
    bool has_stride_in_bytes;
    uint32_t events, alignment; /* over all probes; no events if the reference ignores it */
    bool has_holes;             /* that the reference leaves unwritten */
    bool is_state;              /* in a layout of the function's own */
};

struct item {
    enum {
        ITEM_INTEGER,
        ITEM_REAL,
        ITEM_BUFFER,
        ITEM_ARRAY,    /* of numbers, in a struct */
        ITEM_STRUCT,   /* made by its init function, or field by field */
        ITEM_CONSTANT, /* one of the library's own structs */
        ITEM_RESULT,
    } kind;
    size_t index;
    const char *name;
    const struct item *owner;
    const struct type *type; /* of the number, the elements or the struct */
    struct element_type element;
    const char *guess; /* for a comment, or NULL */

    struct integer integer;
    struct memory memory;
    struct tolerance tolerance;
    const struct declaration *init;
    slot_list slots; /* the parameters of that, or else its fields */
    strings constants;
    bool is_written; /* a field, by the reference */
};

struct call {
    const struct declaration *function;
    slot_list slots;
    LIST(struct item *) items; /* each struct after what it is made from */
    double min, max;           /* of all floats */
    int64_t most_work;         /* for the product of its sizes */
};

#define EACH_ITEM(each, call, kind)                          \
    for (struct item *each = next_item(call, 0, kind); each; \
         each = next_item(call, each->index + 1, kind))

/* The first of that kind from this index on, or NULL. */
struct item *next_item(const struct call *call, size_t index, unsigned kind);

typedef LIST(struct call *) call_list;

/* The ways to read the function's structs, the likeliest first. Returns why there is none, or NULL.
 */
const char *plan_calls(const struct library *library, const struct header *header,
                       const struct declaration *function, call_list *calls);

/* Whether it makes a struct for other functions. */
bool is_init_function(const struct declaration *function);

/* The ends of an integer's type, as far as a draw reaches. */
int64_t lowest_of(const struct type *type);
int64_t highest_of(const struct type *type);

/* Whether a spec draws it as a size that varies. */
bool is_free_size(const struct item *item);
size_t count_free_sizes(const struct call *call);

bool has_floats(const struct call *call);

/* Whether a spec compares it. */
bool is_output(const struct item *item);

/* Whether one call leaves something behind for the next. */
bool keeps_state(const struct call *call);
