#!/usr/bin/env bash
# Checks FFmpeg's and x264's NEON code, and benchmarks it beside the library's. It exits 1 unless
# the failures are exactly those of examples/findings.txt.
set -euo pipefail

work=build/peers
for architecture in arm64 armhf; do
    [ -d "$work/$architecture" ] ||
        scripts/fetch-packages.sh "$work/$architecture" "$architecture" "" libavcodec-dev libx264-dev
done
sort -u "$work"/*/versions

peers=(examples/ffmpeg examples/x264 --build-dir "$work/lanecheck" --format json)
build/lanecheck check "${peers[@]}" >"$work/check.json" || [ $? -eq 1 ]
jq -r '.results[] | select(.status != "pass") | "\(.kernel) \(.fault.kind // .reason)"' "$work/check.json" |
    LC_ALL=C sort -u >"$work/findings.txt"

show_finding() {
    local replay
    replay=$(jq -r --arg kernel "$1" \
        'first(.results[] | select(.kernel == $kernel) | .fault.replay | values)' "$work/check.json")
    printf '\n%s\n' "$2"
    { bash -c "$replay" || true; } | sed '/^$/,$d'
}

show_finding h264_ffmpeg_biweight_16 "FFmpeg's weighting wraps at 16 bits:"
show_finding h264_x264_weight_16 "x264's is not made for negative weights:"
show_finding ffmpeg_sad_xy2_16 "One of FFmpeg's SAD functions loses a callee-saved register:"
printf '\n%s\n\n' "$(jq -r '.results | group_by(.status) | map("\(length) \(.[0].status)") | join(", ")' "$work/check.json")"

build/lanecheck bench kernels/weight kernels/absdiff "${peers[@]}" --variant '*_neon' \
    --kernel "$(jq -rn -L scripts 'include "peers"; calls | flatten | map(values) | join(",")')" \
    >"$work/bench.json"
jq -r -L scripts 'include "peers"; table' "$work/bench.json"

diff <(grep -v '^#' examples/findings.txt) "$work/findings.txt" || {
    echo "peers: the findings differ from examples/findings.txt (<: not found, >: new)" >&2
    exit 1
}
printf '\nThe failures are the known findings.\n'
