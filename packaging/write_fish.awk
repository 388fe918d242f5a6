function quoted(text) {
    return "'" escaped(text, "\\'") "'"
}

END {
    start = "complete -c " name
    for (c = 1; c <= last; c++)
        print start " -n __fish_use_subcommand -f -a " command[c] " -d " quoted(summary[c])
    for (c = 0; c <= last; c++) {
        for (f = 1; f <= flags[c]; f++) {
            line = start
            if (last > 0)
                line = line " -n " \
                    quoted(c > 0 ? "__fish_seen_subcommand_from " command[c] : "__fish_use_subcommand")
            if (letter[c, f] != "")
                line = line " -s " letter[c, f]
            line = line " -l " flag[c, f]
            if (value[c, f] != "")
                line = line (takes_file(c, f) ? " -r" : " -x -a " quoted(choices[c, f]))
            print line " -d " quoted(help[c, f])
        }
    }
}
