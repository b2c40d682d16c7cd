#!/usr/bin/env bats
# The rules that only a trace shows, and coverage of code that a variant reaches indirectly.
load common

# The quick tier runs each bug on one target, and the 32-bit assembly has bugs of its own.
check_traced() {
    if in_full_tier; then
        check_each "$@" --strict <<<"traced --target $ARCHITECTURES"
    else
        check_each "$@" --strict <<END
traced --target aarch64
traced --target armv7 --variant hints_32_bytes,calls_*_misaligned,calls_misaligned,spills_*,*_after_store,*_before_load,loads_on_condition
traced --target cortex-m55 --variant reverses_*,*_words,*_halves*,tests_*,*_spare_lane,gathers_from_table
END
    fi
}

setup() {
    cd "$ROOT/tests/faults" || return
}

find_bugs() {
    once check_traced 1 --cases 400
}

# bats test_tags=wide
@test "each planted bug has its kind, its line and its smallest case" {
    find_bugs
    output=$(jq '.results |= map(select(.variant | IN("leaves_x18_to_compiler", "fills_table_once") | not))' <<<"$output")
    faults_are traced/expected.txt
}

# bats test_tags=wide
@test "the compiler's own x18, and a first call that is unlike the rest, pass" {
    find_bugs
    holds '[.results[] | select(.status == "pass") | .variant] | unique
        == ["fills_table_once", "leaves_x18_to_compiler"]'
}

# bats test_tags=full
@test "a replay command finds each kind again" {
    find_bugs
    replay 'unique_by(.fault.kind)[], first(.[] | select(.variant == "spills_behind_pointer"))'
}

@test "x18 and an undeclared feature are only warnings" {
    expect 0 check traced --cases 200 --target aarch64 --variant 'borrows_x18,assumes_feature' --format json
    holds '[.results[].warnings[].kind] | sort == ["undeclared-feature", "x18"]'
}

@test "an SVE gather by a secret is found, and a feature beyond Armv8.2 in 32-bit code" {
    expect 1 check traced/secret.c --cases 200 --target aarch64-sve2 --vector-bits 512 --variant gathers_from_table --format json
    holds '[.results[].fault.kind] == ["timing"]'
    expect 1 check traced/machine.[cS] --cases 200 --target armv8-a32 --variant assumes_feature --strict --format json
    holds '.results[0].fault.message | contains("needs i8mm")'
}

@test "a newer instruction is a fault on a Cortex-M4, and so is a movprfx that leads astray" {
    set -- traced/machine.[cS] --cases 20 --target cortex-m4,aarch64-sve2 --vector-bits 128 --variant needs_fpv5,misleads_prefix
    expect 1 check "$@" --format json
    holds '[.results[].fault.kind] == ["illegal-instruction", "unpredictable"]'
    expect 0 check "$@" --cflags -DCORRECT --strict
}

# bats test_tags=wide
@test "no correct version fails or is warned of" {
    cases=40
    ! in_full_tier || cases=200
    check_traced 0 --cases "$cases" --cflags -DCORRECT
    expect 0 check traced/machine.[cS] --cases "$cases" --target armv8-a32 --variant assumes_feature --cflags -DCORRECT --strict
    expect 0 check traced/secret.c --cases "$cases" --target aarch64-sve2 --vector-bits 512 --variant gathers_from_table --cflags -DCORRECT --strict
}

# bats test_tags=full
@test "nor with Clang and without optimisation" {
    expect 0 check traced --target aarch64,cortex-m55 --cflags -DCORRECT --strict --cc clang --opt O0 --cases 3
}

# A compiler may give the instructions of a last line to the brace after it.
# bats test_tags=full
@test "coverage follows a stub that runs on, or that branches by pointer" {
    expect 0 check "$ROOT/tests/fixtures/reach" --target "$ARCHITECTURES" --coverage --cases 100 --format json
    holds '[.results[] | select(.variant == "by_running_on") | .coverage | [.instructions, .executed]]
        == [[7, 5], [7, 5], [7, 5]]'
    line=$(grep -n 'x + 1' "$ROOT/tests/fixtures/reach/spec.c" | cut -d: -f1)
    holds "[.results[] | select(.variant != \"by_running_on\") | any(.coverage.missed_lines[]; .line - $line | IN(0, 1))]
        | length == 6 and all"
}
