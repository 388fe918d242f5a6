/* Hostile files, with the system holding the tools to little memory and processor time. */
#include "shell.h"

TOOL_SUITE(limits);

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RESERVES_ADDRESSES
#endif
#endif

/* AddressSanitizer cannot start under ulimit -v, and has a cap of its own. */
#if defined(RESERVES_ADDRESSES) || defined(__SANITIZE_ADDRESS__)
#define CAPPED "export ASAN_OPTIONS=exitcode=99:max_allocation_size_mb=128; ulimit -t 30; "
#else
#define CAPPED "ulimit -v 131072; ulimit -t 30; "
#endif

#define MILLION_OF(piece) "awk 'BEGIN { while (n++ < 1000000) printf \"" piece "\" }'"

Test(limits, a_file_too_large_or_too_deep_is_refused_under_a_cap)
{
    expect_output("truncate -s 3G large.vlk && " MILLION_OF("[[[[[[[[") " > deep.vlk", 0, "");
    expect_refusal(CAPPED "vlkfmt large.vlk", 2, "larger than the size limit");
    expect_refusal(CAPPED "vlkcheck large.vlk", 2, "larger than the size limit");
    expect_refusal(CAPPED "vlkfmt deep.vlk", 1, "deep.vlk:1:513: error: containers are nested");
    expect_refusal(CAPPED "vlk get deep.vlk '{}'", 1, "deep.vlk:1:513: error: containers");
    expect_part(run(CAPPED "vlkcheck deep.vlk").out, "deep.vlk:1:513: error: containers");
}

Test(limits, a_million_errors_give_a_hundred_and_say_so)
{
    expect_output("{ echo [; " MILLION_OF("1\\n") "; } > a.vlk", 0, "");
    expect_output(CAPPED "vlkcheck a.vlk > out; echo $?; grep -c 'no comma between' out", 0,
                  "1\n100\n");
    expect_part(contents("out"), "further errors are left out after 100 findings");
}

Test(limits, a_million_stray_words_on_a_line_are_one_error)
{
    expect_output("{ echo {; " MILLION_OF("x yz ") "; echo }; } > a.vlk", 0, "");
    expect_output(CAPPED "vlkcheck a.vlk > out; echo $?; grep -c 'error:' out", 0, "1\n1\n");
}
