#include <sys/stat.h>

#include "scratch.h"

static const char *contents_of(const char *path)
{
    return read_file(path, 1 << 10).items;
}

static struct stat status_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void writes_through_links_even_to_a_new_file(void **state)
{
    (void)state;
    make_directories("far");
    assert_int_equal(symlink("far/next", "link") | symlink("end", "far/next"), 0);
    write_file("link", "one");
    write_file("link", "two");
    assert_string_equal(contents_of("far/end"), "two");
    assert_true(S_ISLNK(status_of("link").st_mode) && S_ISLNK(status_of("far/next").st_mode));
}

static void another_hard_link_keeps_the_old_contents(void **state)
{
    (void)state;
    write_file("file", "one");
    assert_int_equal(link("file", "backup"), 0);
    write_file("file", "two");
    assert_string_equal(contents_of("file"), "two");
    assert_string_equal(contents_of("backup"), "one");
}

static void keeps_the_mode(void **state)
{
    (void)state;
    write_file("private", "one");
    assert_int_equal(chmod("private", 0640), 0);
    write_file("private", "two");
    assert_int_equal(status_of("private").st_mode & ALLPERMS, 0640);
}

static void a_loop_of_links_is_an_error(void **state)
{
    (void)state;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_non_null(try_write_bytes("loop", "", 0));
    assert_true(S_ISLNK(status_of("loop").st_mode));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(writes_through_links_even_to_a_new_file),
        IN_SCRATCH(another_hard_link_keeps_the_old_contents),
        IN_SCRATCH(keeps_the_mode),
        IN_SCRATCH(a_loop_of_links_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
