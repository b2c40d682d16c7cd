/* Runs references with their accesses watched. No variant is even linked. */
#pragma once

#include "../../model/pattern.h"
#include "../run/guest.h"
#include "call.h"

/* An image that can probe some calls. */
struct probe_image {
    const struct build *build;
    strings thunks; /* the functions that it can call */
};

/* The library's objects, with hooks in all that these calls reach. */
object_list watched_objects(const struct library *library, call_list calls);

/* Its build has an error if that failed. */
struct probe_image build_probe_image(const struct library *library, object_list watched,
                                     call_list calls);

struct prober {
    struct probe_image image;
    struct guest *guest;
    struct outcome outcome;
    unsigned hangs; /* that only the clock could end; after a few, every probe is taken for one */
};

/* Zeroed, it means random data. */
struct probe_data {
    enum lc_pattern pattern;
    bool is_upper_half; /* of the floats' range, so that nothing cancels */
    bool wants_samples;
    uint32_t seed, rounding;
};

struct probe {
    struct lc_probe_reply reply;
    struct lc_probe_use uses[LC_MAX_PROBE_ITEMS];
    const uint8_t
        *bytes[LC_MAX_PROBE_ITEMS]; /* an output's samples, or a struct's events; or NULL */
};

struct probe run_probe(struct prober *prober, const struct call *call, const struct point *point,
                       struct probe_data data);
