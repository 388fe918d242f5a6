#!/bin/sh
# from_help.sh man|bash|zsh|fish PROGRAM
# Prints a program's man page or completion script. Both come from what the program says about
# itself, so they cannot fall behind it.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
name=$(basename "$2")
program=$(cd "$(dirname "$2")" && pwd)/$name
empty=$(mktemp -d)
trap 'rmdir "$empty"' EXIT
cd "$empty"

# choices [COMMAND] FLAG: the words that a flag takes, which it lists when given a wrong one. Some
# commands count their operands first.
choices() {
    for operands in '' a 'a b' 'a b c'; do
        # shellcheck disable=SC2086
        "$program" "$@" '?' $operands </dev/null 2>&1 || true
    done | sed -n "/ takes a /d; s/.* takes \(.*\), not '?'.*/\1/p" | sed 's/,//g; s/ or / /; q'
}

# describe [COMMAND]
describe() {
    echo "@command $*"
    "$program" "$@" --help
    for flag in $("$program" "$@" --help | sed -n 's/^  \(-.,\)\{0,1\} *\(--[a-z-]*\) [A-Z].*/\2/p'); do
        echo "@choices $flag $(choices "$@" "$flag")"
    done
}

description=$(
    describe
    for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p'); do
        describe "$command"
    done
)
printf '%s\n' "$description" |
    awk -v name="$name" -v version="$("$program" --version | sed 's/.* //')" \
        -f "$here/read_help.awk" -f "$here/write_$1.awk"
