#!/usr/bin/env bats
# Functions that a library keeps in dispatch tables, and prototypes that differ by a void *.
load common

setup() {
    use_fixture table
}

@test "a slot is read after LC_SETUP, called directly, and named from its symbol" {
    printf 'targets = aarch64 cortex-m55\n' >lanecheck.ini
    expect 1 check --cases 200 --format json
    holds '[.results[] | "\(.target) \(.variant) \(.status)"] == ["aarch64 clear_wide fail",
        "aarch64 sum_backwards pass", "aarch64 sum_untyped pass",
        "cortex-m55 sum_backwards pass", "cortex-m55 sum_untyped pass"]'
    replay .[0]
    expect 0 bench --target aarch64 --cc gcc --kernel sum --set n=32 --format json
    holds '[.results[].variant] == ["sum_c", "auto", "sum_backwards", "sum_untyped"]'
}

@test "a result is not reused once the set-up has changed" {
    expect 0 check --target aarch64 --kernel sum --cases 50
    sed -i 's/dsp_init(&fast, DSP_NEON)/dsp_init(\&fast, 0)/' spec.c
    sed -i '/lc_testing/d' spec.c
    expect 1 check --target aarch64 --kernel sum --cases 50 --format json
    holds '.results[0] | .variant == "sum_c" and .reason == "vacuous"'
}

@test "an empty slot and a set-up that crashes are errors" {
    sed -i 's/fast.sum\[0\]/fast.sum[1]/' spec.c
    expect 2 check --target aarch64
    has "$stderr" "on aarch64, fast.sum[1] is NULL"
    sed -i 's/dsp_init(&plain/dsp_init(0/' spec.c
    expect 2 check --target aarch64,cortex-m55
    has "$stderr" "LC_SETUP crashed"
}

@test "only a void * may stand for another type" {
    for other in 'const int8_t *src, int n' 'const void *src, unsigned n' 'const void *src'; do
        sed -i "/sum_untyped/d; /other/d" spec.c
        echo "static int other($other) { return 0; } LC_VARIANT(sum, any, other);" >>spec.c
        expect 2 check --target aarch64
        has "$stderr" "other must have the same prototype as the reference of sum"
    done
}

# bats test_tags=full
@test "tables work with Clang, without optimisation, and on the host" {
    expect 0 check --target armv7,host --cc gcc,clang --opt O0,O2 --kernel sum --cases 50
    expect 1 check --target armv7 --cc clang --kernel sum --cflags -DLAST=1 --format json
    holds '[.results[].status] == ["fail", "pass"]'
}
