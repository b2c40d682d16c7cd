#include "channel.h"

#include <stdlib.h>

#include "../../model/bytes.h"
#include "../platform.h"

static char outbox[4096], inbox[4096];
static bool holds_records, is_split;

static void refill_inbox(struct lc_reader *reader)
{
    reader->next = inbox;
    reader->end = inbox + lc_platform_read(inbox, sizeof inbox);
    if (reader->end == inbox)
        exit(0);
}

struct lc_reader *lc_commands(void)
{
    static struct lc_reader reader = {.refill = refill_inbox};
    return &reader;
}

static void flush_outbox(struct lc_writer *writer)
{
    lc_platform_write(outbox, (size_t)(writer->next - outbox));
    writer->next = outbox;
    is_split = true;
}

static struct lc_writer records = {outbox, outbox + sizeof outbox, flush_outbox};

LC_RARE struct lc_writer *lc_open_record(const char *word)
{
    lc_put_word(&records, LC_FRAME);
    lc_put_word(&records, word);
    return &records;
}

LC_RARE void lc_send_record(struct lc_writer *record)
{
    lc_put_word(record, "\n");
    /* Half a record must not wait, or what a kernel prints would land inside it. */
    if (!holds_records || is_split)
        flush_outbox(record);
    is_split = false;
}

LC_RARE void lc_send_named(struct lc_writer *record, const char *name)
{
    lc_put_text(record, name);
    lc_send_record(record);
}

void lc_hold_records(bool holds)
{
    holds_records = holds;
    if (!holds && records.next != outbox)
        flush_outbox(&records);
    is_split = false;
}
