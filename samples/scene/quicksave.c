/* Saving the world to memory as .vlkb, and restoring it. */
#include "quicksave.h"

bool quicksave(vlk_binder *binder, const World *world, const char *level, vlk_buffer *slot)
{
    const vlk_write_options binary = {.encoding = VLK_ENCODING_BINARY};
    vlk_error error;
    vlk_buffer saved = {0};
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.name = level});
    bool done = vlk_bind_save(binder, VLK_TABLE(World), world, doc, NULL);
    if (done && !vlk_write(doc, &saved, &binary, &error)) {
        fprintf(stderr, "%s\n", error.message);
        done = false;
    }
    vlk_doc_free(doc);
    vlk_buffer_free(done ? slot : &saved);
    if (done)
        *slot = saved;
    return done;
}

bool quickload(vlk_binder *binder, World *world, const char *level, const vlk_buffer *slot)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(slot->data, slot->size, &(vlk_options){.name = level}, &error);
    if (!doc)
        fprintf(stderr, "%s\n", error.message);
    bool done = doc && vlk_bind_load(binder, VLK_TABLE(World), world, doc, NULL);
    vlk_doc_free(doc);
    return done;
}

static void play(World *world)
{
    world->gravity[1] = 0;
    for (size_t i = 0; i < world->entities.count; i++)
        if (world->entities.items[i].value)
            world->entities.items[i].value->transform.position[1] += 10;
}

static void compare(const char *moment, const World *world, const World *original)
{
    bool same = vlk_bind_equal(VLK_TABLE(World), world, original);
    printf("%s, gravity is %g and the world is %s.\n", moment, (double)world->gravity[1],
           same ? "as it was saved" : "different");
}

bool show_quicksave(vlk_binder *binder, World *world, const char *level)
{
    World original = {0};
    vlk_buffer slot = {0};
    bool done = vlk_bind_copy(binder, VLK_TABLE(World), &original, world, NULL) &&
                quicksave(binder, world, level, &slot);
    if (done) {
        printf("Quicksaved %zu bytes.\n", slot.size);
        play(world);
        compare("After playing", world, &original);
        done = quickload(binder, world, level, &slot);
    }
    if (done)
        compare("After quickloading", world, &original);
    vlk_buffer_free(&slot);
    vlk_bind_free(binder, VLK_TABLE(World), &original);
    return done;
}
