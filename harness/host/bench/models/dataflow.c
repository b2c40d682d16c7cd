#include "dataflow.h"

struct dataflow new_dataflow(enum group group, const struct timing *timing)
{
    return (struct dataflow){.chain = timing->forward ? chain_of(group) : NO_CHAIN,
                             .forward = timing->forward};
}

void add_read(struct dataflow *flow, const struct operand *operand, struct register_read how)
{
    for (unsigned i = 0; i < operand->span && flow->read_count < MAX_READS; i++) {
        how.number = (uint8_t)(operand->number + i);
        flow->reads[flow->read_count++] = how;
    }
}

void add_write(struct dataflow *flow, const struct operand *operand, unsigned latency)
{
    for (unsigned i = 0; i < operand->span && flow->write_count < MAX_WRITES; i++)
        flow->writes[flow->write_count++] = (struct register_write){
            (uint8_t)(operand->number + i), (uint8_t)latency, operand->place == BASE};
}

void add_implicit(struct dataflow *flow, const struct instruction *instruction,
                  struct register_read how, unsigned latency)
{
    static const struct operand flags = {.number = FLAGS, .span = 1},
                                status = {.number = FP_STATUS, .span = 1};
    const struct operand link = {.number = instruction->set == A64 ? A64_LR : A32_LR, .span = 1};
    if (instruction->implicit & READS_FLAGS)
        add_read(flow, &flags, how);
    if (instruction->implicit & SETS_FLAGS)
        add_write(flow, &flags, latency);
    if (instruction->implicit & SETS_FP_STATUS)
        add_write(flow, &status, latency);
    if (instruction->is_call)
        add_write(flow, &link, 1);
}
