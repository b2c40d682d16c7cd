#!/usr/bin/env bash
# Holds the harness to its structure: a folder uses only those before it, and no file calls one that
# calls it back. The arguments are an object for each source, at build/KIND/PATH.o.
set -euo pipefail

shared="include model"
guest="$shared generate guest guest/state guest/memory guest/checks guest/api guest/driver guest/server probe"
host="$shared host/base host/target host/isa host/image host/project host/build host/run host/result host/session"
host+=" host/cache host/shrink host/audit host/golden host/check host/mutate host/draft host/bench/models host/bench host/report host/commands"

# Each of these prints lines of "USER USED", as paths under harness/.
calls() {
    nm -A -g "$@" | sed -E 's|^[^:]*harness/||; s|\.o:[0-9a-f]*|.c|' | awk '
        $2 == "U" { uses[$1 " " $3] } $2 != "U" { home[$3] = $1 }
        END { for (use in uses) { split(use, part); if (part[2] in home) print part[1], home[part[2]] } }'
}

includes() {
    grep -r --exclude-dir=template --exclude=guest.c '^#include "' harness | awk -F'[:"]' '{
        path = $1; sub(/[^\/]*$/, $3, path)
        while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
        sub(/^harness\//, "", $1); sub(/^harness\//, "", path); print $1, path }'
}

calls=$(calls "$@" | sort -u)
{
    echo "$calls"
    includes
} | awk -v guest="$guest" -v host="$host" '
    function rank(order, file,    layers, count, i) {
        sub(/\/[^\/]*$/, "", file); sub(/^include\/.*/, "include", file)
        count = split(order, layers)
        for (i = 1; i <= count; i++) if (layers[i] == file) return i
        return 0
    }
    {
        order = rank(guest, $1) ? guest : host
        if (!rank(order, $2) || rank(order, $2) > rank(order, $1)) { print "layers: " $1 " may not use " $2; bad = 1 }
    }
    END { exit bad }'

tsort <<<"$calls" >/dev/null || {
    echo "layers: those files call each other in a circle" >&2
    exit 1
}
