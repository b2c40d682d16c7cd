#include "out_of_order.h"

#include <string.h>

#include "cause.h"

/* The delays are what fits measured code. */
enum {
    QUEUE_DELAY = 2,  /* from issue until the place in the queue is free */
    RETIRE_DELAY = 8, /* from a result until its place in the window is free */
    STORE_DELAY = 2,  /* from a store until a load can take its data */
    WORD_STALL = 4,

    CALENDAR_CYCLES = 1024, /* more than the queues let the core work ahead */
    STORE_BUFFER = 24,
    LOAD_LINE = 64,
    STORE_LINE = 16
};

/* Places that are taken and freed in order. Each has the cycle from which it is free. */
struct window {
    uint64_t cycles[MAX_WINDOW];
    unsigned size, next;
};

/* The same for the places before a port, in a ring from the earliest to the latest. */
struct queue {
    uint64_t cycles[MAX_QUEUE];
    unsigned first, count;
    uint64_t open_from; /* with halves, a vector port takes one in a cycle */
};

struct renamed {
    uint64_t ready, forwarded;
    enum chain chain;
    bool is_word;
};

struct scheduler {
    const struct machine *machine;
    struct bound dispatch;
    unsigned dispatched; /* slots, in that cycle */
    bool has_compared;   /* the latest instruction has */
    uint64_t retired;
    struct window slots, halves;

    struct queue queues[MAX_PORTS];
    uint8_t latest_port[PIPES];
    struct booking {
        uint64_t cycle;
        uint32_t ports;
    } calendar[CALENDAR_CYCLES];

    struct renamed registers[REGISTER_LIMIT];
    struct store {
        uint64_t address, bytes, ready;
    } stores[STORE_BUFFER];
    unsigned next_store;
};

struct scheduler *new_scheduler(const struct machine *machine)
{
    struct scheduler *self = allocate(sizeof *self);
    self->machine = machine;
    return self;
}

void reset_scheduler(struct scheduler *self)
{
    const struct machine *machine = self->machine;
    *self = (struct scheduler){
        .machine = machine, .slots.size = machine->window, .halves.size = machine->halves};
}

void forget_arguments(struct scheduler *self)
{
    memset(self->registers, 0, FIRST_PREDICATE * sizeof *self->registers);
    memset(self->stores, 0, sizeof self->stores);
}

/* True if that moves it to a later cycle. */
static bool hold_dispatch(struct scheduler *self, uint64_t cycle, enum cause cause)
{
    if (cycle <= self->dispatch.cycle)
        return false;
    self->dispatch = (struct bound){cycle, cause};
    self->dispatched = 0;
    return true;
}

static void take_places(struct window *window, unsigned count, uint64_t until)
{
    for (unsigned i = 0; i < count; i++) {
        window->cycles[window->next] = until;
        window->next = (window->next + 1) % window->size;
    }
}

/* When so many more places are free. */
static uint64_t room_for(const struct window *window, unsigned count)
{
    return count ? window->cycles[(window->next + count - 1) % window->size] : 0;
}

static void dispatch(struct scheduler *self, const struct micro_ops *ops, unsigned slots)
{
    bool joins_words = false;
    for (unsigned i = 0; ops->joins_words && i < ops->flow.read_count; i++) {
        joins_words |= self->registers[ops->flow.reads[i].number].is_word;
        self->registers[ops->flow.reads[i].number].is_word = false;
    }
    if (joins_words)
        hold_dispatch(self, self->dispatch.cycle + WORD_STALL, CAUSE_PARTIAL_REGISTER);
    hold_dispatch(self, room_for(&self->slots, slots), CAUSE_LATENCY);
    hold_dispatch(self, room_for(&self->halves, ops->halves), CAUSE_LATENCY);
    for (unsigned i = 0; i < slots; i++, self->dispatched++)
        if (self->dispatched == self->machine->width)
            hold_dispatch(self, self->dispatch.cycle + 1, CAUSE_WIDTH);
}

static unsigned waiting_at(struct scheduler *self, unsigned port)
{
    struct queue *queue = &self->queues[port];
    while (queue->count && queue->cycles[queue->first] <= self->dispatch.cycle) {
        queue->first = (queue->first + 1) % MAX_QUEUE;
        queue->count--;
    }
    return queue->count;
}

static void enqueue(struct queue *queue, uint64_t until)
{
    unsigned at = queue->first + queue->count++;
    for (; at > queue->first && queue->cycles[(at - 1) % MAX_QUEUE] > until; at--)
        queue->cycles[at % MAX_QUEUE] = queue->cycles[(at - 1) % MAX_QUEUE];
    queue->cycles[at % MAX_QUEUE] = until;
}

/* The next of `ports` above `port`, or else the lowest. */
static unsigned port_after(uint32_t ports, unsigned port)
{
    const uint32_t above = ports & (~UINT32_C(1) << port);
    return (unsigned)__builtin_ctz(above ? above : ports);
}

/* The one with the shortest queue. Equal ones take turns. */
static unsigned choose_port(struct scheduler *self, enum pipe pipe)
{
    const uint32_t ports = self->machine->ports[pipe];
    const unsigned first = port_after(ports, self->latest_port[pipe]);
    unsigned best = first;
    for (unsigned port = port_after(ports, first); port != first; port = port_after(ports, port))
        best = waiting_at(self, port) < waiting_at(self, best) ? port : best;
    self->latest_port[pipe] = (uint8_t)best;
    return best;
}

static uint32_t busy_ports(const struct scheduler *self, uint64_t cycle)
{
    const struct booking *booking = &self->calendar[cycle % CALENDAR_CYCLES];
    return booking->cycle == cycle ? booking->ports : 0;
}

/* Takes the port for the first run of free cycles, and returns where that starts. */
static uint64_t book_port(struct scheduler *self, unsigned port, uint64_t from, unsigned cycles)
{
    for (uint64_t cycle = from; cycle < from + cycles; cycle++)
        if (busy_ports(self, cycle) >> port & 1)
            from = cycle + 1;
    for (uint64_t cycle = from; cycle < from + cycles; cycle++)
        self->calendar[cycle % CALENDAR_CYCLES] =
            (struct booking){cycle, busy_ports(self, cycle) | UINT32_C(1) << port};
    return from;
}

/* Returns when the stage's last micro-operation issues. */
static struct bound issue_stage(struct scheduler *self, const struct stage *stage,
                                struct bound ready)
{
    const enum cause cause = (enum cause)stage->pipe;
    wait_until(&ready, self->dispatch.cycle, self->dispatch.cause);
    struct bound last = ready;
    for (unsigned i = 0; stage->pipe != PIPE_NONE && i < stage->count; i++) {
        const unsigned port = choose_port(self, stage->pipe);
        struct queue *queue = &self->queues[port];
        while (waiting_at(self, port) >= self->machine->queue)
            hold_dispatch(self, queue->cycles[queue->first], cause);
        if (self->machine->halves && stage->pipe >= PIPE_VECTOR) {
            self->dispatched += hold_dispatch(self, queue->open_from, cause);
            queue->open_from = self->dispatch.cycle + 1;
        }
        wait_until(&ready, self->dispatch.cycle, cause);
        const uint64_t cycle = book_port(self, port, ready.cycle, stage->cycles);
        enqueue(queue, cycle + QUEUE_DELAY);
        wait_until(&last, cycle, cause);
    }
    return last;
}

/* Fills in when each stage's operands are ready, and returns the same for the address alone. */
static struct bound find_operands(const struct scheduler *self, const struct step *step,
                                  struct bound ready[MAX_STAGES])
{
    const struct dataflow *flow = &step->ops->flow;
    struct bound address = {0};
    for (const struct register_read *read = flow->reads; read < flow->reads + flow->read_count;
         read++) {
        const struct renamed *source = &self->registers[read->number];
        if (read->is_address)
            wait_until(&address, source->ready, CAUSE_ADDRESS);
        else if (read->is_accumulator && flow->chain && source->chain == flow->chain)
            wait_until(&ready[read->stage], source->forwarded, CAUSE_LATENCY);
        else
            wait_until(&ready[read->stage], source->ready, CAUSE_LATENCY);
    }
    wait_until(&ready[0], address.cycle, address.cause);

    const uint64_t start = step->address.number, end = start + step->ops->access_bytes;
    if (step->address.is_known && !step->ops->is_store)
        for (const struct store *store = self->stores; store < self->stores + STORE_BUFFER; store++)
            if (start < store->address + store->bytes && store->address < end)
                wait_until(&ready[0], store->ready, CAUSE_STORE);
    return address;
}

/* An unaligned access that touches one more line than it must takes its port twice. */
static bool is_split(const struct step *step)
{
    const unsigned bytes = step->ops->access_bytes,
                   line = step->ops->is_store ? STORE_LINE : LOAD_LINE;
    const uint64_t address = step->address.number;
    return bytes && step->address.is_known && address % STORE_LINE &&
           spans_more(address, bytes, line);
}

/* Ports are shared, so a multiplication also counts towards the whole vector unit. */
static void charge_ports(const struct machine *machine, const struct stage *stage, double weight,
                         share_list *uses)
{
    const enum pipe pipes[] = {stage->pipe, PIPE_INTEGER, PIPE_LOAD, PIPE_VECTOR};
    const uint32_t own = machine->ports[stage->pipe];
    for (size_t i = 0; own && i < COUNT_OF(pipes); i++) {
        const uint32_t ports = machine->ports[pipes[i]];
        const bool is_counted =
            i == 0 ? own != machine->ports[PIPE_VECTOR] || stage->pipe == PIPE_VECTOR
                   : pipes[i] != stage->pipe;
        if ((own & ports) == own && is_counted)
            add_share(uses, cause_name((enum cause)pipes[i]),
                      weight * stage->count * stage->cycles / __builtin_popcount(ports));
    }
}

/* Issues all of its stages, and returns when it is done. `uses` may be NULL. */
static struct bound execute(struct scheduler *self, const struct step *step, share_list *uses,
                            double weight)
{
    static const struct stage addition = {PIPE_INTEGER, 1, 1, 1};
    const struct micro_ops *ops = step->ops;
    const struct dataflow *flow = &ops->flow;
    struct bound ready[MAX_STAGES] = {0}, issued = {0}, done = {0};
    const struct bound address = find_operands(self, step, ready);
    for (unsigned i = 0; i < ops->stage_count; i++) {
        struct stage stage = ops->stages[i];
        stage.count += i == 0 && is_split(step);
        if (!ops->is_store)
            wait_until(&ready[i], done.cycle, done.cause);
        issued = issue_stage(self, &stage, ready[i]);
        wait_until(&done, issued.cycle + stage.latency, issued.cause);
        if (uses)
            charge_ports(self->machine, &stage, weight, uses);
    }
    const struct renamed base = {
        .ready = ops->steps_base ? issue_stage(self, &addition, address).cycle + 1 : 0};
    const struct renamed result = {done.cycle,
                                   issued.cycle + ops->stages[0].cycles - 1 + flow->forward,
                                   flow->chain, ops->writes_word};
    for (unsigned i = 0; i < flow->write_count; i++)
        self->registers[flow->writes[i].number] = flow->writes[i].is_base ? base : result;
    if (ops->is_store && step->address.is_known)
        self->stores[self->next_store++ % STORE_BUFFER] =
            (struct store){step->address.number, ops->access_bytes, done.cycle + STORE_DELAY};
    if (uses && ops->steps_base)
        charge_ports(self->machine, &addition, weight, uses);
    return done;
}

unsigned schedule(struct scheduler *self, const struct step *step, struct profile *profile,
                  double weight)
{
    const struct machine *machine = self->machine;
    const struct micro_ops *ops = step->ops;
    const unsigned slots = ops->fuses && self->has_compared ? 0 : ops->slots;
    struct profile_entry *entry = profile ? entry_of(profile, step->instruction) : NULL;

    dispatch(self, ops, slots);
    const struct bound done = execute(self, step, entry ? &entry->uses : NULL, weight);
    const unsigned lost =
        step->is_taken ? machine->width - self->dispatched + machine->branch_slots : 0;
    if (step->is_taken) {
        hold_dispatch(self, self->dispatch.cycle + 1, CAUSE_TAKEN_BRANCH);
        self->dispatched = machine->branch_slots;
    }
    self->has_compared =
        (step->instruction->implicit & SETS_FLAGS) && ops->stages[0].pipe == PIPE_INTEGER;

    const unsigned cycles = done.cycle > self->retired ? (unsigned)(done.cycle - self->retired) : 0;
    self->retired += cycles;
    take_places(&self->slots, slots, self->retired + RETIRE_DELAY);
    take_places(&self->halves, ops->halves, self->retired + RETIRE_DELAY);
    if (entry) {
        entry->cycles += weight * cycles;
        add_share(&entry->stalls, cause_name(done.cause), weight * (cycles - (cycles > 0)));
        add_share(&entry->uses, cause_name(CAUSE_WIDTH), weight * (slots + lost) / machine->width);
    }
    return cycles;
}
