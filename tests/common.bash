# Loaded by every test file. Tests share one cache, so the harness is compiled once.
#
# A test's tag, as in "test_tags=full", says which tier runs it:
#   no tag   `make test`
#   full     `make test-slow`
#   wide     both
#   sme2     with `full`, `make test-sme2` instead
# $TARGETS is one target in `make test`, and all of $ARCHITECTURES in `make test-slow`.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
PATH="$ROOT/build:$PATH"
BUILD_DIR="$BATS_FILE_TMPDIR/build"
export XDG_CACHE_HOME="$ROOT/build/cache"

# The three call wrappers and both kinds of guard.
ARCHITECTURES=aarch64,armv7,cortex-m55

in_full_tier() {
    [ "${TIER:-quick}" = full ]
}

TARGETS=armv7
! in_full_tier || TARGETS=$ARCHITECTURES

# Enters a new copy of tests/fixtures/NAME, which has a space in its path. The path is the same for
# all tests of a file, so they share what has been built from it.
use_fixture() {
    local parent=$BATS_FILE_TMPDIR/fixture-$1
    cd "$BATS_FILE_TMPDIR" || return
    rm -rf "$parent"
    mkdir "$parent"
    cp -r "$ROOT/tests/fixtures/$1" "$parent/my kernels"
    cd "$parent/my kernels" || return
}

# Runs a subcommand and expects an exit status. Sets $output and $stderr.
expect() {
    local wanted=$1 subcommand=$2
    shift 2
    run --separate-stderr lanecheck "$subcommand" --build-dir "$BUILD_DIR" "$@"
    if [ "$status" -ne "$wanted" ]; then
        printf 'exit %s, not %s\n%s\n%s\n' "$status" "$wanted" "$output" "$stderr"
        return 1
    fi
}

# Asserts a jq expression of the JSON in $output.
holds() {
    jq -e "$@" <<<"$output" >/dev/null || {
        printf 'false: %s\n%s\n' "$*" "$(jq -c . <<<"$output")"
        return 1
    }
}

# Asserts that the first argument contains the second.
has() {
    [[ $1 == *"$2"* ]] || {
        printf 'missing: %s\nin: %s\n' "$2" "$1"
        return 1
    }
}

# Runs a function that sets $output. If an earlier test of the file has, it only sets $output.
once() {
    local stored
    stored=$BATS_FILE_TMPDIR/once-$(cksum <<<"$*" | cut -d' ' -f1)
    if [ ! -e "$stored" ]; then
        "$@"
        echo "$output" >"$stored"
    fi
    output=$(<"$stored")
}

# Usage: check_each STATUS OPTION...
# Runs `check` for each line of arguments on standard input, and sets $output to one JSON report.
check_each() {
    local wanted=$1 words reports=
    shift
    while read -ra words; do
        expect "$wanted" check "${words[@]}" "$@" --format json </dev/null
        reports+=$output
    done
    output=$(jq -s '{results: map(.results[])}' <<<"$reports")
}

# Asserts that the report in $output has exactly the faults of a file like faults/expected.txt.
faults_are() {
    local differences
    differences=$(jq -r --rawfile expected "$1" -f "$ROOT/tests/faults/unexpected.jq" <<<"$output")
    echo "$differences"
    [ -z "$differences" ]
}

# Asserts that replay commands give the same fault again. The argument is a jq filter that picks
# from the failed rows in $output. If a second one is "title", the message may differ.
replay() {
    local rows command title message
    rows=$(jq -r ".results | map(select(.fault)) | $1"' | [.fault.replay,
        "FAIL \(.variant): \(.fault.kind) on \(.target)", .fault.message] | join("\t")' <<<"$output")
    [ -n "$rows" ]
    while IFS=$'\t' read -r command title message; do
        run -1 bash -c "$command" </dev/null
        has "$output" "$title"
        [ "${2:-}" = title ] || has "$output" "$message"
    done <<<"$rows"
}

# Prints the path of an LLVM tool. `make setup` installs only a versioned name, such as clang-22.
llvm_tool() {
    command -v "$(compgen -c "$1" | grep -Ex "$1(-[0-9]+)?" | sort -V | tail -n 1)"
}

# Sets a PATH that lacks the programs whose names match a pattern.
hide_tools() {
    local bin=$BATS_TEST_TMPDIR/bin
    if [ ! -d "$bin" ]; then
        mkdir "$bin"
        ln -s /usr/bin/* "$ROOT/build/lanecheck" "$bin"
    fi
    find "$bin" -name "$1" -delete
    PATH=$bin
    hash -r
}

# Succeeds for `bench` on one target and compiler, or expects the status given with -N.
bench() {
    local status=0
    [[ $1 != -[12] ]] || { status=${1#-} && shift; }
    expect "$status" bench --cc gcc --target aarch64 "$@"
}
