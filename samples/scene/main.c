/* sample-scene FILE              loads a world into structs, and prints the inspector's view of it
 * sample-scene FILE OUT          saves the structs again
 * sample-scene --quicksave FILE  saves the world to memory, changes it, and restores it
 *
 * A file whose name ends in .vlkb is binary. */
#include "print.h"
#include "quicksave.h"
#include "world.h"

/* The document is kept beside the structs, as saving into it keeps its comments and layout. */
typedef struct level {
    vlk_binder *binder;
    vlk_doc *doc;
    World world;
} level;

/* A failure leaves the level as it was, so this also serves to reload one. */
static bool load_level(level *game, const char *path)
{
    vlk_error error;
    vlk_doc *doc = vlk_read_file(path, NULL, &error);
    if (!doc) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    if (!vlk_bind_load(game->binder, VLK_TABLE(World), &game->world, doc, NULL)) {
        vlk_doc_free(doc);
        return false;
    }
    vlk_doc_free(game->doc);
    game->doc = doc;
    return true;
}

static bool save_level(level *game, const char *path)
{
    return vlk_bind_save_file(game->binder, VLK_TABLE(World), &game->world, game->doc, path, NULL,
                              NULL);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "Usage: sample-scene FILE [OUT]\n       sample-scene --quicksave FILE\n");
        return 2;
    }
    level game = {.binder = world_binder()};
    bool quicksaves = argc == 3 && strcmp(argv[1], "--quicksave") == 0;
    bool done = game.binder && load_level(&game, argv[quicksaves ? 2 : 1]);
    if (done && quicksaves)
        done = show_quicksave(game.binder, &game.world, argv[2]);
    else if (done)
        done = argc == 3 ? save_level(&game, argv[2])
                         : print_object(game.binder, VLK_TABLE(World), &game.world);
    vlk_bind_free(game.binder, VLK_TABLE(World), &game.world);
    vlk_doc_free(game.doc);
    vlk_binder_free(game.binder);
    return done ? 0 : 1;
}
