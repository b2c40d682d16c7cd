#!/usr/bin/env bats
# The manual's commands and specs work as printed.
load common

# The fenced blocks of one language in a page.
blocks() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$ROOT/$2"
}

# Runs them. A leading ! marks a command that must exit 1.
run_blocks() {
    # shellcheck disable=SC2016 # the inner shell expands these
    ROOT=$ROOT bash -ec "$(blocks "$@" | sed 's|path/to/lanecheck|"$ROOT"|; s/^! \(.*\)/\1 \&\& exit 9; [ $? -eq 1 ]/')"
}

@test "the tutorial takes a library from its header to CI, as the README does" {
    cd "$BATS_TEST_TMPDIR"
    run -0 run_blocks shell docs/tutorial.md
    for page in README.md docs/tutorial.md; do
        has "$output" "$(grep -A3 '^FAIL glow' "$ROOT/$page")"
    done
    has "$(blocks sh README.md)" "$(grep '^lanecheck draft' "$ROOT/docs/tutorial.md")"
    has "$(<glow/spec.c)" "$(blocks c docs/tutorial.md)"
    has "$(<glow/summary.md)" "6 passed, 0 failed, 2 known"
    has "$output" "FAIL glow_halve_neon: mismatch"
    has "$output" "GONE known.txt:3"
    has "${lines[-1]}" "8 passed, 0 failed ("
}

# bats test_tags=full
@test "the tutorial's commands run, and print what it shows" {
    mkdir "$BATS_TEST_TMPDIR/first"
    cd "$BATS_TEST_TMPDIR/first"
    run -0 run_blocks sh docs/tutorial.md
    has "$output" "$(grep -A3 '^FAIL blend' "$ROOT/docs/tutorial.md")"
    [ -s blend/golden/blend.txt ]
    [ -s lanecheck.xml ]

    [ "$(blocks ini docs/tutorial.md)" = "$(cat "$ROOT/examples/balance/check/lanecheck.ini")" ]
    run -0 run_blocks bash docs/tutorial.md
    has "$output" "2 passed, 0 failed"
    has "$output" "balance_apply (twin)"
}

@test "the README's spec compiles, and gives the README's report" {
    use_fixture scale
    blocks c README.md >spec.c
    expect 0 check --target armv7
    expect 1 check --target armv7 --cflags -DBREAK_TAIL
    has "$output" "$(sed -n '/^FAIL scale/,/^ *^$/p' "$ROOT/README.md" | grep -v '^  replay')"
}

use_spec_examples() {
    use_fixture unlike
    {
        printf '#include <lanecheck.h>\n#include "unlike.h"\n'
        blocks c docs/spec.md
        printf 'LC_VARIANT(%s, neon, %s_neon);\n' sum sum delta delta find find
    } >examples.c
}

# bats test_tags=full
@test "a tolerance, state, a returned pointer and twelve arguments pass all three jobs" {
    use_spec_examples
    expect 0 golden --update
    expect 0 check --target aarch64,armv7 --format json
    holds '[.results[] | select(.golden == "pass")] | length == 8'
    expect 0 bench --target armv7 --cc gcc --format json
    holds '[.results[] | select(.cycles > 0)] | length == 12'
}

# bats test_tags=full
@test "and each of those specs catches a bug" {
    use_spec_examples
    sed -i 's/ + totals\[3\]//; s/previous = src\[7\]/previous = src[6]/; s/__builtin_ctzll(hits)/(63 - __builtin_clzll(hits))/;
        s/scale, low, high)/scale, low, high + 1)/' neon.c
    expect 1 check --target armv7 --format json
    holds '[.results[] | .kernel, .fault.kind] == ["sum", "mismatch", "delta", "mismatch", "find", "mismatch", "mix", "mismatch"]'
}

@test "every link in the manual leads to a file, and the README lists every page" {
    cd "$ROOT"
    for page in README.md docs/*.md examples/README.md; do
        while read -r link; do
            ls "$(dirname "$page")/$link"
        done < <(grep -o '](\([^)#:]*\)[)#]' "$page" | sed 's/^](//; s/.$//' | grep .)
        [ "$page" = README.md ] || has "$(cat README.md)" "($page)"
    done
}
