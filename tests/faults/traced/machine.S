/* Variants of `same` in machine.c. */
#include "../bugs/planted.h"

.macro function name
    .global \name
    .type   \name, %function
\name:
.endm

#ifdef __aarch64__
#define X w0
#define POINTER x1
#define RETURN ret
#define CALL_POINTER adr x1, same_again; blr x1
#define SAVE_LINK str x30, [sp, #-16]!; sub sp, sp, #8 * PLANTED
#define LOAD_LINK add sp, sp, #8 * PLANTED; ldr x30, [sp], #16
#else
    .syntax unified
#define X r0
#define POINTER r1
#define RETURN bx lr
#define CALL_POINTER movw r1, #:lower16:same_again; movt r1, #:upper16:same_again; blx r1
#define SAVE_LINK str lr, [sp, #-8 + 4 * PLANTED]!
#define LOAD_LINK ldr lr, [sp], #8 - 4 * PLANTED
#endif

/* Nothing where the bug is, and 32 bytes of room in the correct version. */
#define ROOM (32 - 32 * PLANTED)

    .text
function spills_below_sp
    sub     sp, sp, #ROOM
    str     X, [sp, #ROOM - 8]
    ldr     X, [sp, #ROOM - 8]
    add     sp, sp, #ROOM
    RETURN

function allocates_after_store
    sub     sp, sp, #ROOM
    str     X, [sp, #ROOM - 32]
    sub     sp, sp, #32 - ROOM
    ldr     X, [sp]
    add     sp, sp, #32
    RETURN

function frees_before_load
    sub     sp, sp, #32
    mov     POINTER, sp
    str     X, [POINTER]
    add     sp, sp, #32 - ROOM
    ldr     X, [POINTER]
    add     sp, sp, #ROOM
    RETURN

function spills_through_pointer
    sub     sp, sp, #32
    mov     POINTER, sp
    cmp     X, #29
    bne     1f
    sub     POINTER, POINTER, #32 - ROOM
1:  str     X, [POINTER]
    ldr     X, [POINTER]
    add     sp, sp, #32
    RETURN

function calls_misaligned
    SAVE_LINK
    bl      same_again
    LOAD_LINK
    RETURN

function calls_pointer_misaligned
    SAVE_LINK
    CALL_POINTER
    LOAD_LINK
    RETURN

#ifdef __aarch64__
/* The correct version's stack pointer is off its alignment too, but not while it is used. */
function pushes_one_register
    str     x0, [sp, #-8]!
    sub     sp, sp, #8 - 8 * PLANTED
    ldr     x0, [sp, #8 - 8 * PLANTED]
    add     sp, sp, #16 - 8 * PLANTED
    ret

function allocates_by_size
    ubfiz   x1, x0, #4 - PLANTED, #8
    add     x1, x1, #16
    sub     sp, sp, x1
    str     w0, [sp]
    ldr     w0, [sp]
    add     sp, sp, x1
    ret

/* Restoring it is not enough, as a signal handler may need it. The correct version only reads. */
function borrows_x18
    stp     x17, x18, [sp, #-16]!
#if PLANTED
    ldp     x17, x18, [sp], #16
#else
    ldp     x17, x16, [sp], #16
#endif
    ret
#endif

    .section .note.GNU-stack, "", %progbits
