#!/usr/bin/env bats
# Users' text comes through every format intact, as an independent parser sees it.
# shellcheck disable=SC2016,SC2089,SC2090 # the quotes and dollars are data
load common

NAME='a<b>&"$x",y' DIRECTORY='é <&"$x, |;'\''#'

setup() {
    use_fixture scale
    sed -i 's/"shift"/"a<b>\&\\"$x\\",y"/; s/shift=3/a<b>\&\\"$x\\",y=3/' spec.c
    mkdir "$DIRECTORY"
    mv ./*.[ch] "$DIRECTORY"
    export NAME DIRECTORY
}

# Debian's own, which has Debian's modules.
python() {
    /usr/bin/python3 -c "import os, sys; name, directory = os.environ['NAME'], os.environ['DIRECTORY']
$1" <<<"$output"
}

@test "check: text, JSON and the replay command" {
    expect 1 check "$DIRECTORY" --target armv7 --cflags -DBREAK_TAIL
    has "$output" "n=11,$NAME=0"
    expect 1 check "$DIRECTORY" --target armv7 --cflags -DBREAK_TAIL --format json
    holds '.results[0].fault.params[env.NAME] == 0'
    eval "run -1 --separate-stderr $(jq -r '.results[0].fault.replay' <<<"$output") --format json"
    holds '.results[0] | .cases == 1 and .fault.index == 10'
}

@test "check: JUnit, for a pass and a failure" {
    sed -i '1i #define BREAK_TAIL' "$DIRECTORY/neon.c"
    expect 1 check "$DIRECTORY" --target armv7,cortex-m55 --format junit
    python "
import shlex
from junitparser import Failure, JUnitXml
report = JUnitXml.fromstring(sys.stdin.buffer.read())
failed, passed = [case for suite in report for case in suite]
assert (report.tests, report.failures, passed.name, passed.result) == (2, 1, 'scale_s16_mve', [])
failure, = failed.result
assert isinstance(failure, Failure) and failure.type == 'mismatch' and name in failure.text
assert directory in shlex.split(failure.text.splitlines()[-1])"
}

@test "bench: text, JSON, CSV, HTML and a baseline" {
    options=("$DIRECTORY" --target aarch64 --cc gcc)
    expect 0 bench "${options[@]}" --save "$DIRECTORY/base.json"
    has "$output" "n=1024,$NAME=3"
    expect 0 bench "${options[@]}" --baseline "$DIRECTORY/base.json" --format json
    holds 'all(.results[]; .params[env.NAME] == 3)'
    has "$stderr" "3 rows compared"
    expect 0 bench "${options[@]}" --set "$NAME=5" --format csv
    python "
import csv
assert [row['params'] for row in csv.DictReader(sys.stdin)] == ['n=1024,' + name + '=5'] * 3"
    expect 0 bench "${options[@]}" --format html
    python "
from html.parser import HTMLParser
text, tags, page = [], [], HTMLParser()
page.handle_data = text.append
page.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
page.feed(sys.stdin.read())
assert name in ''.join(text) and not any(tag in ('b', 'script', 'link', 'img') for tag, _ in tags)
assert sum('bar' in attributes.get('class', '') for _, attributes in tags) == 3"
}

@test "golden and list" {
    expect 0 golden "$DIRECTORY" --update
    has "$(cat "$DIRECTORY/golden/scale_s16.txt")" "param $NAME "
    expect 0 golden "$DIRECTORY" --format json
    holds '.results[0].golden == "pass"'
    expect 0 list "$DIRECTORY" --target armv7 --format json
    holds '.kernels[0].file == env.DIRECTORY + "/spec.c"'
}

@test "the build directory may have such a name too" {
    BUILD_DIR="$PWD/build $DIRECTORY"
    expect 0 bench "$DIRECTORY" --target cortex-m55 --cc gcc --format json
    holds 'all(.results[]; .cycles > 0)'
}

@test "a CSV cell that a spreadsheet would take for a formula stays text" {
    sed -i 's/"n"/"@n"/; s/"n=/"@n=/' "$DIRECTORY/spec.c"
    expect 0 bench "$DIRECTORY" --target aarch64 --cc gcc --format csv
    python "
import csv
rows = list(csv.reader(sys.stdin))
assert len({len(row) for row in rows}) == 1 and rows[1][5].startswith(chr(39) + '@n=')"
}

@test "the HTML's bars are scaled to the variants, and show the error" {
    expect 0 bench "$DIRECTORY" --target aarch64 --cc gcc --format html
    python "
import re
page = sys.stdin.read()
bars = dict(re.findall(r'class=.bar ([a-z ]+). style=.width: ([0-9.]+)', page))
assert float(bars['reference cut']) == 100 and float(bars['variant']) > 20
assert page.count('class=' + chr(34) + 'error') == 2"
}
