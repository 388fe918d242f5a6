# Where nothing is offered, `-o default` completes file names.
function offer(c,    f, all) {
    print "        case $previous in"
    for (f = 1; f <= flags[c]; f++) {
        all = all " --" flag[c, f]
        if (value[c, f] == "")
            continue
        printf "        %s--%s) ", (letter[c, f] == "" ? "" : "-" letter[c, f] " | "), flag[c, f]
        print takes_file(c, f) ? ";;" : "words='" choices[c, f] "' files=0 ;;"
    }
    print "        *) [[ $current != -* ]] || words='" substr(all, 2) "' ;;"
    print "        esac"
    print "        ;;"
}

END {
    print "_" name "() {"
    print "    local current=$2 previous=$3 words='' files=1"
    print "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    case $COMP_CWORD:${COMP_WORDS[1]} in"
    if (last > 0) {
        printf "    1:*) files=0 words='"
        for (c = 1; c <= last; c++)
            printf "%s ", command[c]
        print "--help --version' ;;"
    }
    for (c = last > 0; c <= last; c++) {
        print "    *" (c > 0 ? ":" command[c] : "") ")"
        offer(c)
    }
    print "    esac"
    print "    ((files)) || compopt +o default 2>/dev/null"
    print "    # shellcheck disable=SC2207"
    print "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))"
    print "}"
    print "complete -o default -F _" name " " name
}
