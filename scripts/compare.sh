#!/usr/bin/env bash
# Prints the library's costs beside kernels/peers.tsv, as the tables of docs/performance.md, and
# exits 1 if a goal is missed. The argument is a baseline or JSON report; without one, bench runs.
set -euo pipefail

report=${1:-build/bench.json}
[ $# -gt 0 ] || make -s bench FLAGS="--format json" >"$report"
jq -r --rawfile peers kernels/peers.tsv -f scripts/compare.jq "$report" | awk '1; /^MISSED/ { missed = 1 } END { exit missed }'
