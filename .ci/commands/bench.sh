# bench [OPTION...] [FOLDER]
# Races Valkor against the JSON libraries. `./dev bench --help` lists the options.

need_peers
# The option replaces the environment's path, which may be where yyjson is.
configure_release -Dbench=true \
    -Dpkg_config_path="$PEERS_PATH${PKG_CONFIG_PATH:+,${PKG_CONFIG_PATH//:/,}}"
compile release

bench=$PWD/build/release/tests/bench/bench
cd "$CALLER_DIR" || exit
"$bench" "$@"
