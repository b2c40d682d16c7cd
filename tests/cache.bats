#!/usr/bin/env bats
# A result is reused when nothing that could change it has changed, and never otherwise.
# shellcheck disable=SC2016,SC2030,SC2031 # $first is jq's; each test has its own $TARGET
load common

EDITS=(direct by_helper by_table by_pointer by_header by_weak by_section by_string by_reference by_spec
    by_constructor)

setup() {
    use_fixture reaching
    rm -f "$BUILD_DIR/results.cache"
    TARGET=armv7
}

check() { expect "$1" check --target "$TARGET" --cases 20 --format json "${@:2}"; }

# Asserts which kernels were not reused.
ran() { holds --arg names "$*" '[.results[] | select(.cached | not).kernel] | unique | join(" ") == $names'; }
ran_all() { holds '.results | length > 0 and all(.cached | not)'; }

# Turns the last 1 on a kernel's marked line into a 2, or back.
toggle() { sed -Ei "/\/\* $1 \*\//{s/(.*)1([^12]*\/\*)/\12\2/; t; s/(.*)2([^12]*\/\*)/\11\2/}" ./*.[ch]; }

# Usage: one_kernel VARIANT_BODY [CODE_BEFORE]. Replaces the project with one kernel that adds 1.
one_kernel() {
    rm -f ./*.[ch]
    cat >spec.c <<END
#include <lanecheck.h>
#include <stdio.h>
#include <stdlib.h>
${2:-}
static int step_ref(int x) { return x + 1; }
int step(int x) { $1 }
LC_KERNEL(step, step_ref) { lc_result("next", lc_call((int)lc_int("x", 0, 9))); }
LC_VARIANT(step, any, step);
END
}

@test "a second run reuses every pass, and each format says so" {
    check 0
    ran_all
    first=$output
    check 0
    ran ""
    holds --argjson first "$first" 'del(.results[].cached) == $first'
    expect 0 check --target "$TARGET" --cases 20
    has "$output" "Cached from an earlier run: 11 of 11 rows"
    check 0 --format junit
    has "$output" "<system-out>cached</system-out>"
    check 0 --no-cache
    ran_all
}

# bats test_tags=wide
@test "an edit runs just the kernels that reach it, however they do" {
    # shellcheck disable=SC2153 # common.bash sets TARGETS
    for TARGET in ${TARGETS//,/ }; do
        check 0
        for kernel in "${EDITS[@]}"; do
            toggle "$kernel"
            check 1
            holds --arg name "$kernel" '[.results[] | select(.status == "fail").kernel] == [$name]'
            if [ "$kernel" = by_constructor ]; then ran_all; else ran "$kernel"; fi
            toggle "$kernel"
        done
    done
}

@test "comments, unused code and another checkout change nothing" {
    check 0
    sed -i '1i /* A comment. */' spec.c step.h
    sed -i 's|^{$|{\n    /* Another. */|' step.c parts.c ref.c
    echo 'int unused(void) { return 3; }' >>parts.c
    check 0
    ran ""
    mkdir "$BATS_TEST_TMPDIR/a longer path" "$BATS_TEST_TMPDIR/build"
    cp ./* "$BATS_TEST_TMPDIR/a longer path"
    cp "$BUILD_DIR/results.cache" "$BATS_TEST_TMPDIR/build"
    cd "$BATS_TEST_TMPDIR/a longer path"
    check 0 --build-dir ../build
    ran ""
}

@test "options, the golden file, the project's warnings and QEMU are in the key" {
    one_kernel 'return x + 1;'
    check 0
    for options in "--seed 2" "--cases 21" "--set x=3" "--timeout 9" --strict "--opt O3" "--cflags -DUNUSED"; do
        read -ra words <<<"$options"
        check 0 "${words[@]}"
        ran_all
    done
    check 0 --set x=3
    ran ""
    echo 'allow = x18' >lanecheck.ini
    check 0
    ran_all
    QEMU_RAND_SEED=1 check 0
    ran_all
    mkdir "$BATS_TEST_TMPDIR/qemu"
    printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v qemu-arm)" >"$BATS_TEST_TMPDIR/qemu/qemu-arm"
    chmod +x "$BATS_TEST_TMPDIR/qemu/qemu-arm"
    LANECHECK_QEMU_DIR=$BATS_TEST_TMPDIR/qemu check 0
    ran_all

    expect 0 golden --update --target "$TARGET"
    check 0
    ran_all
    sed -i '/^result/{n;s/[0-9]\+/77/}' golden/step.txt
    check 1
    holds 'any(.results[]; .fault.kind == "golden")'
}

@test "a kernel that changes static memory, prints, or looks outside the image always runs" {
    while IFS='|' read -r body before; do
        one_kernel "$body" "$before"
        echo 'allow = static-state' >lanecheck.ini
        check 0
        check 0
        ran step
    done <<'END'
calls++; return x + 1;|volatile int calls;
puts("here"); return x + 1;
return x + 1 + (getenv("BREAK") != NULL);
return x + 1 + broken;|int broken; __attribute__((constructor)) void start(void) { broken = !!fopen("break", "r"); }
END
    touch break
    check 1
}

@test "a warning is found again, and a pass that --no-cache disproves is dropped" {
    TARGET=aarch64
    one_kernel '__asm__("mov x18, 0" ::: "x18"); return x + 1;'
    check 0
    check 0
    ran step
    holds '.results[0].warnings[0].kind == "x18"'

    # A system call is the one way out of the image that no name shows.
    one_kernel 'return x + 1 + !exists();' 'static long exists(void) {
        register long x0 __asm__("x0") = -100, x1 __asm__("x1") = (long)"break", x2 __asm__("x2") = 0, x8 __asm__("x8") = 48;
        __asm__ volatile("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x8) : "memory"); return x0; }'
    check 0
    touch break
    check 1 --no-cache
    check 1
}

@test "code that runs on into the next section, a library and a linker option are followed" {
    TARGET=aarch64
    one_kernel 'return x + first();' 'int first(void);'
    printf '.section .text.a,"ax"\n.global first, second\nfirst: nop\n.section .text.b,"axR"\nsecond: mov w0, 1\nret\n' >on.S
    check 0
    sed -i 's/w0, 1/w0, 2/' on.S
    check 1

    rm on.S
    archive() { echo "int first(void) { return $1; }" | aarch64-linux-gnu-gcc -xc -c - -o ../first.o && ar rcs ../libfirst.a ../first.o; }
    archive 1
    check 0 --ldflags ../libfirst.a
    check 0 --ldflags ../libfirst.a
    ran ""
    archive 2
    check 1 --ldflags ../libfirst.a

    echo 'int __wrap_first(void) { return 1; }' >wrap.c
    check 0 --ldflags '../libfirst.a -Wl,--wrap=first'
    sed -i s/1/2/ wrap.c
    check 1 --ldflags '../libfirst.a -Wl,--wrap=first'
}

@test "an ifunc's resolver counts for a kernel that never calls the function" {
    TARGET=aarch64
    one_kernel 'return x + started;' 'int started, chosen(int x);
        static int same(int x) { return x; }
        LC_KERNEL(other, same) { lc_result("x", lc_call((int)lc_int("x", 0, 9))); }
        LC_VARIANT(other, any, chosen);'
    cat >choose.c <<'END'
extern int started;
static int kept(int x) { return x; }
static int (*choose(void))(int) { started = 1; return kept; }
int chosen(int x) __attribute__((ifunc("choose")));
END
    check 0 --kernel step
    sed -i 's/= 1/= 2/' choose.c
    check 1 --kernel step
}

@test "a table that was aligned, or followed by zeros, only by luck is checked again" {
    one_kernel 'return x + 1 + peek();' 'int peek(void);'
    cat >../peek.S <<'END'
    .section .rodata.a, "aR"
    .balign 16
    .space 16
    .section .rodata.b, "a"
table: .word 0
    .section .rodata.c, "aR"
    .word 0, 0, 0
    .text
    .global peek
    .type peek, %function
peek: ldr r0, =table
    vld1.32 {d0-d1}, [r0:128]
    vmov r0, s1
    bx lr
END
    cp ../peek.S .
    check 0
    check 0
    ran ""
    sed 's/word 0, 0/word 1, 0/' ../peek.S >peek.S
    check 1
    holds '.results[0].fault.kind == "mismatch"'
    cp ../peek.S .
    check 0
    sed 's/balign 16/&\n.space 4\n.section .rodata.aa, "aR"/' ../peek.S >peek.S
    check 1
    holds '.results[0].fault.kind == "misaligned"'
}

@test "a variant that becomes the reference's own source is vacuous, though its code is the same" {
    one_kernel 'return x + 1;'
    sed -i 's/x + 1;/(x * x ^ x >> 1) * x;/' spec.c
    code() { arm-none-eabi-objdump --disassemble=step "$BUILD_DIR/armv7/gcc-O2/newlib.elf" | cut -f2; }
    check 0
    before=$(code)
    sed -i '/^int step/s/return .*;/return step_ref(x);/' spec.c
    check 2
    [ "$(code)" = "$before" ]
    holds '.results[0].reason == "vacuous"'
}

@test "a reused kernel is still swept behind one that changes its variables" {
    cat >writer.c <<'END'
#include <lanecheck.h>
#include "step.h"
static int same(int x) { return x; }
static int writer(int x) { started = 2; return x; }
LC_KERNEL(writer, same) { lc_result("x", lc_call((int)lc_int("x", 0, 9))); }
LC_VARIANT(writer, any, writer);
END
    check 0 --kernel by_constructor
    for _ in 1 2; do
        check 1
        holds '[.results[] | select(.fault) | .kernel, .fault.depends_on, .cached] == ["by_constructor", ["earlier kernels"], null]'
    done
}

@test "a damaged cache is ignored" {
    check 0
    sed -i '1s/,20,/,21,/' "$BUILD_DIR/results.cache"
    check 0
    holds '[.results[] | select(.cached | not)] | length == 1'
    head -c 5000 /dev/urandom >"$BUILD_DIR/results.cache"
    check 0
    ran_all
    rm "$BUILD_DIR/results.cache"
    mkdir "$BUILD_DIR/results.cache"
    check 0
    rmdir "$BUILD_DIR/results.cache"
}

@test "bench reuses its figures in the same way" {
    bench() { expect "$1" bench --target aarch64 --cc gcc --variant 'direct,by_[ht]*' --format json "${@:2}"; }
    rm start.c
    sed -i '/^SPEC(by_\(section\|constructor\)/d' spec.c
    bench 0
    ran_all
    first=$output
    bench 0
    ran ""
    holds --argjson first "$first" 'del(.results[].cached) == $first'
    bench 0 --core cortex-a53
    ran_all
    sed -i 's|return 1; /. by_helper|__asm__("nop"); &|' parts.c
    bench 0
    ran by_helper
    holds --argjson first "$first" '[., $first | .results[] | select(.kernel == "by_helper").instructions] | .[0] == .[1] + 1'
    bench 0 --no-cache
    ran_all
}

# bats test_tags=wide
@test "after random edits, a cached run equals one with --no-cache" {
    steps=6 reused=0
    ! in_full_tier || steps=25
    RANDOM=1
    # shellcheck disable=SC2153 # common.bash sets TARGETS
    for TARGET in ${TARGETS//,/ }; do
        for ((step = 0; step < steps; step++)); do
            toggle "${EDITS[RANDOM % ${#EDITS[@]}]}"
            files=(./*.[ch])
            sed -i "$((RANDOM % 2 + 1))i /* $step */" "${files[RANDOM % 2]}"
            ((RANDOM % 3)) || echo "__attribute__((retain, used)) static const char pad_${TARGET//-/_}_${step}[$((RANDOM % 9 + 1))] = {1};" >>parts.c
            set -- check --build-dir "$BUILD_DIR" --target "$TARGET" --cases 20 --format json
            cached=$(lanecheck "$@" 2>/dev/null) || true
            cp "$BUILD_DIR/results.cache" ../kept
            output=$(lanecheck "$@" --no-cache 2>/dev/null) || true
            mv ../kept "$BUILD_DIR/results.cache"
            holds --argjson cached "$cached" '(.results | length) == 11 and . == ($cached | del(.results[].cached))'
            reused=$((reused + $(jq '[.results[] | select(.cached)] | length' <<<"$cached")))
        done
    done
    ((reused > steps))
}
