/* Commands from the host, and records to it. */
#pragma once

#include "../../model/wire.h"

/* The guest exits when the host closes this. */
struct lc_reader *lc_commands(void);

struct lc_writer *lc_open_record(const char *word);
void lc_send_record(struct lc_writer *record);

/* Records wait until this is turned off. That saves writes, and loses them if the guest dies. */
void lc_hold_records(bool holds);
