/* Makes a leak or undefined behaviour fail the run, however the test program is started. Criterion
 * reports a leak as a test that "crashed during its setup or teardown". */

const char *__asan_default_options(void);
const char *__ubsan_default_options(void);

const char *__asan_default_options(void)
{
    return "abort_on_error=1";
}

const char *__ubsan_default_options(void)
{
    return "halt_on_error=1:abort_on_error=1:print_stacktrace=1";
}
