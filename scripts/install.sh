#!/usr/bin/env bash
# Usage: install.sh install|uninstall ROOT
set -euo pipefail
action=$1 root=${2/#\~\//$HOME/}

# The command finds share/lanecheck beside its own bin/.
data=$root/share/lanecheck
declare -A files=(
    [build/lanecheck]=bin/lanecheck
    [packaging/lanecheck.1]=share/man/man1/lanecheck.1
    [packaging/completion.bash]=share/bash-completion/completions/lanecheck
    [packaging/LanecheckConfig.cmake]=share/cmake/Lanecheck/LanecheckConfig.cmake
    [harness/include/lanecheck.h]=include/lanecheck.h
    [harness/include/lanecheck/internal.h]=include/lanecheck/internal.h
    [harness/include/lanecheck/idle.h]=include/lanecheck/idle.h
    [harness/include/lanecheck/types.h]=include/lanecheck/types.h
)

# Also before installing: every source in there is compiled, so none may be left from an older one.
for directory in harness prebuilt targets/*/; do
    rm -rf "${data:?}/$directory"
done

if [ "$action" = uninstall ]; then
    for file in "${files[@]}"; do
        rm -f "$root/$file"
    done
    for file in targets/*.ini; do
        rm -f "$data/$file"
    done
    for directory in "$data/targets" "$data" "$root/share/cmake/Lanecheck" "$root/include/lanecheck"; do
        [ ! -d "$directory" ] || rmdir --ignore-fail-on-non-empty "$directory"
    done
    exit 0
fi

for file in "${!files[@]}"; do
    install -D -m "$([ "$file" = build/lanecheck ] && echo 755 || echo 644)" "$file" "$root/${files[$file]}"
done
find harness targets -path harness/host -prune -o -type f -print | while read -r file; do
    install -D -m 644 "$file" "$data/$file"
done

# A build of the sample leaves the guests in its cache. lanecheck uses those as long as the
# compilers stay the same.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
command=$(realpath "$root/bin/lanecheck")
(
    cd "$work"
    export XDG_CACHE_HOME=$work
    "$command" new sample >/dev/null 2>&1
    "$command" list sample >/dev/null
) || echo "not every guest could be built now; the first check will try again" >&2
for file in "$work"/lanecheck/*; do
    [ ! -f "$file" ] || install -D -m 644 -t "$data/prebuilt" "$file"
done
echo "installed $root/bin/lanecheck"
