#!/usr/bin/env bash
# abi.sh list INCLUDE_DIR LIBRARY: prints the binary interface, one fact a line.
# abi.sh check INCLUDE_DIR LIBRARY BASELINE: fails if a fact of the baseline no longer holds.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$0")
include=$2 library=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for header in valkor.h "$include"/valkor/*.h; do
    echo "#include <valkor/${header##*/}>"
done >"$work/headers.h"

{
    echo 'int main(void) {'
    clang -std=c11 -I"$include" -fsyntax-only -Xclang -ast-dump=json "$work/headers.h" |
        jq --raw-output --from-file "$here/abi.jq"
    echo '}'
} | clang -std=c11 -I"$include" -include "$work/headers.h" -x c - -o "$work/print"

{
    "$work/print" | sed "s/\b_Bool\b/bool/g" # which clang spells differently by version
    objdump -p "$library" | awk '$1 == "SONAME" { print "soname", $2 }'
    # A macro with parameters is compiled into its user, so only how it is called has to last.
    clang -std=c11 -I"$include" -dM -E "$work/headers.h" |
        sed -E '/^#define VLK_[A-Z]/!d; /^#define VLK_VERSION /d; s/^#define/macro/; s/ +$//
                /^macro \w+\(/ { s/\).*/)/; s/([(,])\w+/\1_/g }'
} | sort -u >"$work/facts"

if ! diff <(sed -En 's/^(function|variable) (\w+):.*/\2/p' "$work/facts" | sort) \
    <(nm -D --defined-only --format=just-symbols "$library" | sort) >&2; then
    echo "The headers (<) and the library (>) do not have the same symbols." >&2
    exit 1
fi

if [[ $1 == list ]]; then
    cat "$work/facts"
    exit
fi
lost=$(comm -23 "$4" "$work/facts")
if [[ $lost ]]; then
    printf 'The ABI may only grow, but these no longer hold:\n%s\n' "$lost" >&2
    exit 1
fi
echo "All $(wc -l <"$4") facts of the ABI hold, and $(comm -13 "$4" "$work/facts" | wc -l) are new."
