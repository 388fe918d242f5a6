#!/bin/sh
# Runs the scanners' comparisons for another processor, by default NEON under QEMU.
# Usage: cross.sh [COMPILER EMULATOR SCANNER]
set -eu

compiler=${1:-aarch64-linux-gnu-gcc}
emulator=${2:-qemu-aarch64}
scanner=${3:-neon}

cd "$(dirname "$0")/../.."
program=$(mktemp)
trap 'rm -f "$program"' EXIT

"$compiler" -std=c11 -O2 -static -D_XOPEN_SOURCE=700 -Iinclude -Isrc -Itests \
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Werror \
    src/scan/*.c tests/scan/compare.c tests/scan/compare_lanes.c tests/scan/cross_main.c \
    tests/scan/oracle.c tests/scan/texts.c -o "$program"
"$emulator" "$program" "$scanner"
