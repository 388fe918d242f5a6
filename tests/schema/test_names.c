/* Ids, references and paths of files. */
#include "validation.h"

static const char linked[] =
    ROOT("{:$items: {:Id: 'id(Room)' :To?: 'ref(Room) | int(-1) | null'}}");

Test(names, references_may_point_forwards_backwards_or_nowhere)
{
    expect_findings(linked, "[{:Id: 'a' :To: 2}, {:Id: '2' :To: \"a\"}, {:Id: 'c' :To: '-1'}]", "");
}

Test(names, a_dangling_reference_comes_in_reading_order_with_the_nearest_id)
{
    expect_messages(linked, "[{:Id: 'hall' :To: 'celar'},\n{:Id: 'cellar' :X: 1}]",
                    "d:1:20: error: {}[0]{To} is \"celar\", but no Room has that id "
                    "(did you mean \"cellar\"?)\n"
                    "d:2:16: error: {}[1]{X} is not a key of this object "
                    "(a key here is one of Id or To)");
}

Test(names, a_repeated_id_names_the_first)
{
    expect_messages(linked, "[{:Id: 'a'},\n{:Id: 'a'}]",
                    "d:2:7: error: {}[1]{Id} has the Room id \"a\", which is also on line 1 "
                    "(give one of them another id)");
}

Test(names, keys_can_be_ids_and_each_name_has_its_own)
{
    const char *schema =
        ROOT("{:Rooms: {:$keys: 'id(Room)' :$other: 'id(Door)'} :At: 'ref(Room)'}");
    expect_findings(schema, "{:Rooms: {:0: '0' :1: '5'} :At: '1'}", "");
    expect_findings(schema, "{:Rooms: {:0: '0' :1: '5'} :At: '5'}", "1:33 dangling-reference");
}

static bool record_path(void *context, const char *path)
{
    add_text(context, "%s;", path);
    return strstr(path, "here") != NULL;
}

static void expect_lookups(const char *schema_text, const char *text, const char *paths,
                           const char *summary)
{
    vlk_doc *source =
        vlk_read(schema_text, strlen(schema_text), &(vlk_options){.name = "rules/s.vlk"}, NULL);
    vlk_doc *doc = vlk_read(text, strlen(text), &(vlk_options){.name = "levels/d.vlk"}, NULL);
    vlk_schema *schema = vlk_schema_compile(source, NULL, NULL);
    vlk_buffer asked = {0};
    add_text(&asked, "%s", "");
    validation result;
    vlk_validate(vlk_root(doc), schema,
                 &(vlk_validate_options){.file_exists = record_path, .context = &asked},
                 validation_log(&result));
    expect_same(text, asked.data, paths);
    expect_same(text, result.summary, summary);
    vlk_buffer_free(&asked);
    vlk_schema_free(schema);
    vlk_doc_free(doc);
    vlk_doc_free(source);
}

Test(names, each_path_is_looked_for_once_beside_the_document)
{
    expect_lookups(ROOT("'file(.png)[]'"), "['here.png', 'gone.png', 'gone.png', 'here.jpg']",
                   "levels/here.png;levels/gone.png;",
                   "1:14 missing-file, 1:26 missing-file, 1:38 wrong-extension");
}

Test(names, a_folder_starts_from_the_schema)
{
    expect_lookups(ROOT("{:$folder: '../res' :$until: ':' :$append: '.a'}"), "'here/props:Mesh'",
                   "rules/../res/here/props.a;", "");
}

Test(names, a_path_that_is_not_portable_is_not_looked_for)
{
    expect_lookups(ROOT("'file[]'"), "['/here', 'C:/here', 'a\\\\here', '', \"here\\u0000\"]", "",
                   "1:2 bad-path, 1:11 bad-path, 1:22 bad-path, 1:33 bad-path, 1:37 bad-path");
}

Test(names, the_file_system_has_files_but_a_folder_is_none)
{
    expect_findings(ROOT("{:$items: {:$folder: \"" SOURCE_ROOT "\"}}"),
                    "['meson.build', 'src', 'nothing']", "1:17 missing-file, 1:24 missing-file");
}

Test(names, an_id_can_be_held_to_an_integer_type)
{
    expect_findings(ROOT("'id(Room, uint8)[]'"), "[1, '2', 256, 'x', 2]",
                    "1:10 out-of-range, 1:15 wrong-type, 1:20 duplicate-id");
}
