# coverage
# Shows how much of src the tests run, and fails under 95% of lines or 90% of branches.

need_for_tests
need gcovr
# Atomic counters make the tests several times slower. Without them threads lose counts, and gcov,
# which works out most branches by subtraction, reports some as taken that never were.
configure coverage -Dtests=enabled -Dbuildtype=debug -Db_coverage=true \
    -Dc_args=-fprofile-update=atomic
compile coverage

# Forget the last run, and any source that has gone since.
find build/coverage -name '*.gcda' -delete
quietly ninja -C build/coverage -t cleandead
while read -r notes; do
    [[ -f ${notes%.gcno}.o ]] || rm "$notes"
done < <(find build/coverage/src -name '*.gcno')

echo "dev: running the tests" >&2
quietly meson test -C build/coverage --print-errorlogs --timeout-multiplier 3

# Only the product's objects count: some tests compile its headers again, with other settings.
mkdir -p build/coverage/report
gcovr --root . --filter src/ -j "$(nproc)" --txt --html-details build/coverage/report/index.html \
    --print-summary --fail-under-line 95 --fail-under-branch 90 build/coverage/src
echo "Line by line: build/coverage/report/index.html"
