#!/usr/bin/env bats
# A row that compared nothing is unchecked, and passes once it has something to compare.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

all_vacuous() {
    holds '.results | length > 0 and all(.status == "unchecked" and .reason == "vacuous")'
}

junit_results() {
    /usr/bin/python3 -c "
import sys
from junitparser import JUnitXml
report = JUnitXml.fromstring(sys.stdin.buffer.read())
print(report.errors, *[type(result).__name__ for suite in report for case in suite for result in case.result])" <<<"$output"
}

# Usage: twin_project BODY. The library's bump() has this body, and then a scalar loop from i on.
twin_project() {
    echo 'twin = bump.c' >lanecheck.ini
    cat >spec.c <<'END'
#include <lanecheck.h>
void bump(uint8_t *x, size_t n);
LC_TWIN(bump, bump) { size_t n = lc_size("n", 0, 60); lc_call(lc_inout(uint8_t, "x", n), n); }
LC_VARIANT(bump, neon, bump);
END
    cat >bump.c <<END
#include <stddef.h>
#include <stdint.h>
typedef uint8_t lanes __attribute__((vector_size(16), aligned(1)));
void bump16(uint8_t *x);
void bump(uint8_t *x, size_t n) {
    size_t i = 0;
$1
    for (; i < n; i++)
        x[i]++;
}
END
}

VECTOR_LOOP='for (; i + 16 <= n; i += 16)'
INLINE_ASM='__asm__("ldr q0, [%0]; movi v1.16b, 1; add v0.16b, v0.16b, v1.16b; str q0, [%0]" :: "r"(x + i) : "v0", "v1", "memory");'

# bats test_tags=wide
@test "each way to compare nothing is unchecked, and its correction passes" {
    cd "$ROOT/tests/faults"
    expect 2 check vacuous --target "$TARGETS" --cases 120 --format json
    all_vacuous
    has "$stderr" "no variant was checked"
    holds '[.results[].variant] | unique | length == 14'
    holds '.results[] | select(.variant == "lends_vectors").message | test("same vector code, in vacuous/simd.c")'
    expect 0 check vacuous --target "$TARGETS" --cases 120 --cflags -DCORRECT
}

# bats test_tags=full
@test "with either compiler, at any level" {
    cd "$ROOT/tests/faults"
    set -- vacuous --target aarch64,cortex-m55 --cc gcc,clang --opt O0,O3,Os --cases 120 --format json
    expect 2 check "$@"
    all_vacuous
    expect 0 check "$@" --cflags -DCORRECT
}

@test "a few cases cannot show that outputs ignore the inputs, and raise no alarm" {
    expect 0 check "$ROOT/tests/faults/vacuous/outputs.c" --target armv7 --cases 20 --kernel bias
}

@test "on the host, a variant that can reach its reference is incomplete" {
    cat >spec.c <<'END'
#include <lanecheck.h>
int ref(int x), forwards(int x), own(int x);
LC_KERNEL(k, ref) { lc_result("r", lc_call(lc_int("x", 0, 99))); }
LC_VARIANT(k, any, forwards);
LC_VARIANT(k, any, own);
END
    echo 'int ref(int x) { return x * 2; }' >ref.c
    echo 'int ref(int x); int forwards(int x) { return ref(x); }' >forwards.c
    echo 'int own(int x) { return x << 1; }' >own.c
    expect 1 check --target host --cases 20 --format json
    holds '[.results[] | .reason] == ["incomplete", null]'
}

@test "a twin that keeps its vector code is no reference, however that is written" {
    local body
    for body in "*(lanes *)(x + i) += 1;" "$INLINE_ASM" "bump16(x + i);"; do
        twin_project "$VECTOR_LOOP $body"
        printf '.globl bump16\nbump16: ldr q0, [x0]\nmovi v1.16b, 1\nadd v0.16b, v0.16b, v1.16b\nstr q0, [x0]\nret\n' >bump_a64.S
        expect 2 check --target aarch64 --cases 60 --format json
        all_vacuous
        holds '.results[0].message | test("twin_cflags")'
    done
    twin_project "#ifndef PLAIN
        $VECTOR_LOOP bump16(x + i);
        #endif"
    echo 'twin_cflags = -DPLAIN' >>lanecheck.ini
    expect 0 check --target aarch64 --cases 60
}

@test "a twin is told from its variant by the code that ran" {
    twin_project ""
    expect 2 check --target aarch64 --cases 60 --format json
    holds '.results[0].message | test("same source as its twin")'
    twin_project "#ifdef __ARM_NEON
        if (n > 100)
            $VECTOR_LOOP $INLINE_ASM
        #endif"
    expect 2 check --target aarch64 --cases 60
    sed -i 's/n > 100/n > 20/' bump.c
    expect 0 check --target aarch64 --cases 60
}

@test "an override of a weak function is compared with the weak one, whichever file sorts first" {
    twin_project ""
    sed -i 's/^void bump(/__attribute__((weak)) &/' bump.c
    echo 'twin = .' >lanecheck.ini
    for name in a z; do
        rm -f ./?.c
        cat >"$name.c" <<'END'
#ifdef __ARM_NEON
void bump(unsigned char *x, unsigned long n) { while (n--) x[n] += STEP; }
#endif
END
        expect 0 check --target aarch64 --cases 30 --strict --cflags -DSTEP=1
    done
    expect 1 check --target aarch64 --cases 30 --cflags -DSTEP=2
}

@test "a twin sees a global that the spec sets" {
    twin_project "extern uint8_t step;
        #ifdef __ARM_NEON
        $VECTOR_LOOP *(lanes *)(x + i) += step;
        #endif"
    sed -i 's/x\[i\]++/x[i] += step/; $a uint8_t step = 1;' bump.c
    sed -i 's/lc_call/extern uint8_t step; step = lc_int("step", 0, 9); &/' spec.c
    expect 0 check --target aarch64 --cases 60
    sed -i 's/(x + i) += step/(x + i) += 1/' bump.c
    expect 1 check --target aarch64 --cases 60
}

# One variant that is checked, and one that forwards where there is no NEON.
mixed_project() {
    cat >spec.c <<END
#include <lanecheck.h>
int ref(int x);
static int own(int x) { return x << 1; }
#ifdef __ARM_NEON
static int dispatches(int x) { return x + x; }
#else
static int dispatches(int x) { return ref(x); }
#endif
LC_KERNEL(twice, ref) { lc_result("r", lc_call(lc_int("x", 0, 99))); }
LC_VARIANT(twice, any, own);
LC_VARIANT(twice, any, dispatches);
END
    echo 'int ref(int x) { return x * 2; }' >ref.c
}

@test "an unchecked row shows in every format, is counted apart, and fails the run" {
    mixed_project
    set -- --target cortex-m55 --cases 20
    expect 1 check "$@"
    has "$output" "UNCHECKED dispatches: vacuous on cortex-m55"
    [[ $output =~ twice\ +unchecked ]]
    has "$output" "1 passed, 0 failed, 1 unchecked"
    expect 1 check "$@" --format json
    holds '.results[1] | .status == "unchecked" and .allowed == false and (.message | test("forwarded"))'
    expect 1 check "$@" --format junit
    [ "$(junit_results)" = "1 Error" ]
}

@test "allow keeps the exit status at 0 and the row unchecked, but never passes a run of nothing" {
    mixed_project
    set -- --target cortex-m55 --cases 20
    echo 'allow = incomplete no-target' >lanecheck.ini
    expect 1 check "$@"
    echo 'allow = vacuous' >lanecheck.ini
    expect 0 check "$@" --strict
    has "$output" "1 passed, 0 failed, 1 unchecked"
    expect 0 check "$@" --format junit
    [ "$(junit_results)" = "0 Skipped" ]
    expect 2 check "$@" --variant dispatches
}

@test "a portable variant may fall back on one target if another checks it, also in shards" {
    mixed_project
    set -- --target armv7,cortex-m55 --cases 20
    expect 0 check "$@" --format json
    holds '[.results[] | select(.variant == "dispatches") | .status] == ["pass", "unchecked"]'
    expect 0 check "$@" --shard 1/2
    expect 0 check "$@" --shard 2/2
}
