#!/usr/bin/env bats
# Lists of known faults.
load common

# A kernel whose variant reads and writes one byte too many.
setup() {
    mkdir -p "$BATS_FILE_TMPDIR/my kernels"
    cd "$BATS_FILE_TMPDIR/my kernels" || return
    rm -rf ./*
    lanecheck new blend >/dev/null
    cp blend/neon.c good.txt
    sed -i 's/i + 16 <= n/i + 15 <= n/' blend/neon.c
}

check() {
    expect "$1" check --target armv7 "${@:2}"
}

write_list() {
    printf '%s\n' "$@" >known.txt
}

# Writes a spec whose variant has this code before its correct answer.
write_variant() {
    rm -r blend
    cat >spec.c <<END
#include <assert.h>
#include <lanecheck.h>
static int ref(const uint8_t *p, int n) { return p[n - 1]; }
static int own(const volatile uint8_t *p, int n) { $1; return p[n - 1]; }
static int (*const cast)(const uint8_t *, int) = (int (*)(const uint8_t *, int))own;
LC_KERNEL(k, ref) { int n = lc_size("n", 1, 99); lc_result("last", lc_call(lc_in(uint8_t, "p", n, .secret = ${2:-false}), n)); }
LC_VARIANT(k, any, cast);
END
}

@test "saved faults are accepted, in every format, and are no passes" {
    check 0 --save-known known.txt
    has "$stderr" "wrote known.txt"
    grep -x 'version = 1' known.txt
    grep -x 'armv7 blend blend_neon over-write dst' known.txt
    check 0 --known known.txt --format json
    holds '.results[0] | .status == "known" and .fault == null and .known[0].kind == "over-write"'
    echo 'known = known.txt' >lanecheck.ini
    check 0
    has "$output" "0 passed, 0 failed, 1 known"
    check 0 --format junit
    has "$output" '<skipped message="known: '
    check 0 --format markdown
    has "$output" "| armv7 | 0 | 0 | 1 | 0 |"
}

@test "a listed fault hides no other" {
    check 0 --save-known known.txt
    sed -i 's/vrhaddq_u8/vhaddq_u8/' blend/neon.c
    check 1 --known known.txt --format json
    holds '.results[0] | .status == "fail" and [.faults[].kind] == ["mismatch"] and (.known | length > 0)'
    replay .[0]
}

@test "nor does a listed assertion, or a fault that ends the sweep before the audit" {
    write_variant 'assert(n != 2); if (n == 77) return 0'
    write_list 'armv7 k own crash -'
    check 1 --known known.txt --format json
    holds '.results[0].fault | .kind == "mismatch" and .params.n == 77'

    mkdir blend
    write_variant '(void)p[n]; if (*p & 1) (void)*p' true
    write_list 'armv7 k own over-read p'
    check 1 --known known.txt --format json
    holds '.results[0].fault.kind == "timing"'
}

@test "a fault that has gone fails the run, unless its row did not run" {
    check 0 --save-known known.txt
    cp good.txt blend/neon.c
    check 1 --known known.txt
    has "$output" "GONE known.txt:3: armv7 blend blend_neon over-write dst"
    check 1 --known known.txt --format json --cases 5
    holds '.gone[0] | startswith("known.txt:3")'
    check 1 --known known.txt --format junit
    has "$output" '<failure type="gone"'
    check 0 --known known.txt --set n=3
    expect 0 check --target cortex-m55 --known known.txt --cases 5

    write_list 'armv7 renamed blend_neon mismatch dst'
    check 1 --known known.txt
    check 0 --known known.txt --kernel blend
    check 0 blend --known known.txt
}

@test "a short run that misses a rare fault does not call it gone" {
    write_variant 'if (n == 77) return 0'
    write_list 'armv7 k own mismatch last'
    check 0 --known known.txt --cases 3 --format json
    holds '.results[0].status == "pass"'
}

@test "saving keeps comments, patterns and the lines of other rows" {
    printf '\xef\xbb\xbf' >known.txt
    printf '%s\r\n' '# Ours.' 'Version = 1' '' '*  blend *  Over-*  *  # the tail' 'aarch64 blend blend_neon crash -' \
        'armv7 blend blend_neon hang -' 'armv7 blend blend_neon stack - # since May' >>known.txt
    sed -i 's/vrhaddq_u8/vhaddq_u8/' blend/neon.c
    check 0 --save-known known.txt
    printf '%s\r\n' '# Ours.' 'Version = 1' '' '*  blend *  Over-*  *  # the tail' 'aarch64 blend blend_neon crash -' \
        '# gone: armv7 blend blend_neon stack - # since May' 'armv7 blend blend_neon mismatch dst' | cmp - known.txt
    check 0 --known known.txt
}

@test "a fault of one build alone is listed for that build" {
    write_variant '
#ifndef __OPTIMIZE__
(void)p[n]
#endif
'
    check 0 --opt O0,O2 --save-known known.txt
    [ "$(tail -n +3 known.txt)" = "armv7/gcc/O0 k own over-read p" ]
    check 0 --known known.txt
    check 0 --known known.txt --opt O0
}

@test "a damaged list is an error with its line, and is left alone" {
    while IFS='|' read -r line error; do
        write_list '# Ours.' "$line"
        for option in --known --save-known; do
            check 2 "$option" known.txt </dev/null
            has "$stderr" "known.txt:2: $error"
        done
        [ "$(tail -n 1 known.txt)" = "$line" ]
    done <<'END'
armv7 blend blend_neon over-write|expected a target, a kernel, a variant, a kind and a buffer, but found 4 words
armv7 blend blend_neon overwrite dst|there is no kind of fault called 'overwrite'; did you mean 'over-write'?
armv7 "blend|a quote is not closed
version = 2|this lanecheck reads format version 1, not '2'; upgrade lanecheck
END
    check 2 --known missing.txt
    has "$stderr" "there is no file missing.txt"
}
