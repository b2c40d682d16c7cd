#!/usr/bin/env bats
# lanecheck.ini, and target descriptions of a user's own.
load common

# The scale fixture as an existing project would have it.
use_foreign_layout() {
    use_fixture scale
    mkdir include "arm code" check
    mv scale.h include/
    mv ref.c plain.c
    mv neon.c "arm code/advsimd.c"
    mv mve.c "arm code/helium.c"
    mv spec.c check/
    sed -i '1i #if BLOCK != 8 || !defined WIDE\n#error flags\n#endif' "arm code/advsimd.c"
    cat >check/lanecheck.ini <<'INI'
targets = armv7 cortex-m55
include = ../include
reference = ../plain.c
define = BLOCK=8

[neon]
sources = "../arm code/advsimd.c"
cflags = "-O1 -DWIDE"

[cortex-m55]
sources = "../arm code/hel*.c"
INI
}

# The same file with a byte-order mark, CRLF, other spacing and comments.
resave() {
    sed -i 's/ = /\t=/; s/^[a-z]/  &/; s/$/  ; note\r/; 1s/^/\xef\xbb\xbf# saved elsewhere\r\n\r\n/' "$1"
}

@test "lanecheck.ini checks a project without a file being moved, however it is saved" {
    use_foreign_layout
    expect 0 check check --cases 5 --format json
    holds '[.results[] | .target, .variant] == ["armv7", "scale_s16_neon", "cortex-m55", "scale_s16_mve"]'
    first=$output
    resave check/lanecheck.ini
    expect 0 check check --no-cache --cases 5 --format json
    [ "$output" = "$first" ]
    expect 0 check . --no-cache --cases 5 --format json
    [ "$output" = "$first" ]
}

@test "a prebuilt archive serves its target, and exclude leaves a file out" {
    use_fixture scale
    lanecheck lib . --target armv7 --build-dir "$BUILD_DIR" --output libscale.a
    echo '#error stale' | tee neon.c >main.c
    printf 'exclude = main.c\n[armv7]\nexclude = neon.c ref.c\nsources = libscale.a\n' >lanecheck.ini
    expect 0 check --target armv7,cortex-m55 --cases 5
}

@test "an unknown key, section or file is an error with its line" {
    use_fixture scale
    printf '# flags\ncflag = -O1\n' >lanecheck.ini
    expect 2 check
    has "$stderr" "lanecheck.ini:2: unknown key 'cflag'; did you mean 'cflags'?"
    printf '[noen]\ndefine = X\n' >lanecheck.ini
    expect 2 check
    has "$stderr" "lanecheck.ini:2: the section [noen]"
    printf '\n\nsources = gone.c\n' >lanecheck.ini
    expect 2 check
    has "$stderr" "lanecheck.ini:3: no source matches 'gone.c'"
    echo 'allow = x18 static' >lanecheck.ini
    expect 2 check
    has "$stderr" "lanecheck.ini:1: there is no warning or reason called 'static'"
    echo 'base = circle.ini' >circle.ini
    rm lanecheck.ini
    expect 2 check --target circle.ini
    has "$stderr" "circle.ini:1: the chain of bases leads back"
}

# bats test_tags=full
@test "the Cortex-M33 example passes however its target is saved, and catches an over-read" {
    cp -r "$ROOT/examples/cortex-m33" "$BATS_TEST_TMPDIR/m 33"
    cd "$BATS_TEST_TMPDIR/m 33"
    expect 0 bench --format json
    holds 'all(.results[]; .cycles == null and (.role != "variant" or .speedup > 1.5))'
    first=$output
    resave cortex-m33.ini
    expect 0 bench --no-cache --format json
    [ "$output" = "$first" ]
    expect 0 check --cc gcc,clang
    sed -i 's|n / 2 \* 2|(n + 1) / 2 * 2|' dsp.c
    expect 1 check --format json
    holds '.results[0].fault | .kind == "over-read" and .params.n == 1'
}

# bats test_tags=full
@test "a target description of format version 1 works under a name of its own, and a later one is refused" {
    cp "$ROOT"/examples/cortex-m33/*.[ch] "$ROOT/tests/fixtures/released/target-1.ini" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR"
    expect 2 check --target target-1.ini
    has "$stderr" "already a built-in target called 'cortex-m4'; rename this one"
    sed -i 's/name = /&my-/' target-1.ini
    expect 0 check --target target-1.ini --cases 5 --format json
    holds '.results[0].target == "my-cortex-m4"'
    sed -i 's/version = 1/version = 2/' target-1.ini
    expect 2 check --target target-1.ini
    has "$stderr" "upgrade lanecheck"
}
