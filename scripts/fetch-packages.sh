#!/usr/bin/env bash
# Unpacks Debian packages into a directory, from this system's mirror, without installing them.
# Usage: fetch-packages.sh DIRECTORY ARCHITECTURE SUITE_SUFFIX PACKAGE...
# SUITE_SUFFIX is "" for the system's own release, or "-backports".
set -euo pipefail

fail() {
    echo "fetch-packages: $*" >&2
    exit 2
}

[ $# -ge 4 ] || fail "usage: $0 DIRECTORY ARCHITECTURE SUITE_SUFFIX PACKAGE..."
directory=$1 architecture=$2 suffix=$3
shift 3
command -v apt-get >/dev/null || fail "needs apt; unpack $* for $architecture into $directory"

# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
# shellcheck disable=SC2016 # the placeholders are apt's
mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
    awk -v release="$release" '$1 == release && $2 == "main" && !found++ { print $3 }')
[ -n "$mirror" ] || fail "apt has no source for '$release main'"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/cache" "$work/packages"
echo "deb $mirror $release$suffix main" >"$work/sources.list"
private=(-qq -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache"
    -o Dir::State::status=/dev/null -o "Dir::Etc::sourcelist=$work/sources.list"
    -o Dir::Etc::sourceparts=- -o "APT::Architecture=$architecture"
    -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)"
    -o Acquire::Languages=none)

echo "fetching $* for $architecture" >&2
apt-get "${private[@]}" update || fail "cannot read the package lists of $release$suffix"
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
