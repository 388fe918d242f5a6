#!/usr/bin/env bash
# promises.sh ROOT
# Checks that each test which the manual names, as `area: suite/test` or `suite/test`, exists.
set -euo pipefail
cd "$1"

named=0 missing=0
# shellcheck disable=SC2016 # the backticks are Markdown's
while IFS=/ read -r suite name; do
    named=$((named + 1))
    [[ $name == *'*' ]] && name=${name%'*'} || name+='[,)]'
    if ! grep -rqE --include='*.c' "^Test\($suite, $name" tests; then
        echo "The manual names $suite/$name, and there is no such test."
        missing=$((missing + 1))
    fi
done < <(grep -ohP '`([a-z]+: )?\K[a-z_]+/[a-z0-9_]*\*?(?=`)' docs/{limits,saving}.md |
    grep -vE '^(suite|tests|fuzz|src|samples|build)/')

echo "$named tests are named, and $missing of them missing."
((named > 0 && missing == 0))
