#!/usr/bin/env bats
# Which vector lengths a variant runs at, and how much of the sweep each gets.
load common

setup() {
    use_fixture lengths
}

check_lengths() {
    once expect 1 check --target aarch64-sve2 --format json
}

@test "only a variant that could tell the lengths apart runs at all five" {
    check_lengths
    holds '[.results[] | select(.variant == "with_neon").vector_bits] == [128]'
    holds '[.results[] | select(.variant == "with_sve").vector_bits] == [128, 256, 512, 1024, 2048]'
    holds '[.results[] | select(.variant == "asks_a_helper" and .fault).vector_bits] == [2048]'
}

@test "a later length gets a brief sweep, unless it runs other code or is asked for" {
    check_lengths
    holds '[.results[] | select(.variant == "with_sve").cases] | (.[1:] | max) < .[0] / 2'
    holds '[.results[] | select(.variant == "wide_path" and .fault).vector_bits] == [512, 1024, 2048]'
    holds '[.results[] | select(.variant == "with_sve" and .vector_bits == 256).cases][0] < 500'
    expect 0 check --target aarch64-sve2 --kernel plain --vector-bits 256 --format json
    holds '[.results[] | .vector_bits == 256 and .cases > 500] == [true, true]'
}

@test "a constructor that looks at the length brings in all of them" {
    cat >stored.c <<'END'
#include <arm_sve.h>
unsigned long stored_bytes;
__attribute__((constructor)) static void store(void) { stored_bytes = svcntb(); }
END
    expect 0 check --target aarch64-sve2 --variant with_neon --cases 20 --format json
    holds '[.results[].vector_bits] == [128, 256, 512, 1024, 2048]'
}

@test "lanecheck.ini may say which lengths its kernels support" {
    mkdir wide
    mv spec.c wide
    printf 'vector_bits = 2048\n' >lanecheck.ini
    printf 'vector_bits = 256, 384\nvector_bits = 512\n' >wide/lanecheck.ini
    expect 0 check --target aarch64-sve2 --variant with_sve,with_neon,asks_a_helper --cases 20 --format json
    holds '[.results[] | select(.variant == "with_sve").vector_bits] == [256, 512]'
    holds '[.results[] | select(.variant == "with_neon").vector_bits] == [256]'
    expect 0 bench --target aarch64-sve2 --cc gcc --variant with_sve --format json
    holds '[.results[].vector_bits] == [256]'

    echo 'vector_bits = 384' >wide/lanecheck.ini
    expect 2 check --target aarch64-sve2
    has "$stderr" "wide/lanecheck.ini:1: the target aarch64-sve2 runs at none of these lengths"
    echo 'vector_bits = 100' >wide/lanecheck.ini
    expect 2 check --target aarch64
    has "$stderr" "'100' is not a multiple of 128"
}
