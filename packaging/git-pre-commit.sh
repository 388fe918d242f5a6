#!/bin/sh
# A git pre-commit hook that refuses invalid or unformatted Valkor files.
# Copy it to .git/hooks/pre-commit, and make it executable.
set -eu

set -- '*.vlk' '*.lyr'
if git diff --cached --quiet --diff-filter=d -- "$@"; then
    exit 0
fi

# What is staged may not be what is in the working tree, so it is checked in a copy, along with the
# project files and the schemas.
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT
git ls-files -z -- "$@" '*.valkor' | git checkout-index -z --stdin --prefix="$staged/"

git diff --cached --name-only -z --diff-filter=d -- "$@" | (
    cd "$staged"
    # shellcheck disable=SC2016 # the inner shell expands it
    xargs -0 sh -c 'vlkcheck -- "$@" && vlkfmt --diff -- "$@"' sh
)
