#!/usr/bin/env bats
# The planted bugs in faults/rules: what a pass could inherit, the finer points of the procedure
# call standards, and the warnings.
load common
keep_builds

TARGETS=$ARCHITECTURES,aarch64-sme

# aarch64-sme is run at one length, and only there is it asked for.
check_rules() {
    expect "$1" check rules --target "$TARGETS" --vector-bits 256 "${@:2}"
}

setup_file() {
    cd "$ROOT/tests/faults" || return
    check_rules 1 --strict --format json
    echo "$output" >"$BATS_FILE_TMPDIR/rules.json"
}

# bats test_tags=planted
@test "each has its kind, its smallest case and its details" {
    run -0 jq -r --rawfile expected rules/expected.txt -f unexpected.jq "$BATS_FILE_TMPDIR/rules.json"
    echo "$output"
    [ -z "$output" ]
}

@test "each replay command fails in the same way" {
    while IFS=$'\t' read -r replay title; do
        run -1 bash -c "$replay"
        has "$output" "$title"
    done < <(jq -r '.results | unique_by(.variant)[] | "\(.fault.replay)\t\(.variant): \(.fault.kind) on"' \
        "$BATS_FILE_TMPDIR/rules.json")
}

# bats test_tags=planted
@test "each correct version passes the whole sweep" {
    check_rules 0 --strict --cflags -DCORRECT
}

@test "no correct version fails or gets a warning over 20 seeds" {
    for seed in {2..20}; do
        check_rules 0 --strict --cflags -DCORRECT --seed "$seed" --cases 100
    done
}

@test "Clang's debug information gives the same conventions" {
    set -- rules/{conventions*,scalable_sve.c} --target armv7,aarch64-sve2 --vector-bits 256 --cc clang --cases 50
    expect 0 check "$@" --cflags -DCORRECT
    expect 1 check "$@" --variant 'loses_*' --format json
    holds '[.results[].fault.register] == ["q20", "q9", "p7", "z17"]'
}

@test "a warning leaves the status alone, and is in every format once for a variant" {
    set -- rules/hazards.c --target aarch64,armv7 --cases 100
    expect 0 check "$@" --format json
    holds '[.results[] | select(.status == "pass") | .warnings[].kind] | .[:4] == .[4:] and
           .[:4] == ["flush-to-zero", "static-state", "zero-sign", "fp-flags"]'
    run -0 bash -c "$(jq -r '.results[0].warnings[0].replay' <<<"$output")"
    has "$output" "WARN tests_bits_as_float: flush-to-zero"
    expect 0 check "$@"
    [ "$(grep -c '^WARN' <<<"$output")" -eq 4 ]
    has "$output" "8 passed, 0 failed, 4 warnings"
    expect 0 check "$@" --format junit
    has "$output" "<system-out>WARN static-state"
}

@test "allow silences the warnings that it names, also under --strict" {
    cp -r bugs "$BATS_TEST_TMPDIR"
    install -D rules/hazards.c "$BATS_TEST_TMPDIR/rules/hazards.c"
    cd "$BATS_TEST_TMPDIR/rules"
    echo 'allow = static-state zero-sign fp-flags' >lanecheck.ini
    expect 1 check --target armv7 --cases 100 --strict --format json
    holds '[.results[] | .fault.kind, .warnings[]] == ["flush-to-zero", null, null, null]'
}
