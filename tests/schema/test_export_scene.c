/* Exporting the schema of the sample's scene. */
#include "../../samples/scene/world.h"
#include "validation.h"

Test(export_scene, the_sample_world_satisfies_the_schema_of_its_structs)
{
    validation result;
    vlk_binder *binder = world_binder();
    vlk_doc *source = vlk_schema_export(binder, VLK_TABLE(World), NULL);
    vlk_schema *schema = vlk_schema_compile(source, NULL, NULL);
    vlk_doc *world = vlk_read_file(SOURCE_ROOT "/samples/scene/world.vlk", NULL, NULL);
    cr_expect(vlk_validate(vlk_root(world), schema, NULL, validation_log(&result)), "%s",
              result.messages);

    vlk_set_int(vlk_pair(vlk_root(world), "Stray"), 1);
    cr_expect_not(vlk_validate(vlk_root(world), schema, NULL, validation_log(&result)));
    cr_expect(strstr(result.summary, "unknown-key"));
    vlk_doc_free(world);
    vlk_schema_free(schema);
    vlk_doc_free(source);
    vlk_binder_free(binder);
}
