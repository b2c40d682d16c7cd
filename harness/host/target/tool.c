#include "tool.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../base/file.h"
#include "../base/process.h"

enum { NEWEST_LLVM = 60, OLDEST_LLVM = 11 };

static strings search_path(void)
{
    const char *path = getenv("PATH");
    return split(path ? path : "/usr/bin:/bin", ":");
}

static const char *program_in(const char *directory, const char *name)
{
    const char *path = resolve_path(directory, name);
    return access(path, X_OK) == 0 && !is_directory(path) ? path : NULL;
}

struct tool find_tool(const char *name, const char *package)
{
    struct tool tool = {name, package, NULL};
    const strings directories = strchr(name, '/') ? split(".", "") : search_path();
    EACH (directory, directories)
        if (!tool.path)
            tool.path = program_in(*directory, name);
    return tool;
}

struct tool find_llvm_tool(const char *name, const char *package)
{
    struct tool tool = {name, package, NULL};
    const strings directories = search_path();
    EACH (directory, directories) {
        for (int version = NEWEST_LLVM; version >= OLDEST_LLVM && !tool.path; version--)
            tool.path = program_in(*directory, format("%s-%d", name, version));
        if (!tool.path)
            tool.path = program_in(*directory, name);
    }
    return tool;
}

struct tool find_qemu(const struct target *target, bool system_mode)
{
    const char *name = format(system_mode ? "qemu-system-%s" : "qemu-%s", target->arch);
    struct tool tool = find_tool(name, system_mode ? "qemu-system-arm" : "qemu-user");
    const char *directory = getenv("LANECHECK_QEMU_DIR");
    if (directory && *directory) {
        if (!is_directory(directory))
            die("LANECHECK_QEMU_DIR names %s, which is not a directory", directory);
        const char *preferred = program_in(directory, name);
        tool.path = preferred ? preferred : tool.path;
    }
    return tool;
}

static bool is_gcc_name(const char *compiler)
{
    return equal(compiler, "gcc") ||
           (starts_with(compiler, "gcc-") && isdigit((unsigned char)compiler[strlen("gcc-")]) &&
            !strchr(compiler, '/'));
}

bool is_one_program(const char *compiler)
{
    return !is_gcc_name(compiler) && !equal(compiler, "clang");
}

struct tool find_compiler(const struct target *target, const char *compiler)
{
    if (equal(compiler, "clang"))
        return find_llvm_tool("clang", "clang");
    if (is_one_program(compiler))
        return find_tool(compiler, NULL);
    if (is_native(target))
        return find_tool(equal(compiler, "gcc") ? "cc" : compiler, compiler);
    return find_tool(format("%s-%s", target->toolchain, compiler),
                     format("%s-%s", compiler, name_of(target->toolchain)));
}

struct tool find_binutil(const struct target *target, const char *name)
{
    if (is_native(target))
        return find_tool(name, "binutils");
    return find_tool(format("%s-%s", target->toolchain, name),
                     format("binutils-%s", name_of(target->toolchain)));
}

static struct tool find_library(const struct target *target, const char *language, const char *file,
                                const char *package)
{
    strings command = {0};
    ADD(&command, require_tool(find_compiler(target, "gcc")), format("-print-file-name=%s", file));
    const char *path = output_of(command);
    return (struct tool){format("the %s library for %s", language, target->name), package,
                         path && *path == '/' ? path : NULL};
}

struct tool find_c_library(const struct target *target)
{
    return find_library(target, "C", "libc.a",
                        is_native(target)                   ? "libc6-dev"
                        : equal(target->platform, "newlib") ? "libnewlib-arm-none-eabi"
                        : equal(target->arch, "arm")        ? "libc6-dev-armhf-cross"
                                                            : "libc6-dev-arm64-cross");
}

const char *cxx_package(const struct target *target)
{
    if (equal(target->platform, "newlib"))
        return "libstdc++-arm-none-eabi-newlib";
    return is_native(target) ? "g++" : format("g++-%s", name_of(target->toolchain));
}

struct tool find_cxx_library(const struct target *target)
{
    return find_library(target, "C++", "libstdc++.a", cxx_package(target));
}

const char *missing_tool_text(struct tool tool)
{
    if (!tool.package)
        return format("cannot find the compiler '%s'; --cc takes gcc, clang, a versioned name such "
                      "as clang-14, or a path",
                      tool.name);
    return format("cannot find %s; install the Debian package %s", tool.name, tool.package);
}

const char *require_tool(struct tool tool)
{
    if (!tool.path)
        die("%s", missing_tool_text(tool));
    return tool.path;
}

const char *tool_version(const char *path)
{
    strings command = {0};
    ADD(&command, path, "--version");
    const char *output = output_of(command);

    /* The first dotted number outside brackets, which hold the packager's own. */
    int depth = 0;
    for (const char *c = output; c && *c; c++) {
        depth += (*c == '(') - (*c == ')');
        const size_t length = strspn(c, "0123456789.");
        if (depth == 0 && isdigit((unsigned char)*c) && (c == output || c[-1] == ' ') &&
            memchr(c, '.', length))
            return intern_bytes(c, length);
    }
    return "unknown";
}
