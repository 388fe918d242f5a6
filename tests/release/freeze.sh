#!/usr/bin/env bash
# freeze.sh VERSION BUILD: has a build of that release write tests/release/frozen/VERSION.
# Run it once, from the root, after adding the release to releases.txt.
set -euo pipefail
version=$1 build=$2
# shellcheck source=tests/release/common.sh
source tests/release/common.sh

[[ $(vlk --version) == *" $version" ]] || fail "$build is not a build of $version"
extract "$version" "$(awk -v version="$version" '$1 == version { print $2 }' "$here/releases.txt")"
build_c "$work/programs" "$work/$version/include"

inputs=$here/inputs
mkdir -p "$here/frozen"
mkdir "$here/frozen/$version" || fail "a frozen set is never written again"
cd "$here/frozen/$version"
mkdir documents save_game formatted project project/scratch

# repeated COUNT TEXT: a list of them.
repeated() {
    awk -v count="$1" -v text="$2" \
        'BEGIN { while (count--) all = all (all ? "," : "") text; print "[" all "]" }'
}

vlkfmt "$inputs/values.vlk" >documents/values.vlk
vlkfmt --style varkor "$inputs/plain.vlk" >documents/varkor.vlk
echo '"alone"' | vlkfmt >documents/scalar.vlk
echo '{}' | vlkfmt >documents/empty.vlk
# So many Values in so few bytes that the .vlkb file has to pad its root.
{ echo '// vlkfmt: keep' && repeated 120 '[[[[[[[[1]]]]]]]]'; } | vlkfmt >documents/padded.vlk
for file in documents/*.vlk; do
    vlk convert "$file" "${file}b"
    "$work/programs/list" "$file" >"${file%.vlk}.txt"
done

"$work/programs/save_game" write save_game

vlkfmt "$inputs/project.vlk" >project/.valkor
cp "$inputs"/level{,.schema}.vlk project
cp "$inputs/plain.vlk" project/plain.prefab
vlk infer "$inputs/plain.vlk" >project/inferred.schema.vlk
echo '{ This is excluded.' >project/scratch/invalid.vlk
vlkfmt -w project

# formatted NAME INPUT FLAG...
formatted() {
    vlkfmt "${@:3}" - <"$2" >"formatted/$1.vlk"
    echo "$1.vlk" "${@:3}" >>formatted/flags.txt
}
formatted plain "$inputs/plain.vlk"
formatted plain-filled "$inputs/plain.vlk" --width 40 --style standard
formatted varkor-filled "$inputs/plain.vlk" --style varkor --width 60 --indent 1 --eol crlf
formatted comments "$inputs/comments.vlk"
formatted comments-filled "$inputs/comments.vlk" --width 30 --indent 4 --eol lf
# As an editor on Windows may save it: a byte order mark, CR LF, and no last line break.
formatted comments-windows <(printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$inputs/comments.vlk" | head -c -2)

run_samples "$version" include >samples.txt
list_flags >flags.txt
