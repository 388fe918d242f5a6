#!/usr/bin/env bash
# sample.sh FOLDER C_PROGRAM CPP_PROGRAM
# The C++ scene sample saves the same bytes as the C one, and its inspector shows the same values.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
c=$(realpath "$2")
cpp=$(realpath "$3")
cd "$1"

for world in world.vlk world_v1.vlk; do
    for ending in vlk vlkb; do
        "$c" "$world" "$work/c.$ending"
        "$cpp" "$world" "$work/cpp.$ending"
        cmp "$work/c.$ending" "$work/cpp.$ending"
    done
    "$c" --quicksave "$world" >"$work/c.txt"
    "$cpp" --quicksave "$world" | diff "$work/c.txt" -
    # The types, in parentheses, have other names.
    "$c" "$world" | sed 's/  (.*//' >"$work/c.txt"
    "$cpp" "$world" | sed 's/  (.*//' | diff "$work/c.txt" -
done
