/* See first.S. These are not aligned, so that the fence starts at the first byte too many. */
    .global lc_data_end, lc_bss_end

    .section .data.lc_last, "aw", %progbits
lc_data_end:
    .space  4096

    .section .bss.lc_last, "aw", %nobits
lc_bss_end:
    .space  4 << 20

#ifdef __linux__
    .global lc_tdata_end, lc_tbss_end

    .section .tdata.lc_last, "awT", %progbits
lc_tdata_end:
    .space  1

    .section .tbss.lc_last, "awT", %nobits
lc_tbss_end:
    .space  1
#endif

    .section .note.GNU-stack, "", %progbits
