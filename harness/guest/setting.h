/* Values that the host dictates: --set, a shrinker's guesses, the inputs of a golden case. */
#ifndef LC_SETTING_H
#define LC_SETTING_H

#include "name.h"

struct lc_setting {
    uint32_t name; /* the hash of the label's whole text */
    enum lc_setting_kind kind;
    bool is_integer;
    int64_t integer;
    double real;
    const uint8_t *data; /* for the contents of a buffer, else NULL */
    size_t data_bytes;
};

extern size_t lc_setting_count;

void lc_settings_forget(void);

/* These read the fields of a `set` and a `data` command. */
void lc_settings_read_value(void);
void lc_settings_read_data(void);

/* A setting for "n" also holds for "n[1]", unless that has its own. */
const struct lc_setting *lc_setting_for_draw(struct lc_label label);
const struct lc_setting *lc_setting_for_knob(struct lc_label label, const char *knob);
const struct lc_setting *lc_setting_for_data(struct lc_label label);

#endif
