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

/* Leaves a shell in a new copy of the sample's folder, with the inspector's view in ../view. */
#define IN_A_COPY(name)                                                                            \
    "cd '" BUILD_ROOT "' && rm -rf " name " && mkdir -p " name "/other && cd " name " && "         \
    "cp -R '" SCENE_FOLDER "' scene && cd scene && " RUN_SCENE                                     \
    "world.vlk | grep -v Prefab >../view && "

Test(sample, saves_an_unchanged_world_beside_the_original_as_the_same_bytes)
{
    output_of(
        IN_A_COPY("scene_beside") "ln -s scene ../link && "
                                  "for out in a.vlk ../scene/b.vlk \"$PWD/c.vlk\" ../link/d.vlk; "
                                  "do " RUN_SCENE
                                  "world.vlk \"$out\" && cmp world.vlk \"$out\" || exit; done");
}

Test(sample, saves_a_world_that_loads_from_another_folder)
{
    const char *saved = output_of(IN_A_COPY(
        "scene_moved") "for out in ../other/a.vlk \"$PWD/../other/b.vlkb\" prefabs/c.vlk; "
                       "do " RUN_SCENE
                       "world.vlk \"$out\" && (cd \"$(dirname \"$out\")\" && " RUN_SCENE
                       "\"${out##*/}\") | "
                       "grep -v Prefab | cmp - ../view || exit; done && cat ../other/a.vlk");
    cr_expect(strstr(saved, ":Prefab: \"../scene/prefabs/lamp_post.vlk\""), "%s", saved);
}

Test(sample, migrates_a_file_of_version_1)
{
    const char *text = output_of(RUN_SCENE "'" SCENE_FOLDER "/world_v1.vlk' '" BUILD_ROOT
                                           "/world_v1.out' && cat '" BUILD_ROOT "/world_v1.out'");
    cr_expect(strstr(text, ":Version: 2"));
    cr_expect(strstr(text, ":Transform: {\n        :Position: [6, 0, 12] // at the second"));
}
