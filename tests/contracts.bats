#!/usr/bin/env bats
# What a spec can promise, and what does not count as a check.
load common

# Writes a spec for a variant that is always wrong, around the given body.
write_spec() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >spec.c <<END
#include <lanecheck.h>
#include <math.h>
static int8_t ref(float *y) { *y = 1; return 1; }
static int8_t wrong(float *y) { *y = 1e30f; return -100; }
LC_KERNEL(k, ref) { $1 }
LC_VARIANT(k, any, ${2:-wrong});
END
}

@test "each contract passes what keeps to it, and shows the worst error" {
    use_fixture contracts
    expect 0 check --target aarch64-v86,cortex-m55 --cases 300 --strict --format json
    holds '[.results[] | select(.kernel == "gain").worst_errors[0] | .name, (.snr | floor)] == ["y", 60, "y", 60]'
    holds '.results[] | select(.kernel == "copy").worst_errors == [{name: "y", abs: 0.015625, bound: {abs: 0.02}}]'
    expect 0 check --target cortex-m55 --cases 300
    has "$output" "worst error in y of gain_noisy: 60.2 dB below the signal, where 57 are needed"
}

@test "and fails what does not" {
    use_fixture contracts
    expect 1 check --target aarch64-v86 --cflags -DSLIP=1 --format json
    holds '[.results[].fault.kind] == ["mismatch", "mismatch", "mismatch", "over-read", "mismatch"]'
    holds '.results[2].fault | .message == "lc_require(x % divisor == 0) does not hold" and .params.x == 1'
    run -1 bash -c "$(jq -r '.results[3].fault.replay' <<<"$output")"
    [ "$(grep -c 'packed: ' <<<"$output")" -eq 1 ]
}

@test "a tolerance that nothing can exceed is no observation" {
    for option in '.ulp = -1' '.abs = INFINITY' '.abs = 1e39'; do
        write_spec "lc_call(lc_out(float, \"y\", 1, $option));"
        expect 2 check --target armv7 --cases 5
        has "$stderr" "no value could exceed the tolerance of 'y'"
    done
    write_spec 'float y; lc_result("a", lc_call(&y), .abs = 255); lc_result("b", lc_call(&y), .modulo = 1);'
    expect 2 check --target armv7 --cases 5
}

@test "beside a real observation it leaves the row unchecked" {
    write_spec 'float y; lc_result("r", lc_call(&y), .abs = 255); lc_require(y > 0);'
    expect 2 check --target armv7 --cases 5 --format json
    holds '.results[0] | .reason == "vacuous" and (.message | test("tolerance of .r."))'
}

@test "a tolerance or a range that no field could take is refused" {
    for options in 'struct pair, "p", 1, .ulp = 2' 'union either, "p", 1, .snr = 30' 'union either, "p", 1, .max = 3' \
        'void *, "p", 1, .modulo = 7'; do
        write_spec "struct pair { int a, b; }; union either { float a; int b; }; lc_call((float *)lc_inout($options));"
        expect 2 check --target armv7 --cases 5
        has "$stderr" "the elements of 'p' have no field for its options"
    done
}

@test "an input may be edited in the arguments of the call" {
    write_spec 'float *y = lc_out(float, "y", 1), *x = lc_in(float, "x", 1); lc_call((*x = 1, y));' same
    sed -i '/^LC_KERNEL/i static int8_t same(float *y) { return (int8_t)(*y = 1); }' spec.c
    expect 0 check --target armv7 --cases 20
}

@test "strides fit a narrow parameter, and a bug in the rows is still found" {
    cd "$BATS_TEST_TMPDIR"
    cat >spec.c <<'END'
#include <lanecheck.h>
static int ref(const uint8_t *p, STRIDE stride) { return p[0] + p[stride] + p[2 * stride]; }
static int walks(const uint8_t *p, STRIDE stride) { int sum = 0; for (int y = 0; y < 3; y++) sum += p[y * stride + SLIP]; return sum; }
LC_KERNEL(column, ref) { ptrdiff_t s; uint8_t *p = lc_in(uint8_t, "p", 1, .rows = 3, .stride = &s, .positive_stride = (STRIDE)-1 > 0); lc_result("sum", lc_call(p, s)); }
LC_VARIANT(column, any, walks);
END
    for type in int8_t uint16_t; do
        expect 0 check --target armv7 --cases 400 --cflags "-DSTRIDE=$type -DSLIP=0"
    done
    expect 1 check --target armv7 --cflags '-DSTRIDE=int8_t -DSLIP=1'
}

@test "a spec that observes nothing is an error, however few cases run" {
    write_spec 'float y; lc_call(&y);'
    for option in --cases=1 --case=7; do
        expect 2 check --target armv7 "$option"
        has "$stderr" "observes nothing"
    done
}

@test "a function that is compared with itself is not checked" {
    write_spec 'lc_call(lc_out(float, "y", 1));' ref
    expect 2 check --target armv7 --cases 5
    has "$stderr" "LC_TWIN"
    echo 'static int8_t same(float *y) { return (int8_t)(*y = 1); } LC_VARIANT(k, any, same);' >>spec.c
    expect 1 check --target armv7 --cases 5 --format json
    holds '[.results[].status] == ["unchecked", "pass"]'
}

@test "a setting that nothing uses is an error" {
    use_fixture scale
    for setting in src=3 'n[1]=5' n.offset=1 dst.data=max src.pad=2 src.offset=64; do
        expect 2 check --target armv7 --cases 10 --set "$setting"
        has "$stderr" "'${setting%=*}'"
    done
    expect 0 check --target armv7 --cases 10 --set n=3,src.data=max,src.offset=2
    expect 2 check --target armv7 --cases 10 --set n=0
    has "$stderr" "every output is empty"
}

@test "a draw may have the name of a knob, and a setting holds for every use of its name" {
    write_spec 'float *y = lc_scratch(float, "y", 1); int8_t r = lc_call(y);
        lc_result("r", lc_int("y.offset", -9, 99) > 7 && lc_size("n", 1, 9) + lc_size("n", 1, 9) ? r : 0);'
    expect 1 check --target armv7 --set n=4 --format json
    holds '.results[0].fault.params | .["y.offset"] == 8 and .n == 4 and .["n[1]"] == 4'
    expect 1 check --target armv7 --case 1 --set 'y.offset=8,y\.offset=20'
    has "$output" "at 64n + 20"
    expect 1 check --target armv7 --case 1 --set y.offset=8
    [[ $output != *"at 64n"* ]]
}

@test "a spec in C++ is told to be C" {
    write_spec 'float y; lc_result("r", lc_call(&y));'
    mv spec.c spec.cpp
    expect 2 check --target cortex-m55
    has "$stderr" "A lanecheck spec is a C file"
}

@test "code that holds only in the default rounding mode passes" {
    write_spec 'float y; lc_call(&y); if (y != 1) __builtin_abort(); lc_result("y", y + lc_int("x", 0, 9));' rounds
    sed -i '/^LC_KERNEL/i static int8_t rounds(float *y) { volatile float tiny = 1e-20f; *y = 1 + tiny - tiny; return 1; }' spec.c
    expect 0 check --target armv7
    expect 1 check --target armv7 --case 1 --set case.fpmode=2
}
