# stack [LEVEL...]
# Uses the deepest documents on a small stack, built by $CC with -O3, -O0 and -Og, or as given.

levels=("$@")
(($#)) || levels=(3 0 g)

need libcriterion-dev
for level in "${levels[@]}"; do
    if [[ $level == 3 && -z ${CC:-} ]]; then
        name=release
        configure_release -Dtests=enabled
    else
        name=stack/$(basename "${CC:-cc}")-O$level
        configure "$name" -Dtests=enabled -Doptimization="$level"
    fi
    compile "$name" tests/test-{stack,schema,bind}
    "build/$name/tests/test-stack"
    for area in schema bind; do
        "build/$name/tests/test-$area" --filter 'limits/*small_stack*'
    done
done
