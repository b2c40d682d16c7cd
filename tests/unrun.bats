#!/usr/bin/env bats
# No kernel, variant or check drops out of a run in silence.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Usage: kernel NAME [FEATURE [ERROR]]. Prints a spec, whose variant is off by ERROR.
kernel() {
    cat <<END
#include <lanecheck.h>
static int $1_ref(int x) { return x * 2; }
static int $1_fast(int x) { return x + x + ${3:-0}; }
LC_KERNEL($1, $1_ref) { lc_result("r", lc_call(lc_int("$1_x", 0, 99))); }
END
    [ -z "${2:-}" ] || echo "LC_VARIANT($1, $2, $1_fast);"
}

# Two folders. The first has a correct kernel, and names its own target.
board_and_phone() {
    mkdir board phone
    echo 'targets = cortex-m55' >board/lanecheck.ini
    kernel board any >board/spec.c
}

rows_are() {
    holds "[.results[] | [.target, .kernel, .variant, .reason // .status]] == $1"
}

@test "a kernel without a variant, and a variant or spec without a target, have rows" {
    echo 'targets = armv7' >lanecheck.ini
    { kernel good neon && kernel bare && echo 'LC_VARIANT(good, mve, bare_fast);'; } >spec.c
    kernel helium mve >spec_mve.c
    expect 1 check --cases 5 --format json
    rows_are '[["armv7", "good", "good_fast", "pass"], [null, "good", "bare_fast", "no-target"],
        [null, "helium", "helium_fast", "no-target"], [null, "bare", null, "no-target"]]'
    expect 1 check --cases 5
    has "$output" "1 passed, 0 failed, 3 unchecked"
    expect 1 check --cases 5 --format junit
    has "$output" '<testsuite name="no-target" tests="3" failures="0" errors="3"'
    expect 0 check --cases 5 --kernel good --variant good_fast

    expect 0 check --cases 5 --target armv7 --format json
    rows_are '[["armv7", "good", "good_fast", "pass"]]'
    has "$stderr" "no variant is for these targets: bare, helium"
    echo 'allow = no-target' >>lanecheck.ini
    expect 0 check --cases 5
    has "$output" "3 unchecked"
}

@test "the shards have each such row once" {
    echo 'targets = armv7' >lanecheck.ini
    { kernel one neon && kernel two neon && kernel bare; } >spec.c
    expect 1 check --cases 5 --shard 1/2
    expect 0 check --cases 5 --shard 2/2
}

@test "a golden file whose kernel is gone has a row" {
    echo 'targets = armv7' >lanecheck.ini
    kernel good neon >spec.c
    install -D -m644 "$ROOT/tests/fixtures/released/golden-1.txt" golden/scale_s16.txt
    expect 1 check --cases 5 --format json
    rows_are '[["armv7", "good", "good_fast", "pass"], [null, "scale_s16", null, "no-target"]]'
}

@test "each folder runs on its own targets" {
    board_and_phone
    echo 'targets = armv7' >phone/lanecheck.ini
    kernel phone any 1 >phone/spec.c
    expect 1 check --cases 5 --format json
    rows_are '[["cortex-m55", "board", "board_fast", "pass"], ["armv7", "phone", "phone_fast", "fail"]]'
}

# bats test_tags=full
@test "and one that names none runs on the default targets" {
    board_and_phone
    kernel phone a64 1 >phone/spec.c
    expect 1 check --cases 5 --format json
    holds '[.results[] | select(.status == "fail").target] | unique == ["aarch64", "aarch64-sve2", "aarch64-v82"]'
}

@test "a folder that was once a build directory is still checked" {
    mkdir good wrong
    kernel good any >good/spec.c
    kernel wrong any 1 >wrong/spec.c
    run -1 lanecheck check wrong --target armv7 --cases 5 --build-dir wrong
    touch wrong/CMakeCache.txt
    expect 1 check --target armv7 --cases 5 --format json
    rows_are '[["armv7", "good", "good_fast", "pass"], ["armv7", "wrong", "wrong_fast", "fail"]]'
}

@test "lc_testing must name a function of the kernel, on some target" {
    kernel k any | sed 's/{ lc_result/{ if (lc_testing(NAME)) lc_require(1); lc_result/' >spec.c
    printf '#if LC_FEATURE_mve\nstatic int k_mve(int x) { return x << 1; }\nLC_VARIANT(k, mve, k_mve);\n#endif\n' >>spec.c
    expect 2 check --target armv7 --cases 5 --cflags "'-DNAME=\"k_fats\"'"
    has "$stderr" "lc_testing names 'k_fats', which is none of the kernel's functions; did you mean 'k_fast'?"
    expect 0 check --target armv7 --cases 5 --cflags "'-DNAME=\"k_mve\"'"
}

@test "a setting must be one of some shard's" {
    { kernel one neon && kernel two neon; } >spec.c
    for shard in 1/2 2/2; do
        expect 0 check --target armv7 --cases 5 --shard "$shard" --set two_x=3
        expect 2 check --target armv7 --cases 5 --shard "$shard" --set two_y=3
        has "$stderr" "'two_y'"
    done
}

@test "a copied tree is not checked with the first one's headers" {
    mkdir -p first/{build,include,check}
    echo '#define ERROR 0' >first/include/error.h
    { echo '#include <error.h>' && kernel k any ERROR; } >first/check/spec.c
    echo 'compile_commands = ../build' >first/check/lanecheck.ini
    jq -n --arg top "$PWD/first" '[{directory: $top, file: "check/spec.c", arguments: ["cc", "-I\($top)/include"]}]' \
        >first/build/compile_commands.json
    cp -r first second
    expect 0 check first/check --target armv7 --cases 5
    expect 2 check second/check --target armv7 --cases 5
    has "$stderr" "was made for the copy of this project in $PWD/first"
}
