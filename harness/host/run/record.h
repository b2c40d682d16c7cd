/* The wire's codec, for strings and lists that grow. */
#pragma once

#include "../../model/wire.h"
#include "../base/text.h"

struct record {
    struct lc_reader fields;
    char word[16];
};

/* `line` must outlast the record. */
struct record open_record(const char *line);
/* These are interned. */
const char *take_text(struct lc_reader *from);
const uint8_t *take_bytes(struct lc_reader *from, size_t count);

/* Commands that are yet to be sent. */
struct script {
    struct lc_writer writer;
    text written;
};

struct lc_writer *restart_script(struct script *script);
const text *text_of_script(struct script *script);
