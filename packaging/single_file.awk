# Joins the library's sources into one file. Run it in src, with sources.txt as its input.

# A header is pasted where it is included. Once that has happened outside any #if, later includes
# of it are dropped; until then its guard makes a second copy harmless.
function paste(path, is_conditional,    line, name, depth, guards, status) {
    if (path in pasted || path in open_now)
        return
    open_now[path]
    guards = path ~ /\.h$/
    if (guards && !is_conditional)
        pasted[path]

    print "/* ---- " path " ---- */"
    while ((status = getline line < path) > 0) {
        sub(/\r$/, "", line)
        if (line ~ /^# *if/)
            depth++
        else if (line ~ /^# *endif/)
            depth--

        if (line ~ /^# *include "/) {
            split(line, name, "\"")
            paste(name[2], is_conditional || depth > guards)
        } else {
            print line
        }
    }
    if (status < 0) {
        print "cannot read src/" path > "/dev/stderr"
        exit 1
    }
    close(path)
    delete open_now[path]
}

BEGIN {
    print "/* The Valkor library as one file, made by `./dev single`. Do not edit it. */"
    print "#ifdef __clang__ /* which excuses an unused inline function only in a header */"
    print "#pragma clang diagnostic ignored \"-Wunused-function\""
    print "#endif"
    print "#if defined(_WIN32) && !defined(UTF8PROC_STATIC)"
    print "#define UTF8PROC_STATIC /* so that the calls link to a static utf8proc as well as a DLL */"
    print "#endif"
}
NF { sub(/\r$/, ""); paste($1, 0) }
