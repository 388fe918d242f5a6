# wheel OUT_DIR
# Builds the Python package's wheel, which carries the library and the tools.

if (($# != 1)); then
    echo "Usage: ./dev wheel OUT_DIR" >&2
    exit 2
fi
need_for_library
need python3-dev python3-mesonpy python3-pip

out=$(cd "$CALLER_DIR" && mkdir -p "$1" && realpath "$1")
# meson-python leaves this file behind, and takes it to mean that the build folder is set up.
[[ -f build/wheel/build.ninja ]] || rm -f .mesonpy-native-file.ini
# Debian's Python, as that is the one which sees Debian's meson-python.
quietly /usr/bin/python3 -m pip wheel --no-build-isolation --no-deps --no-index \
    --config-settings builddir="$PWD/build/wheel" --wheel-dir "$out" .
ls "$out"/valkor-*.whl
