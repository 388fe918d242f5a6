# coverage
# Shows how much of src the tests run, and fails under 95% of lines or 90% of branches.

need libcriterion-dev gcovr jq pre-commit git patch
configure coverage -Dtests=enabled -Dbuildtype=debug -Db_coverage=true \
    -Dc_args=-fprofile-update=atomic
compile coverage

find build/coverage -name '*.gcda' -delete
quietly meson test -C build/coverage --print-errorlogs

mkdir -p build/coverage/report
echo "Line by line: build/coverage/report/index.html"
gcovr --root . --filter src/ -j "$(nproc)" --txt --html-details build/coverage/report/index.html \
    --print-summary --fail-under-line 95 --fail-under-branch 90 build/coverage
