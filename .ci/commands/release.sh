# release
# Checks that the programs and files of every release still work with today's library and tools.

need g++ git clang jq
configure_release
compile release
tests/release/check.sh build/release
