#!/usr/bin/env bash
# compile_checks.sh ROOT COMPILER [FLAG...]
# A field of the wrong type must be an error, and not just a warning.
set -u
root=$1
shift
compile=("$@" -fsyntax-only -I"$root/include" "$root/tests/bind/declarations.c")

"${compile[@]}" -DWRONG=0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror || exit
for wrong in 1 2 3 4 5 6 7 8 9; do
    if "${compile[@]}" -DWRONG=$wrong -w 2>/dev/null; then
        echo "declarations.c compiles with WRONG=$wrong" >&2
        exit 1
    fi
done
