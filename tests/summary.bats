#!/usr/bin/env bats
# The report of a run with many rows.
load common

# Forty kernels, of which every fifth reads too far or gives a wrong answer.
setup() {
    cd "$BATS_FILE_TMPDIR" || return
    cat >spec.c <<'END'
#include <lanecheck.h>
static int ref(const volatile uint8_t *p) { return p[0] + p[1]; }
#define KERNEL(n)                                                                        \
    static int own_##n(const volatile uint8_t *p)                                        \
    {                                                                                    \
        return p[1] + 0 * p[n % 10 == 0 ? 2 : 0] + p[0] + (n % 10 == 5);                 \
    }                                                                                    \
    LC_KERNEL(k##n, ref) { lc_result("<b>|```*", lc_call(lc_in(uint8_t, "p", 2))); }     \
    LC_VARIANT(k##n, any, own_##n);
END
    printf 'KERNEL(%s)\n' {10..49} >>spec.c
}

@test "failures come first, by kind, and passes are counted" {
    expect 1 check spec.c --target armv7 --cases 30
    [ "${lines[0]}" = "=== mismatch: 4 faults ===" ]
    [ "$(grep ^FAIL <<<"$output" | cut -d' ' -f3 | uniq -c | xargs)" = "4 mismatch 4 over-read" ]
    [ "$(grep -c '^k[0-9]' <<<"$output")" -eq 8 ]
    has "$output" "32 other kernels have no fault on any target."
    has "$output" "Faults: 4 mismatch, 4 over-read."
}

@test "Markdown has the same, and keeps a spec's text as text" {
    expect 1 check spec.c --target armv7 --cases 30 --format markdown
    has "${lines[0]}" "## lanecheck: 32 passed, 8 failed"
    [ "$(grep '^###' <<<"$output" | xargs)" = "### mismatch: 4 faults ### over-read: 4 faults" ]
    has "$output" "| own_15 | mismatch | armv7, gcc -O2 | the result '&lt;b&gt;\\|\\\`\\\`\\\`\\*' differs |"
    [ "$(grep -cx '````' <<<"$output")" -eq 8 ]
    has "$output" "| armv7 | 32 | 8 | 0 | 0 |"
}
