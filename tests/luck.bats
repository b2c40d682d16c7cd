#!/usr/bin/env bats
# The planted bugs in faults/luck, whose code is right in this build and wrong in another.
load common

check_luck() {
    if in_full_tier; then
        check_each "$@" --cases 20 <<<"luck/constraints.c luck/pages.c luck/pages_a64.S --target $ARCHITECTURES --cc gcc,clang --opt O0,O2"
    else
        check_each "$@" --cases 20 <<END
luck/constraints.c luck/pages.c luck/pages_a64.S --target aarch64 --cc gcc,clang
luck/constraints.c --target armv7 --cc gcc,clang
END
    fi
}

setup() {
    cd "$ROOT/tests/faults" || return
}

# Writes a spec whose one variant has these statements, in a folder of its own.
one_variant() {
    mkdir -p "$BATS_TEST_TMPDIR/my (own) kernels"
    cd "$BATS_TEST_TMPDIR/my (own) kernels" || return
    cat >spec.c <<END
#include <lanecheck.h>
static int ref(int x) { return x + 1; }
${2:-}
static int variant(int x) { $1 return x + 1; }
LC_KERNEL(k, ref) { lc_result("y", lc_call(lc_int("x", 0, 9))); }
LC_VARIANT(k, any, variant);
END
}

# bats test_tags=wide
@test "each planted bug has its kind, its line and what to add" {
    check_luck 1
    faults_are luck/expected.txt
    replay 'unique_by(.fault.kind)[]'
}

# bats test_tags=wide
@test "the correct versions pass" {
    check_luck 0 --cflags -DCORRECT --strict
}

@test "a verdict is not reused when only the constraints have changed" {
    one_variant '__asm__ volatile("cmp x0, x0" ::: "cc");'
    expect 0 check --target aarch64 --cases 5
    sed -i 's/"cc"//' spec.c
    expect 1 check --target aarch64 --cases 5
    has "$output" 'add the clobber "cc"'
}

@test "statements that only look wrong pass" {
    one_variant 'register long a __asm__("x2") = x; long t; int cell[4] = {0};
        __asm__ volatile("mov %0, #0 // (\") (\n add %0, %0, #1" : "=r"(t));
        __asm__ volatile("mov %1, #3; 1: add %2, %2, #8; sub %1, %1, #1; cbnz %1, 1b; sub %2, %2, #24" : "+r"(a), "=&r"(t) : "r"(&cell));
        __asm__ volatile("adr %0, 1f; ldr %w0, [%0]; prfm pldl1keep, [%0]; b 2f; 1: .word 7; 2:" : "=r"(t));
        __asm__ volatile("str wzr, %1; ldr %w0, %1" : "=&r"(t), "=m"(cell[1]));
        __asm__ volatile("cmp %w1, #1" : "=@cceq"(t) : "r"(x));
        __asm__ goto("cbz %w0, %l1" :: "r"(x) :: end); end: other(x);' \
        '__attribute__((noinline, target("+crc"))) static void other(int x) { if (x > 9) __asm__("crc32w w9, w9, w9" ::: "x9"); }'
    expect 0 check --target aarch64 --cc gcc,clang --cases 5 --strict
}

@test "a naked function needs no constraints" {
    one_variant 'x = same(x);' '__attribute__((naked, noinline)) static int same(int x) { __asm__("mov r1, #0"); __asm__("bx lr"); }'
    expect 0 check --target armv7 --opt O0,O2 --cases 5
}

@test "a wrong constraint that does show is the hint of its fault" {
    one_variant '__asm__ volatile("add %w0, %w0, #1" :: "r"(x)); __asm__ volatile("mov x9, #0" ::);'
    expect 1 check --target aarch64 --cases 5 --format json
    holds '.results[0].fault | .kind == "mismatch" and (.hint | test("spec.c:4: .*changes the input %0"))'
    expect 1 check --target aarch64 --cases 5 --keep-going --format json
    holds '[.results[0].faults[].kind] == ["mismatch", "asm-constraint"]'
    expect 0 check --target aarch64 --cases 5 --save-known known.txt
    expect 0 check --target aarch64 --cases 5 --known known.txt
}

@test "statements that cannot be located leave their row unchecked" {
    one_variant '__asm__ volatile(".rept 2"); __asm__ volatile("nop"); __asm__ volatile(".endr");'
    expect 1 check --target aarch64 --cases 5 --format json
    holds '.results[0] | .reason == "incomplete" and (.message | contains("asm statements of spec.c"))'
}

# bats test_tags=wide
@test "junk in idle lanes shows an _x intrinsic that should merge, though the code is the same" {
    compilers=clang
    ! in_full_tier || compilers=gcc,clang
    set -- luck/idle_sve.c luck/idle_mve.c --target aarch64-sve2,cortex-m55 --vector-bits 256 --cc "$compilers"
    expect 0 check "$@" --cflags -DCORRECT --cases 100
    expect 1 check "$@" --cases 100 --format json
    holds 'all(.results[].fault; .kind == "mismatch" and .params.n == 1 and .depends_on[0][:4] == "junk")'
    holds 'all(.results[] | select(.compiler == "clang" or .vector_bits); .fault.depends_on == ["junk in idle lanes"])'
    replay '.[0]'
}

@test "a file that cannot be built with junk in its idle lanes leaves its row unchecked" {
    one_variant 'x = svaddv(svptrue_pat_b32(SV_VL1), (lanes)svdup_s32_x(svptrue_b32(), x));' \
        '#include <arm_sve.h>
        typedef __typeof__(svdup_s32_x(svptrue_b32(), 0)) lanes;'
    expect 1 check --target aarch64-sve2 --vector-bits 128 --cases 5 --format json
    holds '.results[0] | .reason == "incomplete" and (.message | contains("idle lanes"))'
}
