#!/usr/bin/env bats
# Bad input exits 2 with a message that names the cause.
load common

setup() {
    use_fixture scale
}

refuses() {
    local cause=$1
    shift
    expect 2 "$@"
    has "$stderr" "$cause"
    [ -z "$output" ]
}

# Applies a sed expression to a fresh copy of the spec.
refuses_spec() {
    sed "$2" "$ROOT/tests/fixtures/scale/spec.c" >spec.c
    refuses "$1" check --target armv7
}

@test "unknown names come with the nearest one" {
    refuses "did you mean 'check'" chekc
    refuses "did you mean '--target'" check --tagret armv7
    refuses "did you mean 'cortex-m55'" check --target cortex-m5
    refuses "did you mean 'scale_s16'" check --target armv7 --kernel scale_s32
    refuses "did you mean 'shift'" check --target armv7 --set shfit=1 --cases 30
    refuses "gcc, clang" check --cc icc
}

@test "bad values of options" {
    refuses "--shard takes I/N" check --shard 3/2
    refuses "--seed takes a whole number" check --seed soon
    refuses "--timeout takes a number" check --timeout 0
    refuses "--target needs a value" check --target
    refuses "expected NAME=VALUE" check --set n
    refuses "not an option of 'check'" check --annotate
    refuses "unknown format 'html'" check --format html
    refuses "outside its range, 0..15" check --target armv7 --set shift=16
}

@test "paths that hold nothing to check" {
    mkdir empty
    refuses "no .c or .S files" check empty
    refuses "nowhere: No such file" check nowhere
    refuses "no LC_KERNEL" check ref.c --target armv7
    refuses "no kernel matches 'fir*'" check --target armv7 --kernel 'fir*'
    refuses_spec "no variant was checked" '/LC_VARIANT/d'
}

@test "a compile error shows the compiler's message" {
    echo 'int broken(void) { return oops; }' >>neon.c
    refuses "oops" check --target armv7
    has "$stderr" "could not compile neon.c for armv7"
}

@test "files that do not compile are all listed, with the lines that get past them" {
    mkdir "old code"
    for file in a b c "old code/d"; do
        echo "int broken(void) { return oops; }" >"$file.c"
    done
    printf '#ifdef __aarch64__\n#error not here\n#endif\n' >e.c
    refuses "could not compile 5 files" check --target armv7,aarch64
    has "$stderr" "old code/d.c for armv7, aarch64: d.c:1:27: error: 'oops' undeclared"
    has "$stderr" "e.c for aarch64: e.c:2:2: error: #error not here"
    sed -n 's/^  \(exclude = \|\[\)/\1/p' <<<"$stderr" >lanecheck.ini
    [ "$(wc -l <lanecheck.ini)" -eq 3 ]
    expect 0 check --target armv7,aarch64 --cases 5
}

@test "a misspelt feature or function, or another prototype, fails the build" {
    refuses_spec "LC_FEATURE_noen" 's/, neon,/, noen,/'
    refuses_spec "scale_s16_noen" 's/scale_s16_neon/scale_s16_noen/'
    refuses_spec "same prototype" 's/scale_s16_neon/scale_tail/'
    refuses_spec "incompatible" 's/lc_call(dst, src/lc_call(dst, \&shift/'
}

@test "mistakes in a spec" {
    refuses_spec "range of 'shift' is empty" 's/0, 15/15, 0/'
    refuses_spec "'src' is too large" 's/70000/1 << 30/'
    refuses_spec "never calls" '/lc_call/d'
    refuses_spec "observes nothing" 's/lc_out/lc_scratch/'
    refuses_spec "drops nearly every case" 's/lc_call/lc_assume(n == 54321); &/'
    refuses_spec "no buffer is called that" 's/alias = "src"/alias = "scr"/'
    refuses_spec "not a power of two" 's/.alias = "src"/.align = 24/'
}

@test "two kernels of one name" {
    cp spec.c other.c
    refuses "also declared at other.c" check --target armv7
}

@test "a missing tool is named with its package" {
    hide_tools 'aarch64-linux-gnu-*'
    refuses "install the Debian package gcc-aarch64-linux-gnu" check --target aarch64
    hide_tools 'qemu-*'
    LANECHECK_QEMU_DIR='' refuses "qemu-arm; install the Debian package qemu-user" check --target armv7
    LANECHECK_QEMU_DIR='' expect 2 doctor --target armv7
    has "$stderr" "qemu-user"
}

@test "a closed standard output" {
    run -2 bash -c 'lanecheck check --target armv7 >&-'
    has "$output" "standard output is closed"
}

@test "a memory cap is named as the cause" {
    sed -i 's/neon, scale_s16_neon/any, scale_s16_ref/' spec.c
    expect 0 list --target host
    ulimit -v 300000
    refuses "memory cap" check --target host -j1
}

@test "lib replaces an earlier archive, and nothing else" {
    expect 0 lib --target armv7 --output scale.a
    expect 0 lib --target armv7 --output scale.a
    cp scale.a input.a
    echo 'sources = input.a' >lanecheck.ini
    ln -s neon.c link.a
    echo 'to do' >notes.txt
    before=$(cksum ./*)
    for file in neon.c scale.h link.a input.a notes.txt lanecheck.ini; do
        refuses "is left alone" lib --target armv7 --output "$file"
    done
    [ "$(cksum ./*)" = "$before" ]
}
