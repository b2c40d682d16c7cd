#!/usr/bin/env bats
# The rules that only a trace shows, and coverage of code that a variant reaches indirectly.
load common
keep_builds

setup_file() {
    cd "$ROOT/tests/faults" || return
    expect 1 check traced --cases 400 --target "$ARCHITECTURES" --strict --format json
    echo "$output" >"$BATS_FILE_TMPDIR/traced.json"
}

setup() {
    cd "$ROOT/tests/faults" || return
}

# bats test_tags=planted
@test "each planted bug has its kind, its line and its smallest case" {
    run -0 jq -r --rawfile expected traced/expected.txt -f unexpected.jq \
        <(jq '.results |= map(select(.variant | IN("leaves_x18_to_compiler", "fills_table_once") | not))' \
            "$BATS_FILE_TMPDIR/traced.json")
    echo "$output"
    [ -z "$output" ]
}

@test "the compiler's own x18, and a first call that is unlike the rest, pass" {
    output=$(cat "$BATS_FILE_TMPDIR/traced.json")
    holds '[.results[] | select(.status == "pass") | .variant] | unique
        == ["fills_table_once", "leaves_x18_to_compiler"]'
}

@test "a replay command finds each kind again" {
    while IFS=$'\t' read -r replay title message; do
        run -1 bash -c "$replay"
        has "$output" "$title"
        has "$output" "$message"
    done < <(jq -r '.results | map(select(.fault)) | (unique_by(.fault.kind)[],
            first(.[] | select(.variant == "spills_behind_pointer")))
        | "\(.fault.replay)\t\(.variant): \(.fault.kind) on \(.target)\t\(.fault.message)"' \
        "$BATS_FILE_TMPDIR/traced.json")
}

@test "x18 and an undeclared feature are only warnings" {
    expect 0 check traced --cases 200 --target aarch64 --variant 'borrows_x18,assumes_feature' --format json
    holds '[.results[].warnings[].kind] | sort == ["undeclared-feature", "x18"]'
}

@test "an SVE gather by a secret is found, and a feature beyond Armv8.2 in 32-bit code" {
    expect 1 check traced --cases 200 --target aarch64-sve2 --vector-bits 512 --variant gathers_from_table --format json
    holds '[.results[].fault.kind] == ["timing"]'
    expect 1 check traced --cases 200 --target armv8-a32 --variant assumes_feature --strict --format json
    holds '.results[0].fault.message | contains("needs i8mm")'
}

# bats test_tags=planted
@test "no correct version fails or is warned of" {
    expect 0 check traced --cases 200 --target "$ARCHITECTURES" --cflags -DCORRECT --strict
    expect 0 check traced --cases 200 --target armv8-a32 --variant assumes_feature --cflags -DCORRECT --strict
    expect 0 check traced --cases 200 --target aarch64-sve2 --vector-bits 512 --variant gathers_from_table --cflags -DCORRECT --strict
}

@test "nor with Clang and without optimisation" {
    expect 0 check traced --target aarch64,cortex-m55 --cflags -DCORRECT --strict --cc clang --opt O0 --cases 3
}

# A compiler may give the instructions of a last line to the brace after it.
@test "coverage follows a stub that runs on, or that branches by pointer" {
    expect 0 check "$ROOT/tests/fixtures/reach" --target "$ARCHITECTURES" --coverage --cases 100 --format json
    holds '[.results[] | select(.variant == "by_running_on") | .coverage | [.instructions, .executed]]
        == [[7, 5], [7, 5], [7, 5]]'
    line=$(grep -n 'x + 1' "$ROOT/tests/fixtures/reach/spec.c" | cut -d: -f1)
    holds "[.results[] | select(.variant != \"by_running_on\") | any(.coverage.missed_lines[]; .line - $line | IN(0, 1))]
        | length == 6 and all"
}

@test "the listings of LLVM 14, and of GNU objdump alone, give the same counts" {
    use_fixture scale
    counts() {
        expect 0 bench . --target cortex-m55 --cc gcc --variant '*mve' --format json
        jq -c '[.results[] | [.instructions, .code_bytes]]' <<<"$output"
    }
    wanted=$(counts)

    # That release prints an encoding as bytes, whatever the instruction set.
    old=$BATS_TEST_TMPDIR/old
    mkdir "$old"
    cat >"$old/llvm-objdump" <<END
#!/bin/sh
'$(compgen -c llvm-objdump | sort -V | tail -n 1 | xargs which)' "\$@" |
    sed -E 's/: (..)(..) (\w\w)(\w\w) /: \2 \1 \4 \3 /; t; s/: (\w\w)(\w\w) /: \2 \1 /'
END
    chmod +x "$old/llvm-objdump"
    [ "$(PATH=$old:$PATH counts)" = "$wanted" ]
    hide_tools 'llvm-objdump*'
    [ "$(counts)" = "$wanted" ]
}
