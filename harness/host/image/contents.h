/* An image as it is loaded: its bytes, and the labels that divide its code. Thread-safe. */
#pragma once

#include "../isa/instruction.h"
#include "image.h"

struct contents;

/* Read once for each image. NULL if its file cannot be read. */
const struct contents *contents_of(const struct image *image);

/* From the first instruction to the last, or empty if the image is not for Arm. */
struct symbol code_range(const struct contents *contents);

/* Where these bytes are in the file, or 0 if it does not hold them all. */
uint64_t offset_in_file(const struct contents *contents, uint64_t address, size_t count);

/* NULL if it does not. */
const uint8_t *bytes_at(const struct contents *contents, uint64_t address, size_t count);

enum instruction_set instruction_set_at(const struct contents *contents, uint64_t address);

/* The name of the file that this code was compiled or assembled from, or of its object; or "". */
const char *unit_name_at(const struct contents *contents, uint64_t address);

/* The files that were linked are numbered in their order. This gives the stretches of code of one,
 * which has several if it has cold functions or a section for each; free() the items. */
typedef LIST(struct symbol) stretch_list;
stretch_list code_of_unit(const struct contents *contents, size_t unit);
size_t unit_number_at(const struct contents *contents, uint64_t address);

unsigned pointer_bytes(const struct contents *contents);

/* From the nearest label of any type to the next. NULL outside the code. */
const struct symbol *label_at(const struct contents *contents, uint64_t address);

/* The variable or table that holds the address, or NULL. */
const struct symbol *object_at(const struct contents *contents, uint64_t address);
