#!/usr/bin/env bats
# The correct twin of every planted bug passes.
load common

setup() {
    cd "$ROOT/tests/faults" || return
}

@test "no twin fails over 20 seeds" {
    for seed in {1..20}; do
        expect 0 check bugs --target "$ARCHITECTURES" --cflags -DTWINS --seed "$seed"
    done
}

@test "nor at any vector length" {
    for seed in {1..20}; do
        expect 0 check bugs/lengths_sve.c --target aarch64-sve2 --cflags -DTWINS --seed "$seed"
    done
}

@test "nor with Clang, or without optimisation" {
    expect 0 check bugs --target "$ARCHITECTURES" --cflags -DTWINS --cc clang --opt O0 --cases 300
}

@test "all that a spec allows outside a row passes" {
    expect 0 check slack --target "$ARCHITECTURES" --cflags -DEXCESS=0
}
