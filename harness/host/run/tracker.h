/* Follows QEMU's log in and out of the calls under test, and tells a guest's observers. */
#pragma once

#include "../image/listing.h"
#include "log.h"
#include "observer.h"

struct tracker {
    struct log_reader reader;
    observer_list observers;
    const struct listing *listing;

    /* The call wrapper, and the part of it that ends in the call. Both ends of that part are return
     * addresses, so QEMU logs them however little else it logs. */
    struct range wrapper, calling;
    bool is_in_call;
    uint64_t entry; /* of that call, or 0 before its first block */
};

void start_tracker(struct tracker *tracker, const struct listing *listing, observer_list observers);

/* For QEMU, to log these addresses. */
strings tracker_flags(const struct tracker *tracker, range_list ranges);

/* Once the guest waits for its next command. Returns why the log was not understood, or NULL. */
const char *flush_tracker(struct tracker *tracker);

/* Once the guest has ended, perhaps in the middle of a line. */
void reset_tracker(struct tracker *tracker);
