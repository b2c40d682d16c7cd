#!/usr/bin/env bats
# lanecheck draft.
load common

# The variants have their bugs while the specs are drafted, to show that none is blessed.
draft_shapes() {
    use_fixture draft
    echo 'void broken_Neon(int *x) { oops; }' >broken.c
    expect 0 draft --target armv7 --header shapes.h --output specs/drafted.c --cflags -DSLIP=1 --format json
    cp specs/drafted.c "$BATS_FILE_TMPDIR/drafted.txt"
    echo "$stderr" >"$BATS_FILE_TMPDIR/stderr.txt"
}

use_drafts() {
    once draft_shapes
    use_fixture draft
    mkdir specs
    cp "$BATS_FILE_TMPDIR/drafted.txt" specs/drafted.c
}

# Asserts that the kernel's spec has each of these texts.
kernel_has() {
    local spec text
    spec=$(sed -n "/^LC_[A-Z]*($1,/,/^LC_VARIANT/p" specs/drafted.c | tr -s ' \n' ' ')
    for text in "${@:2}"; do
        has "$spec" "$text"
    done
}

reason_of() {
    jq -r --arg name "$1" '.results[] | select(.function == $name).reason' <<<"$output"
}

@test "drafts pass correct variants" {
    use_drafts
    holds '[.results[] | select(.status == "drafted")] | length == 15'
    expect 0 check --target armv7 --format json
    holds '[.results[].status] == [range(15) | "pass"]'
}

@test "and fail wrong ones" {
    use_drafts
    expect 1 check --target armv7 --cflags -DSLIP=1 --format json
    holds '[.results[] | .fault.in] == [range(15) | "variant"]'
}

@test "lengths are formulas of the header's names" {
    use_drafts
    kernel_has pack 'lc_in(uint8_t, "rgb", 3 * width)' 'lc_out(uint8_t, "chroma", (width + 1) / 2)' '"width", 0, 70000)'
    kernel_has convolve 'lc_assume(n + 1 > count)' 'lc_out(int32_t, "y", n + 1 - count)'
    kernel_has smooth '"dst", w, .rows = h, .stride = &dst_stride)' 'src_bytes * (ptrdiff_t)sizeof(uint16_t)' \
        '"src", w + 1, .rows = h, .stride = &src_bytes, .positive_stride = true, .border = {.top = 1, .left = 1})'
    kernel_has map 'lc_in(uint8_t, "table", 256)' 'lc_inout(uint8_t, "bytes", n)'
    kernel_has ones 'lc_in(uint32_t, "words", (bits + 31) / 32)' '"bits", 1, 70000)'
    kernel_has total 'lc_in(struct block, "blocks", n,'
}

@test "sizes and values keep to what the reference insists on" {
    use_drafts
    kernel_has reverse 'lc_pick("n", 8, 16, 32, 64, 128, 256, 512)'
    kernel_has tile 'lc_size("arg3", 0, 100)'
    kernel_has decimate 'n -= n % factor;' '"y", n / factor)'
    kernel_has multiply 'struct matrix b = {.rows = a_columns, .columns = b_columns, .cells = b_cells}'
    kernel_has shift 'lc_int("bits", 0, 31)' 'lc_int("negates", 0, 1); /* guess: a flag */' 'lc_pick("rounding", DOWN, NEAREST)'
    kernel_has roots '.min = 0.125' '/* guess: the range of the floats'
    kernel_has run 'filter_init(&filter, taps, weights, history);' 'lc_scratch(int16_t, "history"'
}

@test "what cannot be drafted is named with its reason" {
    use_drafts
    has "$(reason_of crashes_C)" "the reference crashed"
    has "$(reason_of spins_C)" "the reference did not return"
    has "$(reason_of visits_C)" "'visit'"
    [ "$(reason_of unfinished_C)" = "unfinished_Neon needs never_written, which no source defines" ]
    has "$(reason_of broken_C)" "broken.c does not build: broken.c:1:28: error: 'oops' undeclared"
    has "$(<"$BATS_FILE_TMPDIR/stderr.txt")" "exclude = broken.c"
}

@test "nothing is overwritten, and a function that has a spec is skipped" {
    use_drafts
    expect 2 draft --target armv7 --header shapes.h --output specs/drafted.c
    has "$stderr" "already exists"
    cmp specs/drafted.c "$BATS_FILE_TMPDIR/drafted.txt"

    sed -i '/^LC_KERNEL(map,/,/^LC_VARIANT/d' specs/drafted.c
    expect 0 draft --target armv7 --header shapes.h --output more.c --kernel 'map,pack' --overread 8
    has "$output" "it has a spec, the kernel pack"
    has "$output" "1 drafted, 1 skipped; wrote more.c"
    has "$(<more.c)" 'lc_in(uint8_t, "table", 256, .overread = 8)'
}

@test "mistakes in the command" {
    use_fixture draft
    expect 2 draft --output spec.c
    has "$stderr" "draft needs --header FILE"
    expect 2 draft --header shapes.hh --output spec.c
    has "$stderr" "there is no file shapes.hh"
    expect 2 draft --header shapes.h --output spec.txt
    has "$stderr" "end its name in .c"
    echo 'class nothing {};' >cxx.h
    expect 2 draft --target armv7 --header cxx.h --output spec.c
    has "$stderr" "they must compile as C"
    echo 'int alone(int);' >alone.h
    expect 2 draft --target armv7 --header alone.h --output spec.c
    has "$stderr" "has no reference with a variant"
    [ ! -e spec.c ]
}

@test "a twin is drafted if its two builds differ, with its state from its init function" {
    cp -r "$ROOT/examples/balance" "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR/balance"
    rm check/spec.c
    echo 'void balance_scale(float *x, float k);' >>include/balance.h
    echo 'void balance_scale(float *x, float k) { for (int i = 0; i < 64; i++) x[i] = x[i] * k + 1; }' >src/same.c
    expect 0 draft check --target cortex-m55 --header include/balance.h --output check/spec.c --format json
    holds '[.results[] | select(.status == "drafted").function] == ["balance_apply"] and all(.results[]; .function != "balance_scale")'
    has "$(<check/spec.c)" 'lc_twin(balance_init)('
    expect 0 check check --target cortex-m55
}

# bats test_tags=full
@test "a draft for several targets gives each variant the feature that it has" {
    cd "$BATS_TEST_TMPDIR"
    cat >f.h <<'END'
void f_ref(int *x), f_neon(int *x), F_MVE(int *x), f_sve(int *x), f_any_neon(int *x);
#ifdef __aarch64__
void g(int *x), g_asimd(int *x);
#endif
END
    echo 'void f_ref(int *x) { ++*x; } void g(int *x) { --*x; }' >f.c
    echo 'void f_neon(int *x) { *x += 1; } void g_asimd(int *x) { *x -= 1; }' >f_a64.c
    echo 'void F_MVE(int *x) { *x += 1; }' >f_mve.c
    echo 'targets = aarch64 armv7 cortex-m55' >lanecheck.ini
    expect 0 draft --header f.h --output spec.c
    expect 0 check --cases 20 --format json
    holds '[.results[] | "\(.target) \(.variant)"] == ["aarch64 f_neon", "aarch64 g_asimd", "cortex-m55 F_MVE"]'
}
