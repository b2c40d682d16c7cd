    .syntax unified
    .thumb
    .text

@ A system call with four arguments. The fifth and sixth are those of an anonymous mmap2.
    .global lc_linux_call
    .type   lc_linux_call, %function
lc_linux_call:
    push    {r4, r5, r7, lr}
    mov     r7, r0
    mov     r0, r1
    mov     r1, r2
    mov     r2, r3
    ldr     r3, [sp, #16]
    mov     r4, #-1
    mov     r5, #0
    svc     0
    pop     {r4, r5, r7, pc}
    .size   lc_linux_call, . - lc_linux_call

@ Under qemu-arm a signal handler inherits the predication of the instruction that faulted. User
@ mode may not write VPR, but four vector instructions outlast any VPT block.
    .global lc_signal_entry
    .type   lc_signal_entry, %function
lc_signal_entry:
#ifdef __ARM_FEATURE_MVE
    lctp
    .rept 4
    vorr    q0, q0, q0
    .endr
#endif
    b       lc_on_signal
    .size   lc_signal_entry, . - lc_signal_entry
