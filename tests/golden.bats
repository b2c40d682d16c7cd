#!/usr/bin/env bats
# Stored outputs of references.
load common

FILE=golden/scale_s16.txt

setup() {
    use_fixture scale
}

@test "a kernel without a file is noted and passes, and check never writes" {
    expect 0 check --target armv7 --cases 30
    has "$output" "No golden file for scale_s16"
    expect 0 golden
    [ ! -e golden ]
}

@test "updating is repeatable, and says what changed" {
    expect 0 golden --update
    has "$output" "added   scale_s16"
    mv "$FILE" first.txt
    expect 0 golden --update
    cmp first.txt "$FILE"
    expect 0 golden --update
    has "$output" "0 golden files written, 1 unchanged"
    expect 0 golden --target "$ARCHITECTURES" --format json
    holds '[.results[].golden] == ["pass", "pass", "pass"]'
}

@test "a changed reference trips golden and check, even when the variants follow it" {
    expect 0 golden --update
    cp "$FILE" before.txt
    sed -i 's/src\[i\] >> shift/src[i] >> shift | 1/' ref.c
    sed -i 's/neon, scale_s16_neon/any, scale_s16_ref/' spec.c
    expect 1 golden
    has "$output" "$FILE:4"
    expect 1 check --target armv7 --cases 30 --format json
    holds '[.results[].fault | select(.) | .kind, .buffer, .in] == ["golden", "dst", "reference"]'
    eval "run -1 $(jq -r '.results[0].fault.replay' <<<"$output")"

    expect 0 golden --update
    has "$output" "changed scale_s16"
    diff <(grep -A1 '^in ' before.txt) <(grep -A1 '^in ' "$FILE")
    expect 0 check --target armv7 --cases 30
}

@test "a reference that depends on the platform fails on the target that differs" {
    sed -i 's/src\[i\] >> shift/(unsigned long)src[i] >> (shift + 16)/' ref.c
    expect 1 golden --update --target aarch64,armv7 --format json
    holds '[.results[] | .target, .status] == ["host", "pass", "aarch64", "pass", "armv7", "fail"]'
}

@test "--kernel leaves the other files alone" {
    sed 's/(scale_s16,/(other,/' spec.c >other.c
    expect 0 golden --update
    cp golden/other.txt before.txt
    sed -i 's/>> shift/>> shift | 1/' ref.c
    expect 0 golden --update --kernel scale_s16
    cmp before.txt golden/other.txt
    expect 0 golden --kernel scale_s16
    expect 1 golden --kernel other
}

@test "a file that no longer fits its spec gives the command to run" {
    expect 0 golden --update
    sed -i 's/"shift"/"bits"/' spec.c
    expect 1 golden --format json
    holds '.results[0].fault.message | test("no longer fits the spec: it lacks the parameter .bits.")'
    eval "$(jq -r '.results[0].fault.message | sub(".*run: "; "")' <<<"$output")"
    expect 0 golden
}

@test "CRLF and a byte-order mark read as usual" {
    expect 0 golden --update
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' "$FILE"
    expect 0 golden --format json
    holds '.results[0] | .golden == "pass" and .cases >= 4'
}

@test "a truncated or garbled file exits 2 with its line, and --update mends it" {
    expect 0 golden --update
    cp "$FILE" whole.txt
    head -n 8 whole.txt >"$FILE"
    expect 2 check --target armv7
    has "$stderr" "$FILE:8: the file is cut short"
    sed '8s/[0-9]/x/' whole.txt >"$FILE"
    expect 2 golden
    has "$stderr" "$FILE:8: expected a value of type s16"
    expect 0 golden --update
    cmp whole.txt "$FILE"
}

@test "a file of a later version is neither read nor replaced" {
    mkdir golden
    echo "lanecheck-golden 2" >"$FILE"
    expect 2 golden --update
    has "$stderr" "upgrade lanecheck"
    [ "$(cat "$FILE")" = "lanecheck-golden 2" ]
}

@test "a file of format version 1, with inputs that no generator made, opens whole" {
    install -D "$ROOT/tests/fixtures/released/golden-1.txt" "$FILE"
    expect 0 golden --target host,cortex-m55 --format json
    holds 'all(.results[]; .golden == "pass" and .cases == 2)'
    expect 0 golden --update
    has "$output" "1 unchanged"
}
