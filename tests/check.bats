#!/usr/bin/env bats
# `check` on a directory of a user's own, and its reports.
load common

setup() {
    use_fixture scale
}

@test "the example passes on each architecture, with at least 100 cases" {
    expect 0 check --target "$ARCHITECTURES" --format json
    holds '.version == 1 and [.results[].variant] == ["scale_s16_neon", "scale_s16_neon", "scale_s16_mve"]'
    holds 'all(.results[]; .status == "pass" and .cases >= 100 and .compiler == "gcc" and .opt == "O2")'
}

# bats test_tags=wide
@test "one broken lane of the tail gives exit 1 and its index" {
    sed -i '1a #define BREAK_TAIL' scale.h
    expect 1 check --target "$TARGETS" --format json
    holds "[.results[].target] | join(\",\") == \"$TARGETS\""
    holds 'all(.results[].fault; .kind == "mismatch" and .buffer == "dst" and .index == 10
           and .params == {n: 11, shift: 0} and .expected != .actual)'
}

@test "the text report marks the lane, and has no colour in a pipe" {
    expect 1 check --target armv7 --cflags -DBREAK_TAIL
    has "$output" "dst[10] differs"
    has "$output" "n=11,shift=0"
    actual=$(grep '^  actual' <<<"$output")
    marks=$(grep '^ *^$' <<<"$output")
    [ "${#marks}" -eq "${#actual}" ]
    [[ $output != *$'\e'* ]]
}

@test "a terminal gets progress and colour, and NO_COLOR turns the colour off" {
    command="lanecheck check --no-cache --target armv7 --build-dir '$BUILD_DIR'"
    run -0 env -u NO_COLOR TERM=xterm script -qec "$command" /dev/null
    has "$output" "checking 1/1"
    has "$output" $'\e[32m'
    run -0 env NO_COLOR=1 TERM=xterm script -qec "$command" /dev/null
    [[ $output != *$'\e[32m'* ]]
}

# bats test_tags=full
@test "a seed gives the same cases with either compiler" {
    expect 1 check --target armv7 --cc gcc,clang --seed 7 --cflags -DBREAK_TAIL --format json
    holds '[.results[] | [.cases, .fault.expected, .fault.actual]] | length == 2 and .[0] == .[1]'
}

@test "a second run builds nothing, and a changed header rebuilds" {
    expect 0 check --target armv7 --cases 50
    touch marker
    expect 0 check --target armv7 --cases 50
    [ -z "$(find "$BUILD_DIR" -newer marker \( -name '*.o' -o -name '*.elf' \))" ]
    sed -i '1a #define BREAK_TAIL' scale.h
    expect 1 check --target armv7
}

@test "files, objects and archives may be named one by one" {
    lanecheck lib . --target armv7 --build-dir "$BUILD_DIR" --output out/libscale.a
    expect 0 check spec.c out/libscale.a --target armv7 --cases 50
    expect 2 check spec.c --target armv7
    has "$stderr" "scale_s16_ref"
}

@test "list names the variants with their targets" {
    expect 0 list --target armv7,cortex-m55 --format json
    holds '.kernels[0] | .reference == "scale_s16_ref" and .benches == ["n=1024,shift=3"]
           and .variants[1] == {variant: "scale_s16_mve", targets: ["cortex-m55"]}'
}

@test "targets lists the six that run by default among the others" {
    run -0 lanecheck targets --format json
    holds '[.targets[] | select(.default).name] == ["aarch64", "aarch64-sve2", "aarch64-v82", "armv7", "armv8-a32", "cortex-m55"]'
    holds '.targets | length == 12'
}

@test "doctor says how Cortex-M55 runs and what QEMU misses, and leaves no file" {
    mkdir empty && cd empty
    ulimit -c "$(ulimit -Hc)"
    expect 0 doctor --target cortex-m55
    [[ $output =~ cortex-m55\ +runs\ under\ qemu-(system-)?arm ]]
    has "$output" "a misaligned access, or data below the stack pointer, that only one value gives"
    [ -z "$(ls -A)" ]
}

@test "Cortex-M55 falls back to the board when qemu-arm dies" {
    mkdir qemu
    printf '#!/bin/sh\nkill -ABRT $$\n' >qemu/qemu-arm
    chmod +x qemu/qemu-arm
    export LANECHECK_QEMU_DIR=$PWD/qemu
    expect 0 check --target cortex-m55 --cases 50
    expect 2 check --target armv7
    has "$stderr" "before the first kernel ran"
}
