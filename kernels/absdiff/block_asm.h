/* Defines the NEON kernels of the H.264 partitions, for an assembly file that has the macros `sad`
 * and `sad_x4`. */
/* clang-format off */

/* Both the variant's name and the public one. */
.macro kernel name, body, width, height
    .section .text.\name\()_neon, "ax", %progbits
    .p2align 4
    .irp symbol, \name\()_neon, \name
    .global \symbol
    .type \symbol, %function
    .endr
\name\()_neon:
\name:
#ifdef __ARM_FEATURE_BTI_DEFAULT
    bti     c
#endif
    \body   \width, \height
    .size \name\()_neon, . - \name\()_neon
    .size \name, . - \name
.endm

.macro partition width, height
    kernel  lk_sad_\width\()x\height\()_u8, sad, \width, \height
    kernel  lk_sad_x4_\width\()x\height\()_u8, sad_x4, \width, \height
.endm

    partition 16, 16
    partition 16, 8
    partition 8, 16
    partition 8, 8
    partition 8, 4
    partition 4, 8
    partition 4, 4

    .section .note.GNU-stack, "", %progbits

#ifdef __ARM_FEATURE_BTI_DEFAULT
    /* Without this note, the linker turns branch protection off for the whole program. */
    .section .note.gnu.property, "a"
    .p2align 3
    .long 4, 16, 5
    .asciz "GNU"
    .long 0xc0000000, 4, 3, 0
#endif
