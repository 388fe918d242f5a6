#!/usr/bin/env bash
# helps.sh PREFIX: tries the installed man pages and completion, with man's formatter and each shell.
set -euo pipefail

share=$1/share
PATH=$1/bin:$PATH

fail() {
    echo "$*" >&2
    exit 1
}

# Each of these prints what its shell offers for the last word of a command line.
in_bash() {
    read -ra COMP_WORDS <<<"$1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    # shellcheck source=/dev/null
    source "$share/bash-completion/completions/${COMP_WORDS[0]}.bash"
    "_${COMP_WORDS[0]}" "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

in_fish() {
    fish --no-config -c "source \$argv[1]; complete -C \$argv[2]" \
        "$share/fish/vendor_completions.d/${1%% *}.fish" "$1"
}

# zsh completes only on a terminal, so this types into one.
in_zsh() {
    timeout 20 zsh -f -s "$share/zsh/site-functions" "$1" <<'ZSH' | tr -d '\0'
zmodload zsh/zpty
zpty shell TERM=vt100 zsh -f -i
zpty -w shell "stty rows 200 columns 200; fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell "$2"$'\t\C-aprint fini""shed -- '
zpty -r shell screen '*finished*'$'\n'
print -r -- "$screen"
ZSH
}

# offers LINE WORD...
offers() {
    local shell word offered
    for shell in bash fish zsh; do
        offered=$("in_$shell" "$1")
        for word in "${@:2}"; do
            [[ $offered == *"$word"* ]] || fail "$shell does not offer $word for '$1': $offered"
        done
    done
}

mapfile -t commands < <(vlk --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print "vlk", $1 }')
for command in vlkfmt vlkcheck "${commands[@]}"; do
    page=$(groff -man -ww -Tascii -P-cbu -rLL=200n "$share/man/man1/${command%% *}.1" 2>&1)
    [[ $page != *troff:* ]] || fail "$page"
    mapfile -t flags < <($command --help | sed -n '/^Options:/,/^$/p' | cut -c1-24 | grep -o -- '--[a-z-]*')
    for word in "$command" "${flags[@]}"; do
        [[ $page == *"$word"* ]] || fail "the man page lacks $word, of $command"
    done
    offers "$command --" "${flags[@]}"
done
offers "vlk conv" convert
offers "vlkfmt --style v" varkor
offers "vlkcheck --dialect s" standard
offers "vlk convert --eol c" crlf
