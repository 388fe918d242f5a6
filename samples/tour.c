/* Loads a level, explores it, makes a lookup fail, then edits the level and saves a copy. */
#include <valkor/valkor.h>

static void print_finding(void *context, const vlk_finding *finding)
{
    (void)context;
    printf("  %s\n", finding->message);
}

static void explore(vlk_explorer level)
{
    const char *name = vlk_ex_string(vlk_ex_key(level, "Name"), "");
    double gravity = vlk_ex_double(vlk_ex_key(level, "Gravity"), -9.81);
    vlk_explorer tiles = vlk_ex_key(level, "Tiles");
    printf("  %s: gravity %g, %zu rows of %zu tiles\n", name, gravity, vlk_ex_size(tiles),
           vlk_ex_size(vlk_ex_at(tiles, 0)));

    vlk_explorer entities = vlk_ex_key(level, "Entities");
    for (size_t i = 0; i < vlk_ex_size(entities); i++) {
        vlk_explorer entity = vlk_ex_at(entities, i);
        const char *id = vlk_ex_string(vlk_ex_key(entity, "Id"), "");
        float at[3] = {0};
        vlk_ex_array(vlk_ex_key(entity, "Position"), VLK_FLOAT, at, 3);
        double mass = vlk_ex_double(vlk_ex_try(entity, "Mass"), 1.0); /* optional */
        printf("  %-8s at (%g, %g, %g), %g kg\n", id, at[0], at[1], at[2], mass);
    }
}

/* No step is checked here: the document remembers a failed edit, and the save reports it. */
static void edit(vlk_value level)
{
    vlk_set_int(vlk_find_path(level, "Entities[0].Mass"), 35);
    vlk_set_int(vlk_find_path(level, "Tiles[4][3]"), 1);

    vlk_value buoy = vlk_push(vlk_find(level, "Entities"));
    vlk_set_comment(buoy, VLK_COMMENT_ABOVE, "Marks the channel.");
    vlk_set_string(vlk_pair(buoy, "Id"), "buoy");
    vlk_set_string(vlk_pair(buoy, "Mesh"), "models/buoy.glb");
    vlk_set_array(vlk_pair(buoy, "Position"), VLK_FLOAT, (float[]){8.0f, 0.1f, 9.5f}, 3);
}

int main(int argc, char **argv)
{
    char path[4096];
    if (argc != 3 || snprintf(path, sizeof path, "%s/level.vlk", argv[1]) >= (int)sizeof path) {
        fputs("Usage: sample-tour SAMPLES_DIR OUT_FILE\n", stderr);
        return 2;
    }

    vlk_error error;
    vlk_doc *doc = vlk_read_file(path, NULL, &error);
    if (!doc) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    vlk_log log = {.callback = print_finding};
    vlk_explorer level = vlk_explore(doc, &log);
    puts("The level:");
    explore(level);
    if (log.count > 0) {
        vlk_doc_free(doc);
        return 1;
    }

    puts("A lookup with a slip in it logs one error, and gives its default:");
    printf("  got %g\n", vlk_ex_double(vlk_ex_path(level, "Entities[0].Mas"), 1.0));

    edit(vlk_root(doc));
    bool saved = vlk_write_file(doc, argv[2], NULL, &error);
    if (saved)
        puts("Saved a copy with a heavier crate, a longer pier and a buoy.");
    else
        fprintf(stderr, "%s\n", error.message);
    vlk_doc_free(doc);
    return saved ? 0 : 1;
}
