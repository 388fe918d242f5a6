# single [FOLDER]
# Writes the library as one valkor.c, with its headers, to build/single or the given folder.

folder=$PWD/build/single
(($# == 0)) || folder=$(cd "$CALLER_DIR" && mkdir -p -- "$1" && cd -- "$1" && pwd)

mkdir -p "$folder/valkor"
cp -r include/valkor/* "$folder/valkor"
(cd src && awk -f ../packaging/single_file.awk sources.txt) >"$folder/valkor.c"
echo "Wrote $folder/valkor.c, and the headers in $folder/valkor"
