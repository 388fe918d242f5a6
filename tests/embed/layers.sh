#!/usr/bin/env bash
# layers.sh STATIC_LIBRARY: checks which of the library's files need which others. Run it from the
# root. Meson names the object of src/FOLDER/FILE.c FOLDER_FILE.c.o.
set -euo pipefail
shopt -s inherit_errexit
library=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The linter sees includes, but valkor.h declares functions of many folders, so this looks at calls.
nm --portability --print-file-name --extern-only "$library" | awk '
    NR == FNR { rank[$1] = NR; next }
    {
        object = $1
        gsub(/.*\[|\].*/, "", object)
        folder = object
        sub(/_.*/, "", folder)
        if ($3 != "U") {
            home[$2] = folder
        } else {
            uses++
            user[uses] = object; user_folder[uses] = folder; symbol[uses] = $2
        }
    }
    END {
        for (i = 1; i <= uses; i++) {
            if (symbol[i] in home && rank[home[symbol[i]]] > rank[user_folder[i]]) {
                print user[i] " uses " symbol[i] " of " home[symbol[i]] ", which is a later folder"
                failed = 1
            }
        }
        exit failed || !uses
    }' src/folders.txt -
echo "No folder calls a later one."

# needless [LINKER_FLAG...]: links game.c, and prints the objects that reading has no use for. Those
# are all of any other folder, so of a new one too, and the writers within these folders.
needless() {
    cc -O2 -Iinclude tests/embed/game.c "$@" "$library" -lutf8proc -lm -o "$work/game" \
        -Wl,-Map="$work/map"
    grep -oP 'libvalkor\.a\(\K[^)]+' "$work/map" | sort -u | awk '
        !/^(base|os|hash|scan|number|unicode|token|tree|binary|read|explore)_/ ||
        /^(os_.*save|binary_(assemble|encode|pack|shapes))\.c/'
}

found=$(needless -Wl,--undefined=vlk_write_file)
for object in write_write os_posix_save binary_encode; do
    if [[ $found != *$object.c.o* ]]; then
        echo "This check does not see $object.c.o even in a program that saves." >&2
        exit 1
    fi
done

if needless -Wl,--undefined=vlk_bind_load | grep -E '^(live_|bind_(journal|edit_|inspect))'; then
    echo "A program that only loads structs also links those." >&2
    exit 1
fi

found=$(needless)
if [[ $found ]]; then
    printf 'A program that only reads a file also links these:\n%s\n' "$found" >&2
    exit 1
fi
size "$work/game" |
    awk 'NR == 2 { printf "A program that only reads links only the reader: %d KiB.\n", $4 / 1024 }'
