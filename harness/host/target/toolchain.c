#include "toolchain.h"

#include <string.h>
#include <sys/utsname.h>

#include "../base/file.h"
#include "../base/process.h"
#include "../base/table.h"
#include "../build/receipt.h"
#include "tool.h"

/* What a command prints, or NULL if it fails. Each is run once. */
static const char *answer_of(strings command, const char *question)
{
    static struct table answers;
    strings whole = copy_of(command);
    add_all(&whole, split(question, " "));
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

/* The program may be a wrapper, or stay the same when its parts are replaced. */
static uint64_t hash_tools(const char *program)
{
    uint64_t hash = hash_pair(stamp_of(program), hash_text(ask(program, "--version")));
    const strings parts = split(is_clang(program) ? "clang" : "cc1 cc1plus as ld", " ");
    EACH (part, parts) {
        const char *name = ask(program, format("-print-prog-name=%s", *part));
        const char *path = find_tool(name, NULL).path;
        hash = hash_pair(hash, path ? hash_text(state_of(path).version) : 0);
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

static struct driver make_driver(const struct target *target, const char *program, const char *libc)
{
    struct driver driver = {.is_clang = is_clang(program), .tools = hash_tools(program)};
    PUSH(driver.command, program);
    if (driver.is_clang && !is_native(target))
        PUSH(driver.command, format("--target=%s", name_of(target->toolchain)));
    if (driver.is_clang && equal(target->platform, "newlib"))
        ADD(&driver.libc_flags, "-isystem", format("%s/include", directory_of(directory_of(libc))));
    add_all(&driver.command, target->cflags);
    add_all(&driver.command, driver.is_clang ? target->clang_cflags : target->gcc_cflags);
    EACH (flag, target->optional_cflags) {
        strings extended = copy_of(driver.command);
        PUSH(extended, *flag);
        if (answer_of(extended, "-Werror -fsyntax-only -xc /dev/null"))
            driver.command = extended;
    }
    return driver;
}

const struct toolchain *toolchain_for(const struct target *target, const char *compiler)
{
    const char *user = require_tool(find_compiler(target, compiler));
    const char *gcc = is_clang(user) ? require_tool(find_compiler(target, "gcc")) : user;
    const char *libc = ask(gcc, "-print-file-name=libc.a");
    if (*libc != '/' && !is_native(target))
        libc = require_tool(find_c_library(target));

    struct toolchain *toolchain = allocate(sizeof *toolchain);
    *toolchain =
        (struct toolchain){target, make_driver(target, user, libc), make_driver(target, gcc, libc)};
    return toolchain;
}

/* Clang finds GCC's C++ headers for Linux, but not for bare metal. */
static void add_cxx_headers(const struct toolchain *toolchain, strings *flags)
{
    const char *said = answer_of(toolchain->gcc.command, "-xc++ -fsyntax-only -Wp,-v /dev/null");
    const strings lines = split(said ? said : "", "\n");
    PUSH(*flags, "-nostdinc++");
    EACH (line, lines)
        if (**line == '/' && strstr(*line, "/c++/"))
            ADD(flags, "-isystem", *line);
}

struct cxx_support cxx_support(const struct toolchain *toolchain)
{
    const char *library = answer_of(toolchain->gcc.command, "-print-file-name=libstdc++.a");
    struct cxx_support support = {.has_library = library && *library == '/'};

    /* Or else the compiler calls the library from code that never mentions it. */
    if (!support.has_library)
        ADD(&support.flags, "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics");
    if (equal(toolchain->target->platform, "newlib")) {
        PUSH(support.flags, "-fno-use-cxa-atexit"); /* or destructors may need the library too */
        if (toolchain->user.is_clang)
            add_cxx_headers(toolchain, &support.flags);
    }
    return support;
}
