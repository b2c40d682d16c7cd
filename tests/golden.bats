#!/usr/bin/env bats
# Stored outputs of references.
load common

FILE=golden/scale_s16.txt
RELEASED=$ROOT/tests/fixtures/released/golden-1.txt

# The variant is plain C, which is quick to compile.
setup() {
    use_fixture scale
    sed 's/scale_s16_ref/scale_s16_neon/' ref.c >neon.c
    sed -i '/mve/d' spec.c
    rm mve.c
}

store_released_file() {
    install -D -m644 "$RELEASED" "$FILE"
}

@test "a project without golden files is not told so by check, and only --update writes" {
    expect 0 check --target armv7 --cases 30
    [[ $output$stderr != *golden* ]]
    expect 0 golden --format json
    holds '[.results[] | .status, .golden] == ["unchecked", "none"]'
    [ ! -e golden ]
}

@test "a kernel without a file is named where others have one" {
    expect 0 golden --update
    sed 's/(scale_s16,/(newer,/' spec.c >newer.c
    expect 0 check --target armv7 --cases 30
    has "$output" "No golden file for newer"
}

@test "updating is repeatable, and says what changed" {
    expect 0 golden --update
    has "$output" "added   scale_s16"
    mv "$FILE" first.txt
    expect 0 golden --update
    cmp first.txt "$FILE"
    expect 0 golden --update
    has "$output" "0 golden files written, 1 unchanged"
    expect 0 golden --target armv7 --format json
    holds '[.results[].golden] == ["pass"]'
}

# bats test_tags=full
@test "the host's file and a released one hold on every architecture" {
    cp "$ROOT"/tests/fixtures/scale/* .
    expect 0 golden --update
    expect 0 golden --target "$ARCHITECTURES" --format json
    holds '[.results[].golden] == ["pass", "pass", "pass"]'
    store_released_file
    expect 0 golden --target host,cortex-m55 --format json
    holds 'all(.results[]; .golden == "pass" and .cases == 2)'
}

@test "a changed reference trips golden and check, even when the variants follow it" {
    expect 0 golden --update
    cp "$FILE" before.txt
    sed -i 's/src\[i\] >> shift/src[i] >> shift | 1/' ref.c
    sed 's/scale_s16_ref/scale_s16_neon/' ref.c >neon.c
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

@test "a file in which nothing changes is not rewritten, whatever its layout" {
    store_released_file
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/; s/ 7 / 007\t/' "$FILE"
    cp "$FILE" before
    expect 0 golden --format json
    holds '.results[0] | .golden == "pass" and .cases == 2'
    expect 0 golden --update
    has "$output" "1 unchanged"
    cmp before "$FILE"
}

@test "a damaged file exits 2 with its line and the remedy, and --update leaves it alone" {
    store_released_file
    head -n 8 "$RELEASED" >"$FILE"
    expect 2 check --target armv7
    has "$stderr" "$FILE:8: the file is cut short"
    expect 2 golden --update
    cmp <(head -n 8 "$RELEASED") "$FILE"

    sed '8s/[0-9]/x/' "$RELEASED" | tee garbled >"$FILE"
    expect 2 golden
    has "$stderr" "$FILE:8: expected a value of type s16"
    expect 2 golden --update
    has "$stderr" "$FILE:8: expected a value of type s16 but found '-x2768'; mend the file, or delete it"
    cmp garbled "$FILE"
    [ "$(ls golden)" = scale_s16.txt ]
}

@test "an update completes a user's case, and corrects the count" {
    store_released_file
    printf '# from the field\ncase param n 1 param shift 1 in src s16 1 1 0402 # odd\n' >>"$FILE"
    expect 2 golden
    has "$stderr" "run 'lanecheck golden --update'"
    expect 0 golden --update
    [ -z "$stderr" ]
    [ "$(ls golden)" = scale_s16.txt ]
    diff "$FILE" - <<EOF
$(sed '$d' "$RELEASED")

# from the field
case
param n 1
param shift 1
in src s16 1 1
  402 # odd
out dst s16 1 1
  201

end 3
EOF
}

@test "an update keeps the cases that fit and all comments, and names what it drops" {
    store_released_file
    sed -i 's/^param n 0/& # empty/; s/^param n 4/& # four/' "$FILE"
    cp "$FILE" before
    echo earlier >"$FILE.old"
    sed -i 's/"n", 0,/"n", 1,/' spec.c
    expect 0 golden --update
    has "$stderr" "$FILE:12: dropped the case n=0,shift=15, which no longer fits the spec: 'n'"
    has "$stderr" "the old file is kept as $FILE.old2"
    diff <(head -n 10 before) <(head -n 10 "$FILE")
    has "$(cat "$FILE")" $'8191\n\n# empty\n# (a case was dropped here)\n\ncase'
    cmp before "$FILE.old2"
    [ "$(cat "$FILE.old")" = earlier ]
    expect 0 golden
}

@test "a reference that faults on a stored case leaves its file alone" {
    store_released_file
    sed -i 's/src\[i\] >> shift/src[i + (src[i] == 32767 \&\& n == 4) * 100000000] >> shift/' ref.c
    expect 1 golden --update
    cmp "$RELEASED" "$FILE"
}

@test "orphans are named, and are an error if nothing else is verified" {
    expect 0 golden --update
    install -D "$FILE" moved/golden/lost.txt
    echo "another tool's" >golden/notes.txt
    expect 0 golden
    [ "$(grep -o '[^ ]*\.txt' <<<"$stderr")" = moved/golden/lost.txt ]

    sed -i 's/(scale_s16,/(renamed,/; $a /*\nLC_KERNEL(scale_s16, scale_s16_ref) */' spec.c
    expect 2 golden
    has "$stderr" "$FILE is an orphan"
    has "$stderr" "lost.txt is an orphan"
    expect 2 golden --target armv7
    has "$stderr" "$FILE is an orphan"
    expect 0 golden --kernel renamed
    [ -z "$stderr" ]
}

@test "the file of a kernel that only another target has is no orphan" {
    { echo '#ifdef __arm__'; sed 's/(scale_s16,/(other,/' spec.c; echo '#endif'; } >other.c
    expect 0 golden --update --target armv7
    rm "$FILE"
    expect 0 golden
    has "$stderr" "golden/other.txt was left alone"
    expect 0 golden --kernel other --target armv7 --format json
    holds '.results[0].golden == "pass"'

    sed -i 's/(other,/(renamed,/' other.c
    expect 2 golden
    has "$stderr" "golden/other.txt is an orphan"
}

@test "nor is the host's file of a kernel that this target lacks, or whose spec was not named" {
    { echo '#ifndef __arm__'; sed 's/(scale_s16,/(other,/' spec.c; echo '#endif'; } >other.c
    expect 0 golden --update
    rm "$FILE"
    expect 0 check --target armv7 --cases 30
    [[ $stderr != *other.txt* ]]
    expect 0 golden ref.c spec.c
    has "$stderr" "golden/other.txt was left alone"

    sed -i 's/ifndef/ifdef/' other.c
    expect 0 golden
    has "$stderr" "golden/other.txt was left alone"
}

# bats test_tags=full
@test "a cross target stands in where the host cannot build, and others get the tolerance" {
    cp -r "$ROOT/tests/fixtures/cross-only" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR/cross-only"
    expect 0 golden --update
    has "$stderr" "aarch64 stands in for the host"
    expect 0 golden --format json
    holds 'all(.results[]; .target == "aarch64" and .golden == "pass")'
    grep -q 'in x bf16' golden/copy.txt
    expect 0 golden --target armv7
    expect 0 golden --cflags -DGAIN=1.0001
    expect 1 golden --cflags -DGAIN=1.01
    expect 1 golden --cflags -DGAIN=1.0001 --target aarch64

    # A size beyond 32 bits is stored whole, and passed over where size_t is narrower.
    sed -i '/^case/,$d' golden/half.txt
    printf 'case param n %s\n' 18446744073709551615 6 >>golden/half.txt
    expect 0 golden --update --target aarch64,armv7 --kernel half
    grep -qx '  9223372036854775807' golden/half.txt
}

@test "a file of a later version is neither read nor replaced" {
    mkdir golden
    echo "lanecheck-golden 2" >"$FILE"
    expect 2 golden --update
    has "$stderr" "upgrade lanecheck"
    [ "$(cat "$FILE")" = "lanecheck-golden 2" ]
}
