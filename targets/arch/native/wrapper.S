// Calls lc_before_call with the arguments put aside, and then jumps to lc_subject.
    .text
    .global lc_wrapper
    .type   lc_wrapper, %function
lc_wrapper:
#if defined __x86_64__
    .irp r, rax, rdi, rsi, rdx, rcx, r8, r9
    push    %\r
    .endr
    sub     $128, %rsp
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups  %xmm\n, 16 * \n(%rsp)
    .endr
    call    *lc_before_call(%rip)
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups  16 * \n(%rsp), %xmm\n
    .endr
    add     $128, %rsp
    .irp r, r9, r8, rcx, rdx, rsi, rdi, rax
    pop     %\r
    .endr
    jmp     *lc_subject(%rip)
#elif defined __aarch64__
    .irp r, x0, x1, x2, x3, x4, x5, x6, x7, x8, x30, q0, q1, q2, q3, q4, q5, q6, q7
    str     \r, [sp, #-16]!
    .endr
    adrp    x16, lc_before_call
    ldr     x16, [x16, :lo12:lc_before_call]
    blr     x16
    .irp r, q7, q6, q5, q4, q3, q2, q1, q0, x30, x8, x7, x6, x5, x4, x3, x2, x1, x0
    ldr     \r, [sp], #16
    .endr
    adrp    x16, lc_subject
    ldr     x16, [x16, :lo12:lc_subject]
    br      x16
#else
#error "the target host needs an x86-64 or AArch64 machine; name another with --target"
#endif
    .size   lc_wrapper, . - lc_wrapper

    .section .note.GNU-stack, "", %progbits
