# editors
# Builds the VS Code extension and the tree-sitter parser in build/editors, and tests them and Neovim.

# Debian 12 has no tree-sitter program, and the one on npm is a download from outside the registry.
# So it must be on the PATH, or micromamba must be there to fetch it from conda-forge.
need_tree_sitter() {
    PATH=$PATH:$PWD/build/tree-sitter/bin
    if command -v tree-sitter >/dev/null; then
        return
    elif ! command -v micromamba >/dev/null; then
        echo "dev: this needs tree-sitter 0.25 or later on the PATH, or micromamba to fetch it" >&2
        return 1
    fi
    need_from_conda tree-sitter tree-sitter-cli=0.26
}

# need_modules FOLDER: installs what its package.json lists, if that has changed.
need_modules() {
    cmp -s "$1/package.json" "$1/node_modules/.installed" && return
    echo "dev: installing npm packages in $1" >&2
    (cd "$1" && quietly npm install --ignore-scripts --no-package-lock --no-audit --no-fund)
    cp "$1/package.json" "$1/node_modules/.installed"
}

root=$PWD
stage=$root/build/editors
need neovim lua-check libtree-sitter-dev libcriterion-dev unzip
command -v npm >/dev/null || need nodejs npm
configure_release
compile release src/tools/vlk src/libvalkor.a

# Everything is made from copies, so that nothing fetched or generated lands among the sources.
rm -rf "$stage"/{*.js,tree-sitter,unpacked,neovim,project}
mkdir -p "$stage"/{neovim/{parser,queries},project}
cp -R grammar/{vscode,tree-sitter} tests/editors/{*.js,package.json} "$stage"
need_modules "$stage"
need_modules "$stage/vscode"
PATH=$root/build/release/src/tools:$PATH

echo "dev: eslint, tsc and luacheck" >&2
quietly luacheck tests/editors --std luajit --globals vim
(
    cd "$stage" || exit
    node_modules/.bin/eslint --max-warnings 0 .
    node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck \
        --target es2022 --module node16 vscode/extension.js tree-sitter/grammar.js
)

echo "dev: the VS Code extension" >&2
(cd "$stage/vscode" && quietly npm run package)
unzip -q "$stage/vscode/valkor.vsix" -d "$stage/unpacked"
EXTENSION=$stage/unpacked/extension SAMPLES=$root/samples VLK=$(command -v vlk) \
    quietly node --test "$stage"/*.test.js

echo "dev: the tree-sitter grammar" >&2
need_tree_sitter
export XDG_CACHE_HOME=$stage/cache
# Version 14 of the parser's interface also suits older editors, and Debian 12's library.
(cd "$stage/tree-sitter" && quietly tree-sitter generate --abi 14 && quietly tree-sitter test)
cc -O2 -shared -fPIC "$stage/tree-sitter/src/parser.c" -o "$stage/neovim/parser/valkor.so"
cp -R grammar/tree-sitter/queries "$stage/neovim/queries/valkor"
cc -O1 -Iinclude -Isrc -Itests -DSOURCE_ROOT="\"$root\"" -o "$stage/agrees" \
    tests/editors/tree_sitter_agrees.c tests/grammar/ebnf_{read,run}.c \
    "$stage/neovim/parser/valkor.so" build/release/src/libvalkor.a \
    -ltree-sitter -lcriterion -lutf8proc -lm
quietly "$stage/agrees" --timeout 120

echo "dev: Neovim" >&2
cd "$stage/project" || exit
cp "$root/tests/editors/neovim.lua" .
MANUAL=$root/docs/editors.md \
    quietly timeout 120 nvim --clean --headless -n --cmd 'set runtimepath+=../neovim' -S neovim.lua
echo "editors passed; build/editors has vscode/valkor.vsix, and neovim for the runtimepath"
