/* QEMU's MPS3 boards have 2 GiB of DDR at 0x60000000. Only the vector table lies elsewhere, at the
 * board's boot address, which a target can set with --defsym=lc_boot_address=... */
ENTRY(lc_reset)
PROVIDE(lc_boot_address = 0);

SECTIONS
{
    .vectors lc_boot_address : { KEEP(*(.vectors)) }

    . = 0x60000000;
    lc_code_start = .;
    .text : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    lc_entries : { KEEP(*(lc_entries)) }
    lc_setups : { KEEP(*(lc_setups)) }
    .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; }
    /* On a page of its own, so that no segment is both writable and executable. */
    .init_array ALIGN(4096) : {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        __init_array_end = .;
    }

    .data ALIGN(4096) : { lc_data_start = .; *(.data .data.*) }
    .bss : { *(.bss .bss.* COMMON) }
    end = ALIGN(16);

    /* The heap grows up from `end`, toward the harness's stack and the handler's above it. */
    lc_thread_stack_top = 0x67ff0000;
    lc_handler_stack_top = 0x68000000;
    ASSERT(end < 0x67000000, "the image's code and data exceed 112 MiB")
}
