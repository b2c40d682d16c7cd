#include "record.h"

#include <stdlib.h>
#include <string.h>

struct record open_record(const char *line)
{
    struct record record = {.fields = {.next = line, .end = line + strlen(line)}};
    lc_get_word(&record.fields, record.word, sizeof record.word);
    return record;
}

const char *take_text(struct lc_reader *from)
{
    const size_t capacity = (size_t)(from->end - from->next) + 1;
    char *field = allocate(capacity);
    lc_get_text(from, field, capacity);
    const char *kept = intern(field);
    free(field);
    return kept;
}

const uint8_t *take_bytes(struct lc_reader *from, size_t count)
{
    const size_t capacity = (size_t)(from->end - from->next);
    uint8_t *field = allocate(capacity);
    const size_t found = lc_get_bytes(from, field, capacity);
    from->is_garbled |= found != count;
    const uint8_t *kept = intern_bytes(field, found);
    free(field);
    return kept;
}

static void grow_script(struct lc_writer *writer)
{
    text *written = &((struct script *)writer)->written;
    const size_t used = written->capacity;
    written->items = grow(written->items, &written->capacity, used + 1, 1);
    writer->next = written->items + used;
    writer->end = written->items + written->capacity;
}

struct lc_writer *restart_script(struct script *script)
{
    text *written = &script->written;
    written->items = grow(written->items, &written->capacity, 1, 1);
    script->writer =
        (struct lc_writer){written->items, written->items + written->capacity, grow_script};
    return &script->writer;
}

const text *text_of_script(struct script *script)
{
    script->written.count = (size_t)(script->writer.next - script->written.items);
    return &script->written;
}
