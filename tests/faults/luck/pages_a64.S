/* Variants for pages.c. Each returns the second word of a table. */
#include "../bugs/planted.h"

.macro function name
    .text
    .global \name
    .type   \name, %function
\name:
.endm

    .section .rodata.shared, "a"
    .p2align 4 - PLANTED
shared:
    .quad   1, 2

function shares_page
    adrp    x1, shared
    cbz     x0, 1f
    nop
1:  ldr     x0, [x1, :lo12:shared + 8]
    ret

    .section .rodata.first, "a"
    .p2align 3
first:
    .quad   1
    .section .rodata.second, "a"
    .p2align 3
second:
    .quad   2

function borrows_page
    adrp    x1, first
    ldr     x0, [x1, :lo12:first]
#if !PLANTED
    adrp    x1, second
#endif
    ldr     x0, [x1, :lo12:second]
    ret

    .section .rodata.loose, "a"
    .p2align 3 - 3 * PLANTED
loose:
    .quad   2

function trusts_alignment
    adrp    x1, loose
    ldr     x0, [x1, :lo12:loose]
    ret
