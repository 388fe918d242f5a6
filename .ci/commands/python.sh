# python [--slow] [PYTEST_OPTION...]
# Tests the Python package under the sanitizers; --slow tests its wheel and LibreOffice instead.

# shellcheck source=/dev/null
source .ci/python_package.sh
need python3-pytest python3-openpyxl python3-numpy
pytest=(-m pytest -q -p no:cacheprovider)

if [[ ${1:-} == --slow ]]; then
    need libreoffice-calc python3-mesonpy python3-pip python3-venv git
    configure_release
    compile release src/libvalkor.a src/tools/libtool-parts.a
    stage_package release /usr/bin/python3 -O3
    build/python/release/bin/python3 "${pytest[@]}" tests/python/slow "${@:2}"
    exit
fi

need_for_tests
configure_sanitized test address,undefined -Dtests=enabled
compile test src/libvalkor.a src/tools/vlk{,fmt,check}

# Python frees little before it exits, so the tests look for leaks in their own way. Its allocator
# would hide a freed object from the sanitizer. Modules in C++ need their library loaded early.
preload="$(cc -print-file-name=libasan.so):libstdc++.so.6"
options=detect_leaks=0:abort_on_error=1:malloc_context_size=2:quarantine_size_mb=32
python="env LD_PRELOAD=$preload ASAN_OPTIONS=$options PYTHONMALLOC=malloc /usr/bin/python3"
stage_package test "$python" -O1 -g1 -DVLK_ASSERTIONS -fsanitize=address,undefined \
    -fno-sanitize-recover=all

export PATH=$PWD/build/python/test/bin:$PWD/build/test/src/tools:$PATH
sanitized python3 "${pytest[@]}" --capture=sys --ignore tests/python/slow tests/python "$@"
(($#)) || sanitized tests/docs/examples.sh . build/test/src/libvalkor.a \
    build/test/src/tools/vlkcheck docs/{python,spreadsheets}.md
