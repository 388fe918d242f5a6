/* A small project in which a level refers to items. */
#ifndef VLK_TESTS_TOOLS_GAME_H
#define VLK_TESTS_TOOLS_GAME_H

#include "shell.h"

#define WEAPONS "[\n  // The first one.\n  {:Id: \"sword\"   :Name: \"sword\"},\n]\n"
#define CAVE "{:Loot: [\"sword\", \"apple\"] :Prices: {:sword: 3}}\n"

static inline void put_game(void)
{
    put(".valkor", "{:Exclude: ['old'] :Schemas: {:items/: 'schemas/item.vlk' :*.vlk: "
                   "'schemas/level.vlk'}}");
    put("schemas/common.vlk", "{:Schema: 1 :Shared: ['Item']\n"
                              " :Types: {:ItemId: {:$type: 'id(Item)' :$pattern: '[a-z_]+'}}}");
    put("schemas/item.vlk", "{:Schema: 1 :Import: ['common.vlk']\n"
                            " :Root: {:$items: {:Id: 'ItemId' :Name?: 'string'}}}");
    put("schemas/level.vlk",
        "{:Schema: 1 :Import: ['common.vlk'] :Root: {:Loot: 'Drop[]' :Prices?: {:$keys: "
        "'ref(Item)' "
        ":$other: 'int'}\n :Rooms?: 'id(Room)[]' :Start?: 'ref(Room)' :Tint?: 'color[]'"
        " :Map?: 'file(.png)'} :Types: {:Drop: 'ref(Item) | enum(nothing)'}}");
    put("items/weapons.vlk", WEAPONS);
    put("items/food.vlk", "[{:Id: \"apple\"}]\n");
    put("levels/cave.vlk", CAVE);
}

#endif
