#!/usr/bin/env bats
# What a user of release 1.0.0 wrote and stored, under today's command: specs, golden files, a
# baseline, and a project with its own target. They are in fixtures/released/1.0.0, unchanged.
# shellcheck disable=SC2016
load common

# The released specs and baseline go with today's kernels. The golden files are today's too, since
# the first test shows that they have not changed.
setup_file() {
    cp -r "$ROOT/kernels" "$BATS_FILE_TMPDIR"
    rm "$BATS_FILE_TMPDIR/kernels/lanecheck.ini"
    cp -r "$ROOT"/tests/fixtures/released/1.0.0/* "$BATS_FILE_TMPDIR"
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

# Before `make golden` changes one of them, copy it to the same path under the fixture.
@test "the golden files are byte for byte the released ones" {
    sha256sum --check --quiet golden.sha256
}

specs_and_golden_files_pass() {
    expect 0 check "$@" --target aarch64-v82 --cases 30 --format json
    holds --argjson files "$(grep -c " $1/" golden.sha256)" \
        '[.results[] | select(.golden == "pass") | .kernel] | unique | length == $files'
    [ -z "$stderr" ]
}

@test "a released spec and its golden files pass, without a word of complaint" {
    specs_and_golden_files_pass kernels/elementwise
}

# bats test_tags=full
@test "so do all of them" {
    specs_and_golden_files_pass kernels
}

# Another compiler may emit more instructions, so only the baseline's own can show growth.
# bats test_tags=full
@test "the released baseline is read whole, and nothing has grown" {
    set -- bench kernels --target aarch64-v82 --cc gcc --kernel 'lk_sad_u8,lk_weight_u8' --variant '*_neon' \
        --baseline kernels/baseline.json
    expect 0 "$@" --threshold 100
    [[ $output =~ [1-9][0-9]*\ rows\ compared ]]
    [[ $output == *"made with aarch64-linux-gnu-gcc"* ]] || expect 0 "$@"
}

# bats test_tags=full
@test "the released example of a target file passes" {
    expect 0 check examples/cortex-m33 --cases 30
}
