#!/usr/bin/env bats
# The target aarch64-sme2.
load common

setup() {
    use_fixture outer
}

@test "a CPU without SME2 is an error that says which QEMU has it" {
    printf 'base = aarch64\nfeatures = sme2\n' >old.ini
    expect 2 list "$ROOT/tests/fixtures/scale" --target ./old.ini
    has "$stderr" "QEMU 10.1 or later"
}

# bats test_tags=full,sme2
@test "a matrix kernel passes at every length, and its overrun is found at each" {
    expect 0 check --target aarch64-sme2 --cc clang --strict --format json
    holds '[.results[].vector_bits] == [128, 256, 512, 1024, 2048]'
    expect 1 check --target aarch64-sme2 --cc clang --cflags -DPLANTED --format json
    holds '[.results[].fault | select(.kind == "over-write").bytes_outside] == [12, 28, 60, 124, 252]'
}

# bats test_tags=full,sme2
@test "a variant for sme2 brings in the target, and doctor lists it" {
    expect 0 check --cc clang --cases 20 --format json
    holds '[.results[].target] | unique == ["aarch64-sme2"]'
    expect 0 doctor --format json
    holds 'any(.targets[]; .name == "aarch64-sme2")'
}

# bats test_tags=full,sme2
@test "SME2 and SVE2.1 do not pass unseen on the targets that lack them" {
    rm outer_sme2.c
    cat >spec.c <<'END'
#include <lanecheck.h>
static int ref(int x) { return x; }
static int newer(int x) { __asm__ volatile(".inst 0x25207810" ::: "p8"); return x; } /* ptrue pn8.b */
LC_KERNEL(k, ref) { lc_result("y", lc_call(lc_int("x", 0, 9))); }
LC_VARIANT(k, sve2, newer);
END
    expect 1 check --target aarch64-sve2,aarch64-sme --vector-bits 256 --cases 5 --strict --format json
    holds '[.results[].fault.kind] == ["undeclared-feature", "undeclared-feature"]'
}
