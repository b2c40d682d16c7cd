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
    printf '%-48s %s\n' "$title" "$(cat cost)"
}

timed "make check, from clean" make -s check
for file in kernels/*/{neon,mve,u8_mve,weight_u8_neon,fir_mve}.c; do
    [ -e "$file" ] || continue
    case $file in *mve.c) target=cortex-m55 ;; *) target=aarch64 ;; esac
    # The first kernel that the file's family has on that target.
    kernel=$(build/lanecheck list "${file%/*}" --build-dir build/kernels --target "$target" --format json |
        jq -r '.kernels[0].kernel')
    make -s check TARGET="$target" KERNEL="$kernel" >/dev/null
    echo "/* edited */" >>"$file"
    timed "edit ${file#kernels/}, check $kernel" make -s check TARGET="$target" KERNEL="$kernel"
done

rm -r build
timed "make bench, from clean" make -s bench
timed "make bench, again" make -s bench

trace=(build/lanecheck bench tests/fixtures/counted --target aarch64 --cc gcc --variant count_loop)
"${trace[@]}" >/dev/null
timed "tracing 1 million instructions" "${trace[@]}" --set n=500000
timed "tracing 10 million instructions" "${trace[@]}" --set n=5000000
