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
    measure '%e s, %M KiB' "${@:2}"
    printf '%-58s %s\n' "$1" "$(cat cost)"
}

# Both run at once, since the speed of a shared machine varies.
beside_old() {
    rm -rf build ../old/build
    (cd ../old && measure '%U %S' make -s "$1") &
    measure '%U %S' make -s "$1"
    wait "$!"
    paste cost ../old/cost | awk -v title="make $1, from clean" '{
        printf "%-58s %.0f s of processor time, %.2f of %.0f s\n", title, $1 + $2,
            ($1 + $2) / ($3 + $4), $3 + $4 }'
}

! $times_tests || beside_old test
beside_old check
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

beside_old bench
timed "make bench, again" make -s bench

trace=(build/lanecheck bench tests/fixtures/counted --target aarch64 --cc gcc --variant count_loop)
"${trace[@]}" >/dev/null
timed "tracing 1 million instructions" "${trace[@]}" --set n=500000
timed "tracing 10 million instructions" "${trace[@]}" --set n=5000000
