# What check.sh and freeze.sh share. They run from the root, with $build set to a build folder.

libraries=$(realpath "${build:?}/src")
PATH=$libraries/tools:$PATH
here=$PWD/tests/release
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "release: $*" >&2
    exit 1
}

# extract VERSION COMMIT: puts that release's headers, samples and ABI in $work/VERSION.
extract() {
    git cat-file -e "$2^{commit}" 2>/dev/null ||
        fail "release $1 is commit $2, which this checkout lacks." \
            "In a shallow clone, run: git fetch --unshallow"
    mkdir "$work/$1"
    git archive "$2" include samples tests/embed/abi.txt | tar -x -C "$work/$1"
}

# link_program OUTPUT COMPILER ARGUMENT...: optimised, as a game is, and with the shared library.
link_program() {
    "${@:2}" -O2 -Wall -Wextra -Werror -o "$1" -L"$libraries" -Wl,-rpath,"$libraries" -lvalkor
}

# build_c FOLDER INCLUDE_FOLDER [FLAG...]: the C programs of tests/release/programs.
build_c() {
    local name
    mkdir -p "$1"
    for name in calls list save_game; do
        link_program "$1/$name" cc -std=c11 -I"$2" "${@:3}" "$here/programs/$name.c"
    done
}

# run_samples VERSION INCLUDE_FOLDER: builds that release's samples, and prints what they print
# and save. The long list of the scene sample is given as its checksum.
run_samples() (
    cd "$work/$1" || exit
    for name in tour save outline; do
        link_program "$name" cc -std=c11 -I"$2" "samples/$name.c"
    done
    link_program scene cc -std=c11 -I"$2" samples/scene/*.c
    ./tour samples tour.vlk
    diff samples/level.vlk tour.vlk || (($? == 1))
    ./save
    ./outline samples/save.vlk
    ./scene samples/scene/world.vlk | cksum
    ./scene samples/scene/world_v1.vlk samples/scene/migrated.vlk
    cat samples/scene/migrated.vlk
    ./scene --quicksave samples/scene/world.vlk | grep -v ' bytes'
    rm samples/scene/migrated.vlk
)

# Prints "COMMAND FLAG" for each flag in the tools' help.
list_flags() {
    local command
    for command in vlkfmt vlkcheck "vlk "{convert,get,set,diff,merge,infer}; do
        $command --help | grep -oE '^ +(-[a-z], )?--[a-z-]+' | grep -oE -- '-[a-z-]+' |
            sed "s/^/$command /"
    done | LC_ALL=C sort -u
}
