#!/usr/bin/env bats
# liblanekernels.a as its users get it. `make check` and `make bench-gate` test what is in it.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

target_key() {
    sed -n "s/^$2 = //p" "$ROOT/targets/$1.ini"
}

# bats test_tags=full
@test "every declared function links, on every cross target with both compilers" {
    functions=$(cc -E -P "$ROOT/kernels/lanekernels.h" | grep -o 'lk_[a-z0-9_]* *(' | tr -d ' (')
    [ "$(wc -l <<<"$functions")" -eq 79 ]
    {
        echo '#include "lanekernels.h"'
        echo "void *const functions[] = {${functions//$'\n'/, }};"
        echo 'int main(int count, char **arguments) { return !functions[count]; }'
    } >main.c
    archives=$(make -s -C "$ROOT" lib COMPILER=gcc,clang)
    [ "$(wc -l <<<"$archives")" -eq 12 ]
    for archive in $archives; do
        target=$(basename "${archive%-*}")
        toolchain=$(target_key "$target" toolchain)
        read -ra flags <<<"$(target_key "$target" cflags) $(target_key "$target" gcc_cflags)"
        [ "$toolchain" != arm-none-eabi ] || flags+=(--specs=rdimon.specs)
        "$toolchain-gcc" "${flags[@]}" -I"$ROOT/kernels" main.c "$ROOT/$archive" -o main
    done
}

@test "the header serves C++" {
    printf '#include "lanekernels.h"\nvoid half(lk_f16 *x) { lk_scale_f16(x, x, 4, (lk_f16)0.5); }\n' >use.cpp
    arm-none-eabi-g++ -mcpu=cortex-m55 -mfloat-abi=hard -mfp16-format=ieee -Wall -Wextra -Werror \
        -I"$ROOT/kernels" -c use.cpp
    has "$(arm-none-eabi-nm use.o)" "U lk_scale_f16"
}

@test "every kernel has a golden file, and they stay under 1 MB" {
    files=("$ROOT"/kernels/*/golden/*.txt)
    [ "${#files[@]}" -eq 79 ]
    [ "$(cat "${files[@]}" | wc -c)" -lt 1000000 ]
}

@test "the baseline meets the goals against the peers, as the manual has them" {
    cd "$ROOT"
    run -0 scripts/compare.sh kernels/baseline.json
    has "$(grep '^|' docs/performance.md)" "$(grep '^|' <<<"$output")"
}

# bats test_tags=full
@test "the comparison fails when a peer is faster, and leaves plain C out of the means" {
    mkdir kernels
    ln -s "$ROOT/scripts" scripts
    baseline=$ROOT/kernels/baseline.json
    means=$(cd "$ROOT" && scripts/compare.sh "$baseline" | grep '^geometric mean')

    awk -F'\t' -v OFS='\t' '$5 == "plain C" { $7 *= 10 } 1' "$ROOT/kernels/peers.tsv" >kernels/peers.tsv
    run -0 scripts/compare.sh "$baseline"
    has "$output" "$means"

    awk -F'\t' -v OFS='\t' '$4 ~ /weight=-20/ { $7 /= 2 } 1' "$ROOT/kernels/peers.tsv" >kernels/peers.tsv
    run -1 scripts/compare.sh "$baseline"
    has "$output" "MISSED: worst row of large or negative weights"
}
