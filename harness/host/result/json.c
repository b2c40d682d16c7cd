#include "json.h"

#include <math.h>
#include <stdio.h>

#include "../../model/element.h"

json_t *json_text(const char *raw)
{
    return raw ? json_string(valid_utf8(raw)) : json_null();
}

json_t *json_texts(strings list)
{
    json_t *array = json_array();
    EACH (item, list)
        json_array_append_new(array, json_text(*item));
    return array;
}

strings texts_in(const json_t *array)
{
    strings list = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            PUSH(list, intern(json_string_value(json_array_get(array, i))));
    return list;
}

json_int_t json_bits_of(double real)
{
    return (json_int_t)lc_bits_of(real);
}

double json_real_of(json_int_t bits)
{
    return lc_double_of((uint64_t)bits);
}

json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, valid_utf8(key), value);
}

json_t *json_params(settings params)
{
    json_t *object = json_object();
    EACH (param, params)
        json_put(object, param->name,
                 param->form == LC_FORM_SIGNED ? json_integer(param->integer)
                 : param->form == LC_FORM_REAL && isfinite(param->real)
                     ? json_real(param->real)
                     : json_text(setting_value_text(param)));
    return object;
}

json_t *json_row(const struct build *build, const char *kernel, const char *variant)
{
    json_t *row = json_object();
    json_put(row, "target", json_text(build ? build->recipe.target->name : NULL));
    json_put(row, "compiler", json_text(build ? build->recipe.compiler : NULL));
    json_put(row, "opt", json_text(build ? build->recipe.opt : NULL));
    json_put(row, "kernel", json_text(kernel));
    json_put(row, "variant", json_text(variant));
    return row;
}

void json_put_location(json_t *object, struct location location)
{
    if (location.file) {
        json_put(object, "file", json_text(location.file));
        json_put(object, "line", json_integer(location.line));
    }
}

void print_document(json_t *members)
{
    json_t *document = json_pack("{s:i}", "version", 1);
    json_object_update(document, members);
    const char *written = json_dumps(document, JSON_INDENT(2));
    if (!written)
        die("out of memory");
    puts(written);
}
