#!/usr/bin/env bash
# Runs a command in the unpacked `make dist` archive, on a new Debian system that has only `make`:
#
#     scripts/bare-debian.sh trixie make setup check
#
# It needs root or sudo, debootstrap, and 5 GB under TMPDIR (default /var/tmp), where the system is
# made and afterwards deleted. Downloaded packages stay in /var/cache/lanecheck-debian for next time.
set -euo pipefail
self=$(realpath "$0")
cd "$(dirname "$self")/.."
PATH=$PATH:/usr/sbin:/sbin

fail() {
    echo "bare-debian: $*" >&2
    exit 2
}

in_root() {
    env -i PATH=/usr/sbin:/usr/bin HOME=/root TERM="${TERM:-dumb}" ${http_proxy:+"http_proxy=$http_proxy"} \
        chroot "$root" "$@"
}

# Runs as the first process of private mount and process namespaces. When it ends, the kernel ends
# the other processes and drops the mounts, which were never visible outside.
install_and_run() {
    local root=$1/root log=$1/log archive=$2 mirror=$3 suite=$4
    local packages=/var/cache/lanecheck-debian/$suite
    shift 4

    echo "bare-debian: installing $suite" >&2
    mkdir -p "$packages"
    debootstrap --variant=minbase --cache-dir="$packages" "$suite" "$root" "$mirror" >"$log" 2>&1 ||
        fail "debootstrap failed:"$'\n'"$(tail "$log")"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --bind "$packages" "$root/var/cache/apt/archives"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/no-sync" # nothing here has to survive a crash
    in_root sh -c 'apt-get update && apt-get install -y --no-install-recommends make' >"$log" 2>&1 ||
        fail "cannot install make:"$'\n'"$(tail "$log")"

    mkdir "$root/lanecheck"
    tar -xf "$archive" -C "$root/lanecheck" --strip-components=1
    in_root env --chdir=/lanecheck "$@"
}

# Deletes from outside the namespace, so rm cannot pass through a mount.
run_in_new_system() {
    work=$(mktemp -d -p "${TMPDIR:-/var/tmp}" lanecheck-debian.XXXXXX)
    trap 'rm -rf --one-file-system "$work"' EXIT
    unshare --mount --propagation private --pid --fork --kill-child --mount-proc "$self" --inside "$work" "$@"
}

case ${1:-} in
--inside)
    [ $$ -eq 1 ] || fail "--inside is for this script's own use"
    install_and_run "${@:2}"
    ;;
--as-root) run_in_new_system "${@:2}" ;;
*)
    [ $# -ge 2 ] || fail "usage: $0 SUITE COMMAND..., where SUITE is bookworm (12) or trixie (13)"
    command -v debootstrap >/dev/null || fail "cannot find debootstrap; run 'make setup'"
    as_root=()
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || fail "needs root to mount and to chroot, and there is no sudo"
        as_root=(sudo "--preserve-env=TMPDIR,http_proxy")
    fi
    mirror=$(scripts/apt-mirror.sh)
    archive=$(scripts/dist.sh)
    exec "${as_root[@]}" "$self" --as-root "$archive" "$mirror" "$@"
    ;;
esac
