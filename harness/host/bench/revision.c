#include "revision.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../project/source.h"
#include "../target/tool.h"

enum { MAX_COPIED_BYTES = 256 << 20 };

/* A hook's GIT_DIR and GIT_INDEX_FILE would lead git to the wrong repository. */
static strings git_in(const char *directory, const char *index)
{
    strings command = {0};
    ADD(&command, require_tool(find_tool("env", "coreutils")), "-u", "GIT_DIR", "-u",
        "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE");
    if (index)
        PUSH(command, format("GIT_INDEX_FILE=%s", index));
    ADD(&command, require_tool(find_tool("git", "git")), "-C", directory);
    return command;
}

/* Its output, or with -z the records of that. */
static strings records_of(strings command)
{
    const char *path = resolve_path(temporary_directory(), "git-output");
    text messages = {0};
    if (!run_tool(command, path, &messages))
        die("--against: %s", trimmed(text_of(&messages), messages.count));
    const text output = read_file(path, MAX_COPIED_BYTES);
    strings records = {0};
    for (size_t at = 0; at < output.count; at += strlen(output.items + at) + 1)
        PUSH(records, output.items + at);
    return records;
}

static const char *line_of(strings command)
{
    char *line = format("%s", records_of(command).items[0]);
    line[strcspn(line, "\n")] = '\0';
    return line;
}

struct revision find_revision(const struct request *request)
{
    const char *path = request->paths.items[0];
    strings top = git_in(is_directory(path) ? path : directory_of(path), NULL);
    ADD(&top, "rev-parse", "--show-toplevel");
    const char *root = real_path(line_of(top));

    strings verify = git_in(root, NULL);
    ADD(&verify, "rev-parse", "--verify", "--quiet", "--end-of-options",
        format("%s^{commit}", request->against));
    if (!output_of(verify))
        die("--against: the repository in %s has no commit '%s'; a shallow clone may need 'git "
            "fetch' first",
            root, request->against);
    return (struct revision){request->against, line_of(verify), root};
}

/* An index of its own lets git leave the files alone that the last copy has too. */
static void copy_commit(const char *root, const char *commit, const char *tree, const char *place)
{
    make_directories(tree);
    strings copy =
        git_in(root, format("%s/index-%016llx", place, (unsigned long long)hash_text(tree)));
    ADD(&copy, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c",
        "core.fsmonitor=false", "--work-tree", tree, "read-tree", "--reset", "-u",
        "--no-recurse-submodules", commit);
    records_of(copy);

    strings list = git_in(root, NULL);
    ADD(&list, "ls-tree", "-r", "-z", commit);
    const strings entries = records_of(list);
    EACH (entry, entries) {
        char pinned[80];
        const char *name = strchr(*entry, '\t') + 1;
        if (sscanf(*entry, "160000 commit %79s", pinned) == 1 &&
            exists(format("%s/%s/.git", root, name)))
            copy_commit(resolve_path(root, name), pinned, resolve_path(tree, name), place);
    }
}

static bool is_generated_input(const char *name)
{
    return *name != '.' && !strstr(name, "/.") &&
           (is_compiled(name) ||
            matches_words(name_of(name), "*.h *.hh *.hpp *.inc *.def compile_commands.json"));
}

/* A build may have generated config.h, which git ignores. Objects and archives are not copied,
 * since they hold today's code. */
static void copy_generated(const struct revision *revision, const struct session *session,
                           const char *tree, const char *place)
{
    strings list = git_in(revision->root, NULL), tracked = git_in(revision->root, NULL),
            copied = {0};
    ADD(&list, "ls-files", "-z", "--others", "--ignored", "--exclude-standard");
    ADD(&tracked, "ls-tree", "-r", "-z", "--name-only", revision->commit);
    const strings ignored = records_of(list), own = records_of(tracked);
    EACH (name, ignored) {
        const char *from = resolve_path(revision->root, *name), *to = resolve_path(tree, *name);
        if (!is_generated_input(*name) || is_beneath(from, session->build_directory) ||
            !is_file(from) || contains(own, *name))
            continue;
        const text contents = read_file(from, MAX_COPIED_BYTES);
        const char *moved = ends_with(from, ".json")
                                ? replaced(text_of(&contents), revision->root, tree)
                                : text_of(&contents);
        text old = {0};
        make_directories(directory_of(to));
        if (try_read_file(to, MAX_COPIED_BYTES, &old) || !equal(text_of(&old), moved))
            write_file(to, moved);
        PUSH(copied, *name);
    }

    const char *record = resolve_path(place, "generated");
    text before = {0};
    try_read_file(record, MAX_COPIED_BYTES, &before);
    const strings earlier = split(text_of(&before), "\n");
    EACH (name, earlier)
        if (!contains(copied, *name) && !contains(own, *name))
            unlink(resolve_path(tree, *name));
    write_file(record, join(copied, "\n"));
}

/* Where a file of the working tree is in the copy. */
static const char *moved_path(const struct revision *revision, const char *tree, const char *path)
{
    const char *real = real_path(path);
    return is_beneath(real, revision->root) ? format("%s%s", tree, real + strlen(revision->root))
                                            : real;
}

static void add_each(strings *command, const char *option, strings values)
{
    EACH (value, values)
        ADD(command, option, *value);
}

static void add_flags(strings *command, const char *option, strings flags, const char *root,
                      const char *tree)
{
    strings moved = {0};
    EACH (flag, flags)
        PUSH(moved, ends_with(*flag, root)
                        ? replaced(*flag, root, tree)
                        : replaced(*flag, format("%s/", root), format("%s/", tree)));
    if (moved.count)
        ADD(command, option, shell_line(moved));
}

static void add_options(strings *command, const struct revision *revision,
                        const struct request *request, const char *tree)
{
    EACH (target, request->targets) {
        const char *then = is_file(*target) ? moved_path(revision, tree, *target) : *target;
        ADD(command, "--target", is_file(*target) && !exists(then) ? real_path(*target) : then);
    }
    add_each(command, "--cc", request->compilers);
    add_each(command, "--opt", request->opts);
    add_each(command, "--kernel", request->kernels);
    add_each(command, "--variant", request->variants);
    add_each(command, "--core", request->cores);
    add_flags(command, "--cflags", request->cflags, revision->root, tree);
    add_flags(command, "--ldflags", request->ldflags, revision->root, tree);
    if (request->settings.count)
        ADD(command, "--set", settings_text(request->settings));
    if (request->vector_bits)
        ADD(command, "--vector-bits", format("%u", request->vector_bits));
    if (request->timeout > 0)
        ADD(command, "--timeout", real_text(request->timeout));
    if (request->no_cache)
        PUSH(*command, "--no-cache");
    ADD(command, "--seed", format("%u", (unsigned)request->seed), "-j",
        format("%u", request->jobs));
}

struct baseline baseline_at(const struct revision *revision, const struct session *session)
{
    const struct request *request = session->request;
    const char *place = resolve_path(session->build_directory, REVISION_DIRECTORY);
    const char *tree = resolve_path(place, "tree"), *report = resolve_path(place, "report.json");
    copy_commit(revision->root, revision->commit, tree, place);
    copy_generated(revision, session, tree, place);

    const char *directory = moved_path(revision, tree, ".");
    make_directories(directory);
    strings command = {0};
    ADD(&command, require_tool(find_tool("env", "coreutils")), "-C", directory,
        real_path("/proc/self/exe"), "bench", "--format", "json", "--build-dir",
        resolve_path(place, "build"));
    add_options(&command, revision, request, tree);
    const size_t options = command.count;
    EACH (path, request->paths)
        if (exists(moved_path(revision, tree, *path)))
            PUSH(command, moved_path(revision, tree, *path));
    if (command.count == options)
        die("--against: %s has no %s", revision->name, join(request->paths, " or "));

    /* Exit status 1 only means that some rows failed, and the others can still be compared. */
    text messages = {0};
    struct baseline baseline = {0};
    if (!run_tool(command, report, &messages) && state_of(report).size == 0)
        die("--against: %s cannot be benchmarked:\n%s", revision->name,
            replaced(trimmed(text_of(&messages), messages.count), format("%s/", tree), ""));
    die_on(read_baseline(report, &baseline));
    baseline.name = revision->name;
    baseline.is_revision = true;
    return baseline;
}
