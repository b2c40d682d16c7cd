#!/usr/bin/env bats
# A report blames the right code, and what it says of a fault is true.
load common

setup() {
    cd "$ROOT/tests/faults" || return
}

# bats test_tags=wide
@test "a variant that damages another's static memory is blamed, and the other passes" {
    expect 1 check blame --target "$TARGETS" --cflags -DSTAGED=20 --cases 200 --format json
    holds '[.results[] | [.variant, .fault.kind]] | unique == [["overruns_stage", "crash"], ["reads_table", null]]'
    holds '.results[0].fault.message | test("reads_table passes alone")'
    run -1 bash -c "$(jq -r '.results[0].fault.replay' <<<"$output")"
    expect 0 check blame --target armv7 --cflags -DSTAGED=16 --cases 200
}

# bats test_tags=wide
@test "an overrun of all static memory is a fault of its own" {
    expect 1 check blame --target "$TARGETS" --cflags -DSTAGED=300 --variant overruns_stage --format json
    holds 'all(.results[].fault; .message == "wrote outside its static memory" and .params.n == 58)'
}

# bats test_tags=wide
@test "an assertion in the spec is the spec's" {
    expect 1 check blame --target "$TARGETS" --cflags '-DSTAGED=0 -DPICKY_SPEC' --format json
    holds '[.results[].fault | [.in, .params.n]] | unique == [["spec", 5]]'
}

# bats test_tags=wide
@test "a stray access gives its whole extent, and the option that would allow it" {
    expect 1 check several --target "$TARGETS" --cflags '-DOVERREAD=0 -DUNDERREAD=2' --set n=25 --format json
    holds 'all(.results[].fault; .bytes_outside == 11 and (.message | endswith(".overread = 11 would allow that")))'
    expect 0 check several --target armv7 --cflags '-DOVERREAD=11 -DUNDERREAD=2' --set n=25
}

# bats test_tags=full
@test "--keep-going lists each distinct fault, with the furthest access" {
    expect 1 check several --target armv7 --cflags '-DOVERREAD=0 -DUNDERREAD=0' --keep-going --format json
    holds '.results[0] | .fault == .faults[0] and ([.faults[] | [.kind, .buffer, .bytes_outside, .params.n]] | sort == [
        ["input-modified", "b", null, 6], ["mismatch", "difference", null, 9], ["mismatch", "sum", null, 9],
        ["over-read", "a", 11, 20], ["under-read", "b", 2, 1]])'
    run -1 bash -c "$(jq -r '.results[0].faults[] | select(.buffer == "difference").replay' <<<"$output")"
    has "$output" "difference[0] differs"
}

@test "a fault that only changes its kind without a negative stride does not need one" {
    cd "$BATS_TEST_TMPDIR"
    cat >spec.c <<'END'
#include <lanecheck.h>
static void ref(uint8_t *p, ptrdiff_t stride) { p[0] = p[stride] = 1; }
static void third_row(uint8_t *p, ptrdiff_t stride) { p[0] = p[stride] = p[2 * stride] = 1; }
LC_KERNEL(rows, ref) { ptrdiff_t s; uint8_t *p = lc_out(uint8_t, "p", 1, .rows = 2, .stride = &s); lc_call(p, s); }
LC_VARIANT(rows, any, third_row);
END
    expect 1 check --target armv7 --case 1 --set p.negative=1 --format json
    holds '.results[0].fault | .kind == "under-write" and .depends_on == []'
}

@test "guards hold where pages have 16 KiB" {
    QEMU_PAGESIZE=16384 expect 1 check several --target armv7,aarch64 --cflags '-DOVERREAD=2 -DUNDERREAD=2' \
        --set n=5 --format json
    holds 'all(.results[].fault; .kind == "over-read" and .bytes_outside == 3)'
}
