#!/usr/bin/env bash
# Times the library's jobs on two processors, in a copy of the sources, for docs/performance.md.
# Release 1.0.0 is the yardstick. It comes from git's history, and needs libinih-dev.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/current" "$work/release"
cp -r Makefile harness kernels targets tests "$work/current"
git archive a07af2b | tar -x -C "$work/release"
cd "$work/current"

measure() {
    local format=$1
    shift
    XDG_CACHE_HOME=$PWD/build/cache taskset -c 0,1 /usr/bin/time -o cost -f "$format" "$@" >/dev/null
}

timed() {
    measure '%e s, %M KiB' "${@:2}"
    printf '%-58s %s\n' "$1" "$(cat cost)"
}

# Both run at once, since the speed of a shared machine varies.
beside_release() {
    rm -rf build ../release/build
    (cd ../release && measure '%U %S' make -s "$1") &
    measure '%U %S' make -s "$1"
    wait "$!"
    paste cost ../release/cost | awk -v title="make $1, from clean" '{
        printf "%-58s %.0f s of processor time, %.2f of %.0f s\n", title, $1 + $2,
            ($1 + $2) / ($3 + $4), $3 + $4 }'
}

beside_release check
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

beside_release bench
timed "make bench, again" make -s bench

trace=(build/lanecheck bench tests/fixtures/counted --target aarch64 --cc gcc --variant count_loop)
"${trace[@]}" >/dev/null
timed "tracing 1 million instructions" "${trace[@]}" --set n=500000
timed "tracing 10 million instructions" "${trace[@]}" --set n=5000000
