/* Tells what a person wrote in assembly from what a compiler made of C or C++. */
#pragma once

#include "../run/build.h"

/* It is unknown in an object that came without its source, since that may have asm statements. */
enum author { BY_PERSON, BY_COMPILER, BY_UNKNOWN };

enum author author_of(const struct build *build, const struct instruction *instruction);

/* Whether the instruction has that register by a person's choice, and not as an operand of an asm
 * statement for which the compiler chose it. */
bool is_chosen_by_hand(const struct build *build, const struct instruction *instruction,
                       unsigned number);

/* Whether the function there may rely on the procedure call standard. Routines in assembly may have
 * their own rules among themselves. */
bool is_public_interface(const struct build *build, uint64_t address);
