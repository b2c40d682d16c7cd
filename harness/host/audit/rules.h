/* Holds a call to the rules that QEMU lets pass, given the registers before its instructions. */
#pragma once

#include "hazard.h"

struct breach {
    const char *message; /* NULL if there is none */
    uint64_t pc;
};

/* Its message is the instruction, and then the complaint. */
struct breach breach_by(const struct instruction *instruction, const char *complaint);

/* An instruction that is about to run. */
struct step {
    const struct instruction *instruction;
    const struct access *access; /* NULL if it makes none */
    uint64_t sp;
    unsigned bytes; /* at each address */
    size_t count;
    uint64_t addresses[MAX_ADDRESSES];
};

/* `access` is what decode_access gave, if anything. */
void take_step(struct step *step, const struct instruction *instruction,
               const struct access *access, const struct registers *registers,
               unsigned vector_bytes);

struct breach check_alignment(const struct step *step);

/* What has become of each byte of the stack during one call. */
struct stack_watch {
    uint64_t top;         /* the stack pointer on entry */
    LIST(uint8_t) states; /* from there downward */
    bool has_returned;    /* in the latest step */
};

void watch_stack(struct stack_watch *watch, uint64_t sp);

/* Data that was written below the stack pointer, or that lies below it now, must not be read. This
 * needs every load, store and return of the call. */
struct breach check_stack(struct stack_watch *watch, const struct step *step);

/* The instructions that ran and the addresses that they touched. */
struct footstep {
    const struct instruction *instruction;
    uint64_t addresses; /* their hash */
};

typedef LIST(struct footstep) footprint;

void add_footstep(footprint *to, const struct step *step);

/* Of two runs that differ in their secrets alone. */
struct breach compare_footprints(footprint one, footprint other);
