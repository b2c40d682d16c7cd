#include "survey.h"

#include "../base/file.h"
#include "../build/failures.h"
#include "../project/search.h"

struct survey {
    const struct session *session;
    draft_list drafts;
    struct table by_reference;
    target_list targets;
    struct table available; /* "TARGET FUNCTION", for what can be linked there */
    /* Of the specs that are there: their variants, and their names. */
    struct table specified, kernels;
};

static const char *place_key(const struct target *target, const char *function)
{
    return format("%s %s", target->name, function);
}

static void add_pair(struct survey *survey, const struct library *library,
                     const struct header *header, const struct pair *pair)
{
    const struct target *target = library->product->recipe.target;
    struct draft *draft = look_up(&survey->by_reference, pair->reference->name);
    if (!draft) {
        draft = allocate(sizeof *draft);
        store(&survey->by_reference, pair->reference->name, draft);
        PUSH(survey->drafts, draft);
    }
    if (!draft->library || (draft->pair.obstacle && !pair->obstacle)) {
        *draft = (struct draft){.pair = *pair, .library = library, .header = header};
        draft->pair.variants.count = draft->pair.variants.capacity = 0;
        draft->pair.variants.items = NULL;
    }
    for (size_t i = 0; i < pair->variants.count && !pair->obstacle; i++) {
        const struct pair_variant *variant = &pair->variants.items[i];
        bool is_new = true;
        EACH (known, draft->pair.variants)
            is_new &= !equal(known->name, variant->name);
        if (is_new && pair->is_twin == draft->pair.is_twin)
            PUSH(draft->pair.variants, *variant);
        add_key(&survey->available, place_key(target, variant->name));
    }
}

static void survey_target(struct survey *survey, const struct library *library)
{
    const struct recipe recipe = library->product->recipe;
    struct header *header = allocate(sizeof *header);
    *header = read_headers(library);
    PUSH(survey->targets, recipe.target);
    EACH (function, header->functions)
        if (look_up(&library->symbols, function->name))
            add_key(&survey->available, place_key(recipe.target, function->name));
    const pair_list pairs = find_pairs(library, header);
    EACH (pair, pairs)
        add_pair(survey, library, header, pair);

    const struct declarations found =
        find_declarations(&survey->session->project, recipe, library->options);
    EACH (kernel, found.kernels)
        add_key(&survey->kernels, kernel->name);
    EACH (variant, found.variants)
        store(&survey->specified, variant->function, variant->kernel);
}

/* How many targets have the feature, or 0 if one of them lacks the function. */
static size_t coverage_of(const struct survey *survey, const char *feature, const char *function)
{
    size_t count = 0;
    EACH (target, survey->targets) {
        if (has_feature(*target, feature) &&
            !look_up(&survey->available, place_key(*target, function)))
            return 0;
        count += has_feature(*target, feature);
    }
    return count;
}

/* The one that its name gives, unless some target with that lacks the function. */
static const char *feature_for(const struct survey *survey, const char *named, const char *function)
{
    const char *best = named;
    const strings features = coverage_of(survey, named, function) ? (strings){0} : known_features();
    EACH (feature, features)
        if (coverage_of(survey, *feature, function) > coverage_of(survey, best, function))
            best = *feature;
    return best;
}

static const char *why_skipped(const struct survey *survey, const struct draft *draft)
{
    strings missing = {0};
    const char *kernel = NULL;
    EACH (variant, draft->pair.variants) {
        const char *own = look_up(&survey->specified, variant->name);
        kernel = own ? own : kernel;
        ADD(&missing, own ? NULL : variant->name);
    }
    if (kernel)
        return format("it has a spec, the kernel %s%s", kernel,
                      missing.count ? format(", which lacks %s", join(missing, ", ")) : "");
    if (!draft->pair.obstacle && is_init_function(draft->pair.reference))
        return "it makes the state of other functions, and is checked through them";
    return draft->pair.obstacle;
}

static void complete_draft(struct survey *survey, struct draft *draft)
{
    struct pair *pair = &draft->pair;
    draft->reason = why_skipped(survey, draft);
    draft->kernel = pair->name;
    for (int number = 2; !draft->reason && !add_key(&survey->kernels, draft->kernel); number++)
        draft->kernel = format("%s_%d", pair->name, number);
    EACH (variant, pair->variants)
        variant->feature =
            feature_for(survey, variant->feature ? variant->feature : "any", variant->name);
    const char *feature = feature_for(survey, "any", pair->reference->name);
    draft->condition = equal(feature, "any") ? NULL : feature;
}

static bool is_asked_for(const struct request *request, struct pair *pair)
{
    size_t kept = 0;
    EACH (variant, pair->variants)
        if (matches(request->variants, variant->name))
            pair->variants.items[kept++] = *variant;
    const bool has_lost_all = pair->variants.count && kept == 0;
    pair->variants.count = kept;
    return !has_lost_all && (matches(request->kernels, pair->name) ||
                             matches(request->kernels, pair->reference->name));
}

struct drafts survey_session(const struct session *session, const char *output)
{
    const struct request *request = session->request;
    struct survey survey = {.session = session};
    strings headers = {0};
    EACH (header, request->headers)
        PUSH(headers, real_path(*header));
    product_list products = {0};
    EACH (recipe, session->recipes) {
        if (is_native(recipe->target))
            die("draft needs an Arm target, and %s is none; name one with --target",
                recipe->target->name);
        require_qemu(recipe->target);
        const struct library *library =
            open_library(&session->project, *recipe, build_options_for(request), output, headers);
        if (!library)
            continue;
        survey_target(&survey, library);
        PUSH(products, *library->product);
    }
    if (products.count == 0)
        die("no target would build %s, for its name or by lanecheck.ini; give --output another",
            shown_path(output));

    struct drafts drafts = {.failed_files = failed_files_text(&session->project, products, 1)};
    EACH (draft, survey.drafts) {
        if (is_asked_for(request, &(*draft)->pair)) {
            complete_draft(&survey, *draft);
            PUSH(drafts.all, *draft);
        }
    }
    return drafts;
}
