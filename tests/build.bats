#!/usr/bin/env bats
# Code as libraries have it: twins, C++, templates, and the flags and compilers of their builds.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

use_balance() {
    cp -r "$ROOT/examples/balance" "my library"
    cd "my library" || return
}

# A spec that holds each function to returning 42.
answer_spec() {
    echo '#include <lanecheck.h>'
    echo 'static int answer(void) { return 42; }'
    echo 'LC_KERNEL(answer, answer) { lc_result("answer", lc_call()); }'
    for variant; do
        echo "int $variant(void);"
        echo "LC_VARIANT(answer, ${FEATURE:-any}, $variant);"
    done
}

# bats test_tags=full
@test "twins pass with both compilers" {
    use_balance
    expect 0 check check --target aarch64,cortex-m55 --cc gcc,clang --cases 40 --coverage
}

@test "a slip in a twin's vector code is caught under its own name" {
    use_balance
    # With GCC, this header would give the twin its vector code back.
    sed -i '1i #include <arm_acle.h>' src/apply.c
    sed -i 's/vqrdmulhq/vqdmulhq/' src/apply.c
    expect 1 check check --target aarch64 --cases 200 --format json
    holds '.results[0] | .variant == "balance_apply" and .fault.kind == "mismatch"'
}

@test "a twin behind the library's own switch checks nothing until both builds are told of it" {
    use_balance
    sed -i 's/defined __ARM_NEON/defined HAVE_NEON/' src/*.c
    expect 2 check check --target aarch64 --cases 50
    has "$stderr" "set that under 'define'"
    echo 'define = HAVE_NEON' >>check/lanecheck.ini
    expect 2 check check --target aarch64 --cases 50
    has "$stderr" "switch the code off with 'twin_cflags'"
    has "$stderr" "no variant was checked"
    echo 'twin_cflags = -UHAVE_NEON' >>check/lanecheck.ini
    expect 0 check check --target aarch64 --cases 50 --strict
}

@test "a twin is the reference of golden and bench, and stays out of lib" {
    use_balance
    expect 0 golden check --update --target aarch64
    expect 0 bench check --target aarch64 --cc gcc --format json
    holds '[.results[].role] == ["reference", "auto", "variant"]
           and .results[0].instructions > .results[1].instructions'
    expect 0 bench check --target aarch64 --cc gcc --annotate
    [[ $output != *lc_twin* ]]
    expect 0 lib check --target aarch64 --output libbalance.a
    [ "$(nm -gj --defined-only libbalance.a | grep -v '\.o:' | xargs)" = "balance_apply balance_init balance_q15_levels" ]
}

@test "a function without a twin, and a twin that does not compile, are explained" {
    use_balance
    printf 'twin = ../src/apply.c\nsources = ../src\ninclude = ../include\n' >check/lanecheck.ini
    expect 2 list check --target aarch64
    has "$stderr" "list the file that defines NAME under 'twin'"
    printf '#if !defined __ARM_NEON && !defined PLAIN\n#error\n#endif\n' >>src/init.c
    echo 'twin = ../src/init.c' >>check/lanecheck.ini
    expect 2 list check --target aarch64
    has "$stderr" "that was its twin"
    echo 'twin_cflags = -DPLAIN' >>check/lanecheck.ini
    expect 0 list check --target aarch64
}

@test "a C++ twin has its own inline functions and constructors" {
    cat >twin.cpp <<'END'
#ifdef __ARM_NEON
#define VALUE 41
#else
#define VALUE 42
#endif
template <int> struct box { __attribute__((noipa, noinline)) box() : value(VALUE) {} int value; };
extern "C" int unbox() { return box<0>().value; }
END
    printf '#include <lanecheck.h>\nint unbox(void);\nLC_TWIN(k, unbox) { lc_result("r", lc_call()); }\nLC_VARIANT(k, any, unbox);\n' >spec.c
    echo 'twin = twin.cpp' >lanecheck.ini
    expect 1 check --target aarch64 --cases 3
    has "$output" 41
    has "$output" 42
}

@test "C++ has static constructors and the standard library, and reports demangle its names" {
    answer_spec summed crashing >spec.c
    cat >sum.cc <<'END'
#include <vector>
static const std::vector<int> terms{40, 2};
extern "C" int summed() try { return terms.at(2); } catch (...) { return terms[0] + terms[1]; }
namespace deep { template <class T> __attribute__((noinline)) T load(const volatile T *at) { return *at; } }
int *nowhere;
extern "C" int crashing() { return deep::load(nowhere); }
END
    expect 1 check --target aarch64 --cc gcc,clang --cases 3 --cflags -std=gnu++14 --format json
    holds '[.results[] | .status] == ["pass", "fail", "pass", "fail"]'
    has "$output" "deep::load<int>"
}

# bats test_tags=full
@test "on bare metal, C++ links without its library, and the error names the package" {
    answer_spec virtual_answer >spec.c
    cat >shape.cxx <<'END'
volatile int seed = 21;
struct base { virtual ~base() {} virtual int get() const = 0; };
struct doubled : base { int value = 2 * seed; int get() const override { return value; } } global;
base *object = &global;
extern "C" int virtual_answer() { static doubled local; return object->get() + local.get() - 42; }
END
    expect 0 check --target cortex-m55 --cc gcc,clang --cases 3
    sed -i '1i #include <vector>' shape.cxx
    if [[ $(arm-none-eabi-gcc -print-file-name=libstdc++.a) == /* ]]; then
        expect 0 check --target cortex-m55 --cases 3
    else
        expect 2 check --target cortex-m55
        has "$stderr" "install the Debian package libstdc++-arm-none-eabi-newlib"
    fi
}

@test "C++ overrides a weak function, and a test for the host must be excluded" {
    answer_spec plain >spec.c
    echo '__attribute__((weak)) int plain(void) { return 42; }' >plain.c
    echo 'extern "C" int plain() { return 41; }' >fast.cpp
    for line in '#include <gtest/not_here.h>' 'int enrol(); int test = enrol();'; do
        echo "$line" >host_test.cpp
        expect 2 check --target aarch64
        has "$stderr" "list it under 'exclude'"
    done
    echo 'exclude = host_test.cpp' >lanecheck.ini
    expect 1 check --target aarch64 --cases 3
    expect 0 lib --target aarch64 --output plain.a
    mv fast.cpp fast.C
    expect 1 check --target aarch64 --cases 3
}

@test "a spec is a file that the compiler reads lanecheck.h for, and has no twin" {
    printf '#define API <lanecheck.h>\n#include API\n' >mine.h
    answer_spec plain | sed '1c #include "mine.h"' >spec.c
    printf '/* #include <lanecheck.h> */\n#if 0\n#include "mine.h"\n#endif\nint plain(void) { return 42; }\n' >plain.c
    echo 'twin = .' >lanecheck.ini
    expect 0 check --target aarch64 --cases 3
    expect 0 lib --target aarch64 --output plain.a
    [[ $(ar t plain.a) =~ ^plain-[0-9a-f]+\.o$ ]]
}

@test "CMake's flags build one source twice, and two builds that clash are refused" {
    mkdir include check
    answer_spec depth8 depth16 >check/spec.c
    printf 'compile_commands = ../out\nsources = ../template.c\n' >check/lanecheck.ini
    printf '#define NAMED(bits) depth##bits\n#define NAME(bits) NAMED(bits)\n' >include/name.h
    printf '#include <name.h>\nint NAME(BITS)(void) { return 34 + BITS; }\n' >template.c
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(depths C)
include_directories(include)
add_compile_options(-std=c89)
foreach(bits 8 16)
  add_library(depth${bits} template.c)
  target_compile_definitions(depth${bits} PRIVATE BITS=${bits})
endforeach()
END
    expect 2 check check --target aarch64
    has "$stderr" "configure the project first"
    cmake -S . -B out -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_C_COMPILER_FORCED=ON
    expect 1 check check --target aarch64 --cases 3 --format json
    holds '[.results[] | .variant, .status] == ["depth8", "pass", "depth16", "fail"]'
    echo 'int shared = BITS;' >>template.c
    expect 2 check check --target aarch64
    has "$stderr" "two sets of macros"
}

@test "no debug flag hides a prototype or moves a golden file" {
    cat >spec.c <<'END'
#include <lanecheck.h>
static uint64_t widen(uint32_t x) { return x; }
uint64_t takes_x0(uint32_t x);
__asm__(".pushsection .text\ntakes_x0: ret\n.popsection");
LC_KERNEL(widen, widen) { lc_result("wide", lc_call(lc_int("x", 0, 9))); }
LC_VARIANT(widen, a64, takes_x0);
END
    local hiding="-g0 -gline-tables-only -gsplit-dwarf -gtoggle -fdebug-types-section -ffile-prefix-map=$PWD=/gone"
    expect 1 check --target aarch64 --cc gcc,clang --cases 30 --cflags "$hiding" --format json
    holds '[.results[].status] == ["fail", "fail"]'
    expect 0 list --target aarch64 --cflags "$hiding" --format json
    holds '.kernels[0].file == "spec.c"'
    expect 2 check --target aarch64 --ldflags -s
    has "$stderr" "do not strip"
}

@test "a spec that gets the header by a flag has its prototypes too" {
    answer_spec plain | sed 1d >spec_neon.c
    echo 'int plain(void) { return 42; }' >plain.c
    expect 0 check --target aarch64 --cc gcc,clang --cases 3 --cflags '-include lanecheck.h -Werror -Wa,--noexecstack'
}

# bats test_tags=full
@test "related targets share one build of the guest" {
    answer_spec answer >spec.c
    expect 0 list --build-dir shared
    [ "$(find shared -name 'guest-*.o' | wc -l)" -eq 2 ]
}

@test "a spec's own arithmetic is never fused" {
    answer_spec unfused >spec.c
    echo 'volatile float x = 1 + 0x1p-12f, y = 1 + 0x1p-11f; int unfused(void) { return 42 + (x * x - y != 0); }' >>spec.c
    expect 0 check --target aarch64 --cc gcc,clang --cases 3
}

@test "--cc takes a versioned name, and a GCC's path for the targets that it serves" {
    answer_spec plain >spec.c
    echo 'int plain(void) { return 42; }' >plain.c
    local gcc
    gcc=gcc-$(aarch64-linux-gnu-gcc -dumpversion)
    expect 0 lib --target aarch64 --cc "$gcc" --output plain.a
    expect 2 lib --target aarch64 --cc gcc-1 --output plain.a
    has "$stderr" "cannot find aarch64-linux-gnu-gcc-1"
    gcc=$(command -v arm-none-eabi-gcc)
    expect 0 list --cc "$gcc" --format json
    holds '.kernels[0].variants[0].targets == ["armv7", "armv8-a32", "cortex-m55"]'
    expect 2 check --target aarch64 --cc "$gcc"
    has "$stderr" "cannot build for aarch64"
}

# bats test_tags=full
@test "a newer target joins the six when a variant needs it, and only then" {
    FEATURE=i8mm answer_spec matrix >spec.c
    printf '#define DECLARE LC_VARIANT\nint packed(void);\nDECLARE(answer, dsp, packed);\n' >>spec.c
    echo 'int matrix(void) { __asm__("smmla v0.4s, v0.16b, v0.16b" ::: "v0"); return 42; }' >i8mm.c
    echo 'int packed(void) { return 42; }' >dsp.c
    expect 0 check --cases 3 --format json
    holds '[.results[] | select(.status == "pass") | .target] == ["cortex-m4", "aarch64-v86"]'
    expect 0 list --target armv7 --format json
    holds '.kernels[0].variants == []'
}

@test "a target joins for a variant that no default target compiles" {
    mkdir check
    answer_spec answer >check/spec.c
    FEATURE=bf16 answer_spec answer | sed s/answer/listed/g >listed_i8mm.c
    echo 'sources = ../listed_i8mm.c' >check/lanecheck.ini
    # This compiler serves the AArch64 targets alone.
    local only=(--cc aarch64-linux-gnu-gcc --format json)
    expect 0 list check "${only[@]}"
    holds '[.kernels[] | select(.kernel == "listed") | .variants[].targets] == [["aarch64-v86"]]'
    printf '#if LC_FEATURE_sme\nLC_VARIANT(answer, sme, answer);\n#endif\n' >>check/spec.c
    expect 0 list check "${only[@]}" --kernel answer
    holds '.kernels[0].variants[0].targets[3:] == ["aarch64-sme"]'
    sed -i '/^#if/a #include <not_here.h>' check/spec.c
    expect 2 list check "${only[@]}"
    has "$stderr" "could not compile check/spec.c for aarch64-sme"
}

# bats test_tags=full
@test "armv7-linux has Linux's types" {
    answer_spec sized >spec.c
    echo 'enum small { ONE }; int sized(void) { return _Generic((int32_t)0, int: 38, long: 0) + sizeof(enum small); }' >>spec.c
    expect 0 check --target armv7-linux --cases 3
}

@test "a Cortex-M0 is refused in one line" {
    answer_spec answer >spec.c
    printf 'base = cortex-m4\ncflags = -mcpu=cortex-m0plus -mfloat-abi=soft\n' >m0.ini
    for target in m0.ini cortex-m0; do
        expect 2 check --target "$target"
        has "$stderr" "no Thumb-2"
        [ "${#stderr_lines[@]}" -eq 1 ]
    done
}
