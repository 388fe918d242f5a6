# cpp [gcc|clang] [17|20]
# Tests the C++ headers with gcc and clang, as C++17 and C++20, under ASan and UBSan.

# C++17 is built without RTTI. C++20 has it, and the checked iterators of a debug build.
declare -A flags_for=([17]=-fno-rtti [20]=-D_GLIBCXX_DEBUG)
declare -A compiler_for=([gcc]=g++ [clang]=clang++)
compilers=(gcc clang)
standards=(17 20)
for word; do
    case $word in
    gcc | clang) compilers=("$word") ;;
    17 | 20) standards=("$word") ;;
    *)
        echo "Usage: ./dev cpp [gcc|clang] [17|20]" >&2
        exit 2
        ;;
    esac
done

need_for_tests
need clang libclang-rt-dev
export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
for compiler in "${compilers[@]}"; do
    folder=build/cpp-$compiler
    CC=$compiler CXX=${compiler_for[$compiler]} configure_sanitized "cpp-$compiler" \
        address,undefined -Dtests=disabled -Db_lundef=false -Doptimization=0
    compile "cpp-$compiler" src/libvalkor.a
    for standard in "${standards[@]}"; do
        echo "dev: $compiler, C++$standard" >&2
        cxx=("${compiler_for[$compiler]}" -std=c++"$standard" "${flags_for[$standard]}" -g1
            -W{all,extra,pedantic,shadow,conversion,error} '-fsanitize=address,undefined')
        objects=$folder/$standard
        mkdir -p "$objects"
        basename -s .cpp tests/cpp/test_*.cpp |
            xargs -P "$(nproc)" -I NAME "${cxx[@]}" -Iinclude -c tests/cpp/NAME.cpp -o "$objects/NAME.o"
        "$compiler" -c -Itests tests/support/sanitizers.c -o "$objects/sanitizers.o"
        "${cxx[@]}" "$objects"/*.o "$folder/src/libvalkor.a" -lcriterion -lutf8proc -o "$objects/test"
        sanitized "$objects/test"
        tests/cpp/mistakes.sh . "${cxx[@]}"
    done
done
