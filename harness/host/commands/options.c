#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "../base/file.h"
#include "commands.h"

static struct request request;

struct option {
    const char *name, *value, *commands, *help;

    /* One of these is set: the field of the request, or a function for a value of its own form. */
    bool *flag;
    const char **word;
    strings *list;      /* separated by commas */
    strings *arguments; /* split as a shell would */
    uint32_t *whole;
    double *real;
    void (*parse)(const char *value);

    double min, max; /* of a number */
};

static uint32_t whole_number(const char *option, const char *value, int64_t min, int64_t max)
{
    int64_t number;
    if (!parse_integer(value, &number) || number < min || number > max)
        die("%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", option, min, max,
            value);
    return (uint32_t)number;
}

static double real_number(const char *option, const char *value, double min, double max)
{
    double number;
    if (!parse_real(value, &number) || number < min || number > max)
        die("%s takes a number from %g to %g, not '%s'", option, min, max, value);
    return number;
}

static const char *one_of(const char *what, const char *value, const char *choices)
{
    if (!is_in_words(value, choices))
        die("unknown %s '%s'; the choices are %s", what, value, join(split(choices, " "), ", "));
    return value;
}

static void parse_levels(const char *value)
{
    const strings levels = split(value, ",");
    EACH (level, levels)
        add_unique(&request.opts, one_of("optimisation level", *level + (**level == '-'),
                                         "O0 O1 O2 O3 Os Oz Og Ofast"));
}

static void parse_set(const char *value)
{
    const char *error = parse_settings(value, &request.settings);
    if (error)
        die("--set: %s", error);
}

static void parse_seed(const char *value)
{
    if (!equal(value, "random"))
        request.seed = whole_number("--seed", value, 0, UINT32_MAX);
    else if (getrandom(&request.seed, sizeof request.seed, 0) == sizeof request.seed)
        note("the seed is %" PRIu32, request.seed);
    else
        die("the system gave no random seed; pass --seed a number");
}

static void parse_case(const char *value)
{
    request.case_seed = whole_number("--case", value, 0, UINT32_MAX);
    request.has_case = true;
}

static void parse_vector_bits(const char *value)
{
    request.vector_bits = whole_number("--vector-bits", value, 128, 2048);
    if (request.vector_bits % 128 != 0)
        die("--vector-bits takes a multiple of 128, not %s", value);
}

static void parse_shard(const char *value)
{
    const strings parts = split(value, "/");
    int64_t index = 0, count = 0;
    if (parts.count != 2 || !parse_integer(parts.items[0], &index) ||
        !parse_integer(parts.items[1], &count) || index < 1 || index > count || count > UINT16_MAX)
        die("--shard takes I/N with I from 1 to N, such as 2/4, not '%s'", value);
    request.shard = (unsigned)index - 1;
    request.shards = (unsigned)count;
}

static void parse_threshold(const char *value)
{
    const char *number = trimmed(value, strlen(value) - ends_with(value, "%"));
    request.threshold = real_number("--threshold", number, 0, 100000);
}

#define BUILDING "check bench golden mutate list debug lib"
#define RUNNING "check bench golden mutate list debug"

static const struct option options[] = {
    {"--target", "A,B", BUILDING " draft doctor targets", "target names or description files",
     .list = &request.targets},
    {"--cc", "gcc,clang", BUILDING " doctor", "compilers, by name or path",
     .list = &request.compilers},
    {"--opt", "O0,O2", BUILDING, "optimisation levels (default O2)", .parse = parse_levels},
    {"--kernel", "GLOB", RUNNING " draft", "only these kernels", .list = &request.kernels},
    {"--variant", "GLOB", "check bench mutate list debug draft", "only these variants",
     .list = &request.variants},
    {"--set", "n=17,k=3", "check bench mutate debug", "fix parameters", .parse = parse_set},
    {"--seed", "N|random", RUNNING, "the seed of check's cases (default 1)", .parse = parse_seed},
    {"--cases", "N", "check mutate debug", "cases for each variant (default: by their cost)",
     .whole = &request.cases, .min = 1, .max = 1000000000},
    {"--case", "N", "check debug", "run one case, as a replay command does", .parse = parse_case},
    {"--vector-bits", "N", "check bench mutate debug", "one SVE or streaming vector length",
     .parse = parse_vector_bits},
    {"--timeout", "SECONDS", RUNNING " draft", "the limit for one case (default 10)",
     .real = &request.timeout, .min = 0.01, .max = 86400},
    {"--shard", "I/N", "check", "run part I of N, from 1/N to N/N", .parse = parse_shard},
    {"--coverage", NULL, "check", "report the code that never ran", .flag = &request.coverage},
    {"--strict", NULL, "check debug", "make warnings faults", .flag = &request.strict},
    {"--keep-going", NULL, "check debug", "list each distinct fault of a variant",
     .flag = &request.keep_going},
    {"--known", "FILE", "check", "accept the faults that it lists", .word = &request.known},
    {"--save-known", "FILE", "check", "list today's faults there", .word = &request.save_known},
    {"--no-cache", NULL, "check bench", "run everything, and reuse no result",
     .flag = &request.no_cache},
    {"--core", "A,B", "bench", "the cores to model, in place of the target's",
     .list = &request.cores},
    {"--annotate", NULL, "bench", "disassemble with execution counts", .flag = &request.annotate},
    {"--measure", NULL, "bench", "time the call, on hardware", .flag = &request.measure},
    {"--save", "FILE", "bench", "write a baseline", .word = &request.save},
    {"--baseline", "FILE", "bench", "exit 1 if a cost has grown", .word = &request.baseline},
    {"--against", "REV", "bench", "the same, against a git revision", .word = &request.against},
    {"--threshold", "PERCENT", "bench", "the growth to allow (default 0)",
     .parse = parse_threshold},
    {"--update", NULL, "golden", "rewrite the files", .flag = &request.update},
    {"--mutants", "N", "mutate", "the most for each variant (default 100)",
     .whole = &request.mutants, .min = 1, .max = 1000000},
    {"--header", "FILE", "draft", "a header that declares the functions", .list = &request.headers},
    {"--overread", "BYTES", "draft", "let every buffer be read so far past its end",
     .whole = &request.overread, .min = 0, .max = LC_MAX_SLACK},
    {"--output", "FILE", "lib draft", "the file to write", .word = &request.output},
    {"--cflags", "FLAGS", BUILDING " draft", "more compiler flags", .arguments = &request.cflags},
    {"--ldflags", "FLAGS", RUNNING " draft", "more linker flags", .arguments = &request.ldflags},
    {"--build-dir", "DIR", BUILDING " draft doctor", "where to build (default .lanecheck)",
     .word = &request.build_directory},
    {"-j", "N", BUILDING " draft doctor", "jobs at once (default: one for each processor)",
     .whole = &request.jobs, .min = 1, .max = 1024},
    {"--format", "FORMAT", "check bench golden mutate draft list doctor targets", "one of",
     .word = &request.format},
};

static _Noreturn void print_help(const struct command *command)
{
    printf("Usage: lanecheck %s %s%s[OPTION...]\n%s.\n\n", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
    for (const struct option *option = options; option < options + COUNT_OF(options); option++)
        if (is_in_words(command->name, option->commands))
            printf("  %-21s %s%s\n",
                   format("%s %s", option->name, option->value ? option->value : ""), option->help,
                   option->word == &request.format ? format(": %s", command->formats) : "");
    exit(EXIT_PASSED);
}

static void store_value(const struct option *option, const char *value)
{
    if (option->word) {
        *option->word = value;
    } else if (option->list) {
        /* The path of a target or a compiler may hold a comma. */
        const strings items = split(value, exists(value) ? "" : ",");
        EACH (item, items)
            add_unique(option->list, *item);
    } else if (option->arguments) {
        if (!split_words(value, option->arguments))
            die("%s: a quote is not closed in: %s", option->name, value);
    } else if (option->whole) {
        *option->whole =
            whole_number(option->name, value, (int64_t)option->min, (int64_t)option->max);
    } else if (option->real) {
        *option->real = real_number(option->name, value, option->min, option->max);
    } else {
        option->parse(value);
    }
}

static const struct option *find_option(const struct command *command, const char *name)
{
    strings names = {0};
    for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
        const bool applies = is_in_words(command->name, option->commands);
        if (equal(name, option->name) && !applies)
            die("%s is not an option of '%s', but of: %s", name, command->name, option->commands);
        if (equal(name, option->name))
            return option;
        if (applies)
            PUSH(names, option->name);
    }
    die("unknown option '%s'%s", name, suggestion(name, names));
}

/* Returns the last argument that the option took. */
static char *const *take_option(const struct command *command, char *const *at)
{
    const size_t length = starts_with(*at, "-j") ? 2 : strcspn(*at, "=");
    const struct option *option = find_option(command, intern_bytes(*at, length));
    const char *value = (*at)[length] ? *at + length + ((*at)[length] == '=') : NULL;
    if (option->flag) {
        if (value)
            die("%s takes no value", option->name);
        *option->flag = true;
        return at;
    }
    value = value ? value : *++at;
    if (!value || (!option->arguments && !value[strspn(value, ", ")]))
        die("%s needs a value: %s %s", option->name, option->name, option->value);
    store_value(option, value);
    one_of("format", request.format, command->formats);
    return at;
}

static unsigned processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

const struct request *parse_options(const char *program, const struct command *command,
                                    char *const *arguments)
{
    request = (struct request){.program = program,
                               .format = split(command->formats, " ").items[0],
                               .jobs = processor_count(),
                               .seed = DEFAULT_SEED,
                               .shards = 1};
    add_array(&request.arguments, (const char *const *)arguments);
    bool takes_options = true;
    for (char *const *at = arguments; *at; at++) {
        if (!takes_options || **at != '-')
            PUSH(request.paths, *at);
        else if (equal(*at, "--"))
            takes_options = false;
        else if (equal(*at, "--help") || equal(*at, "-h"))
            print_help(command);
        else
            at = take_option(command, at);
    }
    for (size_t i = 1; i < request.settings.count && !equal(command->name, "bench"); i++)
        if (is_same_name(&request.settings.items[i - 1], &request.settings.items[i]))
            die("--set: only bench takes alternatives; give '%s' one value",
                request.settings.items[i].name);
    if (request.paths.count && !*command->operands)
        die("'%s' takes no argument, but was given '%s'", command->name, request.paths.items[0]);
    if (request.paths.count == 0 && starts_with(command->operands, "[PATH"))
        PUSH(request.paths, ".");
    return &request;
}
