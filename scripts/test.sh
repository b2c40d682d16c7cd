#!/usr/bin/env bash
# Runs bats files and cmocka programs, several at once, and counts the results.
# Usage: test.sh quick|full|sme2 SUITE...
# tests/common.bash says which tests of a bats file belong to each tier.
set -uo pipefail

case ${1:-} in
quick) filter=(--filter-tags '!full') ;;
full) filter=(--filter-tags 'full,!sme2' --filter-tags wide) ;;
sme2) filter=(--filter-tags sme2) ;;
*)
    echo "usage: $0 quick|full|sme2 SUITE..." >&2
    exit 2
    ;;
esac
export TIER=$1
shift

for tool in bats jq; do
    command -v "$tool" >/dev/null || {
        echo "test: cannot find $tool; run 'make setup'" >&2
        exit 2
    }
done

unset MAKEFLAGS MAKELEVEL # tests run make as a user would
logs=build/test-logs
rm -rf "$logs"
mkdir -p "$logs"

# A suite that dies counts as a failure, whatever it had printed.
run_suite() {
    local log=$logs/${1##*/}.tap
    [[ $1 != *.bats ]] || [ "$(bats --count "${filter[@]}" "$1")" != 0 ] || return 0
    case $1 in
    *.bats) bats --tap --timing "${filter[@]}" "$1" ;;
    *) CMOCKA_MESSAGE_OUTPUT=tap ASAN_OPTIONS=detect_leaks=0 "$1" ;;
    esac >"$log" 2>&1 </dev/null || grep -q '^not ok' "$log" || echo "not ok: $1 died" >>"$log"
    if grep -q '^not ok' "$log"; then
        printf 'FAIL %s\n%s\n' "$1" "$(grep -v '^ok' "$log")"
    else
        echo "ok   $1 ($(grep -c '^ok' "$log"))"
    fi
}

# Files that run side by side would each build the harness if the cache were empty.
if [[ $* == *.bats* ]]; then
    XDG_CACHE_HOME=$PWD/build/cache build/lanecheck list tests/fixtures/scale \
        --target aarch64,armv7,cortex-m55 --build-dir build/test-warm-up >/dev/null
fi

# The longest goes first, or it would end alone.
suites=()
for suite in "$@"; do
    if [ "$suite" = tests/soak.bats ]; then suites=("$suite" "${suites[@]}"); else suites+=("$suite"); fi
done

for suite in "${suites[@]}"; do
    while [ "$(jobs -pr | wc -l)" -ge "$(nproc)" ]; do
        wait -n
    done
    run_suite "$suite" &
done
wait

passed=$(cat "$logs"/*.tap | grep -c '^ok')
failed=$(cat "$logs"/*.tap | grep -c '^not ok')
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
