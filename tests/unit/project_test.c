/* Which files a target builds, and with what. */
#include <string.h>

#include "../../harness/host/project/flags.h"
#include "../../harness/host/project/recorded_flags.h"
#include "../../harness/host/project/unit.h"
#include "scratch.h"

enum { SEED = 12, ROUNDS = 40 };

static void put_empty(const char *names)
{
    const strings paths = split(names, " ");
    EACH (path, paths)
        put(*path, "");
}

static struct unit_set units_of(const char *paths, const char *target)
{
    const struct project project = load_project(split(paths, " "));
    return units_for(&project, find_target(target, "."));
}

/* As in "a.c b.c:ref+twin(-DX|-O1)", with paths from the scratch directory. */
static const char *described(const char *paths, const char *target)
{
    static const char *const roles[] = {
        [UNIT_PORTABLE] = "", [UNIT_VECTOR] = ":vector", [UNIT_REFERENCE] = ":ref"};
    const struct unit_set set = units_of(paths, target);
    strings units = {0};
    EACH (unit, set.units) {
        strings flags = {0};
        EACH (flag, unit->flags)
            PUSH(flags, starts_with(*flag, "-I/") ? format("-I%s", shown_path(*flag + 2))
                                                  : shown_path(*flag));
        PUSH_ALL(flags, unit->dialect);
        if (unit->has_twin)
            PUSH_ALL(flags, unit->twin_flags);
        PUSH(units, format("%s%s%s%s", shown_path(unit->source), roles[unit->role],
                           unit->has_twin ? "+twin" : "",
                           flags.count ? format("(%s)", join(flags, "|")) : ""));
    }
    return join(units, " ");
}

static void names_select_files(void **state)
{
    (void)state;
    put_empty("a_neon.c b_i8mm.S crc.c dsp.c mve.c ref.c to_bf16.c x.h .hidden/h.c out/o.c "
              "out/CMakeCache.txt");
    assert_string_equal(described(".", "cortex-m55"),
                        "crc.c dsp.c mve.c:vector ref.c:ref to_bf16.c");
    assert_string_equal(described(".", "aarch64-v86"),
                        "a_neon.c:vector b_i8mm.S:vector crc.c dsp.c ref.c:ref to_bf16.c");
}

static void sections_overrule_names_in_any_letter_case(void **state)
{
    (void)state;
    put_empty("a_neon.c b.c c.c");
    put("lanecheck.ini", "[MVE]\nsources = a_neon.c\nexclude = c.c\n[Armv7 a64]\nsources = b.c\n");
    assert_string_equal(described(".", "cortex-m55"), "a_neon.c:vector");
    assert_string_equal(described(".", "armv7"), "b.c c.c");
}

static void cxx_is_a_source_like_any_other(void **state)
{
    (void)state;
    put_empty("p/found.cpp p/found_mve.cpp lib/any.cc lib/named.cxx");
    put("p/lanecheck.ini", "sources = ../lib/* ../lib/*.cxx\n");
    assert_string_equal(described("p", "armv7"), "p/found.cpp lib/any.cc lib/named.cxx");
}

static void listed_files_have_twins(void **state)
{
    (void)state;
    put_empty("a.c b.c c.c");
    put("lanecheck.ini", "twin = {a,b}.c\ntwin_cflags = -DPLAIN\n");
    assert_string_equal(described(".", "armv7"), "a.c+twin(-DPLAIN) b.c+twin(-DPLAIN) c.c");
}

static void only_other_macros_make_another_build(void **state)
{
    (void)state;
    put_empty("src/t.c");
    put("a/lanecheck.ini", "sources = ../src\ndefine = BITS=8\n");
    put("b/lanecheck.ini", "sources = ../src\ndefine = BITS=16\n");
    put("c/lanecheck.ini", "sources = ../src\ncflags = -D BITS=8 -O1\n");
    assert_string_equal(described("a b", "armv7"), "src/t.c(-DBITS=8) src/t.c(-DBITS=16)");
    assert_string_equal(described("a c", "armv7"), "src/t.c(-DBITS=8|-D|BITS=8|-O1)");

    put("src/lanecheck.ini", "define = ALL\n");
    assert_string_equal(described("src a b", "armv7"),
                        "src/t.c(-DALL|-DBITS=8) src/t.c(-DALL|-DBITS=16)");
    put("src/lanecheck.ini", "sources = t.c\ndefine = BITS=10\n");
    assert_string_equal(described("src a", "armv7"), "src/t.c(-DBITS=10) src/t.c(-DBITS=8)");
}

static void compile_commands_give_paths_macros_and_the_standard(void **state)
{
    (void)state;
    put_empty("src/a.c src/t.c inc/h.h gen/h.h p/spec.c");
    put("p/lanecheck.ini", "compile_commands = ../out\nsources = ../src\ndefine = OWN\n");
    put("out/flags.rsp", "-isystem ../gen\r\n");
    put("out/compile_commands.json",
        "[{\"directory\": \".\", \"file\": \"../src/a.c\", \"command\":"
        "  \"cc -I../inc -I /usr/include -DS=\\\\\\\"x\\\\\\\" -mavx2 -Werror -std=c99 -c a.c\"},"
        " {\"directory\": \".\", \"file\": \"../src/a.c\", \"command\":"
        "  \"cc -Da_EXPORTS -I../inc -DS=\\\\\\\"x\\\\\\\" -fPIC -std=c99 -c a.c\"},"
        " {\"directory\": \".\", \"file\": \"../src/t.c\","
        "  \"arguments\": [\"cc\", \"-D\", \"B=8\", \"@flags.rsp\"]},"
        " {\"directory\": \".\", \"file\": \"../src/t.c\", \"arguments\": [\"cc\", \"-DB=16\"]}]");
    assert_string_equal(described("p", "armv7"),
                        "p/spec.c(-I|inc|-DS=\"x\"|-I|gen|-DOWN|-std=c99) "
                        "src/a.c(-I|inc|-DS=\"x\"|-DOWN|-std=c99) "
                        "src/t.c(-DB=8|-isystem|gen|-DOWN) src/t.c(-DB=16|-DOWN)");
}

static void compile_commands_may_spell_a_flag_in_any_way(void **state)
{
    (void)state;
    static const struct {
        const char *command, *flags;
    } spellings[] = {
        {"cc -Xclang -include-pch -Xclang k.pch -Xclang -include -Xclang k.h", "-include|k.h"},
        {"cc --include=k.h --imacros k.h", "-include|k.h|-imacros|k.h"},
        {"cc -Wp,-DA=1,-UB -Xpreprocessor -DC", "-DA=1|-UB|-DC"},
        {"cc --define-macro=A --undefine-macro B --std c99", "-DA|-UB|-std=c99"},
        {"cc --include-directory=inc -iquoteinc -idirafter inc",
         "-I|inc|-iquote|inc|-idirafter|inc"},
        {"cc -Wa,--defsym,A=1 -o -DB -MT -DC", "-Wa,--defsym,A=1"},
        {"cl.exe /DA /Iinc /FIk.h /W4", "-DA|-I|inc|-include|k.h"},
        {"cc -Ofast -fno-strict-aliasing -fsigned-char -fPIC",
         "-ffast-math|-fno-strict-aliasing|-fsigned-char"},
    };
    put_empty("k.h inc/h.h");
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        strings flags = meaningful_flags(split(spellings[i].command, " "), real_path("."));
        EACH (flag, flags)
            *flag = shown_path(*flag);
        assert_string_equal(join(flags, "|"), spellings[i].flags);
    }
}

static void an_ini_speaks_for_a_folder_beneath_it_that_is_named_alone(void **state)
{
    (void)state;
    put_empty("lib/common.c lib/a/spec.c lib/a/old.c lib/b/spec.c tables.c");
    put("lib/lanecheck.ini", "define = TOP\nexclude = a/old.c\nsources = ../tables.c\n");
    put("lib/a/lanecheck.ini", "define = OWN\n");
    assert_string_equal(described("lib/a", "armv7"), "lib/a/spec.c(-DTOP|-DOWN) tables.c(-DTOP)");
}

static void a_cmake_cache_hides_only_what_cmake_made(void **state)
{
    (void)state;
    put_empty("out/CMakeCache.txt out/made.c in/CMakeCache.txt in/CMakeLists.txt in/a.c "
              "in/CMakeFiles/probe.c stray/CMakeCache.txt stray/b.c");
    put("stray/deep/spec.c", "#include <lanecheck.h>\n");
    assert_string_equal(described(".", "armv7"), "in/a.c stray/b.c stray/deep/spec.c");
}

static void allow_holds_for_its_own_specs_and_sections(void **state)
{
    (void)state;
    put_empty("a/spec.c b/spec.c c/spec.c");
    put("a/lanecheck.ini", "allow = X18, vacuous\nsources = ../c\n[mve]\nallow = fp-flags\n");
    const struct project project = load_project(split("a b", " "));
    const struct target *armv7 = find_target("armv7", "."), *m55 = find_target("cortex-m55", ".");
    assert_true(is_allowed(&project, "x18", real_path("a/spec.c"), armv7));
    assert_true(is_allowed(&project, "vacuous", real_path("c/spec.c"), armv7));
    assert_false(is_allowed(&project, "x18", real_path("b/spec.c"), armv7));
    assert_false(is_allowed(&project, "fp-flags", real_path("a/spec.c"), armv7));
    assert_true(is_allowed(&project, "fp-flags", real_path("a/spec.c"), m55));
}

/* A model of the rule, against files that are found, listed, excluded and put in sections. */
static void every_file_is_built_once_where_the_rules_say(void **state)
{
    (void)state;
    static const char *const suffixes[] = {"plain", "neon", "mve", "sve2", "sme", "sha3"};
    static const char *const sections[] = {"a64", "mve", "armv7"};
    unsigned seed = SEED;
    for (int round = 0; round < ROUNDS; round++) {
        const target_list targets = known_targets();
        const struct target *target = targets.items[(size_t)rand_r(&seed) % targets.count];
        const char *directory = format("r%d", round);
        text top = {0}, rest = {0};
        strings wanted = {0}, built = {0};
        for (int i = 0; i < 8; i++) {
            const size_t suffix = (size_t)rand_r(&seed) % COUNT_OF(suffixes);
            const char *section = sections[(size_t)rand_r(&seed) % COUNT_OF(sections)];
            const char *name = format("f%d_%s.c", i, suffixes[suffix]);
            const int says = rand_r(&seed);
            put(resolve_path(directory, name), "");
            bool is_built = suffix == 0 || suffix == COUNT_OF(suffixes) - 1 ||
                            has_feature(target, suffixes[suffix]);
            if (says & 1)
                append(&top, "sources = %s\n", name);
            if (says & 2) {
                append(&rest, "[%s]\nsources = %s\n", section, name);
                is_built = has_feature(target, section) || equal(target->name, section);
            }
            if (says % 7 == 0)
                append(&top, "exclude = %s\n", name);
            else if (is_built)
                PUSH(wanted, name);
        }
        put(resolve_path(directory, "lanecheck.ini"),
            format("%s%s", text_of(&top), text_of(&rest)));
        const struct unit_set set = units_of(directory, target->name);
        EACH (unit, set.units)
            PUSH(built, name_of(unit->source));
        assert_string_equal(join(built, " "), join(wanted, " "));
    }
}

static void flags_that_hide_debug_information_are_dropped(void **state)
{
    (void)state;
    put("more", "-gtoggle '-DA=b c' -fdebug-types-section");
    const strings flags = split("-g0 -O1 -gsplit-dwarf -ffile-prefix-map=/=. @more -MMD -MF x.d "
                                "-mllvm -global-isel -std=c11 -std=gnu++20",
                                " ");
    assert_string_equal(join(usable_flags(flags, false), "|"),
                        "-O1|-DA=b c|-mllvm|-global-isel|-std=c11");
    assert_string_equal(join(usable_flags(flags, true), "|"),
                        "-O1|-DA=b c|-mllvm|-global-isel|-std=gnu++20");
}

static void a_base_is_extended_or_cleared(void **state)
{
    (void)state;
    put("one.ini", "base = cortex-m55\nfeatures = cde\ncflags = -DONE\ncpu =\nboard =\n");
    put("two.ini", "features =\nbase = one\nremote = ssh 'my pi'\n");
    const struct target *one = find_target("one.ini", "."), *two = find_target("two.ini", ".");
    assert_string_equal(join(one->features, " "), "mve cde");
    assert_string_equal(join(two->cflags, " "), "-mcpu=cortex-m55 -mthumb -mfloat-abi=hard -DONE");
    assert_true(!two->cpu && !two->board && !two->is_default && two->features.count == 0);
    assert_string_equal(two->name, "two");
    assert_string_equal(join(two->remote, "|"), "ssh|my pi");
}

static void optional_targets_have_a_feature_beyond_the_default_ones(void **state)
{
    (void)state;
    assert_true(is_default_feature("sve2") && is_default_feature("any"));
    assert_false(is_default_feature("bf16"));
    strings names = {0};
    const target_list targets = optional_targets();
    EACH (target, targets)
        PUSH(names, (*target)->name);
    assert_string_equal(join(names, " "), "cortex-m4 aarch64-v86 aarch64-sme aarch64-sme2");
}

/* Last, since a target stays loaded. */
static void the_features_of_a_users_target_select_files(void **state)
{
    (void)state;
    put_empty("dsp.c");
    put("m4.ini", "base = cortex-m4\n");
    const struct target *own = find_target("m4.ini", ".");
    assert_false(own->is_built_in);
    assert_ptr_equal(find_target("m4", "."), own);
    assert_string_equal(described(".", "m4"), "dsp.c:vector");
    assert_string_equal(described(".", "armv7"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(names_select_files),
        IN_SCRATCH(sections_overrule_names_in_any_letter_case),
        IN_SCRATCH(cxx_is_a_source_like_any_other),
        IN_SCRATCH(listed_files_have_twins),
        IN_SCRATCH(only_other_macros_make_another_build),
        IN_SCRATCH(compile_commands_give_paths_macros_and_the_standard),
        IN_SCRATCH(compile_commands_may_spell_a_flag_in_any_way),
        IN_SCRATCH(an_ini_speaks_for_a_folder_beneath_it_that_is_named_alone),
        IN_SCRATCH(a_cmake_cache_hides_only_what_cmake_made),
        IN_SCRATCH(allow_holds_for_its_own_specs_and_sections),
        IN_SCRATCH(every_file_is_built_once_where_the_rules_say),
        IN_SCRATCH(flags_that_hide_debug_information_are_dropped),
        IN_SCRATCH(a_base_is_extended_or_cleared),
        IN_SCRATCH(optional_targets_have_a_feature_beyond_the_default_ones),
        IN_SCRATCH(the_features_of_a_users_target_select_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
