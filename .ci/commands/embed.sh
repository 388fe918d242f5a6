# embed [ROUTE...]
# Builds and runs a game outside the checkout, by every route in docs/embedding.md or by some.

routes=(installed subproject fetch_content single)
for route; do
    if [[ " ${routes[*]} " != *" $route "* ]]; then
        echo "Usage: ./dev embed [ROUTE...], where the routes are: ${routes[*]}" >&2
        exit 2
    fi
done
(($# == 0)) || routes=("$@")

need_for_library
need clang cmake fish g++ git groff-base mingw-w64-common zsh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A repository of the files as they stand, committed or not. Nothing after this sees the checkout.
quietly git init --bare --initial-branch=main "$work/valkor.git"
snapshot=(git --git-dir="$work/valkor.git" --work-tree=. -c user.name=test -c user.email=test@invalid)
quietly "${snapshot[@]}" add --all
quietly "${snapshot[@]}" commit --no-gpg-sign --no-verify --message=Snapshot
url=file://$work/valkor.git
cd "$work" || exit
quietly git clone "$url" valkor
cp -r valkor/tests/embed game
version=$(sed -n 's/^#define VLK_VERSION "\(.*\)"/\1/p' valkor/include/valkor/valkor.h)

# plays ROUTE PROGRAM
plays() {
    diff <(echo "Harbour 3 -9.8 $version") <("$2" valkor/samples/level.vlk 2>&1)
    echo "ok  $1"
}

# One build from the release archive, which every use of an installed copy then shares. Static
# links take the whole library, so that no dependency can be left undeclared.
route_installed() {
    quietly meson setup valkor/build valkor -Dtests=disabled
    quietly meson dist -C valkor/build --no-tests --formats gztar
    tar -xf "valkor/build/meson-dist/valkor-$version.tar.gz"
    quietly meson setup build "valkor-$version" --prefix="$work/prefix" --libdir=lib/arch \
        --buildtype=plain -Dtests=disabled
    quietly meson install -C build
    rm -r build "valkor-$version"
    echo "ok  meson dist"

    local shared static libraries=$work/prefix/lib/arch
    read -ra shared < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs valkor)
    read -ra static < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs --static valkor)
    local strict=(-Wall -Wextra -Wpedantic -Werror "-Wl,-rpath,$libraries")
    cc -std=c99 "${strict[@]}" game/game.c "${shared[@]}" -o shared-game
    plays "pkg-config, shared" ./shared-game
    cc -std=c99 -static game/game.c -Wl,--whole-archive "$libraries/libvalkor.a" \
        -Wl,--no-whole-archive "${static[@]}" -o static-game
    plays "pkg-config, static" ./static-game
    c++ -std=c++17 "${strict[@]}" -include valkor/valkor.hpp -x c++ game/game.c "${shared[@]}" -o cpp-game
    plays "pkg-config, C++" ./cpp-game

    game/helps.sh "$work/prefix"
    echo "ok  man pages and completion"

    mv prefix moved
    quietly cmake -G Ninja -S game/find_package -B found -DCMAKE_PREFIX_PATH="$work/moved/lib/arch/cmake"
    quietly cmake --build found
    plays "find_package, shared" found/game
    plays "find_package, static" found/game-static
}

# This route and the next are unity builds, as many engines have, which take a fraction of the time.
# This one also has the dependencies as subprojects, and VLK_NO_INLINE for the library itself.
route_subproject() {
    printf '[wrap-git]\nurl = %s\nrevision = main\n\n[provide]\ndependency_names = valkor\n' "$url" \
        >game/subproject/subprojects/valkor.wrap
    quietly meson setup wrapped game/subproject --buildtype=plain --wrap-mode=forcefallback \
        --unity=on --unity-size=1000 -Dc_args=-DVLK_NO_INLINE
    quietly ninja -C wrapped
    plays "meson subproject" wrapped/game
}

route_fetch_content() {
    quietly cmake -G Ninja -S game/fetch_content -B fetched -DVALKOR_URL="$url" \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    quietly cmake --build fetched
    plays FetchContent fetched/game
}

route_single() {
    quietly valkor/dev single one
    local strict=(-std=c11 -Ione -Werror
        -W{all,extra,pedantic,shadow,conversion,cast-qual,strict-prototypes,missing-prototypes,vla})
    gcc "${strict[@]}" game/game.c one/valkor.c -lutf8proc -lm -o single-game
    clang "${strict[@]}" -fsyntax-only one/valkor.c
    clang "${strict[@]}" -S -emit-llvm one/valkor.c -o windows.ll --target=x86_64-w64-mingw32 \
        -isystem /usr/share/mingw-w64/include -idirafter /usr/include
    if grep 'dllimport.*@utf8proc_' windows.ll; then
        echo "On Windows, valkor.c would not link to a static utf8proc." >&2
        return 1
    fi
    plays valkor.c ./single-game
}

for route in "${routes[@]}"; do
    "route_$route"
done
