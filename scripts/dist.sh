#!/usr/bin/env bash
# Archives the sources. It needs no git, so an unpacked archive can make one too.
set -euo pipefail

version=$(sed -n 's/^static const char version\[\] = "\(.*\)";$/\1/p' harness/host/commands/main.c)
archive=build/lanecheck-$version.tar.gz
mkdir -p build
tar --create --gzip --file "$archive.partial" --sort=name --owner=0 --group=0 --numeric-owner \
    --exclude=.lanecheck --transform "s,^,lanecheck-$version/,S" \
    .ci .clang-format .clang-tidy .gitignore CHANGELOG.md LICENSE Makefile README.md \
    docs examples harness kernels packaging scripts targets tests
mv "$archive.partial" "$archive"
echo "$archive"
