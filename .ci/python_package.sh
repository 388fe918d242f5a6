# Functions for the jobs that run the Python package without building a wheel.

# stage_package BUILD PYTHON FLAG...: links the extension to the libraries of build/BUILD, and puts
# the package in build/python/BUILD. Its bin folder gets a python3 that finds it, and vlksheet.
stage_package() {
    local libraries=("build/$1/src/"{tools/libtool-parts,libvalkor}.a)
    local folder=$PWD/build/python/$1 python=$2
    local extension=$folder/valkor/_core.abi3.so
    need python3-dev
    mkdir -p "$folder/valkor" "$folder/bin"
    ln -sf "$PWD"/python/valkor/{*.py,sheet} "$folder/valkor"
    if [[ ! -f $extension || -n $(find python/extension "${libraries[@]}" -newer "$extension") ]]; then
        # shellcheck disable=SC2046 # each is a list of words
        cc -std=c11 -shared -fPIC -fno-plt -fvisibility=hidden "${@:3}" -Iinclude -Isrc \
            -W{all,extra,pedantic,shadow,conversion,cast-qual,missing-prototypes,error} \
            $(pkg-config --cflags python3 | sed 's/-I/-isystem /g') python/extension/*.c \
            "${libraries[@]}" $(pkg-config --libs libutf8proc) -lm -pthread \
            -Wl,--exclude-libs,ALL -o "$extension"
    fi
    printf '#!/usr/bin/env bash\nPYTHONPATH=%q exec %s "$@"\n' "$folder" "$python" \
        >"$folder/bin/python3"
    printf '#!/usr/bin/env bash\nexec %q -m valkor.sheet "$@"\n' "$folder/bin/python3" \
        >"$folder/bin/vlksheet"
    chmod +x "$folder"/bin/*
}
