# threads
# Explores one document from many threads at once, under ThreadSanitizer.

configure_sanitized threads thread -Dtests=disabled
compile threads tests/explore-threads

TSAN_OPTIONS=halt_on_error=1 sanitized build/threads/tests/explore-threads
echo "ThreadSanitizer found no race."
