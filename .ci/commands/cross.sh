# cross [aarch64|powerpc|windows|wasm|msvc|clang|zig]...
# Builds for other platforms or with other compilers, and compares what runs with the native build.

cross=$PWD/build/cross

# Debian has no utf8proc for most of these targets, so it is built from Debian's source package.
# The lists are private, which leaves the system's apt settings alone.
fetch_dependencies() {
    [[ -f $cross/sources/xxhash.h ]] && return
    echo "dev: fetching the source of utf8proc" >&2
    mkdir -p "$cross/apt/lists/partial" "$cross/sources"
    # shellcheck disable=SC2016 # these are apt's own variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' --no-release-info \
        'Component: main' | grep -E " $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) main$" |
        sort -u >"$cross/apt/sources.list"
    local apt=(apt-get -o "Dir::Etc::SourceList=$cross/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$cross/apt/lists" -o "Dir::Cache=$cross/apt")
    quietly "${apt[@]}" update
    (cd "$cross/apt" && quietly "${apt[@]}" source --download-only utf8proc)
    tar -xf "$cross"/apt/utf8proc_*.orig.tar.gz -C "$cross/sources" --strip-components=1
    cp /usr/include/xxhash.h "$cross/sources"
}

# provide_dependencies TARGET: makes a folder in which pkg-config finds them.
provide_dependencies() {
    local folder=$cross/$1-dependencies machine=tests/cross/machines/$1.ini
    [[ -f $folder/paths.ini ]] && return
    mkdir -p "$folder"
    "$(sed -n "s/^c = '\(.*\)'/\1/p" "$machine")" -O1 -DUTF8PROC_STATIC \
        -c "$cross/sources/utf8proc.c" -o "$folder/utf8proc.o"
    "$(sed -n "s/^ar = '\(.*\)'/\1/p" "$machine")" rcs "$folder/libutf8proc.a" "$folder/utf8proc.o"
    describe_package utf8proc "$folder" "-L$folder -lutf8proc"
    describe_package xxhash "$folder" ""
    printf "[properties]\npkg_config_libdir = '%s'\n" "$folder" >"$folder/paths.ini"
}

# describe_package NAME FOLDER LIBS
describe_package() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: $(pkg-config --modversion "lib$1")" \
        "Cflags: -isystem$cross/sources" "Libs: $3" >"$2/lib$1.pc"
}

# build_for TARGET SUFFIX [PROGRAM...]
build_for() {
    local target=$1 suffix=$2
    shift 2
    provide_dependencies "$target"
    configure "cross/$target" --cross-file "tests/cross/machines/$target.ini" \
        --cross-file "$cross/$target-dependencies/paths.ini" \
        -Dtests=disabled -Doptimization=1 -Ddebug=false -Dwerror="${WERROR:-false}"
    compile "cross/$target" src/tools/{vlkfmt,vlkcheck,vlk}"$suffix" \
        "tests/cross/cross-api$suffix" "$@"
}

# compare TARGET SUFFIX EMULATOR...
compare() {
    tests/cross/scenario.sh "$cross/output/$1" "$cross/$1" "${@:2}"
    diff -ra "$cross/output/native" "$cross/output/$1" | head -n 40
    echo "$1: the same output as the native build"
}

# on_linux TARGET TRIPLE DEBIAN_ARCHITECTURE EMULATOR SCANNER
on_linux() {
    local emulator=("$4" -L "/usr/$2")
    need "gcc-$2" "libc6-dev-$3-cross" qemu-user
    build_for "$1" "" tests/scan/compare-scanners
    timeout 300 "${emulator[@]}" "$cross/$1/tests/scan/compare-scanners" "$5"
    compare "$1" "" "${emulator[@]}"
}

cross_aarch64() {
    on_linux aarch64 aarch64-linux-gnu arm64 qemu-aarch64 neon
}

cross_powerpc() {
    on_linux powerpc powerpc-linux-gnu powerpc qemu-ppc portable
}

cross_wasm() {
    need emscripten nodejs
    build_for wasm .js
    compare wasm .js node
}

# Wine's own processes would inherit the first program's pipes, and hold them open. Started here,
# they stay until half a minute after the last program.
start_wine() {
    need gcc-mingw-w64-x86-64-win32 wine wine64
    export WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    wineserver -p30 </dev/null &>/dev/null || true # it may still be running
    timeout 300 wine wineboot </dev/null &>"$cross/wine.log"
}

# Links a game to a static utf8proc by the routes other than Meson's, with no flag for it.
embed_on_windows() {
    local folder=$cross/windows-embed dependencies=$cross/windows-dependencies flags game
    local gcc=x86_64-w64-mingw32-gcc
    rm -rf "$folder"
    ./dev single "$folder" >/dev/null
    "$gcc" -I"$folder" -isystem "$cross/sources" tests/embed/game.c "$folder/valkor.c" \
        -L"$dependencies" -lutf8proc -o "$folder/single.exe"

    quietly cmake -G Ninja -S tests/embed/fetch_content -B "$folder/cmake" -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$gcc" \
        -DVALKOR_URL=unused -DFETCHCONTENT_SOURCE_DIR_VALKOR="$PWD" \
        -DCMAKE_INCLUDE_PATH="$cross/sources" -DCMAKE_LIBRARY_PATH="$dependencies"
    quietly cmake --build "$folder/cmake"

    read -ra flags < <(PKG_CONFIG_LIBDIR=$cross/windows/meson-uninstalled:$dependencies \
        pkg-config --static --cflags --libs valkor)
    "$gcc" -static -Iinclude tests/embed/game.c "${flags[@]}" -o "$folder/pkg-config.exe"

    for game in single cmake/game pkg-config; do
        [[ $(timeout 120 wine "$folder/$game.exe" samples/level.vlk) == "Harbour 3 -9.8 "* ]]
    done
    echo "windows: valkor.c, CMake and pkg-config link to a static utf8proc"
}

cross_windows() {
    need gcc-mingw-w64-x86-64-win32 cmake
    build_for windows .exe tests/cross/windows-files.exe
    start_wine
    embed_on_windows
    compare windows .exe wine
    rm -rf "$cross/output/windows-files"
    mkdir "$cross/output/windows-files"
    (cd "$cross/output/windows-files" &&
        timeout 120 wine "$cross/windows/tests/cross/windows-files.exe")
    echo "windows: held, read-only and long-named files behave as promised"
}

# MSVC itself does not run here. See tests/cross/like_msvc.h for what stands in for it.
cross_msvc() {
    local folder=$cross/msvc
    need clang gcc-mingw-w64-x86-64-win32
    provide_dependencies windows
    mkdir -p "$folder/tests/cross"
    ./dev single "$folder" >/dev/null
    # Clang, unlike MSVC, has the intrinsics only when the whole file may use them.
    local clang=(clang --target=x86_64-w64-mingw32 -std=c11 -O1 -march=haswell -ffp-contract=off
        -fms-extensions -pedantic-errors -Werror=vla -Wno-language-extension-token
        -Wno-builtin-macro-redefined -Wno-dll-attribute-on-redeclaration
        -D__USE_MINGW_ANSI_STDIO -DUTF8PROC_STATIC -I{include,src,tests} -isystem "$cross/sources")
    "${clang[@]}" -x c-header tests/cross/like_msvc.h -o "$folder/like_msvc.pch"
    grep -rohE '__(builtin|atomic|sync)_\w+' include src | sort -u |
        sed 's/^/#pragma GCC poison /' >"$folder/no_builtins.h"
    echo '#undef __has_attribute' >>"$folder/no_builtins.h"
    clang+=(-include-pch "$folder/like_msvc.pch" -include "$folder/no_builtins.h")

    local source objects=()
    for source in src/tools/*/*.c; do
        [[ $source == *posix.c ]] || "${clang[@]}" -fsyntax-only "$source"
    done
    for source in tests/cross/{api*,transcript}.c "$folder/valkor.c"; do
        objects+=("$folder/$(basename "$source" .c).o")
        "${clang[@]}" -c "$source" -o "${objects[-1]}"
    done
    # MinGW's linker does not know the directive that `#pragma comment(lib)` leaves.
    x86_64-w64-mingw32-objcopy --remove-section=.drectve "$folder/valkor.o"
    x86_64-w64-mingw32-gcc "${objects[@]}" "$cross/windows-dependencies/libutf8proc.a" \
        -o "$folder/tests/cross/cross-api.exe"
    # The tools are MinGW's: only the API test runs on this library.
    build_for windows .exe
    ln -sfn ../windows/src "$folder/src"
    start_wine
    compare msvc .exe wine
}

# with_compiler NAME COMMAND...: builds the library as one file, and runs the API test on it. The
# tools are only compiled, as Debian's Meson does not know every one of these compilers.
with_compiler() {
    local folder=$cross/$1 source
    local compiler=("${@:2}" -std=c11 -I{include,src,tests} -isystem "$cross/sources" -Werror
        -W{all,extra,pedantic,shadow,conversion,cast-qual,strict-prototypes,missing-prototypes,vla})
    mkdir -p "$folder/tests/cross"
    ./dev single "$folder" >/dev/null
    "${compiler[@]}" "$folder/valkor.c" tests/cross/{api*,transcript}.c \
        "$(cc -print-file-name=libutf8proc.a)" -lm -o "$folder/tests/cross/cross-api"
    for source in src/tools/*/*.c; do
        [[ $source == *windows.c ]] || "${compiler[@]}" -O0 -c "$source" -o "$folder/tool.o"
    done
    ln -sfn "$PWD/build/release/src" "$folder/src"
    compare "$1" ""
}

# Versions 18 to 21 have the feature evex512, and the later ones refuse its name.
cross_clang() {
    need_from_conda clang-20 clang-20
    with_compiler clang-20 build/clang-20/bin/clang-20 -O2 -mno-evex512
    need_from_conda clang-23 clang-23
    with_compiler clang-23 build/clang-23/bin/clang-23 -O2
}

# Unoptimised, zig cc also traps on undefined behaviour.
cross_zig() {
    need_from_conda zig zig=0.15
    with_compiler zig build/zig/bin/zig cc -O0
}

targets=("$@")
(($#)) || targets=(aarch64 powerpc windows wasm msvc clang zig)
for target in "${targets[@]}"; do
    if ! declare -F "cross_$target" >/dev/null; then
        echo "dev: there is no target '$target'; see ./dev --help" >&2
        exit 2
    fi
done

configure_release
compile release src/tools/{vlkfmt,vlkcheck,vlk} tests/cross/cross-api
tests/cross/scenario.sh "$cross/output/native" "$PWD/build/release" ""
fetch_dependencies
for target in "${targets[@]}"; do
    "cross_$target"
done
