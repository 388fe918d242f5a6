# layers
# Checks that no folder calls a later one, and that a program which only reads links only that much.

configure_release
compile release src/libvalkor.a
tests/embed/layers.sh build/release/src/libvalkor.a
