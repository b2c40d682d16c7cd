/* A conversation with an image. The guest starts when it is first needed, and again after it has
 * died. A death or a timeout comes back as a fault like any other, and a runner that fails as
 * LC_NOT_RUN. */
#pragma once

#include "build.h"
#include "command.h"
#include "observer.h"
#include "outcome.h"

struct guest;

/* All but `build` may be left out. */
struct guest_options {
    const struct build *build;
    unsigned vector_bits;
    double timeout;
    double patience;        /* more seconds for a guest that is getting no processor time */
    const char *image_path; /* an altered copy of the build's image */
    bool is_muted;          /* what kernels print is dropped */

    /* These need a runner that can trace. */
    observer_list observers;
    range_list ranges;             /* to observe, in place of all but the harness */
    const struct listing *listing; /* to observe in, in place of the build's */
};

struct guest *open_guest(struct guest_options options);
void close_guest(struct guest *guest); /* accepts NULL */

/* With the defaults filled in. */
const struct guest_options *options_of(const struct guest *guest);
const struct build *build_of(const struct guest *guest);

/* Ends its process, so that the next case runs in a new one. */
void stop_guest(struct guest *guest);
bool is_running(const struct guest *guest);

/* Returns whether it was muted before. */
bool mute_guest(struct guest *guest, bool is_muted);

/* Whether the latest kernel has printed anything. */
bool has_printed(const struct guest *guest);

/* Why its runner has failed, or NULL. After that it runs nothing more. */
const char *guest_error(const struct guest *guest);

/* The processor time that a running guest has used since it started. */
double guest_seconds(const struct guest *guest);

/* Fills in the build's machine and kernels. Returns why the guest did not start, or NULL. */
const char *list_kernels(struct build *build);

/* A sweep stops at its first fault. Both return the fault's kind. */
enum lc_kind run_sweep(struct guest *guest, const struct kernel *kernel, const struct sweep *sweep,
                       struct outcome *outcome);
enum lc_kind run_case(struct guest *guest, const struct kernel *kernel,
                      const struct single_case *single, struct outcome *outcome);
