/* Where a load or a store goes. */
#pragma once

#include "instruction.h"

enum { MAX_ADDRESSES = MAX_VECTOR_BYTES / 4 };

/* For semantics.c, once the operands have their roles. False if they hold no address. */
bool find_access(const struct instruction *instruction, bool reads, bool writes, bool is_multiple,
                 struct access *access);

bool is_gather(const struct access *access); /* or a scatter */

/* In 32-bit code, the pc reads as two instructions ahead. */
uint64_t pc_as_read(const struct instruction *instruction);

/* One address, or one for each active lane of a gather; none if its condition fails or its MVE
 * predicate is empty. Gathers and MVE need the vector registers. */
size_t addresses_of(const struct instruction *instruction, const struct registers *registers,
                    unsigned vector_bytes, uint64_t addresses[MAX_ADDRESSES]);

unsigned length_of(const struct access *access, unsigned vector_bytes);
