#!/usr/bin/env bats
# `bench`: exact counts, the model, the reports and the baseline gate.
# shellcheck disable=SC2016 # $first is jq's
load common

setup() {
    use_fixture counted
}

@test "counts equal the routines' text, callees and low-overhead loops included" {
    expect 0 bench --cc gcc --target "$ARCHITECTURES" --format json
    holds '[.results[] | select(.variant == "count_loop") | [.instructions, .stack_bytes]] == [[22, 0], [22, 0], [22, 0]]'
    holds '[.results[] | select(.variant == "count_caller") | [.instructions, .stack_bytes]] == [[26, 16], [26, 16], [26, 16]]'
    holds '[.results[] | select(.variant == "count_low_overhead") | .instructions] == [24]'
    holds '[.results[] | select(.target == "aarch64" and .role == "variant") | .code_bytes] == [16, 32]'
    holds 'all(.results[]; .cycles > 0 and .params == {n: 10, calls: 1})'
    holds '[.results[] | select(.variant == "auto") | .core] == ["cortex-a55", "cortex-a72", "cortex-m55"]'
}

# bats test_tags=full
@test "two runs give the same JSON, with or without the cache" {
    bench --core cortex-a55,neoverse-n1 --no-cache --format json
    first=$output
    bench --core cortex-a55,neoverse-n1 --no-cache --format json
    [ "$output" = "$first" ]
    bench --core cortex-a55,neoverse-n1 --format json
    holds --argjson first "$first" 'all(.results[]; .cached) and del(.results[].cached) == $first'
}

# bats test_tags=full
@test "a spec's local variables cost the same, whatever the size of the environment" {
    cat >local.c <<'END'
#include <lanecheck.h>
void read_ref(const uint8_t *p, uint8_t *first) { *first = *p; }
void read_often(const uint8_t *p, uint8_t *first)
{
    __asm__ volatile(".rept 50; ldur q0, [%0, #1]; .endr" : : "r"(p) : "v0", "memory");
    *first = *p;
}
LC_KERNEL(read, read_ref)
{
    uint8_t local[32] = {(uint8_t)lc_int("x", 0, 9)};
    lc_call(local, lc_out(uint8_t, "first", 1));
}
LC_VARIANT(read, a64, read_often);
END
    for bytes in 0 16 32 48; do
        PADDING=$(printf '%*s' "$bytes" '') bench local.c --core neoverse-n1 --variant read_often --no-cache --format json
        jq -e '.results[0].cycles' <<<"$output" >>cycles
    done
    [ "$(sort -u cycles | wc -l)" = 1 ]
}

@test "several calls add up, and a call may have any length" {
    bench --core cortex-a72 --set 'n=20,calls=1|3' --variant count_loop --format json
    holds '.results | .[1].instructions == 126 and (.[1].cycles - 3 * .[0].cycles | fabs) <= 2'
    bench --set n=1000001 --core cortex-a55,neoverse-n1 --variant count_loop --format json
    holds '[.results[] | [.instructions, (.cycles / 1000 | round)]] == [[2000004, 2000], [2000004, 1000]]'
}

@test "each figure names its model and error, and cores stand side by side" {
    bench --core cortex-a55,Neoverse-N1,cortex-a77 --variant count_loop --format json
    holds '[.results[] | [.core, (.model | split(" ")[1]), .model_error > 0]] ==
        [["cortex-a55", "in-order", true], ["neoverse-n1", "out-of-order", true], ["cortex-a77", "out-of-order", false]]'
    holds '.results[2].model_error == null'
    bench --core cortex-a55,cortex-a77 --variant count_loop
    [[ $output =~ median\ error\ is\ [0-9]+%.*not\ been\ measured.*cortex-a55\ +cortex-a77 ]]
    [[ $output =~ count_loop\ +22\ +22\ +-\ +[0-9]+\ +- ]]
}

@test "a core without a model is an error in --core, and has no cycles in a target's file" {
    bench -2 --core cortex-a510
    has "$stderr" "no model of cortex-a510 for aarch64; the models are cortex-a53, cortex-a55"
    bench -2 --core cortex-m55
    printf 'base = aarch64\ncore = cortex-a510\ncore_triple = aarch64\n' >small.ini
    expect 0 bench --cc gcc --target small.ini --variant count_loop --format json
    holds '.results[0] | .instructions == 22 and .cycles == null and (.cycles_note | test("no model of cortex-a510"))'
}

# bats test_tags=full
@test "a difference smaller than the error is undecided" {
    bench --set n=1000 --format json
    holds '[.results[] | .undecided] == [[], [], ["count_caller"], ["count_loop"]]'
    bench --set n=1000
    has "$output" "undecided: count_loop or count_caller"
    bench --set n=10 --format json
    holds 'all(.results[]; .undecided == [])'
}

# bats test_tags=full
@test "an instruction that the model lacks makes the figure null, in that row alone" {
    sed -i 's/^    push    {r4, r5, r6, lr}/&\n    vadd.f16 q0, q0, q0/' count.S
    expect 0 bench --cc gcc --target armv8-a32 --core cortex-a53,cortex-a55 --format json
    holds '[.results[] | select(.cycles == null) | .variant, .core, (.cycles_note | test("vadd.f16"))] ==
        ["count_caller", "cortex-a53", true]'
}

@test "a variant that fails its case is not measured" {
    sed -i 's/mov     w1, w0/&\n    mov w0, #7/' count.S
    bench -1 --format json --save baseline.json
    holds '.results[] | select(.variant == "count_loop") | .fault.kind == "mismatch" and .instructions == null'
    [ ! -e baseline.json ]
}

@test "--annotate gives counts, stalls, source lines, loops and the mix" {
    bench --variant count_caller --annotate
    [[ $output =~ \ 10\ +\+4\ +subs ]]
    [[ $output =~ \ 9\ +10\ +\+8\ +b.ne\ +\+4\ +\<-\ taken\ branch ]]
    has "$output" "count.S:12"
    has "$output" "loop count_loop+4..+8: 10 iterations"
    has "$output" "26 instructions: 1 loads, 1 stores, 0 vector, 11 scalar, 13 branches"
}

# bats test_tags=full
@test "--annotate names a loop's bottleneck, under either kind of model" {
    sed -i 's/^1:  subs    w1, w1, #1/&\n    fmul d0, d0, d0\n    fmul d0, d0, d0/' count.S
    bench --variant count_loop --set n=100 --core cortex-a55,neoverse-n1 --annotate --format json
    holds '[.results[].loops[] | [.iterations, (.cycles_per_iteration | round), .bottleneck]] ==
        [[100, 8, "operand latency"], [100, 6, "operand latency"]]'
    sed -i 's/fmul d0, d0, d0/ld1 {v0.16b-v3.16b}, [sp]/' count.S
    bench --variant count_loop --set n=100 --core cortex-a55,neoverse-n1 --annotate --format json
    holds '[.results[].bottleneck] == ["load port", "load port"]'
    bench --variant count_loop --core cortex-a55,neoverse-n1 --annotate
    [[ $output =~ count_loop[^$'\n']*cortex-a55.*count_loop[^$'\n']*neoverse-n1 ]]
}

# bats test_tags=full
@test "GCC and Clang stand side by side, and auto is vectorised" {
    expect 0 bench "$ROOT/tests/fixtures/scale" --target armv7 --format json
    holds '[.results[] | .compiler] == ["gcc", "clang", "gcc", "clang", "gcc", "clang"]'
    holds 'all(.results[]; if .role == "reference" then .speedup == 1 else .speedup > 2 end)'
    expect 0 bench "$ROOT/tests/fixtures/scale" --target armv7
    [[ $output =~ modelled\ for\ cortex-a72\ by\ lanecheck.*gcc.*clang ]]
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
    sed -i 's/count_loop/count_old/; s/"aarch64-linux-gnu-gcc": "/&0./; s/"model":"/&old /' baseline.json
    bench --baseline baseline.json
    has "$output" "added: count_loop"
    has "$output" "gone: count_old"
    has "$output" "made with aarch64-linux-gnu-gcc 0."
    has "$output" "cycles are not compared"
}

@test "a gate that compares nothing exits 2, and one that loses cycles 1" {
    bench --save baseline.json
    bench -2 --baseline baseline.json --set n=11
    has "$stderr" "nothing was compared"
    sed -i 's/mov     w1, w0/&\n    mov x8, #172\n    svc #0\n    mov w0, w1/' count.S
    bench -1 --baseline baseline.json --threshold 100
    has "$output" "modelled cycles -> none, because the model of cortex-a55 lacks 'svc #0"
}

@test "--save keeps other rows, a link and a damaged file, and stores no failed run" {
    bench --save baseline.json
    cp baseline.json before.json
    ln -s baseline.json link.json
    bench --variant count_loop --save link.json
    bench -1 --baseline link.json --save link.json --cflags -DONE_MORE
    [ -L link.json ]
    cmp baseline.json before.json
    bench --set n=11 --save baseline.json
    [ "$(jq '.results | length' baseline.json)" = 8 ]
    echo '<<<<<<< HEAD' >>baseline.json
    bench --save baseline.json
    cmp baseline.json before.json
    grep -q HEAD baseline.json.unreadable
}

@test "a --set that nothing uses is an error" {
    bench -2 --set m=3
    has "$stderr" "--set:"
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
    has "$output" "only instructions"
}

@test "an odd stride costs the in-order model cycles" {
    cat >rows.S <<'END'
    .global load_rows
    .type load_rows, %function
load_rows:
    .rept 8
    ld1 {v0.8b}, [x0], x1
    nop
    nop
    .endr
    mov w0, #0
    ret
END
    cat >spec.c <<'END'
#include <lanecheck.h>
int load_rows(const uint8_t *rows, size_t stride);
static int rows_ref(const uint8_t *rows, size_t stride) { return 0; }
LC_KERNEL(rows, rows_ref)
{
    size_t stride = lc_size("stride", 8, 9);
    lc_result("r", lc_call(lc_in(uint8_t, "rows", 72), stride));
}
LC_VARIANT(rows, a64, load_rows);
LC_BENCH(rows, "stride=8");
LC_BENCH(rows, "stride=9");
END
    bench --variant load_rows --format json
    holds '.results[1].cycles - .results[0].cycles == 7'
}

# bats test_tags=full
@test "--measure times a call on the host, in every format, and refuses under emulation" {
    cat >spec.c <<'END'
#include <lanecheck.h>
static int spin(int times) { volatile int i = 0; while (i < times) i++; return 0; }
static int slow_ref(void) { return spin(20000); }
static int quick(void) { return spin(20); }
LC_KERNEL(spinning, slow_ref) { lc_result("r", lc_call()); }
LC_VARIANT(spinning, any, quick);
END
    rm count.S
    options=(bench --cc gcc --target host --measure)
    expect 0 "${options[@]}" --format json
    holds 'all(.results[]; [.instructions, .cycles, .stack_bytes] == [null, null, null] and .measured.spread >= 0)'
    holds '.results[0].measured | .median > 0 and (.unit == "ns" or .unit == "cycles")'
    expect 0 "${options[@]}"
    [[ $output =~ measured.*slow_ref[\ -]+1.00x\ +[0-9.]+\ \+-[0-9.]+\ (ns|cycles) ]]
    expect 0 "${options[@]}" --format csv
    [[ ${lines[1]} =~ ,[0-9.]+,[0-9.]+,(ns|cycles)$ ]]
    expect 0 "${options[@]}" --format html
    has "$output" "<th>measured</th>"
    bench -2 --measure
    has "$stderr" "under emulation"
}

@test "a target that runs elsewhere is traced here, and is not timed if that is an emulator" {
    printf '%s\n' 'version = 1' 'base = aarch64' 'remote = sh -c' >elsewhere.ini
    expect 0 bench --cc gcc --target elsewhere.ini --variant count_loop --format json
    holds '.results[0] | .instructions == 22 and .cycles == 22'
    expect 2 bench --cc gcc --target elsewhere.ini --measure
    has "$stderr" "under emulation"
}

@test "a twin is benchmarked against its reference build, and auto" {
    rm count.S
    echo 'twin = sum.c' >lanecheck.ini
    cat >sum.c <<'END'
#include <stdint.h>
#ifdef __ARM_NEON
#include <arm_neon.h>
int sum16(const uint8_t *p) { return vaddlvq_u8(vld1q_u8(p)); }
#else
int sum16(const uint8_t *p) { int sum = 0; for (int i = 0; i < 16; i++) sum += p[i]; return sum; }
#endif
END
    cat >spec.c <<'END'
#include <lanecheck.h>
int sum16(const uint8_t *p);
LC_TWIN(sum, sum16) { lc_result("sum", lc_call(lc_in(uint8_t, "p", 16))); }
LC_VARIANT(sum, neon, sum16);
END
    bench --format json --annotate --variant '*'
    holds '[.results[].variant] == ["sum16 (twin)", "auto", "sum16"]'
    holds '[.results[].instructions] | .[0] > 64 and .[1] < .[0] / 2 and .[2] < .[1]'
    holds 'all(.results[].annotation; test("sum16:") and (test("lc_twin") | not))'
}
