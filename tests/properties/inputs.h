/* Seeded input for the property tests. */
#ifndef VLK_PROPERTIES_INPUTS_H
#define VLK_PROPERTIES_INPUTS_H

#include "properties/oracles.h"
#include "support/random.h"

enum {
    INPUT_ROOM = 600
};

/* Bytes to make choices from, none of them NUL. Short inputs are the more common. */
static inline vlk_text random_input(test_random *random, char room[INPUT_ROOM])
{
    size_t size = 20 + random_below(random, random_chance(random, 70) ? 150 : INPUT_ROOM - 20);
    for (size_t i = 0; i < size; i++)
        room[i] = (char)(1 + random_below(random, 255));
    return (vlk_text){room, size};
}

#endif
