#include "known.h"

#include <string.h>

#include "../base/file.h"
#include "../project/known_file.h"

enum { MAX_KNOWN_BYTES = 4 << 20 };

struct named_list {
    struct known_file file;
    const struct project_file *ini; /* with `entry`, what names it; NULL for an option */
    const struct ini_entry *entry;
};

struct known_lists {
    const struct session *session;
    LIST(struct named_list) all;
    struct table used; /* the places of the lines that have accepted a fault */
};

static struct known_file read_known(const char *path, const char *where)
{
    struct known_file file = {.path = path};
    if (!exists(path))
        die("%s: there is no file %s; 'lanecheck check --save-known FILE' writes one", where,
            shown_path(path));
    die_on(parse_known(read_text_file(path, MAX_KNOWN_BYTES), &file));
    return file;
}

struct known_lists *load_known(const struct session *session)
{
    const struct request *request = session->request;
    const char *named = request->save_known ? request->save_known : request->known;
    struct known_lists *lists = allocate(sizeof *lists);
    lists->session = session;
    if (request->save_known && request->known && !equal(request->known, request->save_known))
        die("--save-known reads the file that it writes, so leave out --known");
    if (named)
        PUSH(lists->all, (struct named_list){.file = request->save_known && !exists(named)
                                                         ? new_known_file(named)
                                                         : read_known(named, "--known")});
    EACH (ini, session->project.inis)
        EACH (entry, ini->entries)
            EACH (word, entry->words)
                if (!named && equal(entry->key, "known"))
                    PUSH(lists->all,
                         (struct named_list){
                             read_known(resolve_path(ini->directory, *word), entry->where), ini,
                             entry});
    return lists->all.count ? lists : NULL;
}

/* Such as "armv7/clang/O3". */
static const char *build_word(const struct build *build)
{
    return format("%s/%s/%s", build->recipe.target->name, name_of(build->recipe.compiler),
                  build->recipe.opt);
}

static const char *buffer_word(const struct lc_fault *fault)
{
    const char *name = trimmed(fault->subject, strcspn(fault->subject, "["));
    return *name ? name : NO_BUFFER;
}

static bool is_for_build(const struct named_list *list, const struct known_line *line,
                         const struct build *build)
{
    if (!line->words.count || (list->entry && !applies(list->entry, build->recipe.target)))
        return false;
    const char *pattern = lower_case(line->words.items[KNOWN_TARGET]);
    return is_match(
        pattern, lower_case(strchr(pattern, '/') ? build_word(build) : build->recipe.target->name));
}

static bool is_for_kernel(const struct named_list *list, const struct known_line *line,
                          const struct build *build, const struct kernel *kernel)
{
    return line->words.count && is_match(line->words.items[KNOWN_KERNEL], kernel->name) &&
           is_for_build(list, line, build) && (!list->ini || covers_spec(list->ini, kernel->file));
}

static bool accepts(const struct named_list *list, const struct known_line *line,
                    const struct build *build, const struct kernel *kernel,
                    const struct lc_fault *fault)
{
    const char *const *words = line->words.items;
    return is_for_kernel(list, line, build, kernel) &&
           is_match(words[KNOWN_VARIANT], kernel->functions.items[fault->function].name) &&
           is_match(words[KNOWN_KIND], lc_kinds[fault->kind].name) &&
           is_match(words[KNOWN_BUFFER], buffer_word(fault));
}

static const char *place_of_line(const struct named_list *list, const struct known_line *line)
{
    return format("%s:%d", shown_path(list->file.path), line->number);
}

/* The places of the lines that accept it. */
static strings lines_for(const struct known_lists *lists, const struct build *build,
                         const struct kernel *kernel, const struct lc_fault *fault)
{
    strings places = {0};
    EACH (list, lists->all)
        EACH (line, list->file.lines)
            if (accepts(list, line, build, kernel, fault))
                PUSH(places, place_of_line(list, line));
    return places;
}

bool is_listed(const struct known_lists *lists, const struct build *build,
               const struct kernel *kernel, const struct lc_fault *fault)
{
    return lists && lines_for(lists, build, kernel, fault).count;
}

void accept_known(struct known_lists *lists, verdict_list verdicts)
{
    EACH (verdict, verdicts) {
        const failure_list faults = faults_of(verdict);
        verdict->faults = (failure_list){0};
        EACH (fault, faults) {
            const strings places =
                lines_for(lists, verdict->build, verdict->kernel, &(*fault)->outcome.fault);
            failure_list *home = places.count ? &verdict->known : &verdict->faults;
            PUSH(*home, *fault);
            add_keys(&lists->used, places);
        }
        verdict->failure = verdict->faults.count ? verdict->faults.items[0] : NULL;
    }
}

/* Whether the run had every row that the line may mean, whether or not there is any. */
static bool had_all_rows(const struct known_lists *lists, const struct named_list *list,
                         const struct known_line *line)
{
    const struct session *session = lists->session;
    const struct request *request = session->request;
    const char *const *words = line->words.items;
    const char *kernel = words[KNOWN_KERNEL], *variant = words[KNOWN_VARIANT];
    bool has_build = false, has_kernel = false, is_inside = false;
    EACH (build, session->builds) {
        has_build |= is_for_build(list, line, *build);
        EACH (own, (*build)->kernels)
            has_kernel |= equal(own->name, kernel) && is_for_kernel(list, line, *build, own);
    }
    /* The list of a whole project also has lines for the folders that a run leaves out. */
    EACH (path, session->project.paths)
        is_inside |= is_beneath(
            list->ini ? list->ini->directory : real_path(directory_of(list->file.path)), *path);
    return has_build && (has_kernel || is_inside) &&
           (session->has_all_targets || !strchr(words[KNOWN_TARGET], '*')) &&
           (strchr(kernel, '*') ? !request->kernels.count : matches(request->kernels, kernel)) &&
           (strchr(variant, '*') ? !request->variants.count : matches(request->variants, variant));
}

static bool is_gone(const struct known_lists *lists, const struct named_list *list,
                    const struct known_line *line, verdict_list verdicts)
{
    const struct request *request = lists->session->request;
    if (!line->words.count || look_up(&lists->used, place_of_line(list, line)) ||
        request->has_case || request->settings.count || request->vector_bits ||
        !had_all_rows(lists, list, line))
        return false;
    for (enum lc_kind kind = 0; kind < LC_KINDS; kind++)
        if (lc_kinds[kind].is_warning && !request->strict &&
            equal(lc_kinds[kind].name, line->words.items[KNOWN_KIND]))
            return false;
    /* A shard has only some of a line's rows, unless the line is for just one. */
    bool has_row = false;
    EACH (verdict, verdicts) {
        if (!verdict->build || !is_for_kernel(list, line, verdict->build, verdict->kernel))
            continue;
        if (function_of(verdict) == 0 && verdict->golden != GOLDEN_FAILED)
            return false; /* the reference failed, so its variants did not run */
        has_row = true;
    }
    size_t builds = 0;
    EACH (build, lists->session->builds)
        builds += is_for_build(list, line, *build);
    return request->shards == 1 ||
           (has_row && builds == 1 && !strchr(line->words.items[KNOWN_KERNEL], '*'));
}

strings kernels_in_doubt(const struct known_lists *lists, verdict_list verdicts)
{
    strings kernels = {0};
    EACH (list, lists->all)
        EACH (line, list->file.lines)
            if (is_gone(lists, list, line, verdicts))
                EACH (verdict, verdicts)
                    if (verdict->build &&
                        is_for_kernel(list, line, verdict->build, verdict->kernel))
                        add_unique(&kernels, verdict->kernel->name);
    return kernels;
}

strings gone_faults(const struct known_lists *lists, verdict_list verdicts)
{
    strings messages = {0};
    EACH (list, lists->all)
        EACH (line, list->file.lines)
            if (is_gone(lists, list, line, verdicts))
                PUSH(messages, format("%s: %s", place_of_line(list, line), join(line->words, " ")));
    return messages;
}

static strings words_for(const char *target, const struct verdict *verdict,
                         const struct lc_fault *fault)
{
    strings words = {0};
    ADD(&words, target, verdict->kernel->name, verdict->function->name, lc_kinds[fault->kind].name,
        buffer_word(fault));
    return words;
}

/* A fault that only some of a target's builds have is listed for each of those. */
static strings new_words(const struct session *session, const struct table *seen,
                         const struct verdict *verdict, const struct lc_fault *fault)
{
    const struct target *target = verdict->build->recipe.target;
    EACH (build, session->builds)
        if ((*build)->recipe.target == target &&
            !look_up(seen, shell_line(words_for(build_word(*build), verdict, fault))))
            return words_for(build_word(verdict->build), verdict, fault);
    return words_for(target->name, verdict, fault);
}

static void add_new_faults(const struct session *session, struct known_file *file,
                           verdict_list verdicts)
{
    struct table seen = {0}, added = {0};
    EACH (verdict, verdicts)
        EACH (fault, verdict->faults)
            add_key(&seen, shell_line(words_for(build_word(verdict->build), verdict,
                                                &(*fault)->outcome.fault)));
    EACH (verdict, verdicts) {
        EACH (fault, verdict->faults) {
            const struct known_line line =
                known_line_of(new_words(session, &seen, verdict, &(*fault)->outcome.fault));
            if (add_key(&added, line.text))
                PUSH(file->lines, line);
        }
    }
}

void save_known(struct known_lists *lists, verdict_list verdicts)
{
    struct named_list *list = lists->all.items;
    size_t removed = 0;
    EACH (line, list->file.lines) {
        if (is_gone(lists, list, line, verdicts)) {
            remove_fault(line);
            removed++;
        }
    }
    const size_t count = list->file.lines.count;
    add_new_faults(lists->session, &list->file, verdicts);
    make_directories(directory_of(list->file.path));
    write_file(list->file.path, print_known(&list->file));
    note("wrote %s: %s added, %zu removed", shown_path(list->file.path),
         plural(list->file.lines.count - count, "fault"), removed);
    accept_known(lists, verdicts);
}
