#!/usr/bin/env bats
# The planted bugs in faults/rules: what a pass could inherit, the finer points of the procedure
# call standards, and the warnings.
load common

# aarch64-sme runs at one length. It has every bug but those of the 32-bit conventions.
check_rules() {
    if in_full_tier; then
        check_each "$@" --strict <<<"rules --target $ARCHITECTURES,aarch64-sme --vector-bits 256"
    else
        check_each "$@" --strict <<END
rules --target aarch64-sme --vector-bits 256
rules/conventions.c rules/conventions_arm.S rules/entry.c --target armv7
rules/conventions.c rules/conventions_arm.S --target cortex-m55 --variant leaves_block_open
END
    fi
}

setup() {
    cd "$ROOT/tests/faults" || return
}

# bats test_tags=wide
@test "each has its kind, its smallest case and its details" {
    once check_rules 1
    faults_are rules/expected.txt
}

# bats test_tags=full
@test "each replay command fails in the same way" {
    once check_rules 1
    replay 'unique_by(.variant)[]' title
}

# soak.bats gives them the whole sweep.
@test "the correct versions pass, without a warning" {
    check_rules 0 --cflags -DCORRECT --cases 100
}

# bats test_tags=full
@test "Clang's debug information gives the same conventions" {
    set -- rules/{conventions*,scalable_sve.c} --target armv7,aarch64-sve2 --vector-bits 256 --cc clang --cases 50
    expect 0 check "$@" --cflags -DCORRECT
    expect 1 check "$@" --variant 'loses_*' --format json
    holds '[.results[].fault.register] == ["q20", "q9", "p7", "z17"]'
}

# Usage: saves_sve_set COMPILER ATTRIBUTE TYPE
saves_sve_set() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >spec.c <<END
#include <arm_sve.h>
#include <lanecheck.h>
typedef svint32_t fixed __attribute__((arm_sve_vector_bits(256)));
$2 $3 same($3 x) { return x; }
$2 $3 loses_p7($3), uses_p3($3);
__asm__(".text; .global loses_p7, uses_p3; loses_p7: pfalse p7.b; ret; uses_p3: pfalse p3.b; ret");
LC_KERNEL(k, same) { $3 *y = lc_out($3, "y", 1); *y = lc_call(*lc_in($3, "x", 1)); }
LC_VARIANT(k, sve, loses_p7);
LC_VARIANT(k, sve, uses_p3);
END
    expect 1 check --target aarch64-sve2 --vector-bits 256 --cflags -msve-vector-bits=256 --cc "$1" --cases 20 --format json
    holds '[.results[].fault.register] == ["p7", null]'
}

@test "a function follows the SVE convention by an attribute, or by a vector of fixed length" {
    saves_sve_set clang '__attribute__((aarch64_sve_pcs))' int
    saves_sve_set gcc '' fixed
}

@test "a short enum that is negative comes back extended by its sign" {
    cd "$BATS_TEST_TMPDIR"
    cat >spec.c <<'END'
#include <lanecheck.h>
enum order { LESS = -1, MORE = 1 };
static enum order ref(int x) { return x < 0 ? LESS : MORE; }
static enum order by_shift(int x) { return (enum order)(x >> 31 | 1); }
LC_KERNEL(k, ref) { lc_result("order", lc_call(lc_int("x", -9, 9))); }
LC_VARIANT(k, any, by_shift);
END
    expect 0 check --target armv7 --cc gcc,clang --cases 20
}

# bats test_tags=full
@test "a warning leaves the status alone, and is in every format once for a variant" {
    set -- rules/hazards.c --target aarch64,armv7 --cases 100
    expect 0 check "$@" --format json
    holds '[.results[] | select(.status == "pass") | .warnings[].kind] | .[:4] == .[4:] and
           .[:4] == ["flush-to-zero", "static-state", "zero-sign", "fp-flags"]'
    run -0 bash -c "$(jq -r '.results[0].warnings[0].replay' <<<"$output")"
    has "$output" "WARN tests_bits_as_float: flush-to-zero"
    expect 0 check "$@"
    [ "$(grep -c '^WARN' <<<"$output")" -eq 4 ]
    has "$output" "8 passed, 0 failed, 4 warnings"
    expect 0 check "$@" --format junit
    has "$output" "<system-out>WARN static-state"
}

@test "allow silences the warnings that it names, also under --strict" {
    cp -r bugs "$BATS_TEST_TMPDIR"
    install -D rules/hazards.c "$BATS_TEST_TMPDIR/rules/hazards.c"
    cd "$BATS_TEST_TMPDIR/rules"
    echo 'allow = static-state zero-sign fp-flags' >lanecheck.ini
    expect 1 check --target armv7 --cases 100 --strict --format json
    holds '[.results[] | .fault.kind, .warnings[]] == ["flush-to-zero", null, null, null]'
}

@test "Clang's calls to SME's support routines work, with SME and without" {
    cd "$BATS_TEST_TMPDIR"
    cat >spec.c <<'END'
#include <arm_sme.h>
#include <lanecheck.h>
static int ref(uint8_t *x) { x[1] = x[2] = x[3] = x[4] = x[0]; x[0] = 9; return x[1] == 9; }
static __attribute__((noinline)) int in_either_mode(uint8_t *x) __arm_streaming_compatible {
    __arm_sc_memset(x + 1, x[0], 2);
    __arm_sc_memcpy(x + 3, x + 1, 2);
    x[1] = 9;
    __arm_sc_memmove(x, x + 1, 2);
    return __arm_sc_memchr(x + 1, 9, 4) == x + 1;
}
#if LC_FEATURE_sme
__arm_locally_streaming
#endif
static int streams(uint8_t *x) { return in_either_mode(x) + 4 * (__arm_has_sme() != LC_FEATURE_sme); }
LC_KERNEL(k, ref) { lc_result("r", lc_call(lc_inout(uint8_t, "x", 5, .max = 10))); }
LC_VARIANT(k, a64, streams);
END
    expect 0 check --target aarch64,aarch64-sme --vector-bits 256 --cc clang --cases 50
}
