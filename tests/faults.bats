#!/usr/bin/env bats
# Every planted bug is found, shrunk and replayed.
load common
keep_builds

setup_file() {
    cd "$ROOT/tests/faults" || return
    expect 1 check bugs --target "$ARCHITECTURES" --timeout 1 --format json
    echo "$output" >"$BATS_FILE_TMPDIR/bugs.json"
}

@test "each planted bug has its kind, its smallest size and its details" {
    run -0 jq -r --rawfile expected expected.txt -f unexpected.jq "$BATS_FILE_TMPDIR/bugs.json"
    echo "$output"
    [ -z "$output" ]
}

@test "a bug in a stateful kernel shrinks in every call" {
    output=$(cat "$BATS_FILE_TMPDIR/bugs.json")
    holds '[.results[] | select(.kernel == "comb") | .fault.params | add] | unique == [1, 3, 13]'
}

@test "each replay command, pasted as it is, fails in the same way" {
    while IFS=$'\t' read -r replay title message; do
        run -1 bash -c "$replay"
        has "$output" "$title"
        has "$output" "$message"
    done < <(jq -r '.results[] | "\(.fault.replay)\tFAIL \(.variant): \(.fault.kind) on \(.target)\t\(.fault.message)"' \
        "$BATS_FILE_TMPDIR/bugs.json")
}

@test "a bug at some vector lengths is reported at just those" {
    expect 1 check bugs/lengths_sve.c --target aarch64-sve2 --format json
    holds '[.results[] | select(.variant == "steps_by_128_bits") | .fault.params.n] == [null, 5, 5, 5, 5]'
    holds '[.results[] | select(.variant == "one_vector_of_tail") | .fault.params.n] == [5, 9, 17, 33, 65]'
    replay=$(jq -r '.results[-1].fault.replay' <<<"$output")
    run -1 bash -c "$replay"
    has "$output" "at 2048 bits"
}

@test "one byte more than a spec allows is a fault" {
    expect 1 check slack --target "$ARCHITECTURES" --cflags -DEXCESS=1 --format json
    holds '[.results[] | [.variant, .fault.kind, .fault.bytes_outside]] | unique == [
        ["reads_after", "over-read", 13], ["reads_before", "under-read", 4],
        ["uses_what_it_read", "mismatch", null], ["writes_after", "over-write", 6]]'
}

# Debian 13's linker assumes pages of 64 KiB, which once put the image at address 0.
null_pointer_faults_on() {
    local flags=-Wl,-z,max-page-size=0x10000,-z,common-page-size=0x10000,-Ttext-segment=0
    set -- "$ROOT/tests/faults/null" --target "$1" --cases 5 --ldflags "$flags"
    expect 1 check "$@" --format json
    holds 'all(.results[].fault; .kind == "crash" and (.message | contains("address 0x0,")))'
    expect 0 check "$@" --cflags -DCORRECT
}

@test "a null pointer faults in a bare-metal image, whatever page size the link is given" {
    null_pointer_faults_on armv7,cortex-m55
}

# bats test_tags=full
@test "and on the other bare-metal targets" {
    null_pointer_faults_on armv8-a32,cortex-m4
}

@test "an image that is forced onto address 0 does not run" {
    expect 2 check "$ROOT/tests/faults/null" --target armv7 --cases 5 --ldflags -Wl,--section-start=.init=0
    has "$stderr" "cannot run the image"
}
