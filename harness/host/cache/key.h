/* What a kernel's result depends on. A result is reused only if all of it is the same. */
#pragma once

#include "../session/request.h"
#include "footprint.h"
#include "store.h"

/* Makes the keys for one build, in one thread. */
struct keyer {
    const struct build *build;
    struct walker *walker; /* NULL on the host */
    uint64_t hash;         /* of the tools, the target and the options */
    bool is_repeatable;    /* it runs under this machine's QEMU */
};

struct keyer open_keyer(const struct request *request, const struct build *build);

struct key {
    const struct build *build;
    const struct kernel *kernel;
    uint32_t variants;
    struct footprint footprint; /* of the spec, the reference and those variants */
    uint64_t hash;              /* 0 if its result cannot be kept */
};

/* `more` is a hash of whatever else the command's result depends on. */
struct key key_of(const struct keyer *keyer, const struct kernel *kernel, uint32_t variants,
                  uint64_t more);

/* Those of the variants whose results may depend on the length of a scalable vector. */
uint32_t scalable_variants(const struct keyer *keyer, const struct kernel *kernel,
                           uint32_t variants);

/* NULL if there is none, or the kernel's data have moved in a way that its code could notice. */
json_t *recall_result(struct result_store *store, const struct key *key);

/* `alignment` is the most that the result can depend on, beyond what the kernel's instructions
 * demand. A NULL result removes what was kept. */
void keep_result(struct result_store *store, const struct key *key, json_t *result,
                 unsigned alignment);

uint64_t hash_lengths(length_list lengths);
