#!/usr/bin/env bats
# The search finds bugs that need one size or value among very many. tests/unit/sweep_test.c says
# what a sweep covers, and numbers_test.c which numbers are read from code.
load common

setup() {
    cd "$ROOT/tests/faults" || return
}

find_bugs() {
    once expect 1 check search --target aarch64 --format json
}

@test "every planted bug is found, and shrinks to the size in its name" {
    find_bugs
    holds '[.results[].fault.kind] | length == 33 and unique == ["mismatch"]'
    holds '[.results[] | (.variant | capture("^size_(?<n>[0-9]+)").n | tonumber) == .fault.params.n]
        | length == 13 and all'
}

@test "each replays without the hints that found it" {
    find_bugs
    replay '.[] | select(.fault.replay | test("value|limit|text"))' title
}

# bats test_tags=full
@test "none of them is found by luck" {
    for seed in 2 3; do
        expect 1 check search --target aarch64 --seed "$seed" --format json
        holds 'all(.results[]; .status == "fail")'
    done
}

# bats test_tags=full
@test "constants are read from Thumb code too" {
    expect 1 check search --target cortex-m55 --kernel weigh,positives --format json
    holds '[.results[].fault.params.n] == [29, 600, 53]'
}

# soak.bats gives them the whole sweep.
@test "the correct versions pass" {
    expect 0 check search --target aarch64 --cflags -DCORRECT --cases 300
}
