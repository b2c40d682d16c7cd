#!/usr/bin/env bats
# Mutants of variants, and what the sweep makes of them.
# shellcheck disable=SC2016
load common

MUTANTS=$ROOT/tests/fixtures/mutants

# A jq function: whether a kernel's survivors have the instruction with this mnemonic dropped.
DROPS='def drops($kernel; $mnemonic): any(.results[] | select(.kernel == $kernel) | .survivors[];
    .change == "drop" and (.before | startswith($mnemonic)));'

@test "a weak spec lets a mutant live that a strong one kills, in a helper too" {
    expect 0 mutate "$MUTANTS" --target aarch64 --cases 30 --format json
    holds "$DROPS"'drops("weak"; "umin") and (drops("strong"; "umin") | not)'
    holds '.results[0].killed > .results[1].killed'
    holds 'all(.results[]; .status == "pass" and .mutants == .killed + (.survivors | length))'
    local line
    line=$(grep -n umin "$MUTANTS/clamp.S" | cut -d: -f1)
    holds --argjson line "$line" 'any(.results[1].survivors[]; .function == "clamp_block"
        and .offset == 8 and .line == $line and (.file | endswith("clamp.S")) and .ran)'

    # Without its subtraction the loop never ends.
    holds "$DROPS"'drops("strong"; "subs") | not'
    holds '[.results[0].survivors[] | select(.before == "mov w0, #0x7") | .change, .ran]
        == ["drop", false, "immediate", false, "register", false, "operation", false]'
}

# bats test_tags=full
@test "A32 is mutated, and Thumb within a block of MVE predication" {
    expect 0 mutate "$MUTANTS" --target armv7,cortex-m55 --kernel weak --cases 10 --format json
    holds "$DROPS"'drops("weak"; "vmin.u8") and drops("weak"; "vmint.u8")'
    holds "$DROPS"'drops("weak"; "vst") | not'
    holds '[.results[].survivors[].after] | any(. == "vmov.i8 q1, #199" or . == "vmov.i8 q1, #201")'
}

# bats test_tags=full
@test "a sample depends on the seed, and not on the number of jobs" {
    local options=("$MUTANTS" --target aarch64 --kernel weak --cases 10 --mutants 8)
    expect 0 mutate "${options[@]}" -j1
    local first=$output
    has "$output" "Survivors of clamp_neon, as weak on aarch64"
    [[ $output =~ [0-8]\ of\ [78]\ mutants\ killed ]]
    expect 0 mutate "${options[@]}" -j3
    [ "$output" = "$first" ]
    expect 0 mutate "${options[@]}" --seed 2
    [ "$output" != "$first" ]
}

# bats test_tags=full
@test "a function in an archive without debug information is mutated, and nothing is changed" {
    use_fixture mutants
    aarch64-linux-gnu-gcc -c clamp.S
    aarch64-linux-gnu-ar rc clamp.a clamp.o
    rm clamp.S clamp.o
    expect 0 mutate spec.c clamp.a --target aarch64 --kernel weak --cases 10
    has "$output" "no source line"
    grep -E 'clamp_block\+0x8 +umin v0.16b, v0.16b, v1.16b +->  nop$' <<<"$output"
    expect 0 check spec.c clamp.a --target aarch64 --cases 30
}

@test "a 16-bit Thumb mutant leaves the next instruction alone" {
    cd "$BATS_TEST_TMPDIR"
    cat >spec.c <<'END'
#include <lanecheck.h>
static int ref(int x) { return x + 1; }
__attribute__((naked)) static int idles_first(int x) { __asm__("movs r3, #5; adds r0, #1; bx lr"); }
LC_KERNEL(next, ref) { lc_result("r", lc_call(lc_int("x", 0, 9))); }
LC_VARIANT(next, any, idles_first);
END
    expect 0 mutate --target armv7 --cflags -mthumb --cases 5 --format json
    holds "$DROPS"'drops("next"; "movs") and (drops("next"; "adds") | not)'
}

@test "an unchecked variant fails the run, unless that is allowed" {
    cd "$BATS_TEST_TMPDIR"
    cat >spec.c <<'END'
#include <lanecheck.h>
static __attribute__((noipa)) int ref(int x) { return x + 1; }
static int forwards(int x) { return ref(x); }
LC_KERNEL(next, ref) { lc_result("r", lc_call(lc_int("x", 0, 9))); }
LC_VARIANT(next, any, forwards);
END
    expect 1 mutate --target armv7 --cases 5 --format json
    holds '.results[0].reason == "vacuous"'
    echo 'allow = vacuous' >lanecheck.ini
    expect 0 mutate --target armv7 --cases 5
}

@test "a variant that fails as it is gets no score" {
    use_fixture mutants
    sed -i 's/movi v1.16b, #200/movi v1.16b, #201/' clamp.S
    expect 1 mutate --target aarch64 --cases 30 --mutants 2 --format json
    holds '[.results[] | .status, .fault.kind] == ["fail", "mismatch", "pass", null]'
    holds '.results[0] | .mutants == 0 and .killed == 0'
}

@test "code that the reference shares is left alone, and a run without mutants is an error" {
    use_fixture mutants
    sed -i 's/neon, clamp_neon/any, clamp_ref/' spec.c
    expect 2 mutate --target aarch64 --cases 30
    has "$stderr" "no variant was mutated"
    expect 2 mutate --target host
    has "$stderr" "mutate needs QEMU"
}
