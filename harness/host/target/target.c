#include "target.h"

#include <string.h>
#include <strings.h>

#include "../base/file.h"
#include "../base/ini_file.h"

/* Stored files have core_triple, which no model needs. */
static const char keys[] =
    "version base name features arch platform toolchain cflags gcc_cflags clang_cflags "
    "optional_cflags ldflags cpu board board_flags remote vector_bits streaming_bits core "
    "core_triple";

static const char default_names[] = "aarch64 aarch64-v82 aarch64-sve2 armv7 armv8-a32 cortex-m55";

/* Of the features that no default target has, only these select files by name: crc.c or to_bf16.c
 * may well be portable. */
static const char unmistakable_features[] = "i8mm sme sme2";

static const char thumb1_cores[] =
    "cortex-m0 cortex-m0plus cortex-m1 cortex-m23 armv6-m armv6s-m armv8-m.base";

enum { MAX_BASE_DEPTH = 16 };

static target_list targets;
static strings all_features;

bool is_native(const struct target *target)
{
    return equal(target->arch, "native");
}

bool has_feature(const struct target *target, const char *feature)
{
    return equal(feature, "any") || contains(target->features, feature);
}

static const char *single_word(const struct ini_entry *entry)
{
    if (entry->words.count > 1)
        die("%s: '%s' takes one word", entry->where, entry->key);
    return entry->words.count ? entry->words.items[0] : NULL;
}

static const char *one_of(const struct ini_entry *entry, strings choices)
{
    const char *word = lower_case(join(entry->words, " "));
    if (!contains(choices, word))
        die("%s: unknown %s '%s'%s", entry->where, entry->key, word, suggestion(word, choices));
    return word;
}

static strings with_features(strings inherited, const struct ini_entry *entry)
{
    strings features = COPY_OF(inherited);
    const strings names = listed_names(entry);
    EACH (name, names) {
        if ((*name)[strspn(*name, identifier_letters)] || equal(*name, "any"))
            die("%s: '%s' cannot name a feature; use letters, digits and '_'", entry->where, *name);
        add_unique(&features, *name);
    }
    return features;
}

length_list read_lengths(const struct ini_entry *entry)
{
    const bool is_streaming = equal(entry->key, "streaming_bits");
    const strings names = listed_names(entry);
    length_list lengths = {0};
    EACH (name, names) {
        int64_t bits;
        if (!parse_integer(*name, &bits) || bits < 128 || bits > 2048 || bits % 128 != 0 ||
            (is_streaming && (bits & (bits - 1))))
            die("%s: '%s' is not a %s 128 up to 2048", entry->where, *name,
                is_streaming ? "power of two from" : "multiple of");
        PUSH(lengths, (unsigned)bits);
    }
    return lengths;
}

bool has_length(length_list list, unsigned bits)
{
    EACH (length, list)
        if (*length == bits)
            return true;
    return false;
}

/* Flags and features add to those of a base, unless an empty value has cleared them. */
static void apply_entry(struct target *target, const struct ini_entry *entry, bool has_base)
{
    const struct {
        const char *key;
        const char **word;
        strings *flags;
    } fields[] = {
        {"name", &target->name, NULL},
        {"toolchain", &target->toolchain, NULL},
        {"cpu", &target->cpu, NULL},
        {"board", &target->board, NULL},
        {"core", &target->core, NULL},
        {"cflags", NULL, &target->cflags},
        {"gcc_cflags", NULL, &target->gcc_cflags},
        {"clang_cflags", NULL, &target->clang_cflags},
        {"optional_cflags", NULL, &target->optional_cflags},
        {"ldflags", NULL, &target->ldflags},
        {"board_flags", NULL, &target->board_flags},
    };
    const bool clears = has_base && entry->words.count == 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (equal(entry->key, fields[i].key) && fields[i].word)
            *fields[i].word = single_word(entry);
        if (equal(entry->key, fields[i].key) && fields[i].flags) {
            *fields[i].flags = clears ? (strings){0} : COPY_OF(*fields[i].flags);
            PUSH_ALL(*fields[i].flags, entry->words);
        }
    }
    if (equal(entry->key, "arch"))
        target->arch = one_of(entry, list_directory(format("%s/targets/arch", data_directory())));
    else if (equal(entry->key, "platform"))
        target->platform = one_of(entry, split("linux newlib", " "));
    else if (equal(entry->key, "features"))
        target->features =
            with_features(has_base && !clears ? target->features : (strings){0}, entry);
    else if (equal(entry->key, "vector_bits"))
        target->vector_bits = read_lengths(entry);
    else if (equal(entry->key, "streaming_bits"))
        target->streaming_bits = read_lengths(entry);
    else if (equal(entry->key, "remote"))
        target->remote = entry->words;
}

static const char *built_in_directory(void)
{
    return format("%s/targets", data_directory());
}

static strings built_in_names(void)
{
    const strings files = list_directory(built_in_directory());
    strings names = {0};
    EACH (file, files)
        if (ends_with(*file, ".ini"))
            PUSH(names, stem_of(*file));
    return names;
}

static const char *base_path(const struct ini_entry *entry, const char *directory)
{
    const char *name = join(entry->words, " ");
    if (contains(built_in_names(), lower_case(name)))
        return format("%s/%s.ini", built_in_directory(), lower_case(name));
    if (is_file(resolve_path(directory, name)))
        return resolve_path(directory, name);
    if (is_file(format("%s/%s.ini", directory, name)))
        return format("%s/%s.ini", directory, name);
    die("%s: '%s' is neither a built-in target nor a file beside this one%s", entry->where, name,
        suggestion(name, built_in_names()));
}

static void require(bool is_given, const char *path, const char *what)
{
    if (!is_given)
        die("%s: a target description needs %s", shown_path(path), what);
}

/* What the last -mcpu or -march names, without extensions, or "". */
static const char *core_in(strings flags)
{
    const char *core = "";
    EACH (flag, flags)
        if (starts_with(*flag, "-mcpu=") || starts_with(*flag, "-march="))
            core = strchr(*flag, '=') + 1;
    return trimmed(core, strcspn(core, "+"));
}

static struct target read_description(const char *path, int depth)
{
    const ini_entries entries = read_ini_file(path, split(keys, " "));
    struct target target = {0};
    bool has_version = false, has_base = false;
    EACH (entry, entries) {
        if (*entry->section)
            die("%s: a target description has no sections; remove [%s]", entry->where,
                entry->section);
        has_version |= equal(entry->key, "version");
        if (!equal(entry->key, "base"))
            continue;
        if (has_base)
            die("%s: a target has only one base", entry->where);
        if (depth == MAX_BASE_DEPTH)
            die("%s: the chain of bases leads back to this file", entry->where);
        target = read_description(base_path(entry, directory_of(path)), depth + 1);
        has_base = true;
    }
    require(has_version || has_base, path, "'version = 1'");
    target.name = stem_of(path);
    /* A base's optional_cflags come last, and would overrule this file's -march or -mcpu. */
    EACH (entry, entries)
        if (ends_with(entry->key, "cflags") && *core_in(entry->words))
            target.optional_cflags = (strings){0};
    EACH (entry, entries)
        apply_entry(&target, entry, has_base);
    return target;
}

static struct target *load_target(const char *path, const char *argument)
{
    struct target *target = allocate(sizeof *target);
    *target = read_description(path, 0);
    target->argument = argument;
    require(target->name && *target->name != '.' && !strchr(target->name, '/'), path,
            "a 'name' without a slash or a leading dot");
    require(target->arch && target->platform, path, "'arch' and 'platform'");
    require(is_native(target) || target->toolchain, path, "'toolchain', such as arm-none-eabi");

    EACH (feature, target->features)
        add_unique(&all_features, *feature);
    EACH (other, targets)
        if (equal((*other)->name, target->name))
            die("%s: there is already a %starget called '%s'; rename this one, as with 'name = "
                "my-%s'",
                shown_path(path), (*other)->is_built_in ? "built-in " : "", target->name,
                target->name);
    PUSH(targets, target);
    return target;
}

target_list known_targets(void)
{
    if (targets.count == 0) {
        strings names = built_in_names();
        SORT(names, compare_strings);
        EACH (name, names) {
            struct target *target =
                load_target(format("%s/%s.ini", built_in_directory(), *name), *name);
            target->is_built_in = true;
            target->is_default = is_in_words(*name, default_names);
        }
    }
    return targets;
}

strings known_features(void)
{
    known_targets();
    return COPY_OF(all_features);
}

strings file_name_features(void)
{
    strings features = split(unmistakable_features, " ");
    const target_list all = known_targets();
    EACH (target, all)
        if ((*target)->is_default || !(*target)->is_built_in)
            EACH (feature, (*target)->features)
                add_unique(&features, *feature);
    return features;
}

bool is_m_profile(const struct target *target)
{
    return target->board || (target->cpu && starts_with(target->cpu, "cortex-m")) ||
           matches_words(core_in(target->cflags), "cortex-m* armv*-m armv*-m.*");
}

static _Noreturn void refuse_thumb1(const char *core)
{
    die("%s has no Thumb-2, which the call wrapper needs; check its C code on cortex-m4", core);
}

void require_thumb2(const struct target *target)
{
    const char *core = core_in(target->cflags);
    if (is_in_words(core, thumb1_cores) || ends_with(core, ".small-multiply"))
        refuse_thumb1(format("the target %s is a %s, and", target->name, core));
}

const struct target *find_target(const char *name_or_path, const char *directory)
{
    const char *path = resolve_path(directory, name_or_path);
    const char *argument = exists(path) && !is_directory(path) ? shown_path(real_path(path)) : NULL;

    strings names = {0};
    known_targets();
    EACH (target, targets) {
        if (equal((*target)->name, name_or_path) || equal((*target)->argument, argument))
            return *target;
        PUSH(names, (*target)->name);
    }
    if (argument)
        return load_target(path, argument);
    if (strchr(name_or_path, '/') || ends_with(name_or_path, ".ini"))
        die("there is no target description at %s", name_or_path);
    EACH (target, targets)
        if (strcasecmp((*target)->name, name_or_path) == 0)
            return *target;
    if (is_in_words(name_or_path, thumb1_cores) || equal(name_or_path, "cortex-m0+"))
        refuse_thumb1(name_or_path);
    die("unknown target '%s'%s", name_or_path, suggestion(name_or_path, names));
}

target_list find_targets(strings names)
{
    target_list found = {0};
    EACH (name, names)
        PUSH(found, find_target(*name, "."));
    return names.count ? found : known_targets();
}

bool is_default_feature(const char *feature)
{
    const target_list all = known_targets();
    EACH (target, all)
        if ((*target)->is_default && has_feature(*target, feature))
            return true;
    return false;
}

static int compare_by_features(const void *a, const void *b)
{
    const struct target *const *x = (const struct target *const *)a,
                               *const *y = (const struct target *const *)b;
    return (int)(*x)->features.count - (int)(*y)->features.count;
}

target_list optional_targets(void)
{
    target_list optional = {0};
    const target_list all = known_targets();
    EACH (target, all) {
        bool has_more = false;
        EACH (feature, (*target)->features)
            has_more |= !is_default_feature(*feature);
        if (has_more && (*target)->is_built_in)
            PUSH(optional, *target);
    }
    SORT(optional, compare_by_features);
    return optional;
}
