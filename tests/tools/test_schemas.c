#include "shell.h"

#define CRATE "{:Schema: 1 :Root: {:Mass: 'float'}}"

TOOL_SUITE(schemas);

Test(schemas, a_finding_has_its_line_a_caret_and_a_hint)
{
    put("s.vlk", CRATE);
    put("good.vlk", "{:Mass: '2'}");
    put("bad.vlk", "{:Mas: 2}");
    expect_output("vlkcheck --schema s.vlk good.vlk", 0, "");
    expect_output("vlkcheck --schema s.vlk .", 1,
                  "bad.vlk:1:2: error: {}{Mas} is not a key of this object\n"
                  "{:Mas: 2}\n ^\nhint: did you mean :Mass:?\n");
}

Test(schemas, findings_of_both_checks_come_in_reading_order)
{
    put("s.vlk", "{:Schema: 1 :Root: {:$other: 'int'}}");
    put("a.vlk", "{:A: 'x'\n:A: 1\n:B: 'y'}");
    expect_output("vlkcheck --schema s.vlk --format github a.vlk | cut -d: -f3", 0,
                  "error file=a.vlk,line=1,col=6,title=wrong-type\n"
                  "error file=a.vlk,line=2,col=1,title=duplicate-key\n"
                  "error file=a.vlk,line=3,col=5,title=wrong-type\n");
}

Test(schemas, a_faulty_schema_is_trouble_at_its_own_position)
{
    put("s.vlk", "{:Schema: 1\n:Root: 'flaot'}");
    put("a.vlk", "1");
    expect_refusal("vlkcheck --schema s.vlk a.vlk", 2, "s.vlk:2:8: error: ");
    expect_refusal("vlkcheck --schema absent.vlk a.vlk", 2, "absent.vlk: error: ");
    put(".valkor", "{:Schemas: {:a*: 's.vlk' :b*: './s.vlk'}}");
    expect_refusal("vlkcheck a.vlk", 2, "s.vlk:2:8: error: ");
    expect_output("vlkcheck a.vlk 2>&1 | grep -c error:", 0, "1\n");
    expect_output("vlkfmt a.vlk", 0, "1");
}

Test(schemas, the_first_matching_pattern_of_the_project_holds)
{
    put(".valkor",
        "{:Schemas: {:free.vlk: null :levels/: 'rules/crate.vlk' :*.vlk: 'rules/int.vlk'}}");
    put("rules/crate.vlk", CRATE);
    put("rules/int.vlk", "{:Schema: 1 :Root: 'int'}");
    put("levels/deep/a.vlk", "{:Mass: 1}");
    put("levels/free.vlk", "[]");
    put("count.vlk", "3");
    expect_output("vlkcheck -j4 .", 0, "");
    put("levels/b.vlk", "3");
    expect_output("cd levels && vlkcheck . | head -1 | cut -d: -f1", 0, "b.vlk\n");
    expect_output("vlkcheck --schema rules/int.vlk levels/b.vlk", 0, "");
}

Test(schemas, files_are_looked_for_beside_the_document_or_from_the_schema)
{
    put("rules/s.vlk", "{:Schema: 1 :Root: ['file', {:$folder: '../art'}]}");
    put("levels/a.vlk", "['near.txt', 'wood.png']");
    put("levels/near.txt", "");
    put("art/wood.png", "");
    expect_output("vlkcheck --schema rules/s.vlk levels/a.vlk", 0, "");
    expect_output("cd levels && vlkcheck --schema ../rules/s.vlk a.vlk", 0, "");
    expect_part(run("rm art/wood.png; vlkcheck --schema rules/s.vlk levels/a.vlk").out,
                "is \"wood.png\", but there is no such file");
}

Test(schemas, a_deprecated_key_fails_only_when_strict)
{
    put("s.vlk", "{:Schema: 1 :Root: {:Old?: {:$type: 'any' :$deprecated: 'drop it'}}}");
    put("a.vlk", "{:Old: 1}");
    cr_expect_eq(run("vlkcheck --schema s.vlk a.vlk").status, 0);
    cr_expect_eq(run("vlkcheck --strict --schema s.vlk a.vlk").status, 1);
}

Test(schemas, what_is_inferred_passes_its_files_and_catches_a_typo)
{
    put("in/a.vlk", "{:Name: 'a' :Mass: '1.5'}");
    put("in/b.vlk", "{:Name: \"b\"}");
    put("typo.vlk", "{:Name: 'c' :Mass: 'heavy'}");
    expect_output("vlk infer in > s.vlk && vlkfmt --check s.vlk && vlkcheck --schema s.vlk in", 0,
                  "");
    cr_expect_eq(run("vlkcheck --schema s.vlk typo.vlk").status, 1);
    put("in/c.vlk", INVALID);
    expect_refusal("vlk infer in", 1, "in/c.vlk:1:4: error: ");
    expect_refusal("vlk infer", 2, "name the files");
}

Test(schemas, the_samples_satisfy_theirs)
{
    expect_output("cp -R '" SOURCE_ROOT "/samples' . && vlkcheck --strict samples", 0, "");
    expect_part(run("sed 's/:Mass:/:Mas:/' '" SOURCE_ROOT "/samples/level.vlk' > samples/level.vlk;"
                    "vlkcheck samples")
                    .out,
                "did you mean :Mass:?");
}

Test(schemas, a_pattern_that_matches_no_file_gets_a_warning)
{
    put(".valkor", "{:Schemas: {:maps/: 's' :itmes/: 's' :props/: 's'}}");
    put("s", "{:Schema: 1 :Root: 'int'}");
    put("maps/a.vlk", "1");
    put("items/a.vlk", "1");
    put("props/a.vlk", "1");
    const char *warning = "warning file=.valkor,line=1,col=25,title=unused-pattern\n";
    expect_output("vlkcheck --format github . | cut -d: -f3", 0, warning);
    expect_output("vlkcheck --format github maps | cut -d: -f3", 0, warning);
    expect_output("vlkcheck --format json . | vlk get --from json - '[0].rule'", 0,
                  "unused-pattern\n");
    expect_output("vlkcheck maps/a.vlk", 0, "");
    cr_expect_eq(run("vlkcheck .").status, 0);
    cr_expect_eq(run("vlkcheck --strict .").status, 1);
}

Test(schemas, two_dots_lead_out_of_the_target_of_a_linked_folder)
{
    put("shared/maps/.valkor", "{:Schemas: {:*.vlk: '../rules/s'}}");
    put("shared/rules/s", "{:Schema: 1 :Root: ['file', {:$folder: '../art'}]}");
    put("shared/maps/a.vlk", "['../art/oak.png', 'oak.png']");
    put("shared/art/oak.png", "");
    put("shared/b.vlk", UNTIDY);
    expect_output("ln -s shared/maps maps && ln -s shared/rules rules && vlkcheck maps &&"
                  "vlkcheck --schema rules/s maps/../maps/a.vlk && (cd maps && vlkcheck .) &&"
                  "vlk set maps/../b.vlk A 2 && vlkfmt -w maps/../b.vlk && cat shared/b.vlk",
                  0, "{\n  :A: 2\n}\n");
}
