# stack [LEVEL...]
# Uses the deepest documents on a small stack, built by $CC with -O3, -O0 and -Og, or as given.

levels=("$@")
(($#)) || levels=(3 0 g)

# With tests=auto there are no assertions: the frames are those that ship, and build/release does
# not have to be compiled again.
need libcriterion-dev
for level in "${levels[@]}"; do
    if [[ $level == 3 && -z ${CC:-} ]]; then
        name=release
        configure_release -Dtests=auto
    else
        name=stack/$(basename "${CC:-cc}")-O$level
        configure "$name" -Dtests=auto -Doptimization="$level"
    fi
    compile "$name" tests/test-{stack,schema,bind}
    "build/$name/tests/test-stack"
    for area in schema bind; do
        "build/$name/tests/test-$area" --filter 'limits/*small_stack*'
    done
done
