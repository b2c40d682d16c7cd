/* Commands from the host, and records to it. */
#pragma once

#include "../../model/protocol.h"

/* The guest exits when the host closes this. */
struct lc_reader *lc_commands(void);

/* `word` is "" if the caller writes it. */
struct lc_writer *lc_open_record(const char *word);
void lc_send_record(struct lc_writer *record);
/* Ends the record with a text. */
void lc_send_named(struct lc_writer *record, const char *name);

/* For the records of protocol.h. */
#define LC_OPEN(word, ...) LC_PUT(lc_open_record(""), word, __VA_ARGS__)
#define LC_SEND(word, ...) lc_send_record(LC_OPEN(word, __VA_ARGS__))

/* Records wait until this is turned off. That saves writes, and loses them if the guest dies. */
void lc_hold_records(bool holds);
