#!/usr/bin/env bats
# `bench` while tuning: grids of cases, before and after, and --against.
load common

setup() {
    use_fixture counted
}

commit_all() {
    git -C "${1:-.}" init -q
    git -C "${1:-.}" add -A 2>/dev/null
    git -C "${1:-.}" -c user.name=test -c user.email=test@example.org commit -qm change
}

@test "alternatives give a case for each combination, in LC_BENCH and in --set" {
    bench --variant count_loop --set 'n=4 | 16, calls=1|2' --format json
    holds '[.results[] | [.params.n, .params.calls, .instructions]] == [[4, 1, 10], [4, 2, 20], [16, 1, 34], [16, 2, 68]]'
    sed -i 's/^LC_BENCH(count.*/LC_BENCH(count, "n=1|2,calls=1|3");\nLC_BENCH(count, "n=7");/' spec.c
    sed -i 's/^    for (int calls = \(.*\); calls >/    int calls = \1;\n    lc_assume(n != calls);\n    for (; calls >/' spec.c
    bench --variant count_loop --format json
    holds '[.results[].params | [.n, .calls]][:3] == [[1, 3], [2, 1], [2, 3]] and .results[3].params.n == 7'
    bench --variant count_loop --set n=5 --format json
    holds '[.results[].params | [.n, .calls]] == [[5, 1], [5, 3]]'
    bench -2 --set 'n=1,calls=1'
    has "$stderr" "lc_assume drops"
}

@test "a grid that is malformed or too large is refused, and so is one outside bench" {
    bench -2 --set 'n=4|'
    has "$stderr" "not a number"
    bench -2 --set 'n=4|0x4'
    has "$stderr" "twice"
    bench -2 --set "n=$(seq -s '|' 40),calls=$(seq -s '|' 40)"
    has "$stderr" "more than 1000 combinations"
    expect 2 check --set 'n=4|8'
    has "$stderr" "only bench takes alternatives"
}

@test "a chosen stride reaches the kernel, through either of the buffers that share it" {
    rm count.S
    cat >spec.c <<'END'
#include <lanecheck.h>
static int steps(const uint8_t *a, const uint8_t *b, ptrdiff_t stride)
{
    for (volatile ptrdiff_t i = 0; i < stride; i++) {}
    return a[0] + b[0];
}
LC_KERNEL(rows, steps)
{
    ptrdiff_t stride;
    const uint8_t *a = lc_in(uint8_t, "a", 8, .rows = 2, .stride = &stride);
    const uint8_t *b = lc_in(uint8_t, "b", 8, .rows = 2, .stride = &stride);
    lc_result("r", lc_call(a, b, stride));
}
LC_BENCH(rows, "a.stride=16|32|64");
LC_BENCH(rows, "b.stride=32");
END
    bench --variant steps --format json
    holds '[.results[].params[]] == [16, 32, 64, 32]'
    holds '[.results[].instructions] | .[1] > .[0] and .[2] - .[1] == 2 * (.[1] - .[0]) and .[3] == .[1]'
    bench -2 --set a.stride=4
    has "$stderr" "the stride 4 does not suit"
}

@test "the HTML page plots a grid of sizes, with a line for each function" {
    bench --set 'n=64|4|16,calls=1|2' --format html
    [ "$(grep -c '<figure>' <<<"$output")" = 2 ]
    [ "$(grep -Ec '<polyline [^>]*points="50.0,[0-9.]+ 285.0,[0-9.]+ 520.0,[0-9.]+"' <<<"$output")" = 8 ]
    has "$output" "count_loop n=4,calls=1: 2.5<"
    first=$output
    bench --set 'n=64|4|16,calls=1|2' --format html
    [ "$output" = "$first" ]
    bench --format html
    [[ $output != *'<figure>'* ]]
}

@test "every format shows before, after and the change" {
    bench --save baseline.json --cflags -DONE_MORE
    sed -i 's/count_caller/count_old/' baseline.json
    bench --baseline baseline.json
    [[ $output =~ count_loop\ +32\ +22\ +-31.2%\ +[0-9]+\ +22\ +-[0-9.]+% ]]
    bench --baseline baseline.json --format json
    holds '.results[] | select(.variant == "count_loop") | .before.instructions == 32 and .before.cycles > 22 and .change.instructions == -31.25'
    holds '.results[] | select(.variant == "count_caller") | has("before") and .before == null'
    bench --baseline baseline.json --format csv
    [[ $output =~ instructions_before,instructions_change.*,count_loop,[^$'\n']*,32,-31.25, ]]
    bench --baseline baseline.json --format html
    has "$output" "22<br><small>was 32, -31.2%"
    bench --baseline baseline.json --format markdown
    [[ $output =~ 1\ better.*Better.*\|\ count_loop\ \|[^$'\n']*\|\ 32\ \|\ 22\ \|\ -31.2%\ \|.*Added.*count_caller.*Gone.*count_old ]]
    bench --format markdown
    [[ $output =~ \|\ count_loop\ \|[^$'\n']*\|\ 22\ \|\ 22\ \| ]]
}

@test "--against benchmarks a revision with its own headers and settings, and writes nothing of git's" {
    mkdir "odd name" && mv count.S spec.c "odd name"
    echo 'generated.h' >.gitignore
    echo '#include "tracked.h"' >generated.h
    echo >tracked.h
    printf 'include = .\ncflags = -include generated.h\n' >lanecheck.ini
    commit_all
    echo '#define ONE_MORE' >tracked.h
    git add tracked.h
    cd "odd name"
    state() { find .. -type f -exec sha1sum {} +; }
    before=$(state)
    bench -1 --against HEAD --variant count_loop --format markdown
    [[ $output =~ Worse.*\|\ 22\ \|\ 32\ \|\ \*\*\+45.5%\*\* ]]
    [ "$(state)" = "$before" ]
    commit_all ..
    echo 'cflags = -DONE_MORE' >>../lanecheck.ini
    bench --against HEAD --variant count_loop
    has "$output" "0 worse, 0 better"
    bench -1 --against HEAD~ --variant count_loop --build-dir inside --format json
    holds '.results[0].before.instructions == 22'
}

# bats test_tags=full
@test "--against takes a submodule at its own revision, and goes on past a row that failed then" {
    mkdir inner && mv count.S inner
    sed -i 's/^    bl      count_loop/&\n    mov w0, #7/' inner/count.S
    commit_all inner
    commit_all
    sed -i '/mov w0, #7/d; 1i #define ONE_MORE' inner/count.S
    commit_all inner
    bench -1 --against HEAD --format json
    holds '[.results[] | select(.role == "variant") | .before.instructions] == [22, null]'
}

@test "--against says why it cannot compare" {
    GIT_CEILING_DIRECTORIES=$(dirname "$PWD") bench -2 --against HEAD
    has "$stderr" "not a git repository"
    echo '#error unfinished' >>spec.c
    commit_all
    sed -i '$d' spec.c
    bench -2 --against --output=x
    has "$stderr" "has no commit '--output=x'"
    bench -2 --against HEAD --baseline baseline.json
    has "$stderr" "give only one"
    bench -2 --against HEAD
    has "$stderr" "HEAD cannot be benchmarked"
    has "$stderr" "unfinished"
}

# bats test_tags=full
@test "the variants of the sample beat auto, on every default target with both compilers" {
    mkdir "$BATS_TEST_TMPDIR/sample" && cd "$BATS_TEST_TMPDIR/sample"
    lanecheck new blend
    expect 0 bench blend --cc gcc,clang --format json
    holds '[.results[] | select(.role == "variant")] | length == 12 and all(.speedup_over_auto > 1)'
}
