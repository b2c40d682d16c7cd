#!/usr/bin/env bats
# Buffers of structs, and blocks with a border.
load common

setup() {
    use_fixture elements
}

message_of() {
    jq -r --arg name "$1" '[.results[] | select(.variant == $name).fault.message][0]' <<<"$output"
}

check_slips() {
    once expect 1 check --target armv7 --cflags -DSLIP=1 --format json
}

# bats test_tags=wide
@test "correct code passes, whatever it leaves in padding" {
    expect 0 check --target "$TARGETS" --cases 300
}

@test "a wrong field is found and named" {
    check_slips
    has "$(message_of in_float)" "stats[2].of[1].mean differs by"
    [ "$(message_of in_integer)" = "stats[2].of[1].q[1] differs" ]
    [ "$(message_of in_bits)" = "stats[2].high differs" ]
    has "$(message_of turn_roughly)" "z[0].imag differs"
    holds '.results[] | select(.variant == "in_integer").fault | .index == 2 and .field == "of[1].q[1]" and
        (.actual | tonumber) == (.expected | tonumber) + 1 and (.inputs.blocks[2] | test("^{scale=.* q=.*,.*,.* is_last=[01]}$"))'
}

@test "a border counts, and has guards beyond it" {
    check_slips
    has "$(message_of too_high)" "before the start of row -1 of src"
    has "$(message_of too_far_right)" "past the end of row"
    [ "$(message_of ignores_top)" = "dst[0] differs" ]
    [ "$(message_of skips_corner)" = "dst at row 3, column 3 was never written" ]
    [ "$(message_of spoils_edge)" = "dst at row -1, column 2 differs" ]
    holds '.results[] | select(.variant == "not_in_place").fault.depends_on == ["in place"]'
}

@test "golden files keep a struct's bytes, and are compared by its fields" {
    expect 0 golden --update
    expect 0 check --target armv7 --cases 5 --format json
    holds 'all(.results[]; .golden == "pass")'
    sed -i 's|block->scale / 3;|block->scale * (1.0f / 3);|' fields.c
    expect 0 check --target armv7 --cases 5
    sed -i 's|stats\[i\].count = block->is_last|stats[i].count = 7|' fields.c
    expect 1 check --target armv7 --cases 5 --kernel stats --variant in_bits
    expect 1 golden --kernel stats
    has "$output" "stats[0].count"
}

@test "a result is not reused once a field has another type" {
    cat >spec.c <<'END'
#include <lanecheck.h>
struct pair { float a; FIELD b; };
static void ref(void *p) { ((uint32_t *)p)[1] = 0x3f800000; }
static void near(void *p) { ((uint32_t *)p)[1] = 0x3f800001; }
LC_KERNEL(pair, ref) { lc_call(lc_inout(struct pair, "p", 1, .ulp = 1)); }
LC_VARIANT(pair, any, near);
END
    echo 'define = FIELD=float' >lanecheck.ini
    expect 0 check spec.c --target armv7 --cases 20
    echo 'define = FIELD=int' >lanecheck.ini
    expect 1 check spec.c --target armv7 --cases 20
}

# bats test_tags=full
@test "fields are read from Clang's debug information too, and without optimisation" {
    expect 0 check fields.c --target aarch64,cortex-m55 --cc gcc,clang --opt O0,O2 --cases 100
    expect 1 check fields.c --target aarch64 --cc clang --cflags -DSLIP=1 --format json
    [ "$(message_of in_bits)" = "stats[2].high differs" ]
}
