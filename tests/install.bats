#!/usr/bin/env bats
# The installed command, from the source archive, with the sources gone.
# bats file_tags=full
load common

setup_file() {
    # Not under bats's directory, which another user cannot enter.
    SANDBOX=$(mktemp -d)
    chmod 755 "$SANDBOX"
    export SANDBOX PREFIX_DIR="$SANDBOX/pre fix"
    archive=$(make -s -C "$ROOT" dist)
    tar -xf "$ROOT/$archive" -C "$SANDBOX"
    make -s -j2 -C "$SANDBOX"/lanecheck-* CFLAGS=-O0 install PREFIX="$PREFIX_DIR"
    rm -r "$SANDBOX"/lanecheck-*
    chmod -R a-w "$PREFIX_DIR"
}

teardown_file() {
    chmod -R u+w "$SANDBOX"
    rm -r "$SANDBOX"
}

setup() {
    PATH="$PREFIX_DIR/bin:$PATH"
    cd "$BATS_TEST_TMPDIR" || return
}

as_ordinary_user() {
    if [ "$(id -u)" -eq 0 ]; then
        setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"
    else
        "$@"
    fi
}

@test "an ordinary user goes from new to check and bench, and only the build directory is written" {
    mkdir -m 777 "$SANDBOX/café noir"
    cd "$SANDBOX/café noir"
    run -0 as_ordinary_user sh -c "lanecheck new blend &&
        lanecheck check . --target armv7,cortex-m55 && lanecheck bench . --target armv7,cortex-m55"
    has "$output" "2 passed, 0 failed"
    has "$output" "blend_mve"
    [ "$(ls -A)" = $'.lanecheck\nblend' ]
}

@test "the first check builds no guest" {
    lanecheck new blend
    XDG_CACHE_HOME=$PWD/cache lanecheck check blend
    [ ! -e cache ]
}

@test "a read-only directory is named as the cause" {
    mkdir -m 555 "$SANDBOX/locked"
    cd "$SANDBOX/locked"
    run -2 as_ordinary_user lanecheck new blend
    has "$output" "the directory $SANDBOX/locked is read-only"
    run -2 as_ordinary_user lanecheck doctor --target armv7 --build-dir .
    has "$output" "is read-only"
    has "$output" --build-dir
}

@test "new overwrites nothing, and needs a C name" {
    lanecheck new blend
    echo mine >blend/ref.c
    run -2 lanecheck new blend
    has "$output" "already exists"
    [ "$(cat blend/ref.c)" = mine ]
    run -2 lanecheck new my-kernel
    [ ! -e my-kernel ]
}

@test "DESTDIR stages the files, and uninstall removes them all" {
    make -s -C "$ROOT" install DESTDIR="$PWD/sta ge" PREFIX=/usr
    run -0 "sta ge/usr/bin/lanecheck" targets
    has "$output" cortex-m55
    make -s -C "$ROOT" uninstall DESTDIR="$PWD/sta ge" PREFIX=/usr
    [ -z "$(find "sta ge" -type f -o -iname '*lanecheck*')" ]
}

@test "CMake registers a directory with CTest, which passes and then catches a bug" {
    cp -r "$ROOT/tests/fixtures/scale" "my kernels"
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(example NONE)
enable_testing()
find_package(Lanecheck REQUIRED)
lanecheck_add_test("my kernels" ARGS --target armv7)
END
    cmake -S . -B out -DCMAKE_PREFIX_PATH="$PREFIX_DIR"
    run -0 ctest --test-dir out
    has "$output" "lanecheck.my_kernels"
    sed -i '1a #define BREAK_TAIL' "my kernels/scale.h"
    run ! ctest --test-dir out --output-on-failure
    has "$output" "dst[10] differs"
}

@test "the man page formats cleanly, and it and the manual have every option" {
    run -0 --separate-stderr env LC_ALL=C MANWIDTH=200 man --warnings -l "$PREFIX_DIR/share/man/man1/lanecheck.1"
    [ -z "$stderr" ]
    for command in $(lanecheck --help | awk '/^  [a-z]/ { print $1 }'); do
        for option in "$command" $(lanecheck "$command" --help | awk '/^  -/ { print $1 }'); do
            has "$output" "$option"
            has "$(cat "$ROOT/docs/commands.md")" "$option"
        done
    done
}

completions() {
    COMP_WORDS=(lanecheck "$@")
    COMP_CWORD=$#
    _lanecheck lanecheck "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

@test "bash completes commands, options and lists of targets" {
    # shellcheck source=/dev/null
    source "$PREFIX_DIR/share/bash-completion/completions/lanecheck"
    [ "$(completions be)" = bench ]
    [ "$(completions bench --an)" = --annotate ]
    [ "$(completions check --format j)" = "json junit" ]
    [ "$(completions check --target armv7,cor)" = "armv7,cortex-m4 armv7,cortex-m55" ]
}
