#!/usr/bin/env bats
# The correct version of every planted bug passes.
load common

setup() {
    cd "$ROOT/tests/faults" || return
}

@test "no correct version fails over 20 seeds" {
    for seed in {1..20}; do
        expect 0 check bugs --target "$ARCHITECTURES" --cflags -DCORRECT --seed "$seed"
    done
}

@test "nor at any vector length" {
    for seed in {1..20}; do
        expect 0 check bugs/lengths_sve.c --target aarch64-sve2 --cflags -DCORRECT --seed "$seed"
    done
}

@test "nor with Clang, or without optimisation" {
    expect 0 check bugs --target "$ARCHITECTURES" --cflags -DCORRECT --cc clang --opt O0 --cases 300
}

@test "all that a spec allows outside a row passes" {
    expect 0 check slack --target "$ARCHITECTURES" --cflags -DEXCESS=0
}
