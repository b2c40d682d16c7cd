#!/usr/bin/env bash
# Times the library's jobs on two processors, in a copy of the sources, for docs/performance.md.
# Usage: time-jobs.sh [--test] [REVISION]
# The jobs from a clean tree run beside those of a git revision. --test adds `make test` to them.
set -euo pipefail

fail() {
    echo "time-jobs: $*" >&2
    exit 2
}

times_tests=false
[ "${1:-}" != --test ] || { times_tests=true && shift; }
revision=${1:-f3135b6}
git rev-parse --quiet --verify "$revision^{commit}" >/dev/null ||
    fail "cannot find the revision $revision; this needs a clone with its history"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/current"
tar -xf "$(scripts/dist.sh)" -C "$work/current" --strip-components=1
git clone --quiet --no-checkout . "$work/old" # an old revision's tests may read the history
git -C "$work/old" checkout --quiet "$(git rev-parse "$revision")"
cd "$work/current"

for package in ninja-build libinih-dev; do
    if grep -qw -- "$package" ../old/scripts/setup.sh; then
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            fail "$revision needs the Debian package $package; install it"
    fi
done

measure() {
    local format=$1
    shift
    XDG_CACHE_HOME=$PWD/build/cache taskset -c 0,1 /usr/bin/time -o cost -f "$format" "$@" >/dev/null
}

timed() {
    measure '%e s, of which %U + %S s of processor time, %M KiB' "${@:2}"
    printf '%-58s %s\n' "$1" "$(cat cost)"
}

compare() {
    paste cost ../old/cost | awk -v title="$1" '{
        printf "%-58s %.0f s of processor time, %.2f of %.0f s\n", title, $1 + $2,
            ($1 + $2) / ($3 + $4), $3 + $4 }'
}

# Both run at once, since the speed of a shared machine varies.
beside_old() {
    rm -rf build ../old/build
    (cd ../old && measure '%U %S' make -s "$1") &
    measure '%U %S' make -s "$1"
    wait "$!"
    compare "make $1, from clean"
}

! $times_tests || beside_old test
beside_old check
timed "make check, again" make -s check
while read -r file target kernel; do
    echo "/* edited */" >>"kernels/$file"
    timed "edit $file, check $kernel" make -s check TARGET="$target" KERNEL="$kernel" FLAGS=--no-cache
done <<'END'
absdiff/neon.c aarch64 lk_abal_u8
elementwise/neon.c armv7 lk_add_u8
weight/weight_u8_neon.c aarch64 lk_weight_16x16_u8
weight/biweight_u8_neon.c aarch64 lk_biweight_u8
weight/u8_mve.c cortex-m55 lk_weight_u8
absdiff/mve.c cortex-m55 lk_abal_u8
END

first_check() {
    make -s install PREFIX="$PWD/installed" >/dev/null
    mkdir first && cd first
    ../installed/bin/lanecheck new blend >/dev/null 2>&1
    measure '%U %S' ../installed/bin/lanecheck check blend
    mv cost ..
}

(cd ../old && first_check) &
(first_check)
wait "$!"
compare "the first check of the sample"

beside_old bench
timed "make bench, again" make -s bench

trace=(build/lanecheck bench --no-cache tests/fixtures/counted --target aarch64 --cc gcc --variant count_loop)
"${trace[@]}" >/dev/null
timed "tracing 1 million instructions" "${trace[@]}" --set n=500000
timed "tracing 10 million instructions" "${trace[@]}" --set n=5000000
