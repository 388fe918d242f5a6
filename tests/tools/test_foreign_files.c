/* Files that are not Valkor: they are never quoted, written or waited for. */
#include "shell.h"

TOOL_SUITE(foreign);

Test(foreign, no_command_quotes_one)
{
    static const char *const texts[] = {"TOKEN=hunter2\n", "[main]\nkey = hunter2\n",
                                        "{\"a\":\"hunter2\",\"b\":\"hunter2\"}", "# hunter2\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        put("private.txt", texts[i]);
        put("mapped/.valkor", "{:Schemas: {:*: '../private.txt'}}");
        put("mapped/a.vlk", TIDY);
        put("linked/a.vlk", TIDY);
        outcome all =
            run("ln -sf private.txt a.vlk; ln -sf ../private.txt linked/.valkor; exec 2>&1;"
                "for f in text json github sarif; do vlkcheck --format $f a.vlk; done;"
                "vlkcheck mapped; vlkcheck linked; vlkcheck private.txt; vlkfmt a.vlk;"
                "vlk get a.vlk A; vlk set a.vlk A 1; vlk diff a.vlk mapped/a.vlk");
        cr_expect_null(strstr(all.out, "hunter2"), "%s", all.out);
        size_t refusals = 0;
        for (const char *at = all.out; (at = strstr(at, "is not a Valkor file")) != NULL; at++)
            refusals++;
        cr_expect_eq(refusals, 11, "%s", all.out);
    }
}

Test(foreign, neither_a_merge_nor_reading_json_quotes_one)
{
    put("private.txt", "[main]\nkey = hunter2\n");
    put("env", "TOKEN=hunter2\n");
    put("a.vlk", TIDY);
    outcome all = run("ln -s env a.json; exec 2>&1; vlk get a.json A;"
                      "vlk convert --from jsonc private.txt -; vlk merge env a.vlk a.vlk");
    cr_expect(!strstr(all.out, "hunter2") && !strstr(all.out, "main"), "%s", all.out);
    expect_part(all.out, "a.json:1:1: error: this is not a JSON file");
    expect_part(all.out, "private.txt:1:2: error: this is not a JSON file");
    expect_part(all.out, "env:1:1: error: this is not a Valkor file");
}

Test(foreign, json_under_any_name_still_shows_its_mistakes)
{
    put("a.map", "{\"a\": heavy}");
    put("b.json", "heavy");
    expect_refusal("vlk convert --from json a.map -", 1, "found heavy");
    expect_refusal("vlk convert b.json -", 1, "found heavy");
}

Test(foreign, valkor_under_any_name_still_shows_its_mistakes)
{
    put("a.txt", "// A crate\n{:Mass: heavy}");
    put("b.prefab", "{Mass: 1}");
    put("c.txt", "12");
    expect_part(run("vlkcheck a.txt").out, "{:Mass: heavy}\n");
    expect_part(run("vlkcheck --ext prefab b.prefab").out, "{Mass: 1}\n");
    expect_output("vlkcheck c.txt", 0, "");
}

Test(foreign, json_under_another_name_gets_a_hint)
{
    put("world.map", "{\"rooms\": [1]}");
    expect_refusal("vlk convert world.map out.vlk", 1, "it is JSON; ");
    expect_refusal("vlk get - rooms < world.map", 1, "--from json");
    expect_output("vlk get --from json world.map 'rooms[0]'", 0, "1\n");
}

Test(foreign, convert_writes_no_valkor_under_the_name_of_another_format)
{
    put("a.vlk", TIDY);
    expect_refusal("vlk convert a.vlk a.CSV", 2, "give --to");
    expect_refusal("vlk convert a.vlk a.yaml", 2, "give --to");
    expect_output("ls", 0, "a.vlk\n");
    expect_output("vlk convert a.vlk a.prefab && vlk convert --to json a.vlk a.gltf", 0, "");
}

Test(foreign, a_named_pipe_is_no_schema)
{
    put("a.vlk", "1");
    expect_refusal("mkfifo pipe && timeout 20 vlkcheck --schema pipe a.vlk", 2, "a pipe");
    expect_output("vlk infer a.vlk | vlkcheck --schema /dev/stdin a.vlk", 0, "");
    put(".valkor", "{:Schemas: {:*.vlk: 'pipe'}}");
    expect_refusal("timeout 20 vlkcheck .", 2, "a pipe");
    put(".valkor", "{:Schemas: {:*.vlk: '-'}}");
    expect_refusal("vlkcheck .", 2, "./-: error");
}

Test(foreign, json_with_comments_is_read_by_its_extension_or_by_the_flag)
{
    put("a.jsonc", "{\n// heavy\n\"A\": 1,\n}");
    put("a.map", contents("a.jsonc"));
    expect_output("vlk convert a.jsonc -", 0, "{\n  // heavy\n  :A: 1\n}\n");
    expect_refusal("vlk convert a.map -", 1, "--from jsonc");
    expect_output("vlk get --from jsonc a.map A", 0, "1\n");
}
