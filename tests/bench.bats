#!/usr/bin/env bats
# `bench`: exact counts, the model, the reports and the baseline gate.
load common

setup() {
    use_fixture counted
}

# Succeeds for `bench` on one target and compiler, or expects the status given with -N.
bench() {
    local status=0
    [[ $1 != -[12] ]] || { status=${1#-} && shift; }
    expect "$status" bench --cc gcc --target aarch64 "$@"
}

@test "counts equal the routines' text, callees and low-overhead loops included" {
    expect 0 bench --cc gcc --target "$ARCHITECTURES" --format json
    holds '[.results[] | select(.variant == "count_loop") | [.instructions, .stack_bytes]] == [[22, 0], [22, 0], [22, 0]]'
    holds '[.results[] | select(.variant == "count_caller") | [.instructions, .stack_bytes]] == [[26, 16], [26, 16], [26, 16]]'
    holds '[.results[] | select(.variant == "count_low_overhead") | .instructions] == [24]'
    holds '[.results[] | select(.target == "aarch64" and .role == "variant") | .code_bytes] == [16, 32]'
    holds 'all(.results[]; .cycles > 0 and .params == {n: 10, calls: 1})'
    holds '[.results[] | select(.variant == "auto") | .core] == ["cortex-a55", "cortex-a57", "cortex-m55"]'
}

@test "two runs give the same JSON, with or without remembered cycles" {
    bench --format json
    first=$output
    bench --format json
    [ "$output" = "$first" ]
    rm "$BUILD_DIR/cycles.memo"
    bench --format json
    [ "$output" = "$first" ]
}

@test "cycles are llvm-mca's for the executed sequence, and several calls add up" {
    mca=$(lanecheck doctor --target aarch64 --build-dir "$BUILD_DIR" --format json |
        jq -r '.tools[] | select(.name == "llvm-mca") | .path')
    cycles=$(printf '%s\n' 'mov w1, w0' 'subs w1, w1, #1' 'b.ne L' 'subs w1, w1, #1' 'b.ne L' ret |
        "$mca" -mtriple=aarch64 -mcpu=cortex-a72 -iterations=1 | awk '/^Total Cycles/ { print $3 }')
    bench --core cortex-a72 --set n=2,calls=3 --variant count_loop --format json
    holds ".results[0] | .instructions == 18 and .cycles == 3 * $cycles and .core == \"cortex-a72\""
    bench -2 --core cortex-m55
    has "$stderr" "--core must suit aarch64"
}

@test "a long call has its count, and says why it has no cycles" {
    bench --set n=100000 --variant count_loop --format json
    holds '.results[0] | .instructions == 200002 and .cycles == null and (.cycles_note | test("limit"))'
}

@test "an instruction that the model lacks makes the figure null, in that row alone" {
    sed -i 's/^    push    {r4, r5, r6, lr}/&\n    vadd.f16 q0, q0, q0/' count.S
    expect 0 bench --cc gcc --target armv8-a32 --format json
    holds '[.results[] | select(.cycles == null) | .variant, (.cycles_note | test("vadd.f16"))] == ["count_caller", true]'
}

@test "without llvm-mca, counts still work" {
    hide_tools 'llvm-*'
    bench --variant count_caller --format json
    holds '.results[0] | .instructions == 26 and .cycles == null and .code_bytes == 32'
    has "$stderr" "Debian package llvm"
}

@test "a variant that fails its case is not measured" {
    sed -i 's/mov     w1, w0/&\n    mov w0, #7/' count.S
    bench -1 --format json --save baseline.json
    holds '.results[] | select(.variant == "count_loop") | .fault.kind == "mismatch" and .instructions == null'
    [ ! -e baseline.json ]
}

@test "--annotate gives counts, source lines and the mix" {
    bench --variant count_caller --annotate
    [[ $output =~ \ 10\ +\+4\ +subs ]]
    has "$output" "count.S:12"
    has "$output" "26 instructions: 1 loads, 1 stores, 0 vector, 11 scalar, 13 branches"
}

@test "GCC and Clang stand side by side, and auto is vectorised" {
    expect 0 bench "$ROOT/tests/fixtures/scale" --target armv7 --format json
    holds '[.results[] | .compiler] == ["gcc", "clang", "gcc", "clang", "gcc", "clang"]'
    holds 'all(.results[]; if .role == "reference" then .speedup == 1 else .speedup > 2 end)'
    expect 0 bench "$ROOT/tests/fixtures/scale" --target armv7
    [[ $output =~ modelled\ for\ cortex-a57\ by\ llvm-mca\ [0-9]+.*gcc.*clang ]]
}

@test "one more instruction in a loop trips the baseline, unless the threshold allows it" {
    bench --save baseline.json
    bench --baseline baseline.json
    bench -1 --baseline baseline.json --cflags -DONE_MORE
    has "$output" "regression: count_loop of count with calls=1,n=10 on aarch64, gcc -O2: 22 -> 32 instructions"
    bench --baseline baseline.json --cflags -DONE_MORE --threshold 60
}

@test "a baseline names rows that are added or gone, and other tool versions" {
    bench --save baseline.json
    sed -i 's/count_loop/count_old/; s/"aarch64-linux-gnu-gcc": "/&0./; s/"llvm-mca": "/&0./' baseline.json
    bench --baseline baseline.json
    has "$output" "added: count_loop"
    has "$output" "gone: count_old"
    has "$output" "made with aarch64-linux-gnu-gcc 0."
    has "$output" "cycles are not compared"
}

@test "a baseline reads with CRLF and a byte-order mark, and a damaged one gives its line" {
    bench --save baseline.json
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' baseline.json >saved.json
    bench --baseline saved.json
    has "$output" "4 rows compared"
    head -n 5 baseline.json >cut.json
    bench -2 --baseline cut.json
    has "$stderr" "cut.json:6:"
    sed '6s/"instructions":/"instructoins":/' baseline.json >garbled.json
    bench -2 --baseline garbled.json
    has "$stderr" "garbled.json:6:"
    sed 's/"version": 1/"version": 2/' baseline.json >later.json
    bench -2 --baseline later.json
    has "$stderr" "upgrade lanecheck"
}

@test "a baseline of format version 1 opens whole" {
    bench --variant 'count_[lc]*' --threshold 100 --baseline "$ROOT/tests/fixtures/released/baseline-1.json"
    has "$output" "2 rows compared"
}
