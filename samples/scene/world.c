/* What the binder needs from the engine: its component types, its assets and its migrations. */
#include "world.h"

#include <string.h>

static Mesh meshes[] = {
    {"meshes/boat", 2140}, {"meshes/gate", 860},   {"meshes/keeper", 5200},
    {"meshes/pier", 1300}, {"meshes/lantern", 96}, {"meshes/post", 24},
};

static void *find_mesh(void *context, const vlk_table *table, const char *path, const char *from)
{
    (void)context, (void)table, (void)from;
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++)
        if (strcmp(meshes[i].path, path) == 0)
            return &meshes[i];
    return NULL;
}

/* Version 1 had :Position: directly in the entity. */
static void add_transform(vlk_value entity)
{
    vlk_value position = vlk_find(entity, "Position");
    if (vlk_valid(position))
        vlk_move(position, vlk_insert(entity, vlk_index(position), "Transform"), 0, NULL);
    vlk_value children = vlk_find(entity, "Children");
    for (size_t i = 0; i < vlk_size(children); i++)
        add_transform(vlk_at(children, i));
}

/* An edit that fails is remembered by the document, and the binder reports it. */
static bool from_version_1(void *context, vlk_value root, const vlk_table *table, vlk_log *log)
{
    (void)context, (void)log;
    if (vlk_table_is(table, VLK_TABLE(Entity))) {
        add_transform(root);
        return true;
    }
    vlk_value entities = vlk_find(root, "Entities");
    for (size_t i = 0; i < vlk_size(entities); i++)
        add_transform(vlk_at(entities, i));
    return true;
}

vlk_binder *world_binder(void)
{
    static const vlk_migration migrations[] = {from_version_1};
    const vlk_table *types[] = {VLK_TABLE(Model),    VLK_TABLE(Light),  VLK_TABLE(SpotLight),
                                VLK_TABLE(Collider), VLK_TABLE(Switch), VLK_TABLE(Vec3)};
    vlk_binder *binder = vlk_binder_new(
        &(vlk_binder_options){.version = 2, .migrations = migrations, .find_asset = find_mesh});
    for (size_t i = 0; binder && i < sizeof types / sizeof(const vlk_table *); i++) {
        if (!vlk_bind_register(binder, types[i], NULL)) {
            vlk_binder_free(binder);
            return NULL;
        }
    }
    return binder;
}
