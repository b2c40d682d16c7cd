#include <stdio.h>

#include "../base/file.h"
#include "../result/json.h"
#include "../session/session.h"
#include "../target/tool.h"
#include "commands.h"

static const char *const blind_spots[] = {
    "there are no interrupts and no second core",
    "a bug is missed if it needs a rare value that the code computes",
    "so is a misaligned access, or data below the stack pointer, that only one value gives",
    "so is a stray read within .align's promise, or past a static, that changes no result",
    "so is a bug in scalar code that the variant and the reference share",
    "a few prototypes, such as variadic ones, get no junk in their free argument registers",
    "an asm statement is held only to what this build's registers and instructions show",
    "an instruction that binutils cannot read is not audited",
    "an instruction is UNPREDICTABLE only where the assembler says so",
    "a .secret input may still change the time of an instruction, such as a division",
    "there are no caches or branch predictors, so cycles are modelled, not measured",
};

struct finding {
    struct tool tool;
    const char *needed_for; /* NULL if nothing works without it */
};

struct report {
    LIST(struct finding) findings;
    LIST(const struct build *) builds;
    const char *refusal; /* why those that need a newer QEMU cannot run, or NULL */
    bool lacks_a_tool;
};

static bool add_tool(struct report *report, struct tool tool, const char *needed_for)
{
    bool is_new = true;
    EACH (finding, report->findings) {
        is_new &= !equal(finding->tool.name, tool.name);
        if (!needed_for && equal(finding->tool.name, tool.name))
            finding->needed_for = NULL;
    }
    if (is_new)
        PUSH(report->findings, (struct finding){tool, needed_for});
    report->lacks_a_tool |= !tool.path && !needed_for;
    return tool.path != NULL;
}

static bool add_tools_of(struct report *report, const struct target *target, bool is_needed)
{
    const char *needed_for = is_needed ? NULL : target->name;
    bool is_whole = add_tool(report, find_compiler(target, "gcc"), needed_for) &&
                    add_tool(report, find_c_library(target), needed_for);
    if (is_whole)
        add_tool(report, find_cxx_library(target), "C++ that uses it");
    const tool_list runners = runner_tools(target);
    EACH (tool, runners)
        is_whole &= add_tool(report, *tool, needed_for);
    return is_whole;
}

/* Builds and starts the harness alone, which is the only way to know that it works. */
static const char *try_targets(struct report *report, const struct request *request,
                               target_list targets)
{
    const char *directory =
        request->build_directory ? request->build_directory : temporary_directory();
    struct session *session = allocate(sizeof *session);
    EACH (target, targets)
        PUSH(session->recipes, (struct recipe){.target = *target, .compiler = "gcc", .opt = "O2"});
    const char *error =
        targets.count
            ? open_session(session, (struct build_options){open_build_directory(directory),
                                                           request->jobs, false})
            : NULL;
    if (!error)
        PUSH_ALL(report->builds, session->builds);
    return error;
}

static const char *version_of(const struct tool *tool)
{
    return tool->path && !ends_with(tool->path, ".a") ? tool_version(tool->path) : NULL;
}

static void print_report(const struct report *report)
{
    printf("%sTools%s\n", colour(BOLD), colour(PLAIN));
    EACH (finding, report->findings) {
        const struct tool *tool = &finding->tool;
        const char *version = version_of(tool);
        if (tool->path)
            printf("  %sok%s       %s%s\n", colour(GREEN), colour(PLAIN), tool->name,
                   version ? format(" %s (%s)", version, tool->path) : "");
        else
            printf("  %smissing%s  %s%s; install the Debian package %s\n", colour(RED),
                   colour(PLAIN), tool->name,
                   finding->needed_for ? format(" (only for %s)", finding->needed_for) : "",
                   tool->package);
    }
    printf("\n%sTargets%s\n", colour(BOLD), colour(PLAIN));
    EACH (build, report->builds)
        printf("  %-13s %s\n", (*build)->recipe.target->name, runner_text(&(*build)->runner));
    if (report->refusal)
        printf("  %s\n", report->refusal);
    printf("\n%sWhat an emulator cannot see%s\n", colour(BOLD), colour(PLAIN));
    for (size_t i = 0; i < COUNT_OF(blind_spots); i++)
        printf("  - %s\n", blind_spots[i]);
}

static void print_json(const struct report *report)
{
    json_t *tools = json_array(), *targets = json_array(), *limits = json_array();
    EACH (finding, report->findings)
        json_array_append_new(
            tools, json_pack("{s:o, s:o, s:o, s:o, s:b}", "name", json_text(finding->tool.name),
                             "path", json_text(finding->tool.path), "version",
                             json_text(version_of(&finding->tool)), "package",
                             json_text(finding->tool.package), "required", !finding->needed_for));
    EACH (build, report->builds)
        json_array_append_new(targets, json_pack("{s:o, s:s, s:o}", "name",
                                                 json_text((*build)->recipe.target->name), "mode",
                                                 runner_mode_name(&(*build)->runner), "qemu",
                                                 json_text((*build)->runner.qemu)));
    for (size_t i = 0; i < COUNT_OF(blind_spots); i++)
        json_array_append_new(limits, json_text(blind_spots[i]));
    print_document(
        json_pack("{s:o, s:o, s:o}", "tools", tools, "targets", targets, "blind_spots", limits));
}

int doctor_command(const struct request *request)
{
    const target_list targets = find_targets(request->targets);
    target_list usable = {0}, newest = {0};
    struct report report = {0};
    EACH (target, targets) {
        const bool is_needed =
            request->targets.count || (*target)->is_default || is_native(*target);
        target_list *list = has_feature(*target, "sme2") && !is_needed ? &newest : &usable;
        if (add_tools_of(&report, *target, is_needed))
            PUSH(*list, *target);
    }
    add_tool(&report, find_llvm_tool("clang", "clang"),
             contains(request->compilers, "clang") ? NULL : "--cc clang");
    add_tool(&report, find_tool("gdb-multiarch", "gdb-multiarch"), "lanecheck debug");
    die_on(try_targets(&report, request, usable));
    report.refusal = try_targets(&report, request, newest);

    if (equal(request->format, "json"))
        print_json(&report);
    else
        print_report(&report);
    EACH (finding, report.findings)
        if (!finding->tool.path && !finding->needed_for)
            note("%s", missing_tool_text(finding->tool));
    return report.lacks_a_tool ? EXIT_ERROR : EXIT_PASSED;
}
