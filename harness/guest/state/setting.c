#include "setting.h"

#include "../../model/bytes.h"
#include "../../model/hash.h"
#include "../platform.h"
#include "name.h"

enum { GIVEN_BYTES = 16 << 20 }; /* as much as a golden file can hold */

static struct lc_setting *add_setting(struct lc_selection *selection, struct lc_reader *from)
{
    char name[LC_MAX_LABEL];
    lc_get_text(from, name, sizeof name);
    struct lc_setting *setting = &selection->settings[selection->setting_count];
    selection->setting_count += selection->setting_count < LC_MAX_SETTINGS;
    *setting = (struct lc_setting){.name = lc_hash_text(name)};
    return setting;
}

void lc_read_setting(struct lc_case *c, struct lc_reader *from)
{
    const struct lc_set_fields got = LC_GET(from, set);
    struct lc_setting *setting = add_setting(c->selection, from);
    setting->kind = (enum lc_setting_kind)got.kind;
    setting->scope = (enum lc_scope)got.scope;
    setting->form = (enum lc_form)got.form;
    setting->integer = got.integer;
    setting->real = lc_double_of(got.real);
}

void lc_read_data(struct lc_case *c, struct lc_reader *from)
{
    struct lc_selection *selection = c->selection;
    static uint8_t *given;
    if (!given) {
        given = lc_platform_reserve(GIVEN_BYTES);
        lc_platform_protect(given, GIVEN_BYTES, LC_READ_WRITE);
    }
    struct lc_setting *setting = add_setting(selection, from);
    uint8_t *data = given + selection->given_bytes;
    setting->data = data;
    setting->data_bytes = lc_get_bytes(from, data, GIVEN_BYTES - selection->given_bytes);
    selection->given_bytes += setting->data_bytes;
}

LC_RARE static struct lc_setting *find_setting(struct lc_selection *selection, const char *label,
                                               enum lc_scope scope, bool is_data)
{
    const uint32_t name = lc_hash_text(label);
    for (size_t i = 0; i < selection->setting_count; i++) {
        struct lc_setting *setting = &selection->settings[i];
        if (setting->name == name && (setting->data != NULL) == is_data &&
            (setting->scope == scope || setting->scope == LC_FOR_EITHER))
            return setting;
    }
    return NULL;
}

LC_RARE static const struct lc_setting *claim_for_draw(struct lc_case *c, struct lc_label label)
{
    struct lc_setting *setting =
        find_setting(c->selection, lc_label_text(label, NULL), LC_FOR_DRAW, false);
    if (!setting && label.key.index > 0)
        setting = find_setting(c->selection, label.name->text, LC_FOR_DRAW, false);
    if (!setting)
        return NULL;
    const bool was_taken_for_knob = setting->scope == LC_FOR_EITHER && setting->is_used;
    setting->scope = LC_FOR_DRAW;
    setting->is_used = true;
    if (was_taken_for_knob)
        lc_restart_first_pass(c);
    return setting;
}

const struct lc_setting *lc_setting_for_draw(struct lc_case *c, struct lc_label label)
{
    return c->selection->setting_count ? claim_for_draw(c, label) : NULL;
}

LC_RARE const struct lc_setting *lc_setting_for_knob(struct lc_case *c, struct lc_label owner,
                                                     enum lc_knob knob)
{
    struct lc_setting *setting =
        find_setting(c->selection, lc_label_text(owner, lc_knobs[knob].name), LC_FOR_KNOB, false);
    if (!setting && lc_knobs[knob].is_slack && owner.key.index > 0)
        return lc_setting_for_knob(c, (struct lc_label){.name = owner.name}, knob);
    /* A value outside the knob's range may be meant for a draw of the same name. */
    if (!setting || setting->form != LC_FORM_SIGNED || setting->integer > lc_knobs[knob].max)
        return NULL;
    setting->is_used = true;
    return setting;
}

const struct lc_setting *lc_setting_for_data(struct lc_case *c, struct lc_label label)
{
    if (c->selection->setting_count == 0)
        return NULL;
    return find_setting(c->selection, lc_label_text(label, NULL), LC_FOR_DRAW, true);
}
