#!/usr/bin/env bats
# The planted bugs in faults/bugs are found, shrunk and replayed, and their correct versions pass.
load common

# The quick tier runs each bug on one target, and the 32-bit assembly has bugs of its own.
check_bugs() {
    if in_full_tier; then
        check_each "$@" <<<"bugs --target $ARCHITECTURES"
    else
        check_each "$@" <<END
bugs --target aarch64
bugs/calls.c bugs/calls_arm.S --target armv7
bugs/calls.c bugs/calls_arm.S --target cortex-m55 --variant *_predicat*
END
    fi
}

setup() {
    cd "$ROOT/tests/faults" || return
}

find_bugs() {
    once check_bugs 1 --timeout 0.25
}

# bats test_tags=wide
@test "each planted bug has its kind, its smallest size and its details" {
    find_bugs
    faults_are expected.txt
}

# bats test_tags=full
@test "other seeds find every one of them too" {
    find_bugs
    kinds='[.results[] | [.target, .variant, .fault.kind]]'
    first=$(jq -c "$kinds" <<<"$output")
    for seed in 2 3; do
        check_bugs 1 --timeout 0.25 --seed "$seed"
        holds "$kinds == $first"
    done
}

# bats test_tags=wide
@test "a bug in a stateful kernel shrinks in every call" {
    find_bugs
    holds '[.results[] | select(.kernel == "comb") | .fault.params | add] | unique == [1, 3, 13]'
}

# bats test_tags=wide
@test "a replay command, pasted as it is, fails in the same way" {
    find_bugs
    if in_full_tier; then replay '.[]'; else replay 'unique_by(.fault.kind)[]'; fi
}

# soak.bats gives them the whole sweep.
@test "the correct versions pass" {
    check_bugs 0 --cflags -DCORRECT --cases 200
    expect 0 check bugs/lengths_sve.c --target aarch64-sve2 --cflags -DCORRECT --cases 200
}

@test "a bug at some vector lengths is reported at just those" {
    expect 1 check bugs/lengths_sve.c --target aarch64-sve2 --format json
    holds '[.results[] | select(.variant == "steps_by_128_bits") | .fault.params.n] == [null, 5, 5, 5, 5]'
    holds '[.results[] | select(.variant == "one_vector_of_tail") | .fault.params.n] == [5, 9, 17, 33, 65]'
    replay '.[-1]' title
    has "$output" "at 2048 bits"
}

# bats test_tags=wide
@test "all that a spec allows outside a row passes, and one byte more is a fault" {
    expect 0 check slack --target "$TARGETS" --cflags -DEXCESS=0
    expect 1 check slack --target "$TARGETS" --cflags -DEXCESS=1 --format json
    holds '[.results[] | [.variant, .fault.kind, .fault.bytes_outside]] | unique == [
        ["reads_after", "over-read", 13], ["reads_before", "under-read", 4],
        ["uses_what_it_read", "mismatch", null], ["writes_after", "over-write", 6]]'
}

# Debian 13's linker assumes pages of 64 KiB, which would put the image at address 0.
null_pointer_faults_on() {
    local flags=-Wl,-z,max-page-size=0x10000,-z,common-page-size=0x10000,-Ttext-segment=0
    set -- null --target "$1" --cases 5 --ldflags "$flags"
    expect 1 check "$@" --format json
    holds 'all(.results[].fault; .kind == "crash" and (.message | contains("address 0x0,")))'
    expect 0 check "$@" --cflags -DCORRECT
}

@test "a null pointer faults in a bare-metal image, whatever page size the link is given" {
    null_pointer_faults_on armv7
}

# bats test_tags=full
@test "and on the other bare-metal targets" {
    null_pointer_faults_on armv8-a32,cortex-m4,cortex-m55
}

@test "an image that is forced onto address 0 does not run" {
    expect 2 check null --target armv7 --cases 5 --ldflags -Wl,--section-start=.init=0
    has "$stderr" "cannot run the image"
}
