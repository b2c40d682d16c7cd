#include "reuse.h"

#include <stdlib.h>

#include "../base/file.h"
#include "../result/json.h"

struct key key_of_job(const struct request *request, const struct keyer *keyer,
                      const struct job *job)
{
    const uint64_t golden = job->golden ? hash_file(job->golden->path, SIZE_MAX) : 0;
    struct key key =
        key_of(keyer, job->kernel, job->variants, HASH(hash_text("check"), job->warnings, golden));
    /* A statement's constraints may change, and leave the code as it was. */
    EACH (node, key.footprint.nodes) {
        EACH (input, (*node)->placed) {
            const statement_list own =
                statements_in(job->build->statements, (*input)->start, (*input)->end);
            EACH (statement, own)
                if (key.hash)
                    key.hash = HASH(key.hash, statement->start - (*input)->start,
                                    hash_statement(statement));
        }
    }
    if (request->has_case || request->coverage)
        key.hash = 0;
    return key;
}

static json_t *pack_verdict(const struct verdict *verdict)
{
    json_t *errors = json_array();
    EACH (worst, verdict->worst_errors) {
        const struct lc_error error = worst->margin.error;
        const struct lc_tolerance bound = worst->margin.bound;
        json_array_append_new(errors, json_pack("[sIIIIIII]", worst->name, (json_int_t)error.ulp,
                                                json_bits_of(error.abs), json_bits_of(error.noise),
                                                (json_int_t)bound.ulp, json_bits_of(bound.abs),
                                                json_bits_of(bound.snr), (json_int_t)bound.modulo));
    }
    if (json_array_size(errors) != verdict->worst_errors.count)
        return NULL;
    return json_pack("[iiIiIo]", (int)function_of(verdict), (int)verdict->vector_bits,
                     (json_int_t)verdict->cases, (int)verdict->golden,
                     (json_int_t)verdict->unreached, errors);
}

static bool unpack_verdict(struct job *job, json_t *packed)
{
    int function, vector_bits, golden;
    json_int_t cases, unreached;
    json_t *errors;
    if (json_unpack(packed, "[iiIiIo]", &function, &vector_bits, &cases, &golden, &unreached,
                    &errors) != 0 ||
        (size_t)function >= job->kernel->functions.count)
        return false;
    struct verdict verdict = {.build = job->build,
                              .vector_bits = (unsigned)vector_bits,
                              .kernel = job->kernel,
                              .function = &job->kernel->functions.items[function],
                              .settled = ALL_CHECKS & ~(1U << CHECK_NEIGHBOURS),
                              .cases = (uint64_t)cases,
                              .golden = (enum golden_status)golden,
                              .unreached = (size_t)unreached,
                              .is_cached = true};
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const char *name;
        json_int_t ulp, abs, noise, ulp_bound, abs_bound, snr_bound, modulo;
        if (json_unpack(json_array_get(errors, i), "[sIIIIIII]", &name, &ulp, &abs, &noise,
                        &ulp_bound, &abs_bound, &snr_bound, &modulo) != 0)
            return false;
        const struct lc_margin margin = {
            {.ulp = (uint64_t)ulp, .abs = json_real_of(abs), .noise = json_real_of(noise)},
            {(uint64_t)ulp_bound, json_real_of(abs_bound), json_real_of(snr_bound),
             (uint64_t)modulo}};
        PUSH(verdict.worst_errors, (struct worst_error){(uint32_t)function, intern(name), margin});
    }
    PUSH(job->verdicts, verdict);
    return true;
}

/* NULL unless every row is a pass without a warning. */
static json_t *pack_job(const struct job *job)
{
    json_t *verdicts = json_array();
    EACH (verdict, job->verdicts)
        if (status_of(verdict) != STATUS_PASS || verdict->warnings.count ||
            json_array_append_new(verdicts, pack_verdict(verdict)) != 0)
            return NULL;
    return json_pack("[oooo]", verdicts, json_texts(job->tested), json_texts(job->usage.draws),
                     json_texts(job->usage.used));
}

static bool unpack_job(struct job *job, json_t *packed)
{
    json_t *verdicts, *tested, *draws, *used;
    if (!packed || json_unpack(packed, "[oooo]", &verdicts, &tested, &draws, &used) != 0)
        return false;
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        if (!unpack_verdict(job, json_array_get(verdicts, i))) {
            job->verdicts.count = 0;
            return false;
        }
    }
    job->tested = texts_in(tested);
    job->usage = (struct usage){texts_in(draws), texts_in(used)};
    return true;
}

void recall_verdicts(struct result_store *store, job_list jobs)
{
    EACH (job, jobs)
        job->is_cached = job->is_in_shard && unpack_job(job, recall_result(store, &job->key));
}

void confirm_footprint(struct job *job)
{
    if (!job->key.hash)
        return;
    const struct listing *listing = job->build->listing;
    symbol_list routines = routines_run(job->reach);
    /* A block may run on into the next routine, and then none starts there. */
    for (uint32_t left = job->variants | 1; left; left &= left - 1) {
        const symbol_list own = functions_reached(
            job->reach, job->kernel->functions.items[first_function(left)].address, 0);
        EACH (function, own) {
            const struct instruction *first = instruction_at(listing, (*function)->start);
            if (first && has_run(job->reach, first))
                PUSH(routines, *function);
        }
        free((void *)own.items);
    }
    EACH (routine, routines)
        job->key.footprint.is_known &= has_address(&job->key.footprint, (*routine)->start);
    free((void *)routines.items);
}

/* Then some kernel that passed has done harm, which shows only when the two run together. */
static bool has_damage(job_list jobs)
{
    EACH (job, jobs)
        EACH (verdict, job->verdicts)
            if (verdict->failure && contains(verdict->failure->depends_on, "earlier kernels"))
                return true;
    return false;
}

void keep_verdicts(struct result_store *store, job_list jobs)
{
    for (job_list of_build; (of_build = take_build(&jobs)).count;) {
        const bool is_damaged = has_damage(of_build);
        EACH (job, of_build) {
            const bool is_repeatable = !is_damaged && job->key.footprint.is_known &&
                                       !job->changes_statics && !job->has_printed;
            if (job->is_in_shard && (!job->is_cached || is_damaged))
                keep_result(store, &job->key, is_repeatable ? pack_job(job) : NULL, 1);
        }
    }
}
