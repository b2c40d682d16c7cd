/* Whose code a link map says is where, and the types that debug information gives. */
#include "../../harness/host/base/process.h"
#include "../../harness/host/image/debug_info.h"
#include "../../harness/host/image/link_map.h"
#include "../../harness/host/run/prototype.h"
#include "../../harness/host/target/tool.h"
#include "../../harness/model/protocol.h"
#include "scratch.h"

static const char map[] =
    "Discarded input sections\n\n"
    " .text.unused   0x00000000       0x10 /my files/neon.o\n\n"
    "LOAD /lib/crt0.o\nLOAD first.o\nSTART GROUP\nLOAD /my files/neon.o\nLOAD /a (1)/libv.a\n"
    "LOAD libthin.a\nLOAD /lib/libgcc.a\nEND GROUP\nLOAD last.o\nLOAD wrapper.o\nLOAD guest.o\n"
    "LOAD platform.o\nLOAD /lib/libm.a\nLOAD /lib/libgcc.a\nLOAD /lib/crtn.o\n\n"
    ".text           0x00008000      0x100\n"
    " *(.text .text.*)\n"
    " .text          0x00008000       0x10 /lib/crt0.o\n"
    "                0x00008000                _start\n"
    " .text          0x00008010        0x0 first.o\n"
    " .text.a_name_too_long_for_its_column\n"
    "                0x00008010        0xc /my files/neon.o\n"
    " *fill*         0x0000801c        0x4 \n"
    " .text          0x00008020       0x10 /a (1)/libv.a(copy (2).o)\n"
    " .text          0x00008030       0x10 thin/member.o\n"
    " .text          0x00008040       0x10 wrapper.o\n"
    " .text          0x00008050       0x10 guest.o\n"
    " .text          0x00008060       0x10 platform.o\n"
    " .text          0x00008070       0x10 /lib/libgcc.a(_udivsi3.o)\n"
    " .text          0x00008080       0x10 /lib/crtn.o\n"
    " .text.__stub   0x00008090        0x8 linker stubs\n\n"
    ".a_section_of_the_users\n"
    "                0x00009000       0x10\n"
    " .fast          0x00009000       0x10 /my files/neon.o\n\n"
    ".data           0x0000a000     0x2000\n"
    " .data.lc_first\n                0x0000a000     0x1000 first.o\n"
    " .data.lc_last  0x0000b000     0x1000 last.o\n"
    "LOAD linker stubs\n\n"
    ".debug_info     0x00000000     0x9000\n"
    " .debug_info    0x00008004      0x100 guest.o\n";

static const char *owners_in(const char *written)
{
    static const char letters[] = {
        [OWNER_RUNTIME] = 'R', [OWNER_USER] = 'U', [OWNER_HARNESS] = 'H'};
    struct elf elf = {0};
    PUSH(elf.sections, (struct elf_section){".text", 0x8000, 0x100, .is_code = true});
    PUSH(elf.sections,
         (struct elf_section){".a_section_of_the_users", 0x9000, 0x10, .is_code = true});
    PUSH(elf.sections, (struct elf_section){".debug_info", .size = 0x9000});
    const input_sections inputs = parse_link_map(format("%s", written), &elf, 0x8054).code;
    text seen = {0};
    EACH (input, inputs)
        append(&seen, "%c%x-%x ", letters[input->owner], (unsigned)input->start,
               (unsigned)input->end);
    return text_of(&seen);
}

static void the_order_of_the_link_says_whose_code_is_whose(void **state)
{
    (void)state;
    assert_string_equal(owners_in(map), "R8000-8010 U8010-8020 U8020-8030 U8030-8040 R8040-8050 "
                                        "H8050-8060 H8060-8070 R8070-8080 R8080-8090 R8090-8100 "
                                        "U9000-9010 ");
}

static void another_linkers_map_gives_nothing(void **state)
{
    (void)state;
    assert_string_equal(owners_in(""), "");
    assert_string_equal(owners_in("  VMA  LMA  Size Align Out In Symbol\n 8000 8000 100 4 .text\n"),
                        "");
}

static const struct type *prototype_in(const char *source)
{
    put("types.c",
        format("%s\ntypedef __typeof__(&f) lc_prototype_f; lc_prototype_f used;", source));
    strings command = {0};
    ADD(&command, require_tool(find_tool("gcc", "gcc")), "-g", "-shared", "-nostdlib", "types.c",
        "-o", "types.so");
    assert_non_null(output_of(command));
    return find_prototype(read_debug_info("types.so"), "f");
}

static void a_type_keeps_its_names_qualifiers_and_fields(void **state)
{
    (void)state;
    const struct type *function =
        prototype_in("typedef signed short q15_t;"
                     "struct node { q15_t taps[3]; float gain; const struct node *next; };"
                     "void f(const struct node *restrict first, unsigned count);");
    assert_int_equal(function->kind, TYPE_FUNCTION);
    assert_int_equal(function->target->kind, TYPE_VOID);
    assert_int_equal(function->members.count, 2);
    assert_false(function->members.items[1].type->is_signed);

    const struct type *node = function->members.items[0].type->target;
    assert_true(node->is_const);
    assert_string_equal(node->name, "node");
    const struct member *fields = node->members.items;
    assert_int_equal(fields[0].type->bytes, 6);
    assert_string_equal(fields[0].type->target->name, "q15_t");
    assert_true(fields[0].type->target->is_signed);
    assert_string_equal(fields[1].name, "gain");
    assert_int_equal(fields[1].offset, 8);
    assert_int_equal(fields[1].type->kind, TYPE_FLOAT);
    assert_ptr_equal(fields[2].type->target, node);
}

static void each_argument_gets_its_class_under_the_aapcs(void **state)
{
    (void)state;
    const prototype codes = encode_prototype(
        prototype_in(
            "struct floats { float x[2]; struct { float y; } z; }; struct five { float x[5]; };"
            "struct mixed { float x; int y; }; struct aligned { _Alignas(16) long x; };"
            "union either { float x; float y[2]; }; struct halves { _Float16 x[3]; }; typedef char "
            "bytes __attribute__((vector_size(16)));"
            "short f(double, struct floats, struct five, struct mixed, struct aligned, union "
            "either,"
            "        bytes, _Complex double, unsigned __int128, struct halves);"),
        LC_USUAL_PCS, false);
    static const uint32_t wanted[][2] = {
        {LC_ARG_SIGNED, 2},      {LC_ARG_FLOAT, 8},          {LC_ARG_FLOATS_OF_4, 12},
        {LC_ARG_STRUCTURE, 20},  {LC_ARG_STRUCTURE, 8},      {LC_ARG_OTHER, 16},
        {LC_ARG_FLOATS_OF_4, 8}, {LC_ARG_VECTORS_OF_16, 16}, {LC_ARG_FLOATS_OF_8, 16},
        {LC_ARG_INTEGER, 16},    {LC_ARG_FLOATS_OF_2, 6}};
    assert_int_equal(codes.count, 1 + COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_int_equal(codes.items[1 + i], wanted[i][1] * LC_ARGUMENT_CLASSES + wanted[i][0]);
}

static void a_variadic_function_gets_every_register(void **state)
{
    (void)state;
    const prototype codes = encode_prototype(prototype_in("int f(int, ...);"), LC_USUAL_PCS, false);
    assert_int_equal(codes.count, 3);
    assert_int_equal(codes.items[2] % LC_ARGUMENT_CLASSES, LC_ARG_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_the_link_says_whose_code_is_whose),
        cmocka_unit_test(another_linkers_map_gives_nothing),
        IN_SCRATCH(a_type_keeps_its_names_qualifiers_and_fields),
        IN_SCRATCH(each_argument_gets_its_class_under_the_aapcs),
        IN_SCRATCH(a_variadic_function_gets_every_register)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
