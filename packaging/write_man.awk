function roff(text) {
    gsub(/\\/, "\\e", text)
    text = escaped(text, "-")
    gsub(/'/, "\\(aq", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

# Indented lines are examples or tables, and stay as they are.
function paragraphs(text, after_heading,    lines, count, i, is_new, kept) {
    count = split(text, lines, "\n")
    is_new = !after_heading
    for (i = 1; i <= count; i++) {
        if (kept && lines[i] !~ /^ /)
            print ".fi"
        if (is_new && lines[i] != "")
            print ".PP"
        if (!kept && lines[i] ~ /^ /)
            print ".nf"
        kept = lines[i] ~ /^ /
        is_new = lines[i] == ""
        if (!is_new)
            print roff(lines[i])
    }
}

function options(c,    f) {
    for (f = 1; f <= flags[c]; f++) {
        if (c > 0 && flag[c, f] ~ /^(help|version)$/)
            continue
        print ".TP"
        if (letter[c, f] != "")
            printf "\\fB\\-%s\\fR, ", letter[c, f]
        print "\\fB\\-\\-" roff(flag[c, f]) "\\fR" (value[c, f] == "" ? "" : " \\fI" value[c, f] "\\fR")
        print roff(help[c, f])
    }
}

END {
    purpose = about[0]
    gsub(/\n/, " ", purpose)
    sub(/\. .*/, "", purpose)
    printf ".TH %s 1 \"\" \"Valkor %s\" \"User Commands\"\n", toupper(name), version
    print ".SH NAME\n" name " \\- " tolower(substr(purpose, 1, 1)) roff(substr(purpose, 2))
    printf ".SH SYNOPSIS\n.nf\n%s.fi\n", roff(usage[0])
    print ".SH DESCRIPTION"
    paragraphs(about[0], 1)
    print ".SH OPTIONS"
    options(0)
    paragraphs(epilogue[0])
    if (last > 0)
        print ".SH COMMANDS"
    for (c = 1; c <= last; c++) {
        printf ".SS %s\n.nf\n%s.fi\n", roff(command[c]), roff(usage[c])
        paragraphs(about[c])
        options(c)
        paragraphs(epilogue[c])
    }
    print ".SH SEE ALSO"
    count = split("vlk vlkcheck vlkfmt", programs, " ")
    for (i = 1; i <= count; i++)
        if (programs[i] != name)
            print ".BR " programs[i] " (1)" (shown++ ? "" : ",")
}
