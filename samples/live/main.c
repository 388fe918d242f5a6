/* A small world that keeps ticking while its file is edited, a mod is layered on, an edit is undone
 * and a prefab changes. It rewrites its files, so give it a copy of this folder:
 *
 *     sample-live FOLDER
 */
#include <stdio.h>
#include <valkor/live.h>
#include <valkor/patch.h>

/* clang-format off */
VLK_FORWARD(Entity);
VLK_POINTER(EntityPointer, Entity);
VLK_MAP(Entities, EntityPointer);
VLK_REFERENCE(EntityRef, Entity);

#define ENTITY(F)                                                                                  \
    F(vlk_prefab, prefab, "Prefab")                                                                \
    F(int, speed, "Speed", VLK_RANGE(0, 20))                                                       \
    F(int, position, "Position")                                                                   \
    F(EntityRef, chases, "Chases")                                                                 \
    F(int, ticks, "Ticks", VLK_UNSAVED)
VLK_DEFINE(Entity, ENTITY);

#define WORLD(F) F(Entities, entities, "Entities", VLK_ID)
VLK_STRUCT(World, WORLD);
/* clang-format on */

typedef struct Game {
    char file[1024], good_mod[1024], broken_mod[1024];
    World world;
    vlk_live *live;
} Game;

static bool tick(Game *game)
{
    for (size_t i = 0; i < game->world.entities.count; i++) {
        Entity *entity = game->world.entities.items[i].value;
        entity->position += entity->speed;
        entity->ticks++;
        printf("  %s: speed %d, at %d after %d ticks\n", game->world.entities.items[i].key,
               entity->speed, entity->position, entity->ticks);
    }
    return true;
}

static void print_event(void *context, const vlk_live_event *event)
{
    static const char *const verbs[] = {"", "added", "changed", "moved", "removed"};
    (void)context;
    printf("  %s %s\n", verbs[event->kind], event->path);
}

static bool say(const char *line)
{
    return puts(line) >= 0 && fflush(stdout) == 0;
}

/* What an engine does when it sees that a file has changed. `mod` may be NULL. */
static bool reload(Game *game, const char *mod)
{
    vlk_error error;
    vlk_doc *doc = vlk_read_layers(game->file, &mod, mod ? 1 : 0, NULL, NULL, &error);
    if (!doc)
        (void)fprintf(stderr, "%s\n", error.message);
    bool reloaded = doc && vlk_live_reload(game->live, doc, NULL);
    vlk_doc_free(doc);
    return reloaded;
}

/* What a designer does in a text editor. */
static bool edit_the_file(const char *file)
{
    vlk_doc *doc = vlk_read_file(file, NULL, NULL);
    vlk_value entities = vlk_find(vlk_root(doc), "Entities");
    vlk_set_int(vlk_find_path(entities, "fox.Speed"), 3);
    vlk_set_string(vlk_find_path(entities, "fox.Chases"), "owl");
    vlk_remove(vlk_find(entities, "hen"));
    vlk_set_string(vlk_pair(vlk_pair(entities, "owl"), "Prefab"), "prefabs/animal.vlk");
    bool saved = vlk_write_file(doc, file, NULL, NULL);
    vlk_doc_free(doc);
    return saved;
}

static bool play(Game *game)
{
    vlk_live *live = game->live;
    if (!(say("The world starts.") && tick(game)))
        return false;

    if (!(say("A designer edits the file. The fox stays where it has run to.") &&
          edit_the_file(game->file) && reload(game, NULL) && tick(game)))
        return false;

    if (!(say("A mod with a mistake changes nothing.") && !reload(game, game->broken_mod) &&
          say("A sound mod is layered on.") && reload(game, game->good_mod) && tick(game)))
        return false;

    if (!(say("The inspector stops the fox.") &&
          vlk_live_set(live, "Entities.fox.Speed", "0", NULL) && tick(game) &&
          say("That edit is undone.") && vlk_live_undo(live, NULL) && tick(game)))
        return false;

    return say("Two instances are spawned, and the speed of one is applied to their prefab.") &&
           vlk_live_spawn(live, "Entities", "cub", "prefabs/animal.vlk", "{ :Chases: \"fox\" }",
                          NULL) &&
           vlk_live_spawn(live, "Entities", "hare", "prefabs/animal.vlk", "{ :Speed: 2 }", NULL) &&
           vlk_live_apply(live, "Entities.hare.Speed", NULL, NULL) &&
           reload(game, game->good_mod) && tick(game);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fputs("usage: sample-live FOLDER\n", stderr);
        return 2;
    }
    Game game = {0};
    (void)snprintf(game.file, sizeof game.file, "%s/farm.vlk", argv[1]);
    (void)snprintf(game.good_mod, sizeof game.good_mod, "%s/night_mod.vlk", argv[1]);
    (void)snprintf(game.broken_mod, sizeof game.broken_mod, "%s/broken_mod.vlk", argv[1]);

    vlk_error error;
    vlk_binder *binder = vlk_binder_new(NULL);
    vlk_doc *doc = vlk_read_file(game.file, NULL, &error);
    if (doc)
        game.live = vlk_live_load(binder, VLK_TABLE(World), &game.world, doc,
                                  &(vlk_live_options){.on_reload = print_event}, NULL);
    else
        (void)fprintf(stderr, "%s\n", error.message);
    vlk_doc_free(doc);

    bool played = game.live && play(&game);
    vlk_live_free(game.live);
    vlk_bind_free(binder, VLK_TABLE(World), &game.world);
    vlk_binder_free(binder);
    return played ? 0 : 1;
}
