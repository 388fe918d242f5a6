# stack
# Uses the deepest documents on a 128 KiB stack, in a release build without sanitizers.

need libcriterion-dev
configure stack -Dtests=enabled
compile stack tests/test-stack

build/stack/tests/test-stack
