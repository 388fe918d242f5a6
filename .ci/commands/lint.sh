# lint [--quick] [FILE...]
# Runs the formatter, the linters and both compilers' warnings; --quick leaves out clang's analyzer.

# The analyzer follows paths through each function, which takes half of the time.
tidy_options=()
if [[ ${1:-} == --quick ]]; then
    tidy_options=('--checks=-clang-analyzer-*')
    shift
fi

# matching PATTERN...: the files to lint whose names match, each followed by a NUL.
roots=("${@:-.}")
matching() {
    local pattern names=(-false)
    for pattern; do
        names+=(-o -path "$pattern")
    done
    find "${roots[@]}" \( -path './build*' -o -name .git -o -name node_modules \) -prune \
        -o -type f \( "${names[@]}" \) -print0 | sort -z
}

failed=()
check() {
    echo "dev: $1" >&2
    "${@:2}" || failed+=("$1")
}

format_c() {
    matching '*.[ch]' '*.[ch]pp' | xargs -0r clang-format --dry-run --Werror
}

for_windows=(--target=x86_64-w64-mingw32 -isystem /usr/share/mingw-w64/include
    -idirafter /usr/include)

# tidy ARGUMENT...: runs clang-tidy, which reports clang's own warnings as well, on each file named
# on standard input.
tidy() {
    xargs -0r -I FILE -P "$(nproc)" clang-tidy --quiet "${tidy_options[@]}" FILE "$@" 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

# The slow C++ files go first, to keep every core busy to the end. The include folders are for the
# files that meson does not build. Debian lacks yyjson, so the benchmark's use of it is checked only
# where meson found it.
tidy_native() {
    local without_yyjson='/yyjson_side/d'
    ! grep -q yyjson_side build/lint/compile_commands.json || without_yyjson=
    { matching '*.cpp' && matching '*.c'; } | sed -z -e '/windows[^/]*$/d' -e "$without_yyjson" |
        tidy -p build/lint --extra-arg-before=-I../../{include,src,tests} \
            --extra-arg-before="-isystem/usr/include/python$(pkg-config --modversion python3)"
}

tidy_windows() {
    matching '*.c' | sed -z '/windows[^/]*$/!d' |
        tidy -- "${for_windows[@]}" -std=c11 -I{include,src,tests} \
            -W{all,extra,pedantic,shadow,conversion,cast-qual,strict-prototypes,missing-prototypes}
}

# Only a file that has a `default` is parsed, which keeps this quick.
lint_switches() {
    local files found
    mapfile -d '' files < <(matching '*src/*.[ch]' | xargs -0r grep -lZE '^ *default:')
    found=$(for file in "${files[@]}"; do
        target=()
        [[ $file != *windows* ]] || target=("${for_windows[@]}")
        clang-query -f .ci/enum_default.query "$file" -- -x c -std=c11 -w -I{include,src} \
            "${target[@]}" 2>&1 || echo "$file: error: clang-query failed"
    done | sed -n 's/note: "default" binds here/error: a switch over an enum has a default/; /error:/p')
    [[ -z $found ]] || ! echo "$found"
}

lint_folders() {
    find src -name '*.[ch]' -print0 | sort -z | xargs -0 awk -f .ci/folder_order.awk src/folders.txt
}

lint_shell() {
    matching '*.sh' '*.bash' dev ./dev '*.ci/run' | xargs -0r shellcheck --shell=bash
}

lint_python() {
    matching '*.py' '*.pyi' | xargs -0r build/ruff/bin/ruff check --quiet &&
        matching '*.py' '*.pyi' | xargs -0r build/ruff/bin/ruff format --check --quiet
}

type_check_python() {
    build/mypy/bin/mypy --strict --python-version 3.11 --cache-dir build/mypy-cache python/valkor
}

need clang clang-format clang-tidy libclang-rt-dev libcriterion-dev mingw-w64-common shellcheck
need clang-tools libtree-sitter-dev python3-dev
need_peers
CC=clang CXX=clang++ configure lint -Dtests=enabled -Dfuzz=true -Dbench=true \
    -Dpkg_config_path="$PEERS_PATH"
quietly ninja -C build/lint build.ninja # brings the compile commands up to date

check "the order of folders" lint_folders
check "switches over enums" lint_switches
check clang-format format_c
check clang-tidy tidy_native
check "clang-tidy for Windows" tidy_windows
check shellcheck lint_shell
if (($(matching '*.py' '*.pyi' | wc -c))); then
    need_from_conda ruff ruff
    need_from_conda mypy mypy
    check ruff lint_python
    check mypy type_check_python
fi
if (($# == 0)); then
    WERROR=true configure_release
    check "gcc's warnings" compile release
fi

if ((${#failed[@]})); then
    echo "lint failed: ${failed[*]}" >&2
    exit 1
fi
echo "lint passed"
