# Checks that each file is in a folder of src/folders.txt, and includes only that folder and those
# above it. The input is that list, and then the files. ./dev layers checks the calls.

function folder_of(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : ""
}

function fail(reason) {
    print FILENAME ":" FNR ": error: " reason
    failed = 1
}

NR == FNR { rank[$1] = NR; next }

FNR == 1 {
    folder = folder_of(substr(FILENAME, length("src/") + 1))
    if (!(folder in rank))
        fail("src/" folder " is not in src/folders.txt")
}

/^[ \t]*#[ \t]*include/ && folder in rank {
    split($0, parts, /["<>]/)
    used = folder_of(parts[2])
    # A public header such as valkor/merge.h belongs to the folder of that name, if there is one.
    if (used == "valkor") {
        used = substr(parts[2], length("valkor/") + 1)
        sub(/[._].*/, "", used)
    } else if (/include[ \t]*"/ && !(used in rank)) {
        fail("name " parts[2] " from src, by a folder in src/folders.txt")
    }
    if (used in rank && rank[used] > rank[folder])
        fail(folder " may not include " parts[2] ", as " used " is below it in src/folders.txt")
}

END { exit failed }
