#!/usr/bin/env bats
# No false alarms: the correct version of every planted bug passes under many seeds.
# bats file_tags=full
load common

SEEDS=${SEEDS:-20}

setup() {
    cd "$ROOT/tests/faults" || return
}

passes_with_each_seed() {
    for seed in $(seq "$SEEDS"); do
        expect 0 check "$@" --cflags -DCORRECT --seed "$seed"
    done
}

@test "no correct version fails the whole sweep" {
    passes_with_each_seed bugs --target "$ARCHITECTURES"
}

@test "nor at any vector length" {
    passes_with_each_seed bugs/lengths_sve.c --target aarch64-sve2
}

@test "nor with Clang, or without optimisation" {
    expect 0 check bugs --target "$ARCHITECTURES" --cflags -DCORRECT --cc clang --opt O0 --cases 300
}

@test "no correct version in faults/rules fails or gets a warning" {
    set -- rules --target "$ARCHITECTURES,aarch64-sme" --vector-bits 256 --strict
    expect 0 check "$@" --cflags -DCORRECT
    passes_with_each_seed "$@" --cases 100
}

@test "no correct version in faults/search fails the whole sweep" {
    expect 0 check search --target aarch64 --cflags -DCORRECT
}
