#!/usr/bin/env bats
# A report gives the cause, so that nobody has to read the source for it.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Writes a spec from standard input.
spec() {
    { echo '#include <lanecheck.h>' && cat; } >spec.c
}

@test "a reduction's inputs are shown as the function got them" {
    spec <<'END'
static int ref(const int16_t *x, size_t n) { int sum = 0; while (n--) sum += x[n]; return sum; }
static int drops_last(const int16_t *x, size_t n) { return ref(x, n - (n > 2)); }
LC_KERNEL(sum, ref) {
    size_t n = lc_size("n", 0, 9);
    int16_t *x = lc_in(int16_t, "x", n);
    for (size_t i = 0; i < n; i++)
        x[i] = 700 + i;
    lc_result("sum", lc_call(x, n));
}
LC_VARIANT(sum, any, drops_last);
END
    expect 1 check --target armv7
    has "$output" "x: 700 701 702"
    expect 1 check --target armv7 --format json
    holds '.results[0].fault.inputs == {x: ["700", "701", "702"]}'
}

@test "an error comes with its bound, and only what exceeds that is marked" {
    spec <<'END'
static void ref(float *y) { y[0] = y[1] = y[2] = 1; }
static void drifts(float *y) { y[0] = y[2] = 1 + 0x2p-23f; y[1] = 1 + 0x9p-23f; }
LC_KERNEL(ones, ref) { lc_call(lc_out(float, "y", 3, .ulp = BOUND)); }
LC_VARIANT(ones, any, drifts);
END
    expect 1 check --target armv7 --cflags -DBOUND=4
    has "$output" "9 ulp, where 4 are allowed"
    [ "$(grep -E '^[ ^]+$' <<<"$output" | tr -d ' \n')" = '^' ]
    expect 1 check --target armv7 --cflags -DBOUND=4 --format json
    holds '.results[0].fault | .index == 1 and .error == {ulp: 9} and .bound == {ulp: 4}'

    # A pass opens with its table.
    expect 0 check --target armv7 --cflags -DBOUND=10 --cases 9
    [[ ${lines[0]} == kernel* && -z $stderr ]]
    has "$output" "worst error in y of drifts: 9 ulp, where 10 are allowed"
}

@test "an over-read is measured in whole accesses" {
    spec <<'END'
static int ref(const int32_t *x) { return *x; }
static int loads_vector(const int32_t *x) { __asm__ volatile(LOAD :: "r"(x) : "q0", "memory"); return *x; }
LC_KERNEL(first, ref) { lc_result("x", lc_call(lc_in(int32_t, "x", 1, .overread = SLACK))); }
LC_VARIANT(first, any, loads_vector);
END
    printf '[mve]\ndefine = '\''LOAD="vldrw.u32 q0, [%%0]"'\''\n[neon]\ndefine = '\''LOAD="vld1.16 {q0}, [%%0]"'\''\n' >lanecheck.ini
    expect 1 check --target armv7,cortex-m55 --cases 50 --cflags -DSLACK=0 --format json
    holds '[.results[].fault.bytes_outside] == [12, 12]'
    expect 0 check --target armv7,cortex-m55 --cases 50 --cflags -DSLACK=12
}

# bats test_tags=wide
@test "an abort, an assertion and an exit have their place, and the assertion its text" {
    spec <<'END'
#include <assert.h>
#include <stdlib.h>
static int ref(int x) { return x; }
static int asserts(int x) { assert(x != 3 && "three"); return x; }
static int aborts(int x) { if (x == 3) abort(); return x; }
static int exits(int x) { if (x == 3) exit(7); return x; }
LC_KERNEL(same, ref) { lc_result("x", lc_call(lc_int("x", 0, 5))); }
LC_VARIANT(same, any, asserts);
LC_VARIANT(same, any, aborts);
LC_VARIANT(same, any, exits);
END
    expect 1 check --target "$TARGETS" --format json
    holds '[.results[].fault | [.function, .file, .line]] | unique
        == [["aborts", "spec.c", 6], ["asserts", "spec.c", 5], ["exits", "spec.c", 7]]'
    holds 'all(.results[] | select(.variant == "asserts"); .fault.message | contains("x != 3 && \"three\""))'
    holds 'all(.results[] | select(.variant == "exits"); .fault.message | contains("7"))'
}

@test "a fault in an inlined header is placed at the user's line, and one without a line at an offset" {
    printf '#include <arm_neon.h>\nstatic inline uint8x16_t load(const uint8_t *p) { return vld1q_u8(p); }\n' >load.h
    spec <<'END'
#include "load.h"
static int ref(const uint8_t *x) { return *x; }
static int by_intrinsic(const uint8_t *x) {
    return vaddvq_u8(load(x));
}
int bare(const uint8_t *x);
LC_KERNEL(first, ref) { lc_result("x", lc_call(lc_in(uint8_t, "x", 1))); }
LC_VARIANT(first, a64, by_intrinsic);
LC_VARIANT(first, a64, bare);
END
    printf '.globl bare\nbare: nop\nnop\nldrh w0, [x0]\nand w0, w0, 255\nret\n' | aarch64-linux-gnu-as -o bare.o
    expect 1 check . bare.o --target aarch64 --set x.end=1 --format json
    holds '.results[0].fault | .file == "spec.c" and .line == 5'
    holds '.results[1].fault | .function == "bare" and .offset == 8 and .line == null'
    expect 1 check . bare.o --target aarch64 --set x.end=1
    has "$output" "bare+0x8"
    has "$output" "inlining  load, load.h:2"
}

@test "coverage gives an offset for code that shares its line with code that ran" {
    spec <<'END'
static int ref(int x) { return x; }
int one_line(int x);
LC_KERNEL(same, ref) { lc_result("x", lc_call(lc_int("x", 0, 9))); }
LC_VARIANT(same, a64, one_line);
END
    echo '.globl one_line; one_line: tbnz w0, 20, 1f; ret; 1: mov w0, 0; ret' >line.S
    expect 0 check --target aarch64 --cases 20 --coverage
    has "$output" "never ran: from one_line+0x8"
    expect 0 check --target aarch64 --cases 20 --coverage --format json
    holds '.results[0].coverage.missed_code[0] | .function == "one_line" and .offset == 8'
}

@test "a flushed subnormal is named as the cause" {
    spec <<'END'
#include <arm_neon.h>
static float ref(float x) { return x * 0x1p-100f; }
static float in_a_lane(float x) {
    float32x2_t v = vdup_n_f32(x);
    __asm__("vmul.f32 %P0, %P0, %P1" : "+w"(v) : "w"(vdup_n_f32(0x1p-100f)));
    return v[0];
}
LC_KERNEL(scale, ref) { lc_result("y", lc_call(*lc_in(float, "x", 1, .min = 0x1p-40, .max = 1))); }
LC_VARIANT(scale, a32, in_a_lane);
END
    expect 1 check --target armv7 --format json
    holds '.results[0].fault.hint | test("NEON flushes a subnormal result")'
}

@test "a failed link names the listed file that was left out" {
    use_fixture scale
    mkdir ../lib
    mv neon.c ../lib/scale_sve.c
    echo 'sources = ../lib/scale_sve.c' >lanecheck.ini
    expect 2 check --target armv7
    has "$stderr" "scale_s16_neon"
    has "$stderr" "scale_sve.c"
}

@test "tables fit the terminal, and progress names the kernel" {
    use_fixture scale
    COLUMNS=24 expect 0 check --target armv7,aarch64,cortex-m55 --cases 3
    [ "$(grep -E '^(kernel|scale_s16) ' <<<"$output" | wc -L)" -le 24 ]
    [ "$(grep -ow ok <<<"$output" | wc -l)" -eq 3 ]
    COLUMNS=60 expect 0 bench --target cortex-m55 --cc gcc
    [ "$(grep -E 'scale_s16_(ref|mve)' <<<"$output" | wc -L)" -le 60 ]
    run -0 env TERM=xterm script -qec "lanecheck check --no-cache --target armv7 --cases 3 --build-dir '$BUILD_DIR'" /dev/null
    has "$output" "scale_s16 on armv7"
}
