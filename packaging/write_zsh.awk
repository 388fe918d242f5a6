function quoted(text) {
    return "\"" escaped(text, "\\\"$`") "\""
}

function arguments(c,    f, tail) {
    print "    _arguments -S \\"
    for (f = 1; f <= flags[c]; f++) {
        tail = "[" escaped(help[c, f], "\\[]:") "]"
        if (value[c, f] != "")
            tail = tail ":" value[c, f] ":" \
                (takes_file(c, f) ? "_files" : choices[c, f] == "" ? " " : "(" choices[c, f] ")")
        if (letter[c, f] != "")
            print "        " quoted("-" letter[c, f] (value[c, f] == "" ? "" : "+") tail) " \\"
        print "        " quoted("--" flag[c, f] (value[c, f] == "" ? "" : "=") tail) " \\"
    }
    print "        '*:file:_files'"
}

END {
    print "#compdef " name
    if (last == 0) {
        arguments(0)
        exit
    }
    print "local -a subcommands=("
    for (c = 1; c <= last; c++)
        print "    " quoted(command[c] ":" summary[c])
    print ")"
    print "if ((CURRENT == 2)); then\n    _describe command subcommands\n    return\nfi"
    print "shift words\n((CURRENT--))\ncase $words[1] in"
    for (c = 1; c <= last; c++) {
        print command[c] ")"
        arguments(c)
        print "    ;;"
    }
    print "esac"
}
