/* Where the guest puts buffers, for seeded shapes and knobs. Nothing here touches their memory. */
#include <setjmp.h>
#include <stdarg.h>
#include <sys/mman.h>

// NOLINTBEGIN(bugprone-suspicious-include)
#include "../../harness/guest/memory/arena.c"
#include "../../harness/guest/memory/layout.c"
// NOLINTEND(bugprone-suspicious-include)
#include "../../harness/model/hash.h"

#include <cmocka.h>

enum { TRIALS = 20000, PAGE = 4096 };

size_t lc_page_bytes = PAGE;
static struct lc_case the_case;
static uint32_t knobs[LC_KNOBS];
static jmp_buf restart;

void lc_platform_protect(uint8_t *start, size_t bytes, enum lc_access access)
{
    (void)access;
    assert_true((uintptr_t)start % PAGE == 0 && bytes % PAGE == 0);
}

uint8_t *lc_reserve(struct lc_case *c, size_t bytes)
{
    (void)c;
    return mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

uint32_t lc_draw_knob(struct lc_case *c, struct lc_label owner, enum lc_knob knob)
{
    (void)c, (void)owner;
    return knobs[knob];
}

uint32_t lc_draw_knob_up_to(struct lc_case *c, struct lc_label owner, enum lc_knob knob,
                            uint32_t max)
{
    return (uint32_t)lc_min(lc_draw_knob(c, owner, knob), max);
}

size_t lc_draw_offset(struct lc_case *c, struct lc_label owner, size_t align)
{
    return lc_draw_knob(c, owner, LC_KNOB_OFFSET) & -align;
}

void lc_restart_first_pass(struct lc_case *c)
{
    (void)c;
    longjmp(restart, 1);
}

void lc_fail(struct lc_case *c, const char *subject, const struct lc_fault *fault)
{
    (void)c;
    fail_msg("%s was refused, with cause %d", subject, fault->cause);
    __builtin_trap();
}

static uint32_t below(uint32_t *seed, uint32_t count)
{
    *seed = lc_mix(*seed, 0);
    return lc_below(*seed, count);
}

static struct lc_buffer any_buffer(uint32_t *seed, ptrdiff_t *stride)
{
    static struct lc_name name = {.text = "x"};
    struct lc_buffer buffer = {.label = {&name, {1 + below(seed, 1000000), 0}},
                               .role = LC_IN,
                               .unit = 1U << below(seed, 4)};
    buffer.align = buffer.unit << below(seed, 4);
    buffer.rows = stride ? 1 + below(seed, 70) : 1;
    buffer.row_bytes = buffer.unit * below(seed, below(seed, 2) ? 40 : 1000);
    buffer.options = (struct lc_options){.rows = stride ? (int64_t)buffer.rows : LC_NO_ROWS,
                                         .stride = stride,
                                         .positive_stride = below(seed, 4) == 0};
    buffer.options.overwrite = below(seed, 3) ? 0 : below(seed, 20);
    buffer.options.overread = buffer.options.overwrite + below(seed, 2) * below(seed, 40);
    buffer.options.underread = below(seed, 2) * below(seed, 40);
    return buffer;
}

static void lay_out(const struct lc_buffer shapes[2])
{
    the_case.later_demands[0] = (struct lc_demands){0};
    setjmp(restart);
    the_case.stride_count = 0;
    for (size_t i = 0; i < 2; i++) {
        the_case.buffers[i] = shapes[i];
        lc_lay_out(&the_case, &the_case.buffers[i]);
    }
}

static void assert_keeps_promises(const struct lc_buffer *buffer)
{
    const struct lc_options *options = &buffer->options;
    assert_true(!options->positive_stride || buffer->pitch >= 0);
    assert_true(buffer->rows == 1 ||
                magnitude(buffer->pitch) >= buffer->row_bytes + options->overwrite);
    for (size_t row = 0; row < buffer->rows; row++) {
        const size_t start = (size_t)(lc_row(buffer, row) - buffer->window.start);
        const size_t first = buffer->is_paged ? start & -(size_t)(2 * PAGE) : 0;
        const size_t end = buffer->is_paged ? first + PAGE : buffer->window.bytes;
        assert_int_equal((uintptr_t)lc_row(buffer, row) % buffer->align, 0);
        assert_in_range(start, first + options->underread,
                        end - buffer->row_bytes - options->overread);
    }
}

static void every_row_is_aligned_and_has_its_slack(void **state)
{
    (void)state;
    for (uint32_t trial = 0, seed = 1; trial < TRIALS; trial++) {
        ptrdiff_t stride, *shared = trial % 4 ? &stride : NULL;
        for (enum lc_knob knob = LC_KNOB_AT_END; knob <= LC_KNOB_PAGED; knob++)
            knobs[knob] = below(&seed, lc_knobs[knob].max < 100 ? lc_knobs[knob].max + 1 : 100);
        const struct lc_buffer first = any_buffer(&seed, shared);
        lay_out((const struct lc_buffer[]){first, any_buffer(&seed, shared)});
        assert_keeps_promises(&the_case.buffers[0]);
        assert_keeps_promises(&the_case.buffers[1]);
        assert_int_equal(lc_stride_of(&the_case.buffers[0]), lc_stride_of(&the_case.buffers[1]));
    }
}

static void a_buffer_is_as_near_its_guard_as_the_spec_allows(void **state)
{
    (void)state;
    for (uint32_t trial = 0, seed = 2; trial < TRIALS; trial++) {
        knobs[LC_KNOB_OFFSET] = 0;
        knobs[LC_KNOB_AT_END] = trial % 2;
        const struct lc_buffer shape = any_buffer(&seed, NULL), *buffer = the_case.buffers;
        lay_out((const struct lc_buffer[]){shape, shape});
        const size_t before = (size_t)(buffer->first_row - buffer->window.start);
        const size_t after = buffer->window.bytes - before - buffer->row_bytes;
        assert_true((trial % 2 ? after - shape.options.overread
                               : before - shape.options.underread) < shape.align);
    }
}

static void memory_is_shared_only_with_a_buffer_that_holds_all_of_it(void **state)
{
    (void)state;
    size_t shared = 0;
    knobs[LC_KNOB_ALIAS] = 1;
    for (uint32_t trial = 0, seed = 3; trial < TRIALS; trial++) {
        const struct lc_buffer input = any_buffer(&seed, NULL);
        struct lc_buffer output = any_buffer(&seed, NULL);
        output.role = LC_OUT;
        output.alias = input.label.key.name;
        lay_out((const struct lc_buffer[]){input, output});
        assert_keeps_promises(&the_case.buffers[1]);
        if (the_case.buffers[1].owner == the_case.buffers) {
            assert_true(output.row_bytes <= input.row_bytes && the_case.buffers[0].is_overwritten);
            shared++;
        }
    }
    assert_in_range(shared, TRIALS / 20, TRIALS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_aligned_and_has_its_slack),
        cmocka_unit_test(a_buffer_is_as_near_its_guard_as_the_spec_allows),
        cmocka_unit_test(memory_is_shared_only_with_a_buffer_that_holds_all_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
