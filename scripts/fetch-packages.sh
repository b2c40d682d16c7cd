#!/usr/bin/env bash
# Unpacks Debian packages into a directory, from this system's mirror, without installing them.
# Usage: fetch-packages.sh DIRECTORY ARCHITECTURE SUITE PACKAGE...
# SUITE is a release's name, such as trixie, or "" for the system's own.
set -euo pipefail

fail() {
    echo "fetch-packages: $*" >&2
    exit 2
}

[ $# -ge 4 ] || fail "usage: $0 DIRECTORY ARCHITECTURE SUITE PACKAGE..."
directory=$1 architecture=$2 suite=$3
shift 3
command -v apt-get >/dev/null || fail "needs apt; unpack $* for $architecture into $directory"

# shellcheck source=/dev/null
[ -n "$suite" ] || suite=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
mirror=$("$(dirname "$0")/apt-mirror.sh")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache" "$work/packages"
echo "deb $mirror $suite main" >"$work/sources.list"
private=(-qq -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache"
    -o Dir::State::status=/dev/null -o "Dir::Etc::sourcelist=$work/sources.list"
    -o Dir::Etc::sourceparts=- -o "APT::Architecture=$architecture"
    -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)"
    -o Acquire::Languages=none)

echo "fetching $* for $architecture" >&2
apt-get "${private[@]}" update || fail "cannot read the package lists of $suite"
(cd "$work/packages" && apt-get "${private[@]}" download "$@") || fail "cannot download $*"

# By rename, so that an interrupted run leaves no half of a directory.
rm -rf "$directory.partial"
mkdir -p "$directory.partial"
for package in "$work"/packages/*.deb; do
    dpkg-deb -x "$package" "$directory.partial"
    dpkg-deb -W "$package" >>"$directory.partial/versions"
done
rm -rf "$directory"
mv "$directory.partial" "$directory"
