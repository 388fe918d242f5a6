/* Builds a saved game from C values, and prints it. */
#include <valkor/valkor.h>

static void add_item(vlk_value inventory, const char *item, int count)
{
    vlk_value slot = vlk_push(inventory);
    vlk_set_string(vlk_pair(slot, "Item"), item);
    vlk_set_int(vlk_pair(slot, "Count"), count);
}

int main(void)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    if (!doc)
        return 1;

    vlk_value root = vlk_root(doc);
    vlk_set_int(vlk_pair(root, "Version"), 2);
    vlk_set_string(vlk_pair(root, "Level"), "Harbour");
    vlk_set_uint(vlk_pair(root, "Seed"), UINT64_C(18446744073709551557));
    vlk_set_double(vlk_pair(root, "Seconds"), 5231.25);

    vlk_value player = vlk_pair(root, "Player");
    vlk_set_array(vlk_pair(player, "Position"), VLK_FLOAT, (float[]){4.25f, 0.5f, 2.1f}, 3);
    vlk_set_int(vlk_pair(player, "Health"), 87);
    add_item(vlk_pair(player, "Inventory"), "coin", 14);
    add_item(vlk_pair(player, "Inventory"), "rope", 1);

    vlk_value quests = vlk_pair(root, "Quests");
    vlk_set_bool(vlk_pair(quests, "Light the lantern"), true);
    vlk_set_bool(vlk_pair(quests, "Catch the ferry"), false);

    /* One check covers every edit above. */
    vlk_error error;
    bool written = vlk_write_stream(doc, stdout, NULL, &error);
    if (!written)
        fprintf(stderr, "%s\n", error.message);
    vlk_doc_free(doc);
    return written ? 0 : 1;
}
