# fuzz [SECONDS] [TARGET]
# Fuzzes each target, or one, for 60 seconds or as given. The corpus stays in build/fuzz/corpus.

seconds=${1:-60}
sources=(fuzz/fuzz_*.c)
[[ -z ${2:-} ]] || sources=("fuzz/fuzz_$2.c")
if [[ ! $seconds =~ ^[1-9][0-9]*$ || ! -f ${sources[0]} ]]; then
    echo "Usage: ./dev fuzz [SECONDS] [TARGET], where fuzz/fuzz_TARGET.c exists" >&2
    exit 2
fi
targets=("${sources[@]#fuzz/fuzz_}")
targets=("${targets[@]%.c}")

need clang libclang-rt-dev llvm
CC=clang configure_sanitized fuzz address,undefined -Dfuzz=true -Dtests=disabled -Db_lundef=false
compile fuzz "${targets[@]/#/fuzz/fuzz-}"

rm -rf build/fuzz/seeds
mkdir build/fuzz/seeds
find samples tests/binary/golden tests/release/patches -name '*.vlk*' \
    -exec cp --backup=numbered -t build/fuzz/seeds {} +
export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1

fuzz() {
    local corpus=build/fuzz/corpus/$1 log=build/fuzz/$1.log
    mkdir -p "$corpus"
    if sanitized "build/fuzz/fuzz/fuzz-$1" -max_total_time="$seconds" -seed="${FUZZ_SEED:-0}" \
        -timeout=20 -max_len=8192 \
        -dict=fuzz/valkor.dict -artifact_prefix="build/fuzz/$1-" "$corpus" build/fuzz/seeds \
        >"$log" 2>&1; then
        echo "$1: $(tail -n 1 "$log")"
    else
        tail -n 60 "$log"
        echo "$1: FAILED; the whole report is in $log"
        return 1
    fi
}

# One target for each core at a time.
export seconds
export -f fuzz sanitized
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz
