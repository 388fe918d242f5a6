#!/usr/bin/env bash
# check.sh BUILD: holds that build to every release in releases.txt, which has a version and its
# commit on each line. Run it from the root. docs/compatibility.md states the promises.
set -euo pipefail
shopt -s inherit_errexit failglob
build=$1
# shellcheck source=tests/release/common.sh
source tests/release/common.sh

# Too large to freeze: text of many chunks, with long strings and keys, and numbers of every length.
write_large_document() {
    awk 'BEGIN {
        for (long = "é"; length(long) < 70000;) long = long long
        print "{:Long: [\"" long "\", \"\\n" long "\"] :" long ": 1 :Rows: ["
        for (i = 0; i < 3000; i++)
            printf "{:Id: \"n\\t%d\" :At: [%d, %.*f, -%d.5e%d]},\n", i, i * i * 977, i % 16, i / 7, i, i % 30
        print "]}"
    }' >"$work/large.vlk"
}

# run_programs NAME INCLUDE_FOLDER [FLAG...]: builds the C programs, and has them read every
# frozen set.
run_programs() {
    local programs=$work/programs/$1 file
    build_c "$programs" "${@:2}"
    "$programs/calls"
    for file in "$here"/{frozen/*/documents,binary/*}/*.vlk{,b}; do
        "$programs/list" "$file" | diff "${file%.*}.txt" - || fail "$1: $file reads differently"
    done
    "$programs/list" "$work/large.vlk" >/dev/null
    mkdir "$programs/saved"
    "$programs/save_game" write "$programs/saved"
    for file in "$here"/frozen/*/save_game "$programs/saved"; do
        "$programs/save_game" read "$file"
    done
    echo "ok  C programs, with the headers of $1"
}

# run_cpp NAME INCLUDE_FOLDER [FLAG...]
run_cpp() {
    link_program "$work/programs/$1/wrapper" c++ -std=c++17 -I"$2" "${@:3}" \
        "$here/programs/wrapper.cpp"
    "$work/programs/$1/wrapper"
    echo "ok  a C++ program, with the headers of $1"
}

# Only the inline paths call these helpers, so they show which way a program was compiled.
has_inline_paths() {
    [[ $(nm --undefined-only "$work/programs/$1/list") == *vlk_inline_* ]]
}

# exits STATUS COMMAND...
exits() {
    local status=0
    "${@:2}" >"$work/output" 2>&1 || status=$?
    ((status == $1)) || fail "${*:2} exits with $status, not $1:"$'\n'"$(<"$work/output")"
}

check_project() {
    exits 0 vlkcheck "$1"
    exits 0 vlkfmt --diff "$1"
    # The project's schemas and extensions are still in force.
    local file
    for file in level.vlk plain.prefab; do
        rm -rf "$work/project"
        cp -r "$1" "$work/project"
        echo '[]' >"$work/project/$file"
        exits 1 vlkcheck "$work/project"
    done
}

check_formatted() {
    local line
    while read -ra line; do
        exits 0 vlkfmt --diff "${line[@]:1}" "$1/formatted/${line[0]}"
        exits 0 vlkfmt --check "${line[@]:1}" "$1/formatted/${line[0]}"
    done <"$1/formatted/flags.txt"
    exits 0 vlkfmt --diff "$1/documents" "$1/save_game"
}

check_release() {
    local version=$1 frozen=$here/frozen/$1 released=$work/$1 include lost
    [[ -d $frozen ]] || fail "release $version has no frozen set; see freeze.sh"

    run_programs "$version" "$released/include"
    has_inline_paths "$version" || fail "the inline paths of $version were not compiled in"
    run_cpp "$version" "$released/include"

    for include in "$released/include" "$PWD/include"; do
        run_samples "$version" "$include" >"$work/samples.txt"
        diff "$frozen/samples.txt" "$work/samples.txt" ||
            fail "the samples of $version run differently, with the headers in $include"
    done
    echo "ok  the samples of $version, with its headers and with today's"

    check_project "$frozen/project"
    exits 0 vlkcheck "$released/samples"
    echo "ok  the project files and schemas of $version"
    check_formatted "$frozen"
    exits 0 vlkfmt --diff "$released/samples"
    echo "ok  what $version formatted is still formatted"

    lost=$(list_flags | LC_ALL=C comm -23 "$frozen/flags.txt" -)
    [[ -z $lost ]] || fail "these flags of $version are gone: $lost"
    echo "ok  the flags of $version"
    # From history, since `./dev abi --update` could drop a line from today's copy.
    tests/embed/abi.sh check include "$libraries/libvalkor.so" "$released/tests/embed/abi.txt"
}

# A folder for each version of the format, whose files are never written again.
check_patches() {
    local patch
    for patch in "$here"/patches/*/*.patch.vlk; do
        vlk patch - "$patch" <"${patch%.patch.vlk}.before.vlk" >"$work/patched.vlk"
        vlk diff "${patch%.patch.vlk}.after.vlk" "$work/patched.vlk" ||
            fail "$patch applies differently"
    done
    echo "ok  patches of every version"
}

check_patches
write_large_document
mapfile -t releases <"$here/releases.txt"
((${#releases[@]})) || fail "releases.txt is empty"
for release in "${releases[@]}"; do
    extract "${release% *}" "${release#* }"
    check_release "${release% *}"
done

run_programs today include
run_programs "today and VLK_NO_INLINE" include -DVLK_NO_INLINE
if has_inline_paths "today and VLK_NO_INLINE"; then
    fail "VLK_NO_INLINE left inline paths in the program"
fi
run_cpp "today and VLK_NO_INLINE" include -DVLK_NO_INLINE
