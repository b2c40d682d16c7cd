#!/usr/bin/env bats
# A verdict is about the bytes that are on disk now, and nothing else is built again.
load common

setup() {
    mkdir "$BATS_TEST_TMPDIR/my \$ kernels"
    cd "$BATS_TEST_TMPDIR/my \$ kernels" || return
    cat >spec.c <<'END'
#include <lanecheck.h>
int step(void);
static int one(void) { return 1; }
LC_KERNEL(step, one) { lc_result("step", lc_call()); }
LC_VARIANT(step, any, step);
END
}

passes() { expect 0 check . --target aarch64 --cases 3 "$@"; }
fails() { expect 1 check . --target aarch64 --cases 3 "$@"; }

# Writes a file with a time stamp from long ago.
backdated() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1"
    touch -d 2001-01-01 "$1"
}

step_object() {
    mkdir -p "$(dirname "$1")"
    echo "int step(void) { return $2; }" | aarch64-linux-gnu-gcc -xc -c - -o "$1"
    touch -d 2001-01-01 "$1"
}

# noting COMPILER NAME [FLAG]: a wrapper that notes each file it compiles, and then runs the file `after`.
noting() {
    mkdir -p "$BATS_TEST_TMPDIR/bin"
    cat >"$BATS_TEST_TMPDIR/bin/$2" <<END
#!/bin/sh
$(command -v "$1") "\$@" $3 || exit
case "\$*" in *" -c "*) echo "\$*" >>"$BATS_TEST_TMPDIR/compiled"; [ ! -e after ] || . ./after ;; esac
END
    chmod +x "$BATS_TEST_TMPDIR/bin/$2"
    PATH=$BATS_TEST_TMPDIR/bin:$PATH
}

compiled() {
    touch "$BATS_TEST_TMPDIR/compiled"
    sed 's|.* -c .*/\([^/]*\) -o .*|\1|' "$BATS_TEST_TMPDIR/compiled" | sort | xargs
    rm "$BATS_TEST_TMPDIR/compiled"
}

@test "a header that is swapped for an older one, shadowed, or found at last" {
    echo 'include = first second' >lanecheck.ini
    printf '#include "sub/k.h"\n#if __has_include(<more.h>)\n#define MORE 1\n#else\n#define MORE 0\n#endif\n' >step.c
    echo 'int step(void) { return K + MORE; }' >>step.c
    mkdir first
    backdated second/sub/k.h '#define K 1'
    passes
    backdated second/sub/k.h '#define K 2'
    fails
    backdated first/sub/k.h '#define K 1'
    passes
    backdated second/more.h ''
    fails
    backdated sub/k.h '#define K 0'
    passes
    rm sub/k.h
    fails
}

@test "a header that __has_include looks for by a macro, from a forced include, with either compiler" {
    printf '#define CONFIG "../my/config.h"\n#if __has_include(CONFIG)\n#define K 2\n#endif\n' >forced.h
    printf '#ifndef K\n#define K 1\n#endif\nint step(void) { return K; }\n' >step.c
    passes --cc gcc,clang --cflags '-imacros forced.h'
    backdated ../my/config.h ''
    fails --cc gcc,clang --cflags '-imacros forced.h' --format json
    holds '[.results[].status] == ["fail", "fail"]'
}

@test "a file that inline assembly or a .S file reads, with either compiler" {
    cat >step.c <<'END'
__asm__(".pushsection .rodata\nk: .inc" "bin \"k.bin\"\n.popsection");
extern const char k;
int j(void);
int step(void) { return k + j(); }
END
    printf '.Include "j.inc"\n.global j\nj: mov w0, J\nret\n' >j.S
    printf '\1' >k.bin
    backdated j.inc '.equ J, 0'
    passes --cc gcc,clang
    printf '\0' >k.bin
    fails --cc gcc,clang --format json
    holds '[.results[].status] == ["fail", "fail"]'
    backdated j.inc '.equ J, 1'
    passes --cc gcc,clang
}

@test "a file that a .s file reads, with either compiler" {
    printf '.include "k.inc"\n.global step\nstep: ldr w0, 1f\nadd w0, w0, K\nret\n1: .incbin "k.bin"\n' >step.s
    printf '\0\0\0\0' >k.bin
    backdated k.inc '.equ K, 1'
    passes --cc gcc,clang
    backdated k.inc '.equ K, 0'
    fails --cc gcc,clang --format json
    holds '[.results[].status] == ["fail", "fail"]'
    printf '\1\0\0\0' >k.bin
    passes --cc gcc,clang
}

@test "a library that -l finds, one that shadows it, a thin archive's member and a linker script" {
    echo 'ldflags = -Lfirst -Lsecond -lstep' >lanecheck.ini
    step_object second/step.o 1
    (cd second && ar rcsT libstep.a step.o)
    passes
    step_object second/step.o 2
    fails
    step_object first/step.o 1
    (cd first && ar rcs libstep.a step.o)
    passes
    backdated first/libstep.a 'INCLUDE inner.ld'
    backdated first/inner.ld 'INPUT(first/step.o)'
    passes
    backdated first/inner.ld 'INPUT(second/step.o)'
    fails
}

@test "a file of flags, the environment and the compiler" {
    printf '#include <k.h>\nint step(void) { return K + J; }\n' >step.c
    backdated one/k.h '#define K 1'
    backdated two/k.h '#define K 2'
    backdated flags -DJ=0
    CPATH=one passes --cflags @flags
    CPATH=two fails --cflags @flags
    backdated flags -DJ=-1
    CPATH=two passes --cflags @flags

    backdated my-cc $'#!/bin/sh\n'"exec $(llvm_tool clang) -Ione -DJ=0 \"\$@\""
    chmod +x my-cc
    passes --cc ./my-cc
    backdated my-cc $'#!/bin/sh\n'"exec $(llvm_tool clang) -Itwo -DJ=0 \"\$@\""
    fails --cc ./my-cc
}

@test "only what has changed is compiled, and an edit during the build is not lost" {
    noting "$(llvm_tool clang)" clang-0
    echo 'int step(void) { return 1; }' >step.c
    passes --cc clang-0
    [ "$(compiled)" = "spec.c step.c" ]
    touch spec.c step.c notes.h "$BATS_TEST_TMPDIR/bin/clang-0"
    passes --cc clang-0
    (cd .. && expect 0 check "my \$ kernels" --target aarch64 --cases 3 --cc clang-0)
    [ "$(compiled)" = "" ]

    echo 'int step(void) { return +1; }' >step.c
    echo "sed -i s/1/2/ step.c; rm after" >after
    passes --cc clang-0
    [ "$(compiled)" = step.c ]
    fails --cc clang-0
}

# bats test_tags=full
@test "projects share the guest, whatever becomes of the cache or of the guest's sources" {
    echo 'int step(void) { return 1; }' >step.c
    echo 'int one(void) { return 1; }' >ref.c
    sed -i 's/^static int one.*/int one(void);/' spec.c
    local tree=$BATS_TEST_TMPDIR/tree
    mkdir -p "$tree/build"
    cp -r "$ROOT/harness" "$ROOT/targets" "$tree"
    cp "$ROOT/build/lanecheck" "$tree/build"
    noting cc cc -O0
    export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache
    afresh() { "$tree/build/lanecheck" check --target host --cases 3 --build-dir "$(mktemp -d -p .)/.b"; }

    XDG_CACHE_HOME=/dev/null/nowhere afresh &
    afresh
    wait $!
    has "$(compiled)" "guest.c guest.c"

    # Neither another place for lanecheck nor a reinstalled compiler matters.
    mv "$tree" "$tree 2" && tree+=' 2'
    cp ../bin/cc ../cc && mv ../cc ../bin/cc
    afresh
    [ "$(compiled)" = "ref.c spec.c step.c" ]

    truncate -s 100 "$XDG_CACHE_HOME"/lanecheck/platform-*.o
    truncate -s 64M "$XDG_CACHE_HOME/lanecheck/unused.o"
    afresh
    [ "$(compiled)" = "platform.c ref.c spec.c step.c" ]
    [ ! -e "$XDG_CACHE_HOME/lanecheck/unused.o" ]
    afresh
    [ "$(compiled)" = "ref.c spec.c step.c" ]
    backdated "$tree/targets/platform/user_mode.h" '#error upgraded'
    run -2 afresh
    has "$output" upgraded
}

@test "the link's map is written again if it is lost, whatever the user's flags and language" {
    step_object step.o 1
    export LANGUAGE=fr LC_ALL=C.UTF-8
    local map=$BUILD_DIR/aarch64/gcc-O2/linux.elf.map
    for damage in true rm 'truncate -s 9'; do
        $damage "$map"
        passes step.o --ldflags -Wl,-Map=x
        grep -q '^Linker script and memory map' "$map"
    done
}

@test "an interrupted build leaves no compiler running" {
    printf '#!/bin/sh\ncase "$*" in *" -c "*) sleep 60 & echo $! >sleeper; wait ;; esac\nexec %s "$@"\n' \
        "$(llvm_tool clang)" >slow-cc
    chmod +x slow-cc
    lanecheck lib "$ROOT/tests/fixtures/scale/ref.c" --target aarch64 --cc ./slow-cc --output x.a 3>&- &
    until [ -s sleeper ]; do
        kill -0 $!
        sleep 0.05
    done
    kill $!
    wait $! || [ $? -eq 143 ]
    timeout 5 sh -c "while grep -qs '(sleep) S' /proc/$(cat sleeper)/stat; do sleep 0.05; done"
}

@test "thousands of objects link" {
    echo 'int step(void) { return 1; }' >step.c
    mkdir .many
    aarch64-linux-gnu-gcc -xc -c /dev/null -o .many/empty
    tee .many/an_object_with_a_name_of_some_length_{1..900}.o <.many/empty |
        tee .many/an_object_with_a_name_of_some_length_{901..1800}.o >/dev/null
    echo 'sources = .many/*.o' >lanecheck.ini
    passes
}
