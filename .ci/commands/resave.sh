# resave FILE...
# Loads and saves each file with the library, and checks that no byte differs.

if (($# == 0)); then
    echo "Usage: ./dev resave FILE..." >&2
    exit 2
fi
configure_release
compile release tests/embed/resave

release=$PWD/build/release
cd "$CALLER_DIR" || exit
for file; do
    "$release/tests/embed/resave" "$file" "$release/resaved"
    cmp -- "$file" "$release/resaved"
done
echo "$# files came back byte for byte."
