# threads
# Explores one document from many threads at once, under ThreadSanitizer.

# Unoptimised and as one file, the library builds in seconds, and no access is optimised away.
configure_sanitized threads thread -Dtests=disabled -Doptimization=0 --unity=on --unity-size=1000
compile threads tests/explore-threads

TSAN_OPTIONS=halt_on_error=1 sanitized build/threads/tests/explore-threads
echo "ThreadSanitizer found no race."
