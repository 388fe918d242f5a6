#!/usr/bin/env bash
# compile_checks.sh ROOT COMPILER [FLAG...]
# A field of the wrong type must be an error, and not just a warning. So must a C++ type that
# cannot be moved as bytes.
set -u
root=$1
shift
compile=("$@" -fsyntax-only -I"$root/include" "$root/tests/bind/declarations.c")

"${compile[@]}" -DWRONG=0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror || exit
last=9
[[ $* != *-xc++* ]] || last=12
for ((wrong = 1; wrong <= last; wrong++)); do
    if "${compile[@]}" -DWRONG=$wrong -w 2>/dev/null; then
        echo "declarations.c compiles with WRONG=$wrong" >&2
        exit 1
    fi
done
