# test [AREA...]
# Runs the tests, or those of some areas, under AddressSanitizer and UndefinedBehaviorSanitizer.

need_for_tests
configure_sanitized test address,undefined -Dtests=enabled
(($#)) || compile test

# For the tools and samples that the tests start; their exit codes 1 and 2 mean something else.
export ASAN_OPTIONS=abort_on_error=1
export UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1:print_stacktrace=1

log=build/test/meson-logs/testlog.json
rm -f "$log"
status=0
sanitized meson test -C build/test --print-errorlogs "$@" || status=$?
[[ ! -f $log ]] || jq --raw-output --slurp --from-file .ci/count_tests.jq "$log"
exit "$status"
