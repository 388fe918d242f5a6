# bench [OPTION...] [FOLDER]
# Races Valkor against the JSON libraries. `./dev bench --help` lists the options.

need_peers
# The option replaces the environment's path, which may be where yyjson is.
configure_release -Dbench=true \
    -Dpkg_config_path="$PEERS_PATH${PKG_CONFIG_PATH:+,${PKG_CONFIG_PATH//:/,}}"
compile release

root=$PWD
(cd "$CALLER_DIR" && "$root/build/release/tests/bench/bench" "$@")

# The Python package races too, unless the options choose among the measures above.
[[ " $* " != *" --"@(only|help|workload|peers)* ]] || exit 0
if ! command -v micromamba >/dev/null; then
    echo "dev: the Python benchmark is left out, as orjson needs micromamba" >&2
    exit 0
fi
need_from_conda orjson 'orjson=*=py311*'
# shellcheck source=/dev/null
source .ci/python_package.sh
stage_package release "$root/build/orjson/bin/python3" -O3
cd "$CALLER_DIR" || exit
PATH=$root/build/release/src/tools:$PATH \
    "$root/build/python/release/bin/python3" "$root/tests/python/benchmark.py" "$@"
