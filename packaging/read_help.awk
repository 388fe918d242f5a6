# Reads what from_help.sh gathers. Command 0 is the program itself, and the rest are its commands.
#   command[c], summary[c], usage[c], about[c], epilogue[c]
#   for f up to flags[c]: letter[c, f], flag[c, f], value[c, f], help[c, f], choices[c, f]
BEGIN { last = -1 }

$1 == "@command" {
    command[++last] = $2
    summary[last] = summary_of[$2]
    flags[last] = 0
    part = "usage"
    next
}
$1 == "@choices" {
    for (f = 1; f <= flags[last]; f++)
        if ("--" flag[last, f] == $2)
            choices[last, f] = substr($0, length($1 $2) + 3)
    next
}
$0 == "Commands:" || $0 == "Options:" { part = $0; next }
$0 == "" && part ~ /usage|:/ { part = part == "Options:" ? "epilogue" : "about"; next }

part == "usage" { sub(/^(Usage:| *or:)? */, ""); usage[last] = usage[last] $0 "\n" }
part == "about" { about[last] = about[last] $0 "\n" }
part == "epilogue" { epilogue[last] = epilogue[last] $0 "\n" }
part == "Commands:" { word = $1; sub(/^ *[^ ]+ +/, ""); summary_of[word] = $0 }
part == "Options:" {
    f = ++flags[last]
    if (sub(/^ *-/, "") && /^[^-],/) {
        letter[last, f] = substr($0, 1, 1)
        sub(/^., -/, "")
    }
    flag[last, f] = substr($1, 2)
    sub(/^[^ ]+/, "")
    if (/^ [A-Z]/) {
        value[last, f] = $1
        sub(/^ [^ ]+/, "")
    }
    sub(/^ +/, "")
    help[last, f] = $0
}

function takes_file(c, f) {
    return value[c, f] ~ /FILE|DIR/
}

# Puts a backslash before each of some characters.
function escaped(text, characters,    out, i, each) {
    for (i = 1; i <= length(text); i++) {
        each = substr(text, i, 1)
        out = out (index(characters, each) ? "\\" : "") each
    }
    return out
}
