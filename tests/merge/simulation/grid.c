/* Tile maps, as one flat list or a list of rows, that are painted, resized and scrolled. A cell is
 * known by the identities of its row and its column. */
#include "simulation.h"

#include <string.h>

enum {
    MOST_LINES = 24
};

typedef struct grid {
    int lines[2][MOST_LINES]; /* the identities of the rows, and of the columns */
    int count[2], serial[2];
    int cells[MOST_LINES][MOST_LINES]; /* by those identities */
} grid;

static int *cell_at(grid *g, int row, int column)
{
    return &g->cells[g->lines[0][row]][g->lines[1][column]];
}

static void insert_line(grid *g, int axis, int at)
{
    memmove(g->lines[axis] + at + 1, g->lines[axis] + at,
            (size_t)(g->count[axis]++ - at) * sizeof(int));
    g->lines[axis][at] = g->serial[axis]++;
}

static void remove_line(grid *g, int axis, int at)
{
    memmove(g->lines[axis] + at, g->lines[axis] + at + 1,
            (size_t)(--g->count[axis] - at) * sizeof(int));
}

static void edit_grid(grid *g, test_random *random)
{
    int action = random_int(random, 20);
    int axis = random_int(random, 2);
    if (action < 16) {
        int size = action < 12 ? 1 : 2;
        int row = random_int(random, g->count[0] - size + 1);
        int column = random_int(random, g->count[1] - size + 1);
        int tile = random_int(random, 8);
        for (int i = 0; i < size * size; i++)
            *cell_at(g, row + i / size, column + i % size) = tile;
    } else if (action < 18) {
        insert_line(g, axis,
                    random_chance(random, 50) ? g->count[axis]
                                              : random_int(random, g->count[axis]));
    } else if (action == 18) {
        remove_line(g, axis, random_int(random, g->count[axis]));
    } else {
        remove_line(g, axis, g->count[axis] - 1);
        insert_line(g, axis, 0);
    }
}

static void print_grid(vlk_buffer *text, data_kind kind, grid *g)
{
    print_to(text, "{\n  :Width: %d\n  :Height: %d\n  // vlkfmt: keep\n  :Tiles: [\n", g->count[1],
             g->count[0]);
    for (int row = 0; row < g->count[0]; row++) {
        print_to(text, kind == FLAT_GRID ? "    " : "    [");
        for (int column = 0; column < g->count[1]; column++)
            print_to(text, column > 0 ? ", %d" : "%d", *cell_at(g, row, column));
        print_to(text, kind == FLAT_GRID ? ",\n" : "],\n");
    }
    print_to(text, "  ]\n}\n");
}

static bool has_same_lines(const grid *a, const grid *b, int axis)
{
    return a->count[axis] == b->count[axis] &&
           memcmp(a->lines[axis], b->lines[axis], (size_t)a->count[axis] * sizeof(int)) == 0;
}

static bool has_line(const grid *g, int axis, int identity)
{
    for (int i = 0; i < g->count[axis]; i++)
        if (g->lines[axis][i] == identity)
            return true;
    return false;
}

/* A map whose lines moved hides that if it kept its size, and looks no more than painted. */
static bool looks_only_painted(grid *base, grid *side)
{
    enum {
        MOST_PAINTED = 12
    };
    if ((has_same_lines(base, side, 0) && has_same_lines(base, side, 1)) ||
        base->count[0] != side->count[0] || base->count[1] != side->count[1])
        return false;
    int changed = 0;
    for (int row = 0; row < base->count[0]; row++)
        for (int column = 0; column < base->count[1]; column++)
            changed += *cell_at(base, row, column) != *cell_at(side, row, column);
    return changed <= MOST_PAINTED;
}

void make_grid(scenario *s, test_random *random)
{
    grid versions[VERSIONS] = {0};
    grid *base = &versions[BASE];
    for (int axis = 0; axis < 2; axis++)
        for (int left = 6 + random_int(random, 7); left > 0; left--)
            insert_line(base, axis, base->count[axis]);
    unsigned density = 10 + 20 * (unsigned)random_int(random, 4);
    for (int row = 0; row < base->count[0]; row++)
        for (int column = 0; column < base->count[1]; column++)
            *cell_at(base, row, column) =
                random_chance(random, density) ? 1 + random_int(random, 7) : 0;
    for (int side = OURS; side <= THEIRS; side++) {
        versions[side] = *base;
        for (int left = 1 + random_int(random, 3); left > 0; left--)
            edit_grid(&versions[side], random);
        s->is_hidden |= looks_only_painted(base, &versions[side]);
    }
    grid merged = *base;
    for (int axis = 0; axis < 2; axis++) {
        const grid *chosen = &versions[has_same_lines(base, &versions[OURS], axis) ? THEIRS : OURS];
        s->conflicts |= !has_same_lines(base, &versions[THEIRS], axis) &&
                        !has_same_lines(chosen, &versions[THEIRS], axis);
        merged.count[axis] = chosen->count[axis];
        memcpy(merged.lines[axis], chosen->lines[axis], sizeof merged.lines[axis]);
    }
    for (int row = 0; row < MOST_LINES; row++) {
        for (int column = 0; column < MOST_LINES; column++) {
            int tiles[] = {base->cells[row][column], versions[OURS].cells[row][column],
                           versions[THEIRS].cells[row][column]};
            merged.cells[row][column] = merge_number(s, tiles[BASE], tiles[OURS], tiles[THEIRS]);
            for (int side = OURS; side <= THEIRS; side++)
                s->conflicts |= tiles[side] != tiles[BASE] && has_line(&versions[side], 0, row) &&
                                has_line(&versions[side], 1, column) &&
                                !(has_line(&merged, 0, row) && has_line(&merged, 1, column));
        }
    }
    for (int version = 0; version < VERSIONS; version++)
        print_grid(&s->texts[version], s->kind, &versions[version]);
    print_grid(&s->expected, s->kind, &merged);
}
