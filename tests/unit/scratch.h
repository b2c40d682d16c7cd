/* For tests that need files: each runs in an empty directory of its own. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

#include "../../harness/host/base/file.h"

static inline int enter_scratch(void **state)
{
    (void)state;
    const char *directory = mkdtemp(format("%s/a test-XXXXXX", temporary_directory()));
    return directory ? chdir(directory) : -1;
}

static inline void put(const char *path, const char *contents)
{
    make_directories(directory_of(path));
    write_file(path, contents);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup(test, enter_scratch)
