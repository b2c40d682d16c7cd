#!/usr/bin/env bats
# The search finds bugs that need one size or value among very many. tests/unit/sweep_test.c says
# what a sweep covers, and numbers_test.c which numbers are read from code.
load common

setup_file() {
    cd "$ROOT/tests/faults" || return
    expect 1 check search --target aarch64 --format json
    echo "$output" >"$BATS_FILE_TMPDIR/bugs.json"
}

@test "every planted bug is found, and shrinks to the size in its name" {
    output=$(cat "$BATS_FILE_TMPDIR/bugs.json")
    holds '[.results[].fault.kind] | length == 27 and unique == ["mismatch"]'
    holds '[.results[] | (.variant | capture("^size_(?<n>[0-9]+)").n | tonumber) == .fault.params.n]
        | length == 13 and all'
}

@test "each replays without the hints that found it" {
    while IFS=$'\t' read -r replay variant; do
        run -1 bash -c "$replay"
        has "$output" "FAIL $variant: mismatch"
    done < <(jq -r '.results[] | select(.fault.replay | test("value|limit|text"))
        | "\(.fault.replay)\t\(.variant)"' "$BATS_FILE_TMPDIR/bugs.json")
}

@test "constants are read from Thumb code too" {
    expect 1 check search --target cortex-m55 --kernel weigh,positives --format json
    holds '[.results[].fault.params.n] == [29, 600, 53]'
}

@test "the correct versions pass" {
    expect 0 check search --target aarch64 --cflags -DCORRECT
}
