/* Remembers llvm-mca's answers in the build directory. It reads some 60,000 instructions a second,
 * and most sequences, the references' above all, are the same as last time. Thread-safe. */
#pragma once

#include "../../base/text.h"

void load_memo(const char *build_directory);
void save_memo(void);

/* `key` is a hash of all that the answer depends on. 0 if it is not known. */
uint64_t recall_cycles(uint64_t key);
void remember_cycles(uint64_t key, uint64_t cycles);
