#include "operation.h"

/* Waits for special registers, such as MVE's predicate, are not modelled. */
static unsigned span_of(const struct operand *operand)
{
    return operand->kind == SPECIAL_BANK ? 0 : operand->span;
}

void add_read(struct operation *operation, const struct operand *operand, struct register_read how)
{
    for (unsigned i = 0; i < span_of(operand) && operation->read_count < MAX_READS; i++) {
        how.number = (uint8_t)(operand->number + i);
        operation->reads[operation->read_count++] = how;
    }
}

void add_write(struct operation *operation, const struct operand *operand, unsigned latency)
{
    for (unsigned i = 0; i < span_of(operand) && operation->write_count < MAX_WRITES; i++)
        operation->writes[operation->write_count++] = (struct register_write){
            (uint8_t)(operand->number + i), (uint8_t)latency, operand->place == BASE};
}
