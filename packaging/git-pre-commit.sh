#!/bin/sh
# A git pre-commit hook that refuses invalid or unformatted Valkor files.
# Copy it to .git/hooks/pre-commit, and make it executable.
# shellcheck disable=SC2016 # the inner shells expand what is in single quotes
set -euf

# The files to check. Add any extension of your own here.
set -- ':(icase)*.vlk' ':(icase)*.lyr'
if git diff --cached --quiet --diff-filter=d -- "$@"; then
    exit 0
fi

# What is staged may not be what is in the working tree, so it is checked in a copy.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
copy=$scratch/copy
git diff --cached --name-only -z --diff-filter=d -- "$@" >"$scratch/changed"

# Takes lines of `git ls-files --stage`. An index of its own has no files marked as being outside a
# sparse checkout, so git writes those too.
check_out() (
    GIT_INDEX_FILE=$scratch/index
    export GIT_INDEX_FILE
    rm -f "$GIT_INDEX_FILE"
    git -c core.sparseCheckout=false -c core.splitIndex=false update-index --index-info
    git -c core.sparseCheckout=false checkout-index --all --force --prefix="$copy/"
)

# A schema can have any name, so the project files are asked for the last part of each.
check_out_schemas() (
    names=$(find "$copy" -name .valkor -exec vlk get --json {} Schemas \; 2>/dev/null |
        sed -n 's|.*["/]\([^"/][^"/]*\)",\{0,1\}$|*\1|p')
    IFS='
'
    # shellcheck disable=SC2086 # each line is one pathspec
    [ -z "$names" ] || git ls-files --stage -- $names | check_out
)

# A schema asks only whether an asset exists, so an empty file stands in for each one that is staged,
# in a submodule, or kept out of git on purpose. One that somebody forgot to add stays missing.
add_empty_assets() {
    {
        git ls-files -z --recurse-submodules
        git ls-files -z --others --ignored --exclude-standard
    } | (cd "$copy" && xargs -0 sh -c 'for file; do
        case $file in */*) [ -d "${file%/*}" ] || mkdir -p -- "${file%/*}" ;; esac
        [ -e "$file" ] || [ -L "$file" ] || true >"$file"
    done' sh)
}

check_contents() {
    (cd "$copy" && xargs -0 vlkcheck --force-exclude -- <"$scratch/changed")
}

# Where git converts line endings they differ from one checkout to the next, so either kind passes.
check_layout() {
    autocrlf=$(git config --type=bool-or-str core.autocrlf || echo false)
    xargs -0 git --literal-pathspecs ls-files -z --eol -- <"$scratch/changed" |
        (cd "$copy" && xargs -0 sh -c 'autocrlf=$1 status=0 tab=$(printf "\t")
        shift
        for entry; do
            file=${entry#*"$tab"}
            case $autocrlf:${entry%%"$tab"*} in
            *attr/-text* | false:*"attr/ "*) eol= ;;
            *) head -n 1 -- "$file" | grep -q "$(printf "\r")" && eol=--eol=crlf || eol=--eol=lf ;;
            esac
            vlkfmt --diff --force-exclude $eol -- "$file" || status=1
        done
        exit $status' sh "$autocrlf")
}

{
    git ls-files --stage -- "$@" '*.valkor'
    git ls-files --stage | sed -n '/^120000 /p' # links
} | check_out
check_out_schemas

# Listing the assets of a large game takes a while, so that waits until something is found wrong.
if ! check_contents >"$scratch/report" 2>&1; then
    add_empty_assets
    check_contents
else
    cat "$scratch/report"
fi
check_layout
