#include "formula.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TERMS = 64 };

struct factors {
    size_t count;
    struct factor items[MOST_SIZES + 1];
};

static int64_t factor_value(struct factor factor, const struct point *point)
{
    const int64_t size = point->of[factor.size];
    if (factor.kind == FACTOR_SIZE)
        return size;
    if (factor.kind == FACTOR_ROUNDED_UP || factor.kind == FACTOR_ROUNDED_DOWN)
        return (size + (factor.kind == FACTOR_ROUNDED_UP ? (int64_t)factor.other - 1 : 0)) /
               (int64_t)factor.other;
    const int64_t other = point->of[factor.other];
    if (factor.kind == FACTOR_QUOTIENT)
        return other ? size / other : 0;
    return (size > other) == (factor.kind == FACTOR_LARGER) ? size : other;
}

static int64_t product_of(const struct term *term, const struct point *point)
{
    int64_t product = 1;
    for (size_t i = 0; i < term->count; i++)
        product *= factor_value(term->factors[i], point);
    return product;
}

int64_t evaluate(formula sum, const struct point *point)
{
    int64_t value = 0;
    EACH (term, sum)
        value += term->coefficient * product_of(term, point);
    return value;
}

/* The constant, each factor, each pair and square, and each triple: the simplest first. */
static size_t list_terms(const struct factors *factors, struct term *terms)
{
    const struct factor *all = factors->items;
    size_t count = 0;
    terms[count++] = (struct term){0};
    for (size_t i = 0; i < factors->count; i++)
        terms[count++] = (struct term){.count = 1, .factors = {all[i]}};
    for (size_t i = 0; i < factors->count; i++)
        for (size_t j = i; j < factors->count; j++)
            terms[count++] = (struct term){.count = 2, .factors = {all[i], all[j]}};
    for (size_t i = 0; i < factors->count; i++)
        for (size_t j = i + 1; j < factors->count; j++)
            for (size_t k = j + 1; k < factors->count; k++)
                terms[count++] = (struct term){.count = 3, .factors = {all[i], all[j], all[k]}};
    return count;
}

size_t samples_needed(size_t sizes)
{
    enum { SPARE = 16 };
    struct term terms[MOST_TERMS];
    return sizes ? list_terms(&(const struct factors){.count = sizes + 1}, terms) + SPARE : 2;
}

typedef double equation[MOST_TERMS + 1];

/* Gauss-Jordan elimination. A term that the simpler ones can express keeps the coefficient 0. */
static void solve(equation *rows, size_t row_count, struct term *terms, size_t count)
{
    size_t pivots[MOST_TERMS], rank = 0;
    for (size_t column = 0; column < count && rank < row_count; column++) {
        size_t best = rank;
        for (size_t row = rank; row < row_count; row++)
            best = fabs(rows[row][column]) > fabs(rows[best][column]) ? row : best;
        if (fabs(rows[best][column]) < 1e-6)
            continue;
        equation pivot;
        memcpy(pivot, rows[best], sizeof pivot);
        memmove(rows[best], rows[rank], sizeof pivot);
        for (size_t row = 0; row < row_count; row++) {
            const double share = rows[row][column] / pivot[column];
            for (size_t k = 0; k <= count; k++)
                rows[row][k] =
                    row == rank ? pivot[k] / pivot[column] : rows[row][k] - share * pivot[k];
        }
        pivots[rank++] = column;
    }
    for (size_t row = 0; row < rank; row++)
        terms[pivots[row]].coefficient =
            fabs(rows[row][count]) < INT32_MAX ? llround(rows[row][count]) : 0;
}

static bool fit_with(sample_list samples, const struct factors *factors, formula *found)
{
    struct term terms[MOST_TERMS];
    const size_t count = list_terms(factors, terms);
    equation *rows = allocate(samples.count * sizeof *rows);
    for (size_t row = 0; row < samples.count; row++) {
        for (size_t k = 0; k < count; k++)
            rows[row][k] = (double)product_of(&terms[k], &samples.items[row].point);
        rows[row][count] = (double)samples.items[row].value;
    }
    solve(rows, samples.count, terms, count);
    free(rows);
    EACH (sample, samples)
        if (evaluate((formula){terms, count, 0}, &sample->point) != sample->value)
            return false;
    *found = (formula){0};
    for (size_t degree = MOST_FACTORS + 1; degree-- > 0;)
        for (size_t k = 0; k < count; k++)
            if (terms[k].count == degree && terms[k].coefficient)
                PUSH(*found, terms[k]);
    return true;
}

/* Tries each set of sizes in their rounded form, and then one of them in both forms. */
static bool fit_rounded(sample_list samples, const struct factors *plain, struct factor rounded,
                        bool keeps_plain, formula *found)
{
    for (unsigned set = 1; set < 1U << plain->count; set = keeps_plain ? set << 1 : set + 1) {
        struct factors factors = *plain;
        for (size_t i = 0; i < plain->count; i++) {
            rounded.size = plain->items[i].size;
            if (set >> i & 1)
                factors.items[keeps_plain ? factors.count++ : i] = rounded;
        }
        if (fit_with(samples, &factors, found))
            return true;
    }
    return false;
}

static bool fit_with_pairs(sample_list samples, const struct factors *plain, formula *found)
{
    for (unsigned kind = FACTOR_LARGER; kind <= FACTOR_QUOTIENT; kind++) {
        for (size_t i = 0; i < plain->count * plain->count; i++) {
            /* It comes first, so that MIN(a, b) is not spelt as a + b - MAX(a, b). */
            struct factors factors = {
                1,
                {{kind, plain->items[i / plain->count].size, plain->items[i % plain->count].size}}};
            for (size_t k = 0; k < plain->count; k++)
                factors.items[factors.count++] = plain->items[k];
            if (factors.items->size != factors.items->other && fit_with(samples, &factors, found) &&
                (kind != FACTOR_LARGER || found->items->coefficient > 0))
                return true;
        }
    }
    return false;
}

bool fit_formula(sample_list samples, index_list sizes, formula *found)
{
    struct factors plain = {0};
    EACH (size, sizes)
        plain.items[plain.count++] = (struct factor){.size = *size};
    if (fit_with(samples, &plain, found))
        return true;
    for (int keeps_plain = 0; keeps_plain < 2; keeps_plain++)
        for (size_t divisor = 2; divisor <= LARGEST_DIVISOR;
             divisor = divisor < 4 ? divisor + 1 : 2 * divisor)
            if (fit_rounded(samples, &plain, (struct factor){FACTOR_ROUNDED_UP, 0, divisor},
                            keeps_plain, found) ||
                fit_rounded(samples, &plain, (struct factor){FACTOR_ROUNDED_DOWN, 0, divisor},
                            keeps_plain, found))
                return true;
    return fit_with_pairs(samples, &plain, found);
}

static const char *factor_text(struct factor factor, const char *const *names, bool is_alone)
{
    const char *name = names[factor.size];
    if (factor.kind == FACTOR_SIZE)
        return name;
    if (factor.kind == FACTOR_LARGER || factor.kind == FACTOR_SMALLER)
        return format("%s(%s, %s)", factor.kind == FACTOR_LARGER ? "MAX" : "MIN", name,
                      names[factor.other]);
    const char *quotient = factor.kind == FACTOR_QUOTIENT
                               ? format("%s / %s", name, names[factor.other])
                           : factor.kind == FACTOR_ROUNDED_DOWN
                               ? format("%s / %zu", name, factor.other)
                               : format("(%s + %zu) / %zu", name, factor.other - 1, factor.other);
    return is_alone ? quotient : format("(%s)", quotient);
}

/* The terms of one sign, without it. */
static strings terms_of_sign(formula sum, int sign, const char *const *names)
{
    strings terms = {0};
    EACH (term, sum) {
        const int64_t size = term->coefficient * sign;
        strings parts = {0};
        if (size != 1 || term->count == 0)
            PUSH(parts, format("%" PRId64, size));
        for (size_t i = 0; i < term->count; i++)
            PUSH(parts, factor_text(term->factors[i], names, size == 1 && term->count == 1));
        if (size > 0)
            PUSH(terms, join(parts, " * "));
    }
    return terms;
}

const char *formula_text(formula sum, const char *const *names)
{
    const strings added = terms_of_sign(sum, 1, names), taken = terms_of_sign(sum, -1, names);
    return format("%s%s%s", added.count ? join(added, " + ") : "0", taken.count ? " - " : "",
                  join(taken, " - "));
}

const char *positive_condition(formula sum, const char *const *names)
{
    EACH (term, sum)
        if (term->count && term->coefficient < 0)
            return format("%s > %s", join(terms_of_sign(sum, 1, names), " + "),
                          join(terms_of_sign(sum, -1, names), " + "));
    return NULL;
}
