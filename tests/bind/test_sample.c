/* samples/scene, as a user runs it. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define SCENE_FOLDER SOURCE_ROOT "/samples/scene"
#define RUN_SCENE "'" BUILD_ROOT "/samples/scene/sample-scene' "

static const char *output_of(const char *command)
{
    static char output[1 << 16];
    FILE *pipe = popen(command, "r"); /* NOLINT(cert-env33-c) */
    cr_assert(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    cr_assert_eq(pclose(pipe), 0, "%s", output);
    return output;
}

Test(sample, prints_the_inspectors_view)
{
    const char *view = output_of(RUN_SCENE "'" SCENE_FOLDER "/world.vlk'");
    cr_expect(strstr(view, "Color = [1.0, 0.2, 0.1]") && strstr(view, "Cone angle = 45.0"));
    cr_expect(strstr(view, "Coins in the purse = 12"));
}

Test(sample, saves_an_unchanged_world_as_the_same_bytes)
{
    output_of("cd '" SCENE_FOLDER "' && " RUN_SCENE "world.vlk '" BUILD_ROOT "/world.out' && "
              "cmp world.vlk '" BUILD_ROOT "/world.out'");
}

Test(sample, migrates_a_file_of_version_1)
{
    const char *text = output_of(RUN_SCENE "'" SCENE_FOLDER "/world_v1.vlk' '" BUILD_ROOT
                                           "/world_v1.out' && cat '" BUILD_ROOT "/world_v1.out'");
    cr_expect(strstr(text, ":Version: 2"));
    cr_expect(strstr(text, ":Transform: {\n        :Position: [6, 0, 12] // at the second"));
}
