#include "../draft/draft.h"

#include <string.h>
#include <sys/stat.h>

#include "../base/file.h"
#include "../report/report.h"
#include "commands.h"

static void require_free(const char *output)
{
    struct stat status;
    if (lstat(output, &status) == 0)
        die("%s already exists, and nothing is overwritten; give --output a new name, and the "
            "functions that have a spec are skipped",
            shown_path(output));
}

/* Returns the output's absolute path. */
static const char *check_files(const struct request *request)
{
    if (!request->headers.count || !request->output)
        die("draft needs --header FILE, which declares the functions, and --output FILE, the spec "
            "to write");
    EACH (header, request->headers) {
        if (!is_file(*header))
            die("--header: there is no file %s", *header);
        if (strpbrk(real_path(*header), "\"\n"))
            die("--header: C cannot include a path with a quote or a line break, as in %s",
                real_path(*header));
    }
    if (!ends_with(request->output, ".c"))
        die("--output: a spec is a C file, so end its name in .c");
    require_free(request->output);
    make_directories(directory_of(request->output));
    return resolve_path(real_path(directory_of(request->output)), name_of(request->output));
}

static void print_rows(draft_list drafts)
{
    json_t *rows = json_array();
    EACH (draft, drafts) {
        const char *reason = (*draft)->reason;
        json_array_append_new(rows,
                              json_pack("{s:o, s:s, s:o, s:o}", "function",
                                        json_text((*draft)->pair.reference->name), "status",
                                        reason ? "skipped" : "drafted", "reason", json_text(reason),
                                        "kernel", json_text(reason ? NULL : (*draft)->kernel)));
    }
    print_document(json_pack("{s:o}", "results", rows));
}

/* Each reason once, with its functions. */
static void print_summary(draft_list drafts, const char *output)
{
    struct table printed = {0};
    size_t drafted = 0;
    EACH (draft, drafts) {
        const char *reason = (*draft)->reason;
        drafted += !reason;
        if (!reason || !add_key(&printed, reason))
            continue;
        strings names = {0};
        EACH (other, drafts)
            if (equal((*other)->reason, reason))
                PUSH(names, (*other)->pair.reference->name);
        printf("%sSKIPPED%s %s\n  %s\n", colour(YELLOW), colour(PLAIN), join(names, ", "), reason);
    }
    printf("%zu drafted, %zu skipped%s\n", drafted, drafts.count - drafted,
           drafted ? format("; wrote %s", output) : "");
}

int draft_command(const struct request *request)
{
    const char *output = check_files(request);
    const struct session session = plan_session(request);
    const struct drafts drafts = draft_session(&session, output);
    if (drafts.text) {
        require_free(output); /* drafting takes a while */
        write_file(output, drafts.text);
    }
    if (equal(request->format, "json"))
        print_rows(drafts.all);
    else if (drafts.all.count)
        print_summary(drafts.all, request->output);
    fflush(stdout);
    if (drafts.failed_files)
        note("%s", drafts.failed_files);
    if (drafts.all.count == 0)
        die("%s %s; name them like f_c and f_neon, or list the sources under 'twin' in "
            "lanecheck.ini if #ifdef chooses the vector code",
            join(request->headers, ", "),
            request->kernels.count || request->variants.count
                ? "has no reference that matches the filters and has a variant"
                : "has no reference with a variant");
    return EXIT_PASSED;
}
