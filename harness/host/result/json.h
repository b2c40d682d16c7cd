/* What the JSON reports and baselines have in common. */
#pragma once

#include <jansson.h>

#include "../run/build.h"
#include "../run/setting.h"

/* Null for NULL. */
json_t *json_text(const char *raw);
json_t *json_texts(strings list);
strings texts_in(const json_t *array);
json_t *json_count(uint64_t count);
void json_put(json_t *object, const char *key, json_t *value);

/* For the cache, a double as its bits, since JSON has no infinity. */
json_int_t json_bits_of(double real);
double json_real_of(json_int_t bits);

/* An infinity, or a size above INT64_MAX, becomes a string. */
json_t *json_params(settings params);

/* An object with the target, compiler, opt, kernel and variant. The first three are null without a
 * build. */
json_t *json_row(const struct build *build, const char *kernel, const char *variant);

/* Adds "file" and "line", if they are known. */
void json_put_location(json_t *object, struct location location);

/* Prints an object with "version" and then these members. */
void print_document(json_t *members);
