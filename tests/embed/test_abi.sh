#!/usr/bin/env bash
# test_abi.sh INCLUDE_DIR LIBRARY: the ABI check refuses each kind of break, and allows growth.
set -euo pipefail

abi=$(dirname "$0")/abi.sh
include=$1 library=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$abi" list "$include" "$library" >"$work/baseline"
cp -r "$include/valkor" "$work"

# after EDIT WORDS: once valkor.h is edited so, the check says this.
after() {
    sed "$1" "$include/valkor/valkor.h" >"$work/valkor/valkor.h"
    local said status=0
    said=$("$abi" check "$work" "$library" "$work/baseline" 2>&1) || status=$?
    if [[ "$said (exit $status)" != *$2* ]]; then
        echo "After $1, the ABI check did not say '$2' but: $said (exit $status)" >&2
        exit 1
    fi
}

after '/ vlk_pop(/d' '> vlk_pop*exit 1'
after 's/size_t vlk_size(/int vlk_size(/' 'function vlk_size:*exit 1'
after 's/uint32_t line, column;/uint32_t column, line;/' 'field vlk_error.line:*exit 1'
after 's/bool refuse_duplicates;/& void *more;/' 'struct vlk_options has size*exit 1'
after 's/^    VLK_EOL_LF,/VLK_EOL_CR, &/' 'enum VLK_EOL_LF = 1*exit 1'
after 's/MAX_DEPTH 512/MAX_DEPTH 256/' 'macro VLK_DEFAULT_MAX_DEPTH 512*exit 1'
after 's/^    VLK_EOL_CRLF/&, VLK_EOL_CR/; s/void \*reserved\[2\];/void *more, *reserved[1];/' \
    'are new. (exit 0)'
echo "The ABI check refused each break, and allowed growth."
