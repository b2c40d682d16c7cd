#include "toolchain.h"

#include <string.h>
#include <sys/utsname.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../base/table.h"
#include "tool.h"

enum { HASHED_PROGRAM_BYTES = 64 << 10 };

/* What a command prints, or NULL if it fails. Each is run once. */
static const char *answer_of(strings command, const char *question)
{
    static struct table answers;
    strings whole = COPY_OF(command);
    PUSH_ALL(whole, split(question, " "));
    const char *key = shell_line(whole);
    const char **answer = look_up(&answers, key);
    if (!answer) {
        answer = (const char **)allocate(sizeof *answer);
        *answer = output_of(whole);
        store(&answers, key, (const void *)answer);
    }
    return *answer;
}

static const char *ask(const char *program, const char *question)
{
    const char *answer = answer_of((strings){.items = &program, .count = 1}, question);
    return answer ? answer : "";
}

static bool is_clang(const char *program)
{
    return strstr(ask(program, "--version"), "clang version") != NULL;
}

/* The start of a program has its build ID, which is a hash of the rest. */
uint64_t hash_program(const char *path)
{
    return path ? hash_file(path, HASHED_PROGRAM_BYTES) : 0;
}

/* The program may be a wrapper, and GCC stays the same when its parts are replaced. */
static uint64_t hash_tools(const char *program)
{
    uint64_t hash = hash_pair(hash_program(program), hash_text(ask(program, "--version")));
    const strings parts = split(is_clang(program) ? "" : "cc1 cc1plus as ld", " ");
    EACH (part, parts) {
        const char *name = ask(program, format("-print-prog-name=%s", *part));
        hash = hash_pair(hash, hash_program(find_tool(name, NULL).path));
    }
    return hash;
}

bool can_build_for(const char *compiler, const struct target *target)
{
    if (!is_one_program(compiler))
        return true;
    const char *program = require_tool(find_compiler(target, compiler));
    if (is_clang(program))
        return true;
    struct utsname host;
    uname(&host);
    const char *machine = ask(program, "-dumpmachine");
    return starts_with(machine, is_native(target) ? host.machine : target->arch) &&
           (strstr(machine, "linux") != NULL) == equal(target->platform, "linux");
}

static struct compiler make_compiler(const struct target *target, const char *program,
                                     const char *libc)
{
    struct compiler compiler = {.is_clang = is_clang(program), .tools = hash_tools(program)};
    PUSH(compiler.command, program);
    if (compiler.is_clang && !is_native(target))
        PUSH(compiler.command, format("--target=%s", name_of(target->toolchain)));
    if (compiler.is_clang && equal(target->platform, "newlib"))
        ADD(&compiler.libc_flags, "-isystem",
            format("%s/include", directory_of(directory_of(libc))));
    PUSH_ALL(compiler.command, target->cflags);
    PUSH_ALL(compiler.command, compiler.is_clang ? target->clang_cflags : target->gcc_cflags);
    EACH (flag, target->optional_cflags) {
        strings extended = COPY_OF(compiler.command);
        PUSH(extended, *flag);
        if (answer_of(extended, "-Werror -fsyntax-only -xc /dev/null"))
            compiler.command = extended;
    }
    return compiler;
}

const struct toolchain *toolchain_for(const struct target *target, const char *compiler)
{
    const char *user = require_tool(find_compiler(target, compiler));
    const char *gcc = is_clang(user) ? require_tool(find_compiler(target, "gcc")) : user;
    const char *libc = ask(gcc, "-print-file-name=libc.a");
    if (*libc != '/' && !is_native(target))
        libc = require_tool(find_c_library(target));

    struct toolchain *toolchain = allocate(sizeof *toolchain);
    *toolchain = (struct toolchain){target, make_compiler(target, user, libc),
                                    make_compiler(target, gcc, libc)};
    return toolchain;
}

static strings header_directories(const struct compiler *compiler, const char *language)
{
    const char *said =
        answer_of(compiler->command, format("-x%s -fsyntax-only -Wp,-v /dev/null", language));
    const strings lines = split(said ? said : "", "\n");
    strings directories = {0};
    EACH (line, lines)
        if (**line == '/' && is_directory(*line))
            PUSH(directories, *line);
    return directories;
}

strings system_directories(const struct toolchain *toolchain)
{
    strings directories = header_directories(&toolchain->gcc, "c");
    PUSH_ALL(directories, header_directories(&toolchain->user, "c"));
    EACH (directory, directories)
        *directory = real_path(*directory);
    return directories;
}

/* Clang finds GCC's C++ headers for Linux, but not for bare metal. */
static void add_cxx_headers(const struct toolchain *toolchain, strings *flags)
{
    const strings lines = header_directories(&toolchain->gcc, "c++");
    PUSH(*flags, "-nostdinc++");
    EACH (line, lines)
        if (strstr(*line, "/c++/"))
            ADD(flags, "-isystem", *line);
}

struct cxx_support cxx_support(const struct toolchain *toolchain)
{
    const char *library = answer_of(toolchain->gcc.command, "-print-file-name=libstdc++.a");
    struct cxx_support support = {.has_library = library && *library == '/'};

    /* Without these flags, the compiler adds calls to the library of its own accord. */
    if (!support.has_library)
        ADD(&support.flags, "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics");
    if (equal(toolchain->target->platform, "newlib")) {
        PUSH(support.flags, "-fno-use-cxa-atexit"); /* or destructors may need the library too */
        if (toolchain->user.is_clang)
            add_cxx_headers(toolchain, &support.flags);
    }
    return support;
}
