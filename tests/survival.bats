#!/usr/bin/env bats
# Runs that go wrong around the kernel, and the options that steer a run.
load common

setup() {
    cd "$ROOT/tests/faults/survival" || return
}

# Starts a check that spins, and sets $lanecheck and $qemu once the guest has used a second.
start_spinning() {
    set -m # or the shell would start it with SIGINT ignored
    lanecheck check --target armv7 --variant spins --timeout "$1" --build-dir "$BUILD_DIR" \
        --format json >"$BATS_TEST_TMPDIR/report" 3>&- &
    lanecheck=$!
    until qemu=$(ps -o pid=,times=,comm= --ppid "$lanecheck" | awk '$2 > 0 && /qemu/ { print $1 }') &&
        [ -n "$qemu" ]; do
        kill -0 "$lanecheck"
        sleep 0.1
    done
}

# bats test_tags=wide
@test "exit, abort and a hang each fail their own variant, and the others still run" {
    expect 1 check --target "$TARGETS" --timeout 0.2 --format json
    # shellcheck disable=SC2016 # the variable is jq's
    holds --arg targets "$TARGETS" '[.results[] | [.variant, .fault.kind, .fault.params.n]]
        | length == 5 * ($targets | split(",") | length) and unique == [
        ["aborts", "crash", 5], ["exits_quietly", "crash", 3], ["has_long_path", null, null],
        ["prints", null, null], ["spins", "hang", 2]]'
}

# bats test_tags=wide
@test "what a kernel prints is shown, on standard error" {
    for target in ${TARGETS//,/ }; do
        expect 0 check --target "$target" --variant prints --format json
        has "$stderr" "fault 1 hello from the kernel"
        holds '.results[0].cases >= 100'
    done
}

# bats test_tags=wide
@test "a fault in the reference or the spec is not held against a variant" {
    expect 1 check --target "$TARGETS" --variant prints --cflags -DFAULTY_REFERENCE --format json
    holds '[.results[] | [.variant, .fault.in, .fault.kind]] | unique == [["count_ref", "reference", "over-read"]]'
    expect 1 check --target "$TARGETS" --variant prints --cflags -DFAULTY_SPEC --format json
    holds '[.results[] | [.variant, .fault.in, .fault.kind]] | unique == [["count_ref", "spec", "over-write"]]'
}

# bats test_tags=full
@test "a QEMU that is killed is no pass" {
    start_spinning 3
    kill -KILL "$qemu"
    wait "$lanecheck" || status=$?
    [ "$status" -eq 1 ]
    output=$(cat "$BATS_TEST_TMPDIR/report")
    holds '.results[0].fault | .kind == "crash" and (.message | test("signal 9"))'
}

@test "Ctrl-C leaves no QEMU, and a build directory that works" {
    start_spinning 60
    kill -INT "$lanecheck"
    wait "$lanecheck" || status=$?
    [ "$status" -eq 130 ]
    [ ! -e "/proc/$qemu" ]
    expect 0 check --target armv7 --variant has_long_path
}

# bats test_tags=full
@test "debug stops at the variant's entry in the failing case, however long TMPDIR is" {
    long=$BATS_TEST_TMPDIR/$(printf 'long,%.0s' {1..30})
    mkdir "$long"
    for target in ${TARGETS//,/ }; do
        expect 1 check --target "$target" --variant aborts --format json
        replay=$(jq -r '.results[0].fault.replay' <<<"$output")
        run -0 env TMPDIR="$long" bash -c "${replay/ check / debug }" <<<$'print n\nquit'
        [[ $output =~ Breakpoint\ 1,\ aborts\ .*\$1\ =\ 5 ]]
    done
}

# bats test_tags=wide
@test "coverage names the line that a weak spec never reaches" {
    expect 0 check --target "$TARGETS" --variant has_long_path --opt O0 --coverage --format json
    line=$(grep -n 'count_set(x, 100)' spec.c | cut -d: -f1)
    holds "all(.results[].coverage; .executed < .instructions and [.missed_lines[].line] == [$line])"
    expect 0 check --target armv7 --variant prints --opt O0 --coverage --format json
    holds '.results[0].coverage | .executed == .instructions and .missed_lines == []'
}

# bats test_tags=full
@test "--cases is exact, and a random seed is printed and repeats" {
    expect 1 check --target armv7 --variant aborts,has_long_path --cases 5000 --seed random --format json
    holds '.results[1].cases == 5000'
    first=$output seed=$(jq .seed <<<"$output")
    has "$stderr" "$seed"
    expect 1 check --target armv7 --variant aborts,has_long_path --cases 5000 --seed "$seed" --format json
    [ "$output" = "$first" ]
}

# Without --cases, which turns off the further rounds for code that no case has reached. These
# kernels share such code, and each shard gets other neighbours.
# bats test_tags=full
@test "the shards of a matrix make up the whole" {
    rows() {
        expect 0 check "$ROOT/tests/fixtures/neighbours" --target armv7,aarch64 --cc gcc,clang --opt O0,Os \
            --no-cache --format json "$@"
        jq -c '.results[]' <<<"$output"
    }
    whole=$(rows | sort)
    output=$whole holds -s 'length == 72 and any(.unreached > 0)'
    [ "$(for shard in 1 2 3 4; do rows --shard "$shard/4"; done | sort)" = "$whole" ]
}
