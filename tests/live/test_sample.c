/* samples/live, as a user runs it. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

Test(sample, keeps_the_world_running_through_every_change)
{
    static const char *const lines[] = {"changed Entities.fox",
                                        "added Entities.owl",
                                        "removed Entities.hen",
                                        "fox: speed 3, at 5 after 2 ticks", /* the file */
                                        "broken_mod.vlk:6:",
                                        "is 900, which is not from 0 to 20", /* a bad mod */
                                        "owl: speed 9",
                                        "fox: speed 0",
                                        "undone",
                                        "fox: speed 3", /* a mod, an edit */
                                        "changed Entities.cub",
                                        "cub: speed 2"}; /* the prefab */
    static char output[1 << 14];
    /* NOLINTNEXTLINE(cert-env33-c) */
    FILE *pipe = popen("cd '" BUILD_ROOT "' && rm -rf live_world && cp -R '" SOURCE_ROOT
                       "/samples/live' live_world && samples/live/sample-live live_world 2>&1",
                       "r");
    cr_assert(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    cr_assert_eq(pclose(pipe), 0, "%s", output);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        cr_expect(strstr(output, lines[i]), "%s is not in\n%s", lines[i], output);
}
