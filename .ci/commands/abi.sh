# abi [--update]
# Checks that the shared library keeps all of tests/embed/abi.txt, or writes that file afresh.

if [[ $* && $* != --update ]]; then
    echo "Usage: ./dev abi [--update]" >&2
    exit 2
fi
if [[ $(getconf LONG_BIT) != 64 ]]; then
    echo "dev: the recorded ABI is that of 64-bit Linux" >&2
    exit 2
fi

need clang jq
configure_release
compile release
library=build/release/src/libvalkor.so

if (($#)); then
    tests/embed/abi.sh list include "$library" >build/abi.txt
    mv build/abi.txt tests/embed/abi.txt
fi
tests/embed/abi.sh check include "$library" tests/embed/abi.txt
(($#)) || tests/embed/test_abi.sh include "$library"
