#include "trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "../run/explain.h"

enum { NO_TIMEOUT = 1000000 };

struct tracer {
    struct guest *guest;
    const struct listing *listing;
    uint64_t call, landing; /* the wrapper's call, and where it returns to */
    uint64_t *counts;
    struct outcome outcome;

    struct trace trace;
    bool is_in_call, has_pending;
    uint64_t pending; /* logged, but QEMU may yet say that it did not run */
};

static void count_instruction(struct tracer *tracer, uint64_t address)
{
    struct trace *trace = &tracer->trace;
    const struct instruction *instruction = instruction_at(tracer->listing, address);
    trace->has_unknown_code |= !instruction;
    if (++trace->instructions <= MAX_MODELLED_INSTRUCTIONS && instruction)
        PUSH(trace->sequence, instruction);
    if (instruction)
        tracer->counts[instruction - tracer->listing->instructions.items]++;
}

static void commit_pending(struct tracer *tracer)
{
    if (!tracer->has_pending)
        return;
    tracer->has_pending = false;
    if (tracer->pending == tracer->call) {
        tracer->is_in_call = true;
    } else if (tracer->pending == tracer->landing) {
        tracer->is_in_call = false;
        if (tracer->trace.instructions <= MAX_MODELLED_INSTRUCTIONS)
            PUSH(tracer->trace.sequence, NULL);
    } else if (tracer->is_in_call) {
        count_instruction(tracer, tracer->pending);
    }
}

/* "Trace 0: 0x7f00 [00000000/00400580/00000001/00000201] name": the second field is the PC. */
static void handle_log_line(void *context, char *line)
{
    struct tracer *tracer = context;
    const char *slash = *line == 'T' ? strchr(line, '/') : NULL;
    if (slash) {
        commit_pending(tracer);
        tracer->pending = strtoull(slash + 1, NULL, 16);
        tracer->has_pending = true;
    } else if (starts_with(line, "Stopped execution")) {
        tracer->has_pending = false;
    }
}

static void add_single_step_flags(const struct build *build, strings *flags)
{
    strings command = {0};
    ADD(&command, build->qemu, "-h");
    const char *help = output_of(command);
    if (!help || !strstr(help, "one-insn-per-tb"))
        PUSH(*flags, "-singlestep");
    else if (build->is_on_board)
        ADD(flags, "-accel", "tcg,one-insn-per-tb=on");
    else
        PUSH(*flags, "-one-insn-per-tb");
}

struct tracer *new_tracer(const struct build *build, unsigned vector_bits,
                          const struct listing *listing)
{
    struct tracer *tracer = allocate(sizeof *tracer);
    *tracer = (struct tracer){.guest = new_guest(build, vector_bits, NO_TIMEOUT),
                              .listing = listing,
                              .call = symbol_address(build->image, "lc_wrapper_call"),
                              .landing = symbol_address(build->image, "lc_wrapper_return"),
                              .counts = allocate(listing->instructions.count * sizeof(uint64_t))};
    strings flags = split("-d exec,nochain", " ");
    add_single_step_flags(build, &flags);

    /* The harness is left out of the log only to save time: the wrapper's labels bound the count.
     */
    const struct symbol harness =
        unit_range_at(build->image, symbol_address(build->image, "lc_prepare_call"));
    if (harness.end)
        ADD(&flags, "-dfilter",
            format("0..0x%" PRIx64 ",0x%" PRIx64 "..0x%" PRIx64, harness.start - 1, harness.end,
                   (uint64_t)INT64_MAX));
    tracer->guest->is_muted = true;
    trace_guest(tracer->guest, flags, handle_log_line, tracer);
    return tracer;
}

void stop_tracer(struct tracer *tracer)
{
    stop_guest(tracer->guest);
    free(tracer->counts);
    free((void *)tracer->trace.sequence.items);
}

struct trace trace_case(struct tracer *tracer, const struct kernel *kernel,
                        struct single_case single)
{
    memset(tracer->counts, 0, tracer->listing->instructions.count * sizeof(uint64_t));
    tracer->trace = (struct trace){.sequence = tracer->trace.sequence, .counts = tracer->counts};
    tracer->trace.sequence.count = 0;
    single.action = LC_ACTION_TRACE;
    const char *name = kernel->functions.items[single.function].name;
    if (run_case(tracer->guest, kernel, &single, &tracer->outcome) != LC_PASS)
        die("%s passed its check, but failed when traced: %s", name, fault_text(&tracer->outcome));
    commit_pending(tracer);
    if (tracer->trace.instructions == 0)
        die("%s: the spec never calls the kernel in this case; choose other parameters",
            kernel->name);
    return tracer->trace;
}
