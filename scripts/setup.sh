#!/usr/bin/env bash
# Installs what lanecheck, its tests and its lint need, and only what is missing.
set -euo pipefail

packages=(
    gcc g++ libc6-dev make libjansson-dev libdw-dev libelf-dev
    qemu-user qemu-system-arm gdb-multiarch
    gcc-arm-none-eabi libnewlib-arm-none-eabi
    bats libcmocka-dev shellcheck cmake jq git procps time python3-junitparser man-db debootstrap
)
llvm_packages=(clang clang-format clang-tidy)

# The machine's own compiler serves its own architecture, for which Debian has no cross package.
for cross in arm64:aarch64-linux-gnu armhf:arm-linux-gnueabihf; do
    if [ "$(dpkg --print-architecture 2>/dev/null)" != "${cross%:*}" ]; then
        packages+=("gcc-${cross#*:}" "g++-${cross#*:}" "libc6-dev-${cross%:*}-cross")
    fi
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "setup: this system has no apt. Install its equivalents of these Debian packages:" >&2
    echo "${packages[*]} ${llvm_packages[*]}" | fold -s -w 80 >&2
    echo "Then 'make && build/lanecheck doctor' says whether anything is still missing." >&2
    exit 2
fi

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "setup: there is no sudo; run 'make setup' as root" >&2
        exit 2
    fi
}

# The highest that apt knows of, as a suffix such as -22.
llvm_suffix() {
    apt-cache pkgnames clang-tidy- | sed -n 's/^clang-tidy\(-[0-9]*\)$/\1/p' | sort -V | tail -n 1
}

find_missing() {
    local suffix package
    suffix=$(llvm_suffix)
    missing=()
    for package in "${packages[@]}" "${llvm_packages[@]/%/$suffix}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
}

find_missing
if [ ${#missing[@]} -gt 0 ]; then
    # One broken source among the system's must not stop the others from being used.
    as_root apt-get update -qq || echo "setup: some package lists could not be read" >&2
    find_missing # the new lists may have a newer LLVM
fi
if [ ${#missing[@]} -eq 0 ]; then
    echo "setup: nothing is missing" >&2
    exit 0
fi
echo "setup: installing ${missing[*]}" >&2
as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
