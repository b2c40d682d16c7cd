#!/usr/bin/env bash
# Prints the address of the Debian mirror that this system's apt uses.
set -euo pipefail

# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
# shellcheck disable=SC2016 # the placeholders are apt's
apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
    awk -v release="$release" '$1 == release && $2 == "main" && !found++ { print $3 } END { exit !found }' || {
    echo "apt-mirror: this needs a Debian system whose apt has a source for '$release main'" >&2
    exit 2
}
