#!/usr/bin/env bats
# Which code counts as a variant's, and what is known to have run of it.
load common

# Builds the fixture's helpers with this toolchain and these flags, each in another kind of place.
place_helpers() {
    local tools=$1
    shift
    local flags=("$@") folder=targets/platform/linux
    assemble() {
        "$tools-gcc" "${flags[@]}" -x assembler-with-cpp -DNAME="$1" -DSECTION="${2:-.text}" \
            -c helper.asm -o "prebuilt (1)/$1.o"
    }
    rm -rf "prebuilt (1)"
    mkdir -p "prebuilt (1)" "$folder"
    printf '#define NAME in_platform_folder\n#define SECTION .text\n' | cat - helper.asm >"$folder/helper.S"
    for name in in_archive in_thin_archive in_searched_library in_object mem_like_libc; do
        assemble "$name"
    done
    assemble in_own_section .fast_code
    "$tools-gcc" "${flags[@]}" -O2 -x c -c - -o "prebuilt (1)/compiled.c.o" <<<"#line 1 \"compiled.c\"
$(cat compiled.txt)"
    (
        cd "prebuilt (1)" || exit
        "$tools-ar" rcs libplain.a in_archive.o in_own_section.o mem_like_libc.o compiled.c.o
        "$tools-ar" rcsT libthin.a in_thin_archive.o
        "$tools-ar" rcs libsearched.a in_searched_library.o
    )
    echo 'sources = "prebuilt (1)/{libplain.a,libthin.a,in_object.o}"' >lanecheck.ini
}

check_helpers() {
    expect "$1" check . --cases 5 --ldflags "'-L$PWD/prebuilt (1)' -lsearched" --format json "${@:2}"
}

@test "a helper is audited whatever its folder, file, section or name" {
    use_fixture helpers
    place_helpers aarch64-linux-gnu
    check_helpers 1 --target aarch64
    holds '[.results[].fault.kind] | length == 8 and unique == ["stack"]'
    place_helpers aarch64-linux-gnu -DCORRECT
    check_helpers 0 --target aarch64 --cflags -DCORRECT
}

@test "and however the variant gets there" {
    use_fixture detours
    helper() {
        sed "s/NAME/$1/g; s/SECTION/.text/" "$ROOT/tests/fixtures/helpers/helper.asm"
    }
    helper keep >keep.S
    helper lc_untyped | grep -v '[.]type\|[.]size' >a_label.S
    printf 'base = aarch64\nldflags = extra.o\n' >mine.ini
    check_detours() {
        helper in_targets_object | aarch64-linux-gnu-gcc "$2" -x assembler-with-cpp -c - -o extra.o
        expect "$1" check . --target mine.ini --cases 5 --cflags "$2" --format json
    }
    check_detours 1 -DWRONG
    holds '[.results[].fault.kind] | length == 6 and unique == ["stack"]'
    check_detours 0 -DCORRECT
}

# bats test_tags=full
@test "also through the linker's veneers between Thumb and Arm code" {
    use_fixture helpers
    place_helpers arm-none-eabi -march=armv7-a -mfpu=neon -mfloat-abi=hard -marm
    check_helpers 1 --target armv7
    holds '[.results[].fault.kind] | length == 8 and unique == ["stack"]'
}

@test "a kernel is searched and covered alike beside its neighbours, alone and in a shard" {
    rows() {
        expect 0 check "$ROOT/tests/fixtures/neighbours" --target aarch64 --opt O0 --coverage --format json "$@"
        jq -c '.results[] | [.kernel, .cases, .unreached, .coverage]' <<<"$output"
    }
    whole=$(rows)
    output=$whole holds -s 'length == 9 and all(.[2] > 0 and .[3].executed < .[3].instructions)'
    [ "$(rows --kernel b && rows --kernel d)" = "$(grep '^\["[bd]"' <<<"$whole")" ]
    [ "$( (rows --shard 1/2 && rows --shard 2/2) | sort)" = "$whole" ]
}
