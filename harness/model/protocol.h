/* What the host and the guest say to each other, in the syntax of wire.h.
 *
 * Commands                                   Records in the answer
 *   list                                       kernel NAME FILE LINE ADDRESS
 *                                              function NAME FEATURE ADDRESS (the reference first)
 *                                              bench PARAMS
 *   select ADDRESS TIME_LIMIT WARNINGS         (no answer; forgets all that follows it)
 *          IS_OTHER_CONVENTION RETURN ARGUMENT...
 *   set HOW SCOPE NAME FORM INTEGER REAL       (no answer)
 *   data NAME BYTES                            (no answer)
 *   hint VALUE                                 (no answer)
 *   known KIND SUBJECT                         (no answer; such faults are passed over)
 *   sweep SEED CASES ROUND FUNCTIONS KIND      at SERIAL FUNCTION, now and then
 *         VERBOSE_FROM STEPS                     warned, after a fault that does not end the sweep
 *                                              step, after each case; the host answers 1 or 0
 *   run MODE SEED FUNCTION ACTION              at, before each pass
 *                                              arguments REGISTER..., for a measured call
 *                                              sample CLOCK TICKS, for a timed one
 *
 * Both close with what they learnt:
 *   name NAME, for each draw
 *   used NUMBER, for each setting that took effect
 *   vacuous NAME, for each output whose tolerance nothing could exceed
 *   error FUNCTION NAME MEASURES ULP ABS NOISE
 *   seen HAS_CALLED HAS_OUTPUT HAS_OBSERVED HAS_SECRETS
 *
 * A case that is run alone or verbosely, or that fails, is described:
 *   begin SEED
 *   draw NAME KIND KNOB IS_PINNED MIN MAX VALUE OPTION...
 *   buffer NAME ROLE TYPE WIDTH ROWS STRIDE ADDRESS PATTERN ALIGN IS_SECRET
 *   inside IS_IN_CALL
 *   lanes WHICH NAME TYPE FIRST VALUE...
 *   values WHICH NAME TYPE WIDTH ROWS ULP ABS SNR MODULO BYTES
 *   fault FAULT
 */
#pragma once

#define LC_FRAME "\036\037"

enum {
    LC_MAX_NAME = 100,
    LC_MAX_LABEL = LC_MAX_NAME + 32, /* a name with its index and a knob */
    LC_MAX_VARIANTS = 31,
    LC_MAX_ARGUMENTS = 64,
    LC_MAX_DRAWS = 4096,
    LC_MAX_CHOICES = 256,
    LC_MAX_HINTS = 1024,
    LC_MAX_KNOWN = 64,
    LC_REGISTER_ARGUMENTS = 8,
    LC_MAX_BUFFERS = 256,
    LC_MAX_RESULTS = 4096,
    LC_MAX_ALIGN = 4096,
    LC_MAX_SLACK = 4096,
    LC_MAX_BUFFER_BYTES = 64 << 20,
    LC_MAX_CASE_BYTES = 128 << 20,
    LC_STACK_BYTES = 1 << 20,
    LC_SHOWN_LANES = 8,
};

/* An argument is described by its size in bytes, times LC_ARGUMENT_CLASSES, plus its class. */
enum lc_argument_class {
    LC_ARG_INTEGER,
    LC_ARG_FLOAT,
    LC_ARG_OTHER,
    LC_ARG_SCALABLE,
    LC_ARG_STRUCTURE,

    /* A vector, a complex number, or a structure of up to four like members of so many bytes. */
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

/* A typed "wp.offset" may name either. It is the knob unless the spec has a draw of that name. */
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

/* The measures in which a spec gave a tolerance. */
enum { LC_IN_ULP = 1, LC_IN_ABS = 2, LC_IN_SNR = 4 };

enum lc_lanes { LC_LANES_INPUT, LC_LANES_EXPECTED, LC_LANES_ACTUAL };
enum lc_values { LC_VALUES_IN, LC_VALUES_EDITED, LC_VALUES_OUT, LC_VALUES_RESULT };
