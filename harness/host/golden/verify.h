/* Compares a reference with its golden file. */
#pragma once

#include "../result/verdict.h"
#include "../run/guest.h"
#include "../session/request.h"
#include "parse.h"

const char *golden_path(const struct kernel *kernel);

/* What a file says of the build that wrote it; NULL for the host. */
const char *writer_name(const struct build *build);

/* NULL if the kernel has none. One that is damaged has `error`. Not for threads. */
const struct golden_file *load_golden(const struct kernel *kernel);

/* The one with the same name, role, type and size, or NULL. */
const struct values *find_alike(values_list list, const struct values *like);

/* Runs the reference on a stored case's parameters and inputs. `single` says how to draw any that
 * the case lacks. Returns why those that it has no longer fit the spec, or NULL. */
const char *run_stored_case(struct guest *guest, const struct kernel *kernel,
                            const struct golden_case *stored, struct single_case single,
                            struct outcome *outcome);

/* Names the first thing that the run has and the stored case lacks, or returns NULL. */
const char *find_missing(const struct golden_case *stored, const struct outcome *outcome,
                         bool inputs_only);

/* Whether a 32-bit target refused the case only because a size in it is above its SIZE_MAX. */
bool is_beyond_target(const struct build *build, const struct golden_case *stored,
                      const struct outcome *outcome);

/* Sets `failure` unless it passes. Returns why there is no verdict, or NULL. */
const char *verify_golden(const struct request *request, struct guest *guest,
                          const struct kernel *kernel, const struct golden_file *file,
                          const struct failure **failure);

/* Of two that are alike. A file stores a struct's bytes, and a run's values know its fields. */
struct lc_comparison compare_values(const struct values *old, const struct values *now,
                                    struct lc_tolerance tolerance);
