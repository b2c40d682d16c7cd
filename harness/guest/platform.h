/* All that the guest knows of the machine under it. The code is in targets/. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../model/protocol.h"

/* From targets/platform/NAME. */

enum lc_access { LC_NO_ACCESS, LC_READ_ONLY, LC_READ_WRITE };

enum lc_trap { LC_TRAP_MEMORY, LC_TRAP_MISALIGNED, LC_TRAP_ILLEGAL, LC_TRAP_OTHER };
/* It does not return. */
typedef void lc_trap_handler(enum lc_trap trap, uintptr_t address, uintptr_t pc, uintptr_t lr);

/* Prepares standard input and output, fault handling and the stack. False without the memory. */
bool lc_platform_start(lc_trap_handler *on_trap);
size_t lc_platform_read(void *data, size_t bytes);
void lc_platform_write(const void *data, size_t bytes);

extern size_t lc_page_bytes;

/* Whole pages of inaccessible memory, or NULL. */
uint8_t *lc_platform_reserve(size_t bytes);
void lc_platform_protect(uint8_t *start, size_t bytes, enum lc_access access);

/* Whether it is slow to touch many pages that have guards between them. */
bool lc_platform_has_few_regions(void);

/* The lowest address of LC_STACK_BYTES between two guards, on which kernels run. The lower guard
 * is wide, so that a large frame does not step over it. */
enum { LC_STACK_GUARD_BYTES = 64 << 20, LC_FRAME_GUARD_BYTES = 256 << 10 };
extern uint8_t *lc_kernel_stack;

/* While set, the platform runs no code of its own during a call, even if guards must go. */
void lc_platform_keep_quiet(bool quiet);

/* Ends the guest after so much more processor time, for a host that cannot. 0 does nothing. */
void lc_platform_limit_time(uint32_t milliseconds);

enum lc_clock lc_platform_start_clock(void);
uint64_t lc_platform_ticks(void);

/* From targets/arch/NAME. The assembly there depends on the layout of lc_registers. */

struct lc_registers {
    uint64_t vector[64];
    uintptr_t core[32];
    uintptr_t sp, fp_control, fp_status, sme_state;
    uintptr_t is_in_block; /* of MVE's VPT or VPST */
} __attribute__((aligned(16)));

/* z0 to z23 and p0 to p15, each as long as it is. */
struct lc_scalable {
    uint8_t vectors[24 * 256], predicates[16 * 32];
} __attribute__((aligned(16)));

enum { LC_STREAMING = 1, LC_ZA_ON = 2 }; /* bits of sme_state */
enum lc_za_return { LC_ZA_KEPT, LC_ZA_LOST, LC_ZA_LEFT_ON };

enum { LC_SAVES_VECTORS = 1, LC_PASSES_SCALABLE = 2, LC_HAS_SME = 4 };
extern uint32_t lc_convention; /* of those bits */
extern struct lc_registers lc_caller, lc_given, lc_returned;
extern void (*lc_before_call)(void), (*lc_subject)(void);

struct lc_arch {
    /* Stands in for the function under test: it calls lc_before_call, and then lc_subject. */
    void (*wrapper)(void);
    /* The wrapper also stores the registers in lc_caller, loads lc_given for the call, and stores
     * lc_returned. If not, the rest is unset. */
    bool checks_calls;
    char core_prefix;
    int core_arguments, first_saved_core, last_saved_core, core_count;
    int result_address_core;
    int vector_words; /* of struct lc_registers, for each floating-point register; 0 without any */
    bool floats_in_vectors;
    uint32_t vector_sizes; /* in bytes, added up: NEON has 8 and 16, and MVE only 16 */
    const char *fp_control_name;
    uintptr_t fp_control_mask;

    /* These are NULL where the architecture has no SVE and SME. */
    const struct lc_scalable *scalable; /* as the caller had them, as given, and as returned */
    bool (*lend_za)(uint64_t junk);     /* makes ZA dormant, if the CPU has it and it is free */
    enum lc_za_return (*reclaim_za)(void);
    bool (*has_sme2)(void);
};

extern const struct lc_arch lc_arch;

/* The length of a scalable vector, or 0; and the same in streaming mode. */
size_t lc_arch_vector_bits(void);
size_t lc_arch_streaming_bits(void);

/* Undoes what an interrupted kernel may have left in control registers. */
void lc_arch_reset(void);
