/* The reader of QEMU's log, on lines in the forms that QEMU 7.2 and 10 print. */
#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "../../harness/host/run/log.h"
#include "../../harness/model/hash.h"

#include <cmocka.h>

struct events {
    text seen;
    struct registers registers;
};

static void note_address(void *context, uint64_t address)
{
    append(&((struct events *)context)->seen, "%" PRIx64 " ", address);
}

static void note_block(void *context, const struct block *block)
{
    append(&((struct events *)context)->seen, "%" PRIx64 "*%u ", block->address,
           block->instructions);
}

static void note_step(void *context, const struct registers *registers)
{
    ((struct events *)context)->registers = *registers;
    note_address(context, registers->pc);
}

static void feed(struct log_reader *reader, const char *log)
{
    char *rest = format("%s", log);
    for (char *line; (line = strsep(&rest, "\n"));)
        read_log(reader, line);
    flush_log(reader);
}

static const char *a32_dump(unsigned r0, unsigned pc)
{
    return format("R00=%08x R01=00000001 R02=00000002 R03=00000003\n"
                  "R04=00000004 R05=00000005 R06=00000006 R07=00000007\n"
                  "R08=00000008 R09=00000009 R10=0000000a R11=0000000b\n"
                  "R12=0000000c R13=540fff70 R14=0000000e R15=%08x\n"
                  "XPSR=21000000 --C- T NS priv-thread\n",
                  r0, pc);
}

static const char *a64_dump(void)
{
    text dump = {0};
    append(&dump, " PC=00000000004000dc ");
    for (unsigned i = 0; i < A64_SP; i++)
        append(&dump, "X%02u=ffff0000%08x%c", i, i, i % 3 == 1 ? '\n' : ' ');
    append(&dump, " SP=0000005500800680\nPSTATE=40000000 -Z-- EL0t  BTYPE=0     FPCR=00000000\n");
    return text_of(&dump);
}

static void translations_are_told_by_their_first_line(void **state)
{
    (void)state;
    struct events events = {0};
    struct log_reader reader = {.sink = {.context = &events, .translated = note_address}};
    feed(&reader, "----------------\nIN: f\n0x000093d0:  2016  movs r0, #0x16\n0x000093d2:  dfab\n"
                  "\nIN: \n0x00400580:  \nOBJD-T: 1f2003d5\n");
    assert_string_equal(text_of(&events.seen), "93d0 400580 ");
}

static void a_block_keeps_its_length_until_it_is_translated_again(void **state)
{
    (void)state;
    struct events events = {0};
    struct log_reader reader = {.sink = {.context = &events, .executed = note_block}};
    feed(&reader, "OP:\n ld_i32 tmp0\n ---- 100\n ---- 104\nTrace 0: 0x7f20 [0/00000100/0/0] f\n"
                  "OP:\n ---- 108\nTrace 0: 0x7f10 [0/0000000000000108/0/0] f\n"
                  "Trace 0: 0x7f20 [0/00000100/0/0] f\n"
                  "OP:\n ---- 200\nOP:\n ---- 200\n ---- 202\n ---- 204\n"
                  "Trace 0: 0x7f20 [0/00000200/0/0] g\n");
    assert_string_equal(text_of(&events.seen), "100*2 108*1 100*2 200*3 ");
    assert_null(reader.error);
}

static void a_block_that_was_stopped_does_not_count(void **state)
{
    (void)state;
    struct events events = {0};
    struct log_reader reader = {.sink = {.context = &events, .executed = note_block}};
    feed(&reader, "OP:\n ---- 100\nTrace 0: 0x7f20 [0/100/0/0] f\n"
                  "Stopped execution of TB chain before 0x7f20 [100] f\n"
                  "Trace 0: 0x7f20 [0/100/0/0] f\n");
    assert_string_equal(text_of(&events.seen), "100*1 ");
}

static void a_strange_log_is_an_error(void **state)
{
    (void)state;
    struct events events = {0};
    struct log_reader reader = {.sink = {.context = &events, .executed = note_block}};
    feed(&reader, "Trace 0: 0x7f20 [0/100/0/0] f\n");
    assert_non_null(strstr(reader.error, "Trace 0: 0x7f20"));

    reader = (struct log_reader){.sink = {.context = &events, .stepped = note_step}};
    feed(&reader, "R00=00000000 R01=00000001\nPSR=00000030\n");
    assert_non_null(reader.error);
    assert_int_equal(events.seen.count, 0);
    reset_log(&reader);
    assert_null(reader.error);
}

static void mve_registers_are_read(void **state)
{
    (void)state;
    struct events events = {0};
    struct log_reader reader = {.sink = {.context = &events, .stepped = note_step}};
    feed(&reader, format("%ss04=42e18b2c s05=8c76b46f d02=8c76b46f42e18b2c\n"
                         "s06=c22c0741 s07=2aae2e28 d03=2aae2e28c22c0741\n"
                         "FPSCR: 30040000\nVPR: 0088e69e\n",
                         a32_dump(0x54181000, 0xc338)));
    assert_int_equal(events.registers.pc, 0xc338);
    assert_int_equal(events.registers.core[0], 0x54181000);
    assert_int_equal(events.registers.core[A32_SP], 0x540fff70);
    assert_int_equal(events.registers.status, 0x21000000);
    assert_int_equal(events.registers.vectors[1][0], 0x8c76b46f42e18b2c);
    assert_int_equal(events.registers.vectors[1][1], 0x2aae2e28c22c0741);
    assert_int_equal(events.registers.fpscr, 0x30040000);
    assert_int_equal(events.registers.vpr, 0x88e69e);
}

static void registers_that_are_printed_twice_count_once(void **state)
{
    (void)state;
    struct events events = {0};
    struct log_reader reader = {.sink = {.context = &events, .stepped = note_step}};
    feed(&reader,
         format("%s%s%s%s", a32_dump(1, 16), a32_dump(1, 16), a32_dump(2, 16), a32_dump(2, 18)));
    assert_string_equal(text_of(&events.seen), "10 10 12 ");
}

static void sve_vectors_are_read_folded_or_not(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "Z01[2-1]=0000000000000005:0000000000000004:0000000000000003:0000000000000002\n"
        "     [0]=0000000000000001:0000000000000000\n",
        "Z01=0000000000000005:0000000000000004:0000000000000003:0000000000000002:"
        "0000000000000001:0000000000000000\n"};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        struct events events = {0};
        struct log_reader reader = {.sink = {.context = &events, .stepped = note_step}};
        feed(&reader, format("%sP00=000000000000 P01=111111111111\n%s", a64_dump(), forms[form]));
        assert_int_equal(events.registers.pc, 0x4000dc);
        assert_int_equal(events.registers.core[30], 0xffff00000000001e);
        assert_int_equal(events.registers.core[A64_SP], 0x5500800680);
        assert_int_equal(events.registers.predicates[1][0], 0x111111111111);
        assert_int_equal(events.registers.vector_bytes, 48);
        for (size_t i = 0; i < 6; i++)
            assert_int_equal(events.registers.vectors[1][i], i);
    }
}

/* The sanitizers are the judges here. */
static void damaged_lines_do_no_harm(void **state)
{
    (void)state;
    static const char letters[] = "0f9=:[]- \nZXPd/";
    const char *sound = format("OP:\n ---- 1\nTrace 0: 0x7f20 [0/100/0/0]\n%s%sP15=1:2:3:4\n"
                               "Z31[f-e]=1:2:3:4\n   [d-c]=1:2:3:4\nIN:\n0x10\n",
                               a32_dump(1, 2), a64_dump());
    for (uint32_t seed = 0; seed < 2000; seed++) {
        struct events events = {0};
        struct log_reader reader = {
            .sink = {&events, note_address, note_address, note_block, note_step, true}};
        char *log = format("%s", sound);
        for (uint32_t i = 0; i < 40; i++)
            log[lc_below(lc_mix(seed, i), (uint32_t)strlen(sound))] =
                letters[lc_below(lc_mix(~seed, i), sizeof letters - 1)];
        feed(&reader, log);
        assert_in_range(events.registers.vector_bytes, 0, MAX_VECTOR_BYTES);
    }
}

static void flags_ask_for_no_more_than_the_sink_needs(void **state)
{
    (void)state;
    struct log_reader reader = {.sink = {.reached = note_address}};
    range_list ranges = {0};
    assert_string_equal(join(log_flags(&reader, ranges), " "), "-d exec");
    reader.sink = (struct log_sink){.stepped = note_step, .wants_vectors = true};
    PUSH(ranges, (struct range){0x10, 0x20});
    assert_string_equal(join(log_flags(&reader, ranges), " "),
                        "-d cpu,fpu,nochain -dfilter 0x10..0x1f");
}

static void merged_ranges_lose_no_address(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 200; seed++) {
        range_list given = {0}, merged = {0};
        for (uint32_t i = 0; i < 30; i++) {
            const uint64_t start = lc_below(lc_mix(seed, i), 10000);
            PUSH(given, (struct range){start, start + 1 + lc_below(lc_mix(~seed, i), 200)});
            PUSH(merged, given.items[i]);
        }
        merge_ranges(&merged, 1 + seed % 20);
        assert_in_range(merged.count, 1, 1 + seed % 20);
        EACH (range, given)
            assert_true(is_within(merged, *range));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(translations_are_told_by_their_first_line),
        cmocka_unit_test(a_block_keeps_its_length_until_it_is_translated_again),
        cmocka_unit_test(a_block_that_was_stopped_does_not_count),
        cmocka_unit_test(a_strange_log_is_an_error),
        cmocka_unit_test(mve_registers_are_read),
        cmocka_unit_test(registers_that_are_printed_twice_count_once),
        cmocka_unit_test(sve_vectors_are_read_folded_or_not),
        cmocka_unit_test(damaged_lines_do_no_harm),
        cmocka_unit_test(flags_ask_for_no_more_than_the_sink_needs),
        cmocka_unit_test(merged_ranges_lose_no_address)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
