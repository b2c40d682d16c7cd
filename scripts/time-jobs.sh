#!/usr/bin/env bash
# Times the library's jobs on two processors, in a copy of the sources, for docs/performance.md.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r Makefile harness kernels targets tests "$work"
cd "$work"

timed() {
    local title=$1
    shift
    taskset -c 0,1 /usr/bin/time -o cost -f '%e s, %M KiB' "$@" >/dev/null
    printf '%-58s %s\n' "$title" "$(cat cost)"
}

timed "make check, from clean" make -s check
while read -r file target kernel; do
    echo "/* edited */" >>"kernels/$file"
    timed "edit $file, check $kernel" make -s check TARGET="$target" KERNEL="$kernel"
done <<'END'
absdiff/neon.c aarch64 lk_abal_u8
elementwise/neon.c armv7 lk_add_u8
weight/weight_u8_neon.c aarch64 lk_weight_16x16_u8
weight/biweight_u8_neon.c aarch64 lk_biweight_u8
weight/u8_mve.c cortex-m55 lk_weight_u8
absdiff/mve.c cortex-m55 lk_abal_u8
END

rm -r build
timed "make bench, from clean" make -s bench
timed "make bench, again" make -s bench

trace=(build/lanecheck bench tests/fixtures/counted --target aarch64 --cc gcc --variant count_loop)
"${trace[@]}" >/dev/null
timed "tracing 1 million instructions" "${trace[@]}" --set n=500000
timed "tracing 10 million instructions" "${trace[@]}" --set n=5000000
