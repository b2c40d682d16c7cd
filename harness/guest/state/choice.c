#include "choice.h"

#include "../../model/bytes.h"
#include "describe.h"
#include "name.h"
#include "setting.h"

enum { WORK_PER_DRAW = 10 };

struct lc_draw *lc_new_draw(struct lc_case *c, struct lc_label label, enum lc_draw_kind kind)
{
    if (c->draw_count == LC_MAX_DRAWS)
        LC_REJECT(c, "draws in a case, with lanecheck's own choices for each buffer", LC_TOO_MANY,
                  .amount = LC_MAX_DRAWS);
    struct lc_draw *draw = &c->draws[c->draw_count];
    draw->label = label;
    draw->kind = kind;
    draw->knob = LC_KNOBS;
    draw->is_pinned = false;
    draw->min = draw->max = draw->option_count = 0;
    return draw;
}

uint64_t lc_keep_draw(struct lc_case *c, struct lc_draw *draw, uint64_t value)
{
    draw->value = value;
    c->draw_count++;
    c->work += draw->kind == LC_DRAW_KNOB ? 0 : WORK_PER_DRAW;
    if (c->is_verbose)
        lc_describe_draw(draw);
    return value;
}

uint64_t lc_recall_draw(struct lc_case *c, const char *name, enum lc_draw_kind kind)
{
    size_t next = c->pass.next_draw;
    while (next < c->draw_count && c->draws[next].kind == LC_DRAW_KNOB)
        next++;
    const struct lc_draw *draw = &c->draws[next];
    if (next == c->draw_count || draw->kind != kind || !lc_label_is(draw->label, name))
        lc_out_of_step(c, name);
    c->pass.next_draw = next + 1;
    return draw->value;
}

static uint32_t settle_knob(struct lc_case *c, struct lc_label owner, enum lc_knob knob,
                            uint32_t chosen, uint32_t max)
{
    const struct lc_setting *setting =
        c->selection->setting_count ? lc_setting_for_knob(c, owner, knob) : NULL;
    const uint32_t value = (uint32_t)lc_min(setting ? setting->integer : chosen, max);
    if (value == 0)
        return 0;
    struct lc_draw *draw = lc_new_draw(c, owner, LC_DRAW_KNOB);
    draw->knob = knob;
    draw->is_pinned = setting && setting->kind == LC_SET_EXACT;
    draw->max = lc_knobs[knob].max;
    return (uint32_t)lc_keep_draw(c, draw, value);
}

uint32_t lc_draw_knob_up_to(struct lc_case *c, struct lc_label owner, enum lc_knob knob,
                            uint32_t max)
{
    return settle_knob(c, owner, knob, lc_choose_knob(c->plan, owner.key, knob), max);
}

uint32_t lc_draw_knob(struct lc_case *c, struct lc_label owner, enum lc_knob knob)
{
    return lc_draw_knob_up_to(c, owner, knob, UINT32_MAX);
}

size_t lc_draw_offset(struct lc_case *c, struct lc_label owner, size_t align)
{
    const bool is_misaligned = c->plan->treatment.placement == LC_PLACE_MISALIGNED;
    const uint32_t chosen =
        is_misaligned ? (uint32_t)align : lc_choose_knob(c->plan, owner.key, LC_KNOB_OFFSET);
    return settle_knob(c, owner, LC_KNOB_OFFSET, chosen, lc_knobs[LC_KNOB_OFFSET].max) & -align;
}

void lc_draw_case_knobs(struct lc_case *c)
{
    const struct lc_label the_case = {0};
    c->offers[LC_KNOB_READONLY] = lc_choose_knob(c->plan, the_case.key, LC_KNOB_READONLY);
    for (enum lc_knob knob = LC_KNOB_READONLY; knob <= LC_KNOB_SECRET; knob++) {
        const bool may_be_set = c->selection->setting_count > 0;
        c->knobs[knob] = c->offers[knob] || may_be_set
                             ? settle_knob(c, the_case, knob, c->offers[knob], UINT32_MAX)
                             : 0;
    }
}

LC_RARE static size_t granted_slack(struct lc_case *c, struct lc_label owner, enum lc_knob knob)
{
    return settle_knob(c, owner, knob, 0, UINT32_MAX);
}

size_t lc_draw_slack(struct lc_case *c, struct lc_label owner, enum lc_knob knob, size_t least)
{
    return c->selection->setting_count ? (size_t)lc_max(granted_slack(c, owner, knob), least)
                                       : least;
}

uint64_t lc_volume_of(const struct lc_case *c)
{
    uint64_t volume = 1;
    for (const struct lc_draw *draw = c->draws; draw < c->draws + c->draw_count; draw++)
        if (draw->kind == LC_DRAW_SIZE && draw->label.key.index == 0)
            volume = lc_min(volume * lc_min(draw->value, UINT32_MAX), UINT32_MAX);
    return volume;
}
