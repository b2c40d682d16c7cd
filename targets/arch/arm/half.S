@ Clang calls __aeabi_d2h on cores that cannot convert a double to half precision, and libgcc has
@ that routine only under another name.

    .syntax unified
    .thumb
    .section .text.__aeabi_d2h, "ax", %progbits
    .weak   __aeabi_d2h
    .type   __aeabi_d2h, %function
__aeabi_d2h:
    b       __gnu_d2h_ieee
    .size   __aeabi_d2h, . - __aeabi_d2h
