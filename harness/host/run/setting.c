#include "setting.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct setting integer_setting(const char *name, enum lc_setting_kind kind, int64_t value)
{
    return (struct setting){name, LC_FOR_DRAW, kind, LC_FORM_SIGNED, value, (double)value};
}

struct setting size_setting(const char *name, enum lc_setting_kind kind, uint64_t value)
{
    const enum lc_form form = value > INT64_MAX ? LC_FORM_ABOVE_SIGNED : LC_FORM_SIGNED;
    return (struct setting){name, LC_FOR_DRAW, kind, form, (int64_t)value, (double)value};
}

struct setting real_setting(const char *name, enum lc_setting_kind kind, double value)
{
    const bool is_whole = fabs(value) < 0x1p53 && value == trunc(value);
    struct setting setting = integer_setting(name, kind, is_whole ? (int64_t)value : 0);
    setting.form = is_whole ? LC_FORM_SIGNED : LC_FORM_REAL;
    setting.real = value;
    return setting;
}

struct setting knob_setting(const char *owner, enum lc_knob knob, enum lc_setting_kind kind,
                            uint32_t value)
{
    char name[2 * LC_MAX_LABEL];
    snprintf(name, sizeof name, "%s.%s", owner, lc_knobs[knob].name);
    struct setting setting = integer_setting(intern(name), kind, value);
    setting.scope = LC_FOR_KNOB;
    return setting;
}

/* The knob that a name ends in, or LC_KNOBS. */
static enum lc_knob knob_named(const char *name)
{
    const char *dot = strrchr(name, '.');
    enum lc_knob knob = 0;
    while (knob < LC_KNOBS && !(dot && equal(dot + 1, lc_knobs[knob].name)))
        knob++;
    return knob;
}

const struct setting *find_setting(settings list, const char *name)
{
    EACH (setting, list)
        if (setting->scope != LC_FOR_KNOB && equal(setting->name, name))
            return setting;
    return NULL;
}

static bool parse_size(const char *digits, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(digits, &end, starts_with(digits, "0x") ? 16 : 10);
    return *digits >= '0' && *digits <= '9' && !*end && errno == 0;
}

bool parse_number(const char *digits, struct setting *setting)
{
    int64_t integer;
    uint64_t size;
    double real;
    if (parse_integer(digits, &integer) && !equal(digits, "-0"))
        *setting = integer_setting(setting->name, LC_SET_EXACT, integer);
    else if (parse_size(digits, &size))
        *setting = size_setting(setting->name, LC_SET_EXACT, size);
    else if (parse_real(digits, &real))
        *setting = real_setting(setting->name, LC_SET_EXACT, real);
    else
        return false;
    return true;
}

static bool parse_value(const char *value, struct setting *setting)
{
    for (int pattern = 0; pattern < LC_DATA_PATTERNS; pattern++) {
        if (knob_named(setting->name) == LC_KNOB_DATA && equal(value, lc_pattern_names[pattern])) {
            *setting = integer_setting(setting->name, LC_SET_EXACT, pattern);
            return true;
        }
    }
    return parse_number(value, setting);
}

/* Leaves the cursor on the '=' or at the end. */
static const char *parse_name(const char **cursor, enum lc_scope *scope)
{
    text letters = {0};
    size_t kept = 0;
    bool is_dot_escaped = false;
    const char *c = *cursor;
    for (; *c && *c != '='; c++) {
        const bool is_escaped = *c == '\\' && c[1];
        c += is_escaped;
        append_bytes(&letters, c, 1);
        kept = is_escaped || *c != ' ' ? letters.count : kept;
        is_dot_escaped = *c == '.' ? is_escaped : is_dot_escaped;
    }
    *cursor = c;
    const char *name = intern_bytes(text_of(&letters), kept);
    *scope = knob_named(name) == LC_KNOBS ? LC_FOR_DRAW
             : is_dot_escaped             ? LC_FOR_KNOB
                                          : LC_FOR_EITHER;
    return name;
}

bool is_same_name(const struct setting *a, const struct setting *b)
{
    return a->scope == b->scope && equal(a->name, b->name);
}

const char *parse_settings(const char *written, settings *list)
{
    for (const char *c = written + strspn(written, " ,"); *c; c += strspn(c, " ,")) {
        enum lc_scope scope;
        struct setting setting = {.name = parse_name(&c, &scope)};
        if (!*c || !*setting.name)
            return format("expected NAME=VALUE,... but found '%s'", written);
        EACH (earlier, *list)
            if (is_same_name(earlier, &(struct setting){.name = setting.name, .scope = scope}))
                return format("'%s' is given twice", setting.name);
        do {
            const size_t length = strcspn(++c, ",|");
            if (!parse_value(trimmed(c, length), &setting))
                return format("the value of '%s' is '%s', which is not a number", setting.name,
                              trimmed(c, length));
            setting.scope = scope;
            PUSH(*list, setting);
            c += length;
        } while (*c == '|');
    }
    return NULL;
}

const char *setting_value_text(const struct setting *setting)
{
    const bool is_negative_zero = setting->real == 0 && signbit(setting->real);
    if (setting->form == LC_FORM_REAL || is_negative_zero)
        return real_text(setting->real);
    return setting->form == LC_FORM_SIGNED ? format("%" PRId64, setting->integer)
                                           : format("%" PRIu64, (uint64_t)setting->integer);
}

const char *settings_text(settings list)
{
    text written = {0};
    EACH (setting, list) {
        const bool clashes = setting->scope == LC_FOR_KNOB && find_setting(list, setting->name);
        const bool is_alternative = setting > list.items && is_same_name(setting - 1, setting);
        append(&written, "%s", setting == list.items || is_alternative ? "" : ",");
        for (const char *c = setting->name; *c && !is_alternative; c++) {
            const bool is_at_edge = c == setting->name || !c[1];
            const bool is_escaped = strchr(is_at_edge ? "=\\ ," : "=\\", *c) ||
                                    (clashes && c == strrchr(setting->name, '.'));
            append(&written, "%s%c", is_escaped ? "\\" : "", *c);
        }
        const bool is_pattern =
            setting->scope != LC_FOR_DRAW && knob_named(setting->name) == LC_KNOB_DATA &&
            setting->form == LC_FORM_SIGNED && (uint64_t)setting->integer < LC_DATA_PATTERNS;
        append(&written, "%c%s", is_alternative ? '|' : '=',
               is_pattern ? lc_pattern_names[setting->integer] : setting_value_text(setting));
    }
    return text_of(&written);
}

void add_usage(struct usage *to, struct usage more)
{
    EACH (name, more.draws)
        add_unique(&to->draws, *name);
    EACH (name, more.used)
        add_unique(&to->used, *name);
}

const char *find_unused_setting(settings list, struct usage usage)
{
    EACH (setting, list) {
        if (contains(usage.used, setting->name))
            continue;
        const enum lc_knob knob = knob_named(setting->name);
        if (knob == LC_KNOBS)
            return format("no parameter is called '%s'%s", setting->name,
                          suggestion(setting->name, usage.draws));
        if (setting->form != LC_FORM_SIGNED || (uint64_t)setting->integer > lc_knobs[knob].max)
            return format("the value set for '%s' is outside its range, 0..%" PRIu32, setting->name,
                          lc_knobs[knob].max);
        return format("'%s' has no effect: no buffer of that name has such a choice to make",
                      setting->name);
    }
    return NULL;
}
