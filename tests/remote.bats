#!/usr/bin/env bats
# Targets that run directly, or through a command such as ssh.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf 'version = 1\nbase = aarch64\nremote = sh -c\n' >far.ini
}

# bats test_tags=full
@test "a remote target gives the same verdicts, deaths and hangs included" {
    mkdir scratch
    TMPDIR=$PWD/scratch expect 1 check "$ROOT/tests/faults/survival" --target far.ini --timeout 0.3 --cases 200 --format json
    holds '[.results[] | [.variant, .fault.kind, .fault.params.n]] | sort == [["aborts", "crash", 5],
        ["exits_quietly", "crash", 3], ["has_long_path", null, null], ["prints", null, null], ["spins", "hang", 2]]'
    has "$stderr" "hello from the kernel"
    [ -z "$(ls scratch)" ]
}

@test "a connection that is lost or refused is exit 2, and blames no variant" {
    cat >flaky <<'END'
#!/bin/bash
echo "Welcome"
exec 3<&0
exec sed -u "/^..at /Q" < <(sh -c "$1" <&3)
END
    chmod +x flaky
    sed -i "s|sh -c|$PWD/flaky|" far.ini
    expect 2 check "$ROOT/tests/fixtures/scale" --target far.ini --timeout 0.01
    has "$stderr" "lost the connection"
    [ -z "$output" ]
    printf '#!/bin/sh\necho "Connection refused" >&2\nexit 255\n' >flaky
    expect 2 check "$ROOT/tests/fixtures/scale" --target far.ini
    has "$stderr" "Connection refused"
}

@test "the host runs directly, with guards" {
    expect 1 check "$ROOT/tests/faults/several" --target host --cflags '-DOVERREAD=0 -DUNDERREAD=2' --format json
    holds '.results[0].fault | .kind == "over-read" and .bytes_outside == 3'
}

@test "a bare-metal image cannot run directly" {
    printf 'version = 1\nbase = armv7\ncpu =\n' >bare.ini
    expect 2 check "$ROOT/tests/fixtures/scale" --target bare.ini
    has "$stderr" "platform = linux"
}
