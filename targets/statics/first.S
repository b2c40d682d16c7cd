/* Linked just before the user's code, as last.S is just after it. Together they mark the user's
 * static memory, and fence it with room for an overrun. */
    .global lc_data_begin, lc_bss_begin

    .section .data.lc_first, "aw", %progbits
    .balign 16
    .space  4096
lc_data_begin:

    .section .bss.lc_first, "aw", %nobits
    .balign 16
    .space  4096
lc_bss_begin:

#ifdef __linux__
    .global lc_tdata_begin, lc_tbss_begin

    .section .tdata.lc_first, "awT", %progbits
lc_tdata_begin:
    .space  1

    .section .tbss.lc_first, "awT", %nobits
lc_tbss_begin:
    .space  1
#endif

    .section .note.GNU-stack, "", %progbits
