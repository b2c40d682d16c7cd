# Loaded by every test file. Tests share one cache, so the harness is
# compiled once; anything that a test changes is in a directory of its own.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
PATH="$ROOT/build:$PATH"
BUILD_DIR="$BATS_FILE_TMPDIR/build"
export XDG_CACHE_HOME="$ROOT/build/cache"

# The three call wrappers and both kinds of guard.
ARCHITECTURES=${ARCHITECTURES:-aarch64,armv7,cortex-m55}

# Copies tests/fixtures/NAME to a directory with a space in its name, and enters it.
use_fixture() {
    cp -r "$ROOT/tests/fixtures/$1" "$BATS_TEST_TMPDIR/my kernels"
    cd "$BATS_TEST_TMPDIR/my kernels" || return
}

# A file that also runs under the backport keeps what it builds, so that both QEMUs share it.
keep_builds() {
    BUILD_DIR=$ROOT/build/test-builds/${BATS_TEST_FILENAME##*/}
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
