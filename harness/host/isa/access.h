/* Where a load or a store goes, for A64 with SVE and SME, and for A32 and T32 with NEON and MVE. */
#pragma once

#include "operand.h"

enum { MAX_ADDRESSES = MAX_VECTOR_BYTES / 4, SCALABLE_UNIT = 128 };

/* A register that adds to an address. */
struct term {
    int number; /* or NO_REGISTER */
    bool is_vector, is_negative;
    enum { WHOLE, UNSIGNED_WORD, SIGNED_WORD } extension;
    enum { LEFT, RIGHT, SIGNED_RIGHT, ROTATED } direction;
    unsigned shift;
};

struct access {
    bool reads, writes; /* a prefetch does neither */
    bool moves_base;
    struct term base, index;
    int64_t offset;

    /* Where these are set, the offset or the length counts SCALABLE_UNIT to an SVE vector. */
    bool is_offset_scalable, is_length_scalable;
    unsigned length; /* at each address; a predicate may make it less */

    unsigned alignment;  /* that MVE or a NEON hint demands, or 1 */
    unsigned lane_bytes; /* of the vector's elements, for MVE and SVE */
    bool is_mve;
    bool is_predicated;
    unsigned predicate; /* SVE's */
};

/* False if it does not touch memory, or only a literal on AArch64. */
bool decode_access(const struct instruction *instruction, struct access *access);

bool is_gather(const struct access *access); /* or a scatter */

/* One address, or one for each active lane of a gather; none if its condition fails or its MVE
 * predicate is empty. Gathers and MVE need the vector registers. */
size_t addresses_of(const struct instruction *instruction, const struct access *access,
                    const struct registers *registers, unsigned vector_bytes,
                    uint64_t addresses[MAX_ADDRESSES]);

unsigned length_of(const struct access *access, unsigned vector_bytes);
