/* A conversation with an image. The guest starts when it is first needed, and again after it has
 * died. A death or a timeout comes back as a fault like any other, and a runner that fails as
 * LC_NOT_RUN. */
#pragma once

#include "build.h"
#include "channel.h"
#include "command.h"
#include "outcome.h"

enum { DEFAULT_TIMEOUT_SECONDS = 10 };

struct guest {
    const struct build *build;
    unsigned vector_bits;
    double timeout;
    const char *image_path; /* the build's, or an altered copy of it */
    bool is_muted;          /* what kernels print is dropped */
    bool steps_singly;      /* for the log: one instruction to a block */
    strings log_flags;
    bool has_busy_log; /* a line for every block that runs */
    /* Once the runner has failed, nothing more is run. */
    const char *error;
    const char *machine; /* where it runs, as `uname -m` has it */

    struct channel channel;
    struct script script;
    text last_words;
    size_t lines_shown;
};

/* A `timeout` of 0 is the default. */
struct guest *new_guest(const struct build *build, unsigned vector_bits, double timeout);
/* Has QEMU log with these flags, and hands each line to `handle`. */
void trace_guest(struct guest *guest, strings log_flags, line_handler *handle, void *context);
/* Both accept NULL. A guest that was stopped starts afresh. */
void stop_guest(struct guest *guest);
void free_guest(struct guest *guest);

/* The processor time that a running guest has used since it started. */
double guest_seconds(const struct guest *guest);

/* Returns why the guest did not start, or NULL. */
const char *list_kernels(struct guest *guest, kernel_list *kernels);

/* A sweep stops at its first fault. Both return the fault's kind. */
enum lc_kind run_sweep(struct guest *guest, const struct kernel *kernel, const struct sweep *sweep,
                       struct outcome *outcome);
enum lc_kind run_case(struct guest *guest, const struct kernel *kernel,
                      const struct single_case *single, struct outcome *outcome);
