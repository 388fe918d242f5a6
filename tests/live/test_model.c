/* Seeded random edits, undos and reloads, against arrays that do the same. */
#include "live_rig.h"
#include "support/random.h"

TestSuite(model, .init = rig_start, .fini = live_stop);

enum {
    MOST = 12,
    ROUNDS = 1200
};

typedef struct row {
    int count;
    struct entry {
        int id, x, y;
    } at[4 * MOST];
} row;

static int find_id(const row *list, int id)
{
    for (int i = 0; i < list->count; i++)
        if (list->at[i].id == id)
            return i;
    return -1;
}

static void put_entry(row *list, int index, struct entry entry)
{
    memmove(&list->at[index + 1], &list->at[index], (size_t)(list->count++ - index) * sizeof entry);
    list->at[index] = entry;
}

static struct entry take_entry(row *list, int index)
{
    struct entry entry = list->at[index];
    memmove(&list->at[index], &list->at[index + 1], (size_t)(--list->count - index) * sizeof entry);
    return entry;
}

static test_random dice;
static bool uses_map; /* the entries are in Named, behind pointers, or else in Kids */

static int roll(int limit)
{
    return (int)random_below(&dice, (size_t)limit);
}

static Node *node_at(int index)
{
    return uses_map ? rig.node.named.items[index].value : &rig.node.kids.items[index];
}

static struct entry entry_at(int index)
{
    const char *id = uses_map ? rig.node.named.items[index].key : node_at(index)->id;
    return (struct entry){(int)strtol(id + 1, NULL, 10), node_at(index)->home.x,
                          node_at(index)->home.y};
}

static row live_row(void)
{
    row list = {.count = (int)(uses_map ? rig.node.named.count : rig.node.kids.count)};
    for (int i = 0; i < list.count; i++)
        list.at[i] = entry_at(i);
    return list;
}

static const char *path_to(int index, int id, const char *rest)
{
    static char path[64];
    snprintf(path, sizeof path, uses_map ? "Named.n%d%s" : "Kids[%d]%s", uses_map ? id : index,
             rest);
    return path;
}

static const char *text_of_entry(struct entry entry)
{
    static char text[96];
    snprintf(text, sizeof text, "{ :%s: 'n%d' :Home: { :X: %d :Y: %d } }", uses_map ? "Name" : "Id",
             uses_map ? 0 : entry.id, entry.x, entry.y);
    return text;
}

static const char *text_of_row(const row *list)
{
    static char text[4096];
    int size = sprintf(text, uses_map ? "{ :Named: {" : "{ :Kids: [");
    for (int i = 0; i < list->count; i++) {
        if (uses_map)
            size += sprintf(text + size, " :n%d: ", list->at[i].id);
        size += sprintf(text + size, "%s%s", text_of_entry(list->at[i]), uses_map ? "" : ",");
    }
    sprintf(text + size, uses_map ? "} }" : "] }");
    return text;
}

/* Makes one edit of the model, and with `also_live` of the object. */
static void edit_at_random(row *list, bool also_live)
{
    static int last_id;
    vlk_log *log = &rig.log;
    int kind = list->count == 0 ? 0 : roll(4) + (list->count >= MOST);
    int index = roll(list->count);
    char text[16];
    if (kind == 0) {
        struct entry entry = {++last_id, roll(100), roll(100)};
        index = uses_map && also_live ? list->count : roll(list->count + 1);
        put_entry(list, index, entry);
        must(!also_live ||
             vlk_live_insert(live, path_to(index, entry.id, ""), text_of_entry(entry), log));
    } else if (kind == 1) {
        int id = take_entry(list, index).id;
        must(!also_live || vlk_live_remove(live, path_to(index, id, ""), log));
    } else if (kind == 2) {
        int to = roll(list->count);
        struct entry entry = take_entry(list, index);
        put_entry(list, to, entry);
        must(!also_live || vlk_live_move(live, path_to(index, entry.id, ""), (size_t)to, log));
    } else if (also_live && roll(2)) {
        sprintf(text, "n%d", ++last_id);
        must(vlk_live_rename(live, path_to(index, list->at[index].id, ""), text, log));
        list->at[index].id = last_id;
    } else {
        sprintf(text, "%d", list->at[index].x = roll(100));
        must(!also_live ||
             vlk_live_set(live, path_to(index, list->at[index].id, ".Home.X"), text, log));
    }
}

static void expect_row(const row *wanted)
{
    row seen = live_row();
    cr_assert(seen.count == wanted->count &&
                  memcmp(seen.at, wanted->at, (size_t)seen.count * sizeof *seen.at) == 0,
              "%s", text_of_row(wanted));
}

Test(model, undoes_and_redoes_random_edits)
{
    static row states[ROUNDS + 1];
    for (int form = 0; form < 2; form++) {
        uses_map = form;
        live_load("{}", 0);
        for (int round = 0, now = 0, last = 0; round < ROUNDS; round++) {
            int choice = roll(10);
            if (choice < 3) {
                cr_assert_eq(vlk_live_undo(live, &rig.log), now > 0, "%s", rig.messages);
                now -= now > 0;
            } else if (choice < 5) {
                cr_assert_eq(vlk_live_redo(live, &rig.log), now < last, "%s", rig.messages);
                now += now < last;
            } else {
                states[now + 1] = states[now];
                last = ++now;
                edit_at_random(&states[now], true);
            }
            expect_row(&states[now]);
        }
    }
}

/* Each entry must be as a three-way merge by id has it. */
static void expect_merged(const row *game, const row *before, const row *after)
{
    row seen = live_row();
    int count = 0;
    for (int i = 0; i < game->count; i++) {
        struct entry wanted = game->at[i];
        int was = find_id(before, wanted.id), is = find_id(after, wanted.id);
        if (was >= 0 && is < 0)
            continue;
        if (was >= 0 && before->at[was].x != after->at[is].x)
            wanted.x = after->at[is].x;
        int index = find_id(&seen, wanted.id);
        cr_assert(index >= 0 && memcmp(&seen.at[index], &wanted, sizeof wanted) == 0);
        cr_assert_eq(node_at(index)->frames, wanted.id);
        count++;
    }
    for (int i = 0; i < after->count; i++) {
        if (find_id(before, after->at[i].id) >= 0)
            continue;
        int index = find_id(&seen, after->at[i].id);
        cr_assert(index >= 0 && memcmp(&seen.at[index], &after->at[i], sizeof *seen.at) == 0);
        count++;
    }
    cr_assert_eq(seen.count, count);
}

Test(model, reloads_random_changes_into_a_game_that_makes_its_own)
{
    for (int run = 0; run < 40; run++) {
        bool game_edits = run % 4 >= 2;
        uses_map = run % 2;
        row file = {0};
        live_load("{}", 0);
        for (int round = 0; round < 10; round++) {
            row game = live_row(), before = file;
            if (game_edits)
                edit_at_random(&game, true);
            for (int i = 0; i < game.count; i++) {
                node_at(i)->frames = game.at[i].id;
                if (game_edits)
                    node_at(i)->home.y = ++game.at[i].y;
            }
            for (int edits = 1 + roll(3); edits > 0; edits--)
                edit_at_random(&file, false);
            must(live_reload(text_of_row(&file)));
            expect_merged(&game, &before, &file);
            if (!game_edits)
                expect_row(&file);
        }
    }
}
