#!/usr/bin/env bash
# Runs the API test and the tools in a new folder, and leaves all of their output there. Two
# platforms agree if their folders are the same.
# Usage: scenario.sh FOLDER BUILD SUFFIX [EMULATOR...]
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$1 build=$2 suffix=$3
emulator=("${@:4}")
export LC_ALL=C.UTF-8

# expect STATUS PROGRAM ARGUMENT...: standard output is a pipe, and so is any input given below.
expect() {
    local status=0 program=$build/src/tools/$2$suffix
    [[ -f $program ]] || program=$build/tests/cross/$2$suffix
    echo "\$ ${*:2}" | tee -a stderr.txt >>stdout.txt
    timeout 120 "${emulator[@]}" "$program" "${@:3}" 2>>stderr.txt | cat >>stdout.txt || status=$?
    if ((status != $1)); then
        tail -n 5 stderr.txt >&2
        echo "$folder: '${*:2}' gave exit $status, not $1" >&2
        exit 1
    fi
}

rm -rf "$folder"
mkdir -p "$folder"
cd "$folder"
cp -R "$root/samples" "$root/tests/binary/golden" .

levels='Ebenen ü/レベル 😀'
long=long/$(printf '%0100d/%0100d/%0100d' 1 2 3)
mkdir -p "$levels/skipped" "$long" broken
printf '{:Layout: {:Indent: 3} :Exclude: ["skipped/"]}' >"$levels/.valkor"
printf '\xEF\xBB\xBF{\r\n:Größe:   [1,2]\r\n:Name: "a"}' >"$levels/Дом.vlk"
for number in {1..20}; do
    printf '{:N:   %d}' "$number" >"$levels/$number.vlk"
done
printf '[1,2]' | tee read-only.vlk "$levels/skipped/a.vlk" >"$long/a.vlk"
chmod a-w read-only.vlk
printf '{\n\t:名前: "open\n  :B: [1 2]\n  :B: 3\n}' >broken/ü.vlk
printf '{:Nmae: 1 :Spawn: [1, "x"]}' >broken/level.vlk

expect 0 cross-api

expect 0 vlkcheck samples
expect 1 vlkcheck broken
for format in text json github sarif; do
    expect 1 vlkcheck --format "$format" --schema samples/schemas/level.vlk broken
done
expect 1 vlkcheck --dialect varkor golden/standard.vlk
expect 2 vlkcheck --größe

expect 1 vlkfmt --check -j4 'Ebenen ü' long
expect 1 vlkfmt --diff "$levels"
expect 0 vlkfmt -w -j4 'Ebenen ü' long
expect 0 vlkfmt --check 'Ebenen ü' long
expect 2 vlkfmt -w read-only.vlk
expect 0 vlkfmt --width 40 --eol crlf golden/standard.vlk

# In text mode Windows would change these line endings, and take the Ctrl-Z for the end.
printf '[\r\n1, // one\r\n2]\r\n' | expect 0 vlkfmt
printf '[\n1, // one\n2]\n' | expect 0 vlkfmt
printf '[1]\r\n\x1A[2]' | expect 1 vlkcheck -
expect 0 vlk set "$levels/Дом.vlk" Name 'zwei "Wörter" \ 😀'
expect 0 vlk get "$levels/Дом.vlk" 'Größe[1]'
expect 0 vlk convert samples/level.vlk "$levels/レベル.json"
expect 0 vlk convert "$levels/レベル.json" -
expect 0 vlk infer "$levels"
printf '{\r\n  :Größe: 1\r\n  :B: [1, 2]\r\n}\r\n' >base.vlk
sed 's/: 1/: 2/' base.vlk >ours-ü.vlk
sed 's/2]/2, 3]/' base.vlk >theirs.vlk
sed 's/: 1/: 3/' base.vlk >rival.vlk
expect 1 vlk diff ours-ü.vlk theirs.vlk
expect 0 vlk merge base.vlk ours-ü.vlk theirs.vlk
expect 1 vlk merge base.vlk rival.vlk ours-ü.vlk

frame() {
    local LC_ALL=C message="{\"jsonrpc\":\"2.0\",$1}"
    printf 'Content-Length: %d\r\n\r\n%s' "${#message}" "$message"
}
document='"textDocument":{"uri":"untitled:ü","version":1,"text":"{:😀:1\r\n:😀:[1,2]}"}'
{
    frame '"id":1,"method":"initialize","params":{"capabilities":{}}'
    frame '"method":"textDocument/didOpen","params":{'"$document}"
    frame '"id":2,"method":"textDocument/formatting","params":{'"$document}"
    frame '"id":3,"method":"shutdown"'
    frame '"method":"exit"'
} | expect 0 vlk lsp

expect 0 vlk get - '{}' < <(cat golden/standard.vlkb)
