#!/usr/bin/env bash
# mistakes.sh ROOT COMPILER [FLAG...]
# Each mistake in mistakes.cpp must give one compile error, which says what to do.
set -u
source=$1/tests/cpp/mistakes.cpp
compile=("${@:2}" -fsyntax-only -I"$1/include" "$source")

status=0
while read -r number words; do
    errors=$("${compile[@]}" -DMISTAKE="$number" 2>&1 | grep ' error: ')
    if [[ $errors != *"$words"* || $errors == *$'\n'* ]]; then
        printf 'Mistake %s should give one error with "%s", and gave:\n%s\n' \
            "$number" "$words" "$errors" >&2
        status=1
    fi
done < <(sed -nE 's|^#(el)?if MISTAKE == ([0-9]+) +// |\2 |p' "$source")
exit "$status"
