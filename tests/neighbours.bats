#!/usr/bin/env bats
# Kernels that change static memory also run together, as they would in a program.
load common

# Two kernels build different tables, each on its first call. With -DSHARED they use one array.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    echo 'allow = static-state' >lanecheck.ini
    cat >spec.c <<'END'
#include <lanecheck.h>
#ifndef STORAGE
#define STORAGE
#endif
static STORAGE struct { int is_ready, values[10]; } tables[2];
#define KERNEL(name, factor, slot)                                                     \
    static int name##_ref(int x) { return x * factor; }                                \
    static int name##_table(int x) {                                                   \
        for (int i = 0; i < 10 && !tables[slot].is_ready; i++)                         \
            tables[slot].values[i] = i * factor;                                       \
        tables[slot].is_ready = 1;                                                     \
        return tables[slot].values[x];                                                 \
    }                                                                                  \
    LC_KERNEL(name, name##_ref) { lc_result("r", lc_call(lc_int("x", 0, 9))); }        \
    LC_VARIANT(name, any, name##_table);
KERNEL(twice, 2, 0)
KERNEL(thrice, 3, SLOT)
END
}

# bats test_tags=wide
@test "a kernel that another breaks fails, with the other's name and a replay" {
    expect 1 check --target "$TARGETS" --cases 30 --cflags -DSLOT=0 --format json
    holds 'all(.results[]; .fault.kind == "mismatch")'
    holds '.results[] | select(.kernel == "twice").fault.message | test("thrice")'
    replay 'first' title
    expect 0 check --target "$TARGETS" --cases 30 --cflags -DSLOT=0 --kernel twice
    expect 0 check --target "$TARGETS" --cases 30 --cflags -DSLOT=1
}

@test "also when the two are in different shards" {
    for shard in 1/2 2/2; do
        expect 1 check --target armv7 --cases 30 --cflags -DSLOT=0 --shard "$shard"
    done
}

@test "and when the memory is thread-local" {
    expect 1 check --target aarch64 --cases 30 --cflags '-DSLOT=0 -DSTORAGE=__thread'
    expect 0 check --target aarch64 --cases 30 --cflags '-DSLOT=1 -DSTORAGE=__thread'
}

@test "the victim need not write anything, and may come first" {
    cat >spec.c <<'END'
#include <lanecheck.h>
static int bias;
static int ref(int x) { return x; }
static int reads(int x) { return x + bias; }
static int writes(int x) { bias = x; return x; }
LC_KERNEL(a, ref) { lc_result("r", lc_call(lc_int("x", 1, 9))); }
LC_VARIANT(a, any, reads);
LC_KERNEL(b, ref) { lc_result("r", lc_call(lc_int("x", 1, 9))); }
LC_VARIANT(b, any, writes);
END
    expect 1 check --target armv7 --cases 30 --format json
    holds '[.results[] | .variant, .status] == ["reads", "fail", "writes", "pass"]'
}
