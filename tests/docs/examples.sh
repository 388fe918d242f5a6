#!/usr/bin/env bash
# examples.sh ROOT SHARED_LIBRARY VLKCHECK [PAGE...]
# Tries the fenced examples of the manual, as docs/internals.md describes.
set -uo pipefail
shopt -s nullglob

root=$(realpath "$1")
libraries=$(dirname "$(realpath "$2")")
PATH=$(dirname "$(realpath "$3")"):$PATH
shift 3
if (($# == 0)); then
    # ./dev python names the other pages.
    mapfile -t pages < <(grep -LxF '<!-- The examples need the Python package. -->' \
        "$root"/README.md "$root"/docs/*.md)
    set -- "${pages[@]}"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tried=0 failed=0

# So that the commands in a page work as they do for a reader who has installed Valkor.
printf '%s\n' 'Name: valkor' 'Description: this build' 'Version: 0' \
    "Cflags: -I\"$root/include\" ${SANITIZE:-}" \
    "Libs: -L\"$libraries\" \"-Wl,-rpath,$libraries\" -lvalkor" >"$work/valkor.pc"
export VALKOR=$root PKG_CONFIG_PATH=$work GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@invalid
# shellcheck disable=SC2317 # the examples call it
cc() {
    # shellcheck disable=SC2086 # it is a list of words
    command ${CC:-cc} "$@"
}
export -f cc

# build_and_run LANGUAGE: for the example so far in that language.
build_and_run() {
    local source=$work/program.$1 compiler header
    if grep -q '^int main(' "$work/example.$1"; then
        cp "$work/example.$1" "$source"
    else
        {
            printf '#include <%s.h>\n' stddef stdio stdlib string
            for header in valkor.h "$root"/include/valkor/*.{h,"${1/c/h}"}; do
                echo "#include <valkor/${header##*/}>"
            done
            awk -f "$root/tests/docs/wrap.awk" "$work/example.$1"
        } >"$source"
    fi
    case $1 in
    c) compiler="${CC:-cc} -std=c11" ;;
    cpp) compiler="${CXX:-c++} -std=c++17 -fno-exceptions -fno-rtti" ;;
    esac
    # shellcheck disable=SC2086 # both are lists of words
    $compiler ${SANITIZE:-} -Wall -Wpedantic -Werror -Wno-unused -I"$root/include" "$source" \
        -o "$work/program" -L"$libraries" -Wl,-rpath,"$libraries" -lvalkor -lm &&
        capture "$work/program"
}

capture() {
    timeout 60 "$@" >"$work/printed" 2>&1 </dev/null || ! cat "$work/printed"
}

# try LANGUAGE WORD...: for the block in $work/block. Returns 99 if there is nothing to try.
try() {
    local word
    for word; do
        [[ $word != file=* ]] || install -D -m 644 "$work/block" "${word#file=}"
    done
    case " $* " in
    *" output "*) # a fence cannot show the lack of a last newline, so awk adds one
        awk 1 "$work/printed" | diff -u --label written --label printed "$work/block" -
        ;;
    " c "* | " cpp "*)
        [[ $* == *continued* ]] || : >"$work/example.$1"
        cat "$work/block" >>"$work/example.$1"
        build_and_run "$1"
        ;;
    " vlk invalid "*)
        vlkcheck --strict - <"$work/block"
        (($? == 1))
        ;;
    " vlk "*) vlkcheck --strict - <"$work/block" ;;
    " sh run "*) capture bash -e "$work/block" ;;
    " python run "*) capture python3 "$work/block" ;;
    *) return 99 ;;
    esac
}

try_page() {
    local line number=0 start=0 margin words
    rm -rf "$work/page" "$work/printed"
    if grep -qxF '<!-- The examples start in an empty folder. -->' "$1"; then
        mkdir "$work/page"
    else
        cp -r "$root/samples" "$work/page"
    fi
    while IFS= read -r -u 3 line; do
        number=$((number + 1))
        if [[ ! $line =~ ^(\ *)\`\`\`(.*) ]]; then
            ((start == 0)) || printf '%s\n' "${line#"$margin"}" >>"$work/block"
        elif ((start == 0)); then
            start=$number margin=${BASH_REMATCH[1]}
            read -ra words <<<"${BASH_REMATCH[2]}"
            : >"$work/block"
        else
            (cd "$work/page" && try "${words[@]}") >"$work/report" 2>&1
            case $? in
            0) tried=$((tried + 1)) ;;
            99) ;;
            *)
                tried=$((tried + 1)) failed=$((failed + 1))
                echo "$1:$start: error: this example failed"
                cat "$work/report"
                ;;
            esac
            start=0
        fi
    done 3<"$1"
}

for page; do
    try_page "$page"
done
echo "$tried examples, $failed failed"
((tried > 0 && failed == 0))
