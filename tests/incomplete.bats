#!/usr/bin/env bats
# An audit that did not run to its end leaves the row unchecked, and one runs wherever it can.
load common

# Usage: secret_spec [SET_UP [BUFFER]]. With -DLEAKS the variant branches on the key.
secret_spec() {
    cat >spec.c <<END
#include <lanecheck.h>
static int ref(const uint8_t *key) { return key[0] ^ key[1]; }
static int mixes(const uint8_t *key) {
#ifdef LEAKS
    if (key[0] & 1) __asm__ volatile("nop");
#endif
    return (key[0] | key[1]) - (key[0] & key[1]);
}
LC_KERNEL(k, ref) { uint8_t *key = ${2:-lc_in}(uint8_t, "key", 2, .secret = true); ${1:-} lc_result("r", lc_call(key)); }
LC_VARIANT(k, any, mixes);
END
}

is_incomplete() {
    # shellcheck disable=SC2016 # the variable is jq's
    holds --arg part "$1" '.results[0] | .status == "unchecked" and .reason == "incomplete" and (.message | contains($part))'
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

@test "a secret that is no input is refused" {
    for buffer in lc_scratch lc_out; do
        secret_spec "" "$buffer"
        expect 2 check --target armv7 --cases 20
        has "$stderr" "'key'"
        has "$stderr" ".secret"
    done
}

@test "a secret that the spec writes cannot be varied, but one that it edits can" {
    secret_spec 'key[0] = lc_int("a", 0, 255); key[1] = 7;'
    expect 1 check --target armv7 --cases 20 --cflags -DLEAKS --format json
    is_incomplete "the spec writes the secret 'key' itself"
    secret_spec 'key[0] &= 127;'
    expect 1 check --target armv7 --cases 20 --cflags -DLEAKS --format json
    holds '.results[0].fault.kind == "timing"'
    expect 0 check --target armv7 --cases 20
}

@test "the host has no trace for a secret" {
    secret_spec
    expect 1 check --target host --cases 20 --format json
    is_incomplete "none on the host"
    echo 'allow = incomplete' >lanecheck.ini
    expect 0 check --target host --cases 20
}

@test "a remote target is audited under this machine's QEMU, and is unchecked without one" {
    secret_spec
    # The far side keeps its QEMU, as a board would have its processor.
    printf 'base = aarch64\nremote = env PATH=/usr/bin sh -c\n' >board.ini
    expect 1 check --target board.ini --cases 20 --cflags -DLEAKS --format json
    holds '.results[0].fault.kind == "timing"'
    expect 0 check --target board.ini --cases 20
    hide_tools 'qemu-*'
    LANECHECK_QEMU_DIR='' expect 1 check --target board.ini --cases 20 --format json
    is_incomplete "install the Debian package qemu-user"
}

@test "a trace that is cut short is no pass" {
    secret_spec
    sed -i 's/^#ifdef LEAKS/for (volatile int i = 0; i < ROUNDS; i++) continue;\n&/' spec.c
    expect 1 check --target armv7 --cases 3 --timeout 0.05 --cflags -DROUNDS=200000 --format json
    is_incomplete "raise --timeout"
    expect 0 check --target armv7 --cases 3 --cflags -DROUNDS=2
}

@test "inline assembly is audited though its macro is in a distant header" {
    mkdir -p far/away kernel
    echo '#define KEEP(a) __asm__ volatile("mov x18, %x0" :: "r"(a) : "x18")' >far/away/keep.h
    echo '#include <away/keep.h>' >far/all.h
    cat >kernel/spec.c <<'END'
#include <lanecheck.h>
#include <all.h>
static int ref(int a) { return a; }
static int keeps(int a) { KEEP(a); return a; }
LC_KERNEL(k, ref) { lc_result("a", lc_call(lc_int("a", 0, 9))); }
LC_VARIANT(k, a64, keeps);
END
    echo 'include = ../far' >kernel/lanecheck.ini
    expect 0 check kernel --target aarch64 --cases 5 --format json
    holds '[.results[0].warnings[].kind] == ["x18"]'
}
