#include "names.h"

#include <string.h>

#include "../target/target.h"

static const char reference_words[] =
    "c ref reference scalar generic plain portable naive fallback";

/* These need no feature beside them to mark a variant. */
static const char vector_words[] = "neon asimd mve helium sve sve2 sme sme2 simd asm";

/* These may stand beside a feature. */
static const char filler_words[] = "any arm intrinsics intrin opt";

static const char *feature_in(const char *word)
{
    static const char *const synonyms[][2] = {{"helium mvei mvef", "mve"},
                                              {"asimd", "neon"},
                                              {"aarch64 arm64 neon64", "a64"},
                                              {"aarch32 arm32 armv7", "a32"},
                                              {"dot", "dotprod"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (is_in_words(word, synonyms[i][0]))
            return synonyms[i][1];
    return contains(known_features(), word) ? word : NULL;
}

static size_t targets_with(const char *feature)
{
    size_t count = 0;
    const target_list targets = known_targets();
    EACH (target, targets)
        count += has_feature(*target, feature);
    return count;
}

/* The words from `start` to `end` are left out, or replaced by `word`. */
static const char *respelt(strings words, size_t start, size_t end, const char *word)
{
    strings kept = {0};
    for (size_t i = 0; i < words.count; i++)
        ADD(&kept, i < start || i >= end ? words.items[i] : i == start ? word : NULL);
    return join(kept, "_");
}

/* With empty ones, so that joining them gives the name again. */
static strings words_of(const char *name)
{
    strings words = {0};
    for (const char *at = name, *end = name; *end; at = end + 1) {
        end = at + strcspn(at, "_");
        PUSH(words, intern_bytes(at, (size_t)(end - at)));
    }
    return words;
}

/* Takes those words as the mark of a variant. The reference is marked in the same place, or with
 * `is_bare` not at all. */
static struct variant_name read_mark(strings words, size_t start, size_t end, bool is_bare,
                                     const struct table *functions)
{
    struct variant_name read = {.kernel = respelt(words, start, end, NULL)};
    bool is_vector = false;
    for (size_t i = start; i < end; i++) {
        const char *word = lower_case(words.items[i]), *feature = feature_in(word);
        if (!feature && !is_in_words(word, vector_words) && !is_in_words(word, filler_words))
            return (struct variant_name){0};
        if (feature && (!read.feature || targets_with(feature) < targets_with(read.feature)))
            read.feature = feature;
        is_vector |= is_in_words(word, vector_words);
        read.is_for_any_size |= equal(word, "any");
    }
    if (is_bare && is_vector)
        read.reference = look_up(functions, lower_case(read.kernel));
    const strings marks =
        split(!is_bare && (is_vector || read.feature) ? reference_words : "", " ");
    EACH (mark, marks)
        if (!read.reference)
            read.reference = look_up(functions, lower_case(respelt(words, start, end, *mark)));
    return read;
}

/* The shortest mark wins, so that to_fp16_neon goes with to_fp16_c and not with to_c. */
struct variant_name read_variant_name(const char *name, const struct table *functions)
{
    enum { LONGEST_MARK = 4 };
    const strings words = words_of(name);
    for (int is_bare = 0; is_bare < 2; is_bare++) {
        for (size_t length = 1; length <= LONGEST_MARK; length++) {
            for (size_t end = words.count; end > length; end--) {
                const struct variant_name read =
                    read_mark(words, end - length, end, is_bare, functions);
                /* blend_neon is no reference for blend_neon_dotprod. */
                if (read.reference &&
                    !(is_bare && read_variant_name(read.reference, functions).reference))
                    return read;
            }
        }
    }
    return (struct variant_name){0};
}

bool is_named_as_init(const char *name)
{
    return strcasestr(name, "_init") || strstr(name, "Init") || starts_with(name, "init") ||
           strcasestr(name, "setup");
}

size_t likeness_of_names(const char *a, const char *b)
{
    const size_t x = strlen(a), y = strlen(b), shorter = x < y ? x : y;
    size_t start = 0, end = 0;
    while (start < shorter && a[start] == b[start])
        start++;
    while (start + end < shorter && a[x - 1 - end] == b[y - 1 - end])
        end++;
    return start + end;
}
