/* What the host and the guest say to each other, in the syntax of wire.h. Each line here gives a
 * message's word and its numbers, for the writer and the reader alike. Its comment has whatever
 * follows the numbers, in capitals. */
#pragma once

#include "wire.h"

/* Commands that have no answer. There is also `data NAME BYTES`. A `select` starts afresh. */
LC_MESSAGE(select, address, time_limit, warnings, narrow_sizes); /* PROTOTYPE... */
LC_MESSAGE(callee, function, pointer, name);                     /* with the hash of its name */
LC_MESSAGE(set, kind, scope, form, integer, real);               /* NAME */
LC_MESSAGE(element, marker, bytes);                              /* a struct, whose fields follow */
LC_MESSAGE(field, offset, count, type, kind, padding);
LC_MESSAGE(hint, value);
LC_MESSAGE(known, kind); /* SUBJECT; such faults are skipped */

/* Commands that run cases. See struct sweep and struct single_case in the host's command.h. */
LC_MESSAGE(sweep, seed, cases, round, is_brief, functions, kind, verbose_from, steps);
LC_MESSAGE(run, mode, seed, function, action);

/* The guest's greeting, and its answer to `list`, which also has `bench PARAMS`. */
LC_MESSAGE(ready, vector_bits, streaming_bits, has_sme2);
LC_MESSAGE(kernel, line, address, body, convention); /* NAME FILE */
LC_MESSAGE(function, pointer, is_absent, is_pointer,
           other_type); /* TEXT FEATURE; reference first */

/* Progress. There is also `warned`, after a fault that does not end the sweep; `step`, after each
 * case of a sweep that steps, which the host answers with 1 or 0; and `arguments REGISTER...`. */
LC_MESSAGE(at, serial, function); /* before each verbose pass, and now and then in a sweep */
LC_MESSAGE(sample, clock, ticks); /* of a timed call */

/* A case that is run alone or verbosely, or that fails. An `element` is 0, or else counts the
 * structs that the host has sent. */
LC_MESSAGE(begin, seed);
LC_MESSAGE(draw, kind, knob, is_pinned, min, max, value); /* NAME OPTION... */
LC_MESSAGE(buffer, role, type, width, rows, stride, address, pattern, align, is_secret, element,
           top, left); /* NAME */
LC_MESSAGE(inside, is_in_call);
LC_MESSAGE(lanes, which, type, first);                                        /* NAME VALUE... */
LC_MESSAGE(values, which, type, width, rows, ulp, abs, snr, modulo, element); /* NAME BYTES */
LC_MESSAGE(tolerance, ulp, abs, snr, modulo, noise); /* of the output in the lanes */
LC_MESSAGE(leaving, lr); /* NAME of the function that is about to end the guest */
LC_MESSAGE(fault, kind, cause, function, in_call, first_word, second_word, pc, lr); /* SUBJECT */

/* The end of an answer. It also has `name NAME` for each draw, `tested NAME` for each argument of
 * lc_testing, and `vacuous NAME` for each output whose tolerance nothing could exceed. */
LC_MESSAGE(used, setting); /* for each setting that took effect */
LC_MESSAGE(error, function, ulp, abs, noise, ulp_bound, abs_bound, snr_bound); /* NAME */
LC_MESSAGE(seen, has_called, has_output, has_observed, has_secrets, ignores_inputs,
           has_changed_statics);
LC_MESSAGE(done, count); /* of cases swept, or of bytes of stack */

#define LC_FRAME "\036\037"

enum {
    LC_MAX_NAME = 100,
    LC_MAX_NAMES = 1024,
    LC_MAX_LABEL = LC_MAX_NAME + 32, /* a name with its index and a knob */
    LC_MAX_VARIANTS = 31,
    LC_MAX_ARGUMENTS = 64,
    LC_MAX_DRAWS = 4096,
    LC_MAX_CHOICES = 256,
    LC_MAX_HINTS = 1024,
    LC_MAX_KNOWN = 64,
    LC_MAX_FIELDS = 4096, /* of all the structs of a kernel */
    LC_REGISTER_ARGUMENTS = 8,
    LC_MAX_BUFFERS = 256,
    LC_MAX_RESULTS = 4096,
    LC_MAX_ALIGN = 4096,
    LC_MAX_SLACK = 4096,
    LC_MAX_BUFFER_BYTES = 64 << 20,
    LC_MAX_CASE_BYTES = 128 << 20,
    LC_STACK_BYTES = 1 << 20,
    LC_SHOWN_LANES = 8,
    LC_SHOWN_ELEMENTS = 128, /* of an input, in a report */
    LC_SHOWN_STRUCT_BYTES = 256,
};

/* An argument is described by its size in bytes, times LC_ARGUMENT_CLASSES, plus its class. */
enum lc_argument_class {
    LC_ARG_INTEGER,
    LC_ARG_SIGNED,
    LC_ARG_FLOAT,
    LC_ARG_OTHER,
    LC_ARG_SCALABLE,
    LC_ARG_STRUCTURE, /* or union */

    /* A vector, a complex number, or a structure of up to four like members of so many bytes. */
    LC_ARG_FLOATS_OF_2,
    LC_ARG_FLOATS_OF_4,
    LC_ARG_FLOATS_OF_8,
    LC_ARG_FLOATS_OF_16,
    LC_ARG_VECTORS_OF_8,
    LC_ARG_VECTORS_OF_16,
    LC_ARGUMENT_CLASSES
};

enum lc_draw_kind { LC_DRAW_SIZE, LC_DRAW_INT, LC_DRAW_REAL, LC_DRAW_PICK, LC_DRAW_KNOB };

enum lc_setting_kind {
    LC_SET_EXACT,   /* a case whose range excludes the value is dropped */
    LC_SET_NEAREST, /* the value is clamped to the range */
    LC_SET_AT_MOST, /* the generator chooses, up to the value */
};

/* In --set, "wp.offset" may name either. It is the knob unless the spec has a draw of that name. */
enum lc_scope { LC_FOR_DRAW, LC_FOR_KNOB, LC_FOR_EITHER };

/* How a setting's number is to be read. */
enum lc_form { LC_FORM_REAL, LC_FORM_SIGNED, LC_FORM_ABOVE_SIGNED };

/* How draws without a setting are made. */
enum lc_mode { LC_MODE_SIMPLEST, LC_MODE_TYPICAL, LC_MODE_SAMPLE, LC_MODE_SWEEP };

enum lc_action {
    LC_ACTION_CHECK,
    LC_ACTION_DUMP,    /* report all inputs and outputs of the reference */
    LC_ACTION_MEASURE, /* run the one function, with nothing to interrupt it */
    LC_ACTION_TRACE,   /* the same, without the costly measuring of its stack */
    LC_ACTION_TIME,    /* run it many times, without the call wrapper */
};

enum lc_clock { LC_NO_CLOCK, LC_CYCLES, LC_NANOSECONDS };

enum lc_lanes { LC_LANES_INPUT, LC_LANES_EXPECTED, LC_LANES_ACTUAL };
enum lc_values {
    LC_VALUES_IN,
    LC_VALUES_EDITED,
    LC_VALUES_OUT,
    LC_VALUES_RESULT,
    LC_VALUES_GIVEN, /* for a report: the start of an input, as the function got it */
};
