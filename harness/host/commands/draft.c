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

static void print_drafts(const struct request *request, draft_list drafts)
{
    json_t *rows = json_array();
    size_t drafted = 0;
    EACH (draft, drafts) {
        const char *name = (*draft)->pair.reference->name, *reason = (*draft)->reason;
        drafted += !reason;
        json_array_append_new(rows, json_pack("{s:o, s:s, s:o, s:o}", "function", json_text(name),
                                              "status", reason ? "skipped" : "drafted", "reason",
                                              json_text(reason), "kernel",
                                              json_text(reason ? NULL : (*draft)->kernel)));
        if (reason && equal(request->format, "text"))
            printf("%sskipped %s%s: %s\n", colour(YELLOW), name, colour(PLAIN), reason);
    }
    if (equal(request->format, "json"))
        print_document(json_pack("{s:o}", "results", rows));
    else
        printf("%zu drafted, %zu skipped%s\n", drafted, drafts.count - drafted,
               drafted ? format("; wrote %s", request->output) : "");
    fflush(stdout);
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
    if (drafts.all.count)
        print_drafts(request, drafts.all);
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
