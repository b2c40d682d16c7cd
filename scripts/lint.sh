#!/usr/bin/env bash
# Checks the format, clang-tidy's rules, both compilers' warnings and the shell scripts.
# --analyse runs only clang-tidy, with its slow static analyser. --fix only reformats.
set -euo pipefail
shopt -s extglob globstar nullglob

# The highest version there is, as lanecheck itself chooses.
newest() {
    local tool
    tool=$(compgen -c "$1" | grep -Ex "$1(-[0-9]+)?" | sort -V | tail -n 1) || {
        echo "lint: cannot find $1; run 'make setup'" >&2
        exit 2
    }
    echo "$tool"
}

clang=$(newest clang) format=$(newest clang-format) tidy=$(newest clang-tidy)
shellcheck=$(newest shellcheck)
# tests/fixtures/released stays as it was released.
c_files=({harness,targets,kernels,examples,tests/{unit,faults,fixtures/!(released)}}/**/*.[ch])
case ${1:-} in
--fix) exec "$format" -i "${c_files[@]}" ;;
--analyse) analysing=true tidy+=" --quiet" ;;
*) analysing=false tidy+=" --quiet --checks=-clang-analyzer-*" ;;
esac

target_key() {
    sed -n "s/^$2 = //p" "$1"
}

# Prints one command a line: clang-tidy and both compilers' warnings, for files on a target.
# With "tidy" or "warnings" as the second argument, only that part.
plan() {
    local description=$1 part=$2 toolchain common gcc_flags clang_flags file
    shift 2
    toolchain=$(target_key "$description" toolchain)
    common="-std=gnu11 -D_GNU_SOURCE -Iharness/include -Ikernels $(target_key "$description" cflags)"
    common+=" -Iexamples/balance/include"
    gcc_flags="$common $(target_key "$description" gcc_cflags)"
    clang_flags="$common $(target_key "$description" clang_cflags) ${toolchain:+--target=$toolchain}"
    if [ "$toolchain" = arm-none-eabi ]; then
        clang_flags+=" -isystem $(dirname "$(arm-none-eabi-gcc -print-file-name=libc.a)")/../include"
    fi
    local warnings="-Wall -Wextra -Wmissing-prototypes -Wstrict-prototypes -Werror -fsyntax-only"
    for file in "$@"; do
        [ "$part" = warnings ] || echo "$tidy $file -- $clang_flags"
        if [ "$part" != tidy ] && ! $analysing; then
            echo "${toolchain:+$toolchain-}gcc $gcc_flags $warnings $file"
            echo "$clang $clang_flags $warnings $file"
        fi
    done
}

# Each file goes to a target that has its feature, and NEON code to both execution states.
plan_by_name() {
    local part=$1 file
    shift
    for file in "$@"; do
        case $file in
        *cortex-m33*) plan examples/cortex-m33/cortex-m33.ini "$part" "$file" ;;
        *mve.c) plan targets/cortex-m55.ini "$part" "$file" ;;
        *sve.c | *sve2.c) plan targets/aarch64-sve2.ini "$part" "$file" ;;
        *sme2.c) echo "$tidy $file -- -Iharness/include --target=aarch64-linux-gnu -march=armv9-a+sme2" ;;
        *a32.c) plan targets/armv8-a32.ini "$part" "$file" ;;
        *neon.c | *fp16.c | *dotprod.c)
            plan targets/aarch64-v82.ini "$part" "$file"
            [ "$part" = tidy ] || plan targets/armv8-a32.ini warnings "$file"
            ;;
        *) plan targets/aarch64-v82.ini "$part" "$file" ;;
        esac
    done
}

plan_all() {
    if ! $analysing; then
        echo "$format --dry-run --Werror ${c_files[*]}"
        echo "$shellcheck .ci/run" scripts/*.sh packaging/*.bash
        echo "$shellcheck -e SC2034,SC2154" tests/*.{bash,bats} # bats and common.bash share variables
    fi
    plan targets/host.ini both harness/{host,model}/**/*.c targets/arch/native/*.c
    plan targets/host.ini tidy tests/unit/*.c
    plan targets/host.ini both harness/{generate,guest/*,probe}/*.c
    plan targets/aarch64-sve2.ini both targets/{arch/aarch64,platform/linux}/*.c
    plan targets/cortex-m55.ini warnings harness/guest/guest.c
    plan targets/cortex-m55.ini both targets/{arch/arm,platform/newlib,platform/mps3,cxx}/*.c
    plan_by_name both {kernels,examples,harness/template}/**/*.c
    plan_by_name tidy tests/fixtures/!(released)/**/*.c # tests/faults holds planted bugs
}

# shellcheck disable=SC2016 # expanded by the inner shell
plan_all | xargs -d '\n' -n 1 -P "$(nproc)" bash -fc \
    'output=$($0 2>&1) || { printf "%.200s\n%s\n" "$0" "$output"; exit 1; }'
echo "lint: clean"
