#!/usr/bin/env bats
# A reference is scalar code wherever its source lies.
load common

setup() {
    cd "$ROOT/tests/faults" || return
}

fused_variants_fail() {
    expect 1 check fused --cases 40 --format json "$@"
    holds 'all(.results[]; .variant == "axpy_fast" and .fault.kind == "mismatch")'
    holds '[.results[].kernel] | unique | length == 5'
    expect 0 check fused --cases 40 --cflags -DCORRECT "$@"
}

@test "a fused variant fails against a reference in any file, behind an adapter, a pointer or a template" {
    fused_variants_fail --target aarch64
}

# bats test_tags=full
@test "also on 32-bit targets, and with Clang" {
    fused_variants_fail --target aarch64,armv8-a32,cortex-m55 --cc gcc,clang --opt O2,O3,Os
}

@test "bench gives such a reference its scalar cost, and only auto is vectorised" {
    expect 0 bench fused --target aarch64 --cc clang --kernel own_file --cflags -DCORRECT --format json
    # Each of the 40 elements takes a multiply and an add, and in pairs, two loads and a store.
    holds '.results | INDEX(.role) | .reference.instructions >= 3.5 * 40 and .auto.instructions < 3 * 40'
}

@test "lib archives the usual build alone" {
    expect 0 lib fused --target aarch64 --output "$BATS_TEST_TMPDIR/fused.a"
    [ "$(nm "$BATS_TEST_TMPDIR/fused.a" | grep -c 'T .*axpy_c')" -eq 1 ]
}
