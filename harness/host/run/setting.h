/* Values given to draws and knobs by name, as in "n=17,src.offset=3". */
#pragma once

#include "../../model/knob.h"
#include "../../model/pattern.h"
#include "../../model/protocol.h"
#include "../base/text.h"

struct setting {
    const char *name; /* a knob's is OWNER.KNOB */
    enum lc_scope scope;
    enum lc_setting_kind kind;
    enum lc_form form;
    int64_t integer;
    double real;
};

/* If two settings have one name, the first is used. */
typedef LIST(struct setting) settings;

struct setting integer_setting(const char *name, enum lc_setting_kind kind, int64_t value);
struct setting size_setting(const char *name, enum lc_setting_kind kind, uint64_t value);
struct setting real_setting(const char *name, enum lc_setting_kind kind, double value);
struct setting knob_setting(const char *owner, enum lc_knob knob, enum lc_setting_kind kind,
                            uint32_t value);

/* The one that may be for the draw of this name, or NULL. */
const struct setting *find_setting(settings list, const char *name);

/* Gives a setting that has its name an exact value. */
bool parse_number(const char *digits, struct setting *setting);

/* A name runs to the first '=' that has no backslash before it. "wp\.offset" is the knob, even if
 * the spec has a draw "wp.offset". The alternatives of "n=4|8" become neighbours with one name.
 * Returns what is wrong, or NULL. */
const char *parse_settings(const char *written, settings *list);
const char *settings_text(settings list);

bool is_same_name(const struct setting *a, const struct setting *b);
const char *setting_value_text(const struct setting *setting);

/* Which settings some runs used. */
struct usage {
    strings draws; /* the names that the specs drew */
    strings used;  /* those of the settings that took effect */
};
void add_usage(struct usage *to, struct usage more);
/* An error for the first setting that had no effect, or NULL. */
const char *find_unused_setting(settings list, struct usage usage);
