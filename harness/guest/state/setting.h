/* Finds the values that the host dictates. */
#pragma once

#include "case.h"

/* These read the fields of a `set` and a `data` command. */
void lc_read_setting(struct lc_case *c, struct lc_reader *from);
void lc_read_data(struct lc_case *c, struct lc_reader *from);

/* A setting for "n" also holds for "n[1]", unless that has its own. So does "src.overread". */
const struct lc_setting *lc_setting_for_draw(struct lc_case *c, struct lc_label label);
const struct lc_setting *lc_setting_for_knob(struct lc_case *c, struct lc_label owner,
                                             enum lc_knob knob);
const struct lc_setting *lc_setting_for_data(struct lc_case *c, struct lc_label label);
