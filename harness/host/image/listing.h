/* An image's instructions. Each part of it is disassembled when it is first asked for, so that a
 * listing costs little more than the code that is looked at. Thread-safe, and what it returns
 * lasts. An image that is not for Arm has no instructions. */
#pragma once

#include "../target/target.h"
#include "contents.h"

typedef LIST(struct instruction) instruction_list;
typedef LIST(const struct symbol *) symbol_list;

struct listing {
    struct image *image;
    const struct contents *contents;
    struct parts *parts;
};

/* By the target's own objdump, so that no verdict depends on whether LLVM is installed. */
const struct listing *listing_of(struct image *image, const struct target *target);

/* By llvm-objdump, whose syntax llvm-mca reads, or else the same. */
const struct listing *llvm_listing_of(struct image *image, const struct target *target);

/* Why instructions that were asked for are missing, or NULL. */
const char *listing_error(const struct listing *listing);

/* Every instruction has an index of its own, below this. */
size_t instruction_limit(const struct listing *listing);

/* NULL if none starts there. */
const struct instruction *instruction_at(const struct listing *listing, uint64_t address);
const struct instruction *instruction_after(const struct listing *listing,
                                            const struct instruction *instruction);
const struct instruction *instruction_before(const struct listing *listing,
                                             const struct instruction *instruction);

/* The function that holds the address, or for code outside any, its label. Else NULL. */
const struct symbol *routine_at(const struct listing *listing, uint64_t address);

/* A view into the listing, without the data between the instructions. */
instruction_list instructions_of(const struct listing *listing, const struct symbol *function);

/* Up to its last branch, if its symbol has no size. */
uint64_t bytes_of(const struct listing *listing, const struct symbol *function);

/* The function at `entry`, and those of the user's that it can reach by a branch, by running on
 * into them or by a pointer that stands in the image, without going through the one at `excluded`.
 * The C library's and the compiler's are left out. */
symbol_list own_functions(const struct listing *listing, uint64_t entry, uint64_t excluded);

/* Adds the same for an address that one of `functions` was seen to reach by pointer. */
void add_own_functions(const struct listing *listing, symbol_list *functions, uint64_t reached,
                       uint64_t excluded);

/* Of the harness's platform, whose fault handler may run in the middle of a call. */
bool is_platform_code(struct image *image, uint64_t address);

bool lists_function(symbol_list functions, const struct symbol *wanted);
bool branches_by_pointer(const struct listing *listing, symbol_list functions);

/* What the file holds there, and where; NULL or 0 if it does not. */
const uint8_t *image_bytes(const struct listing *listing, uint64_t address, size_t count);
uint64_t file_offset(const struct listing *listing, uint64_t address);
