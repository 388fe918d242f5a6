/* Meshes: a list of vertices, and a flat buffer of indices into it. Removing a vertex renumbers
 * those after it. */
#include "simulation.h"

enum {
    MOST_PARTS = 48,
    GONE = -1
};

/* Both are by identity. A vertex is its coordinates, and a triangle its corners, as one number. */
typedef struct mesh {
    int vertices[MOST_PARTS];
    int triangles[MOST_PARTS];
} mesh;

typedef struct modeller {
    test_random *random;
    int next_vertex, next_triangle;
} modeller;

static int corner_of(int triangle, int corner)
{
    return triangle >> (6 * corner) & 63;
}

static int any_part(const modeller *m, const int *parts)
{
    int start = random_int(m->random, MOST_PARTS);
    for (int i = 0; i < MOST_PARTS; i++)
        if (parts[(start + 7 * i) % MOST_PARTS] != GONE)
            return (start + 7 * i) % MOST_PARTS;
    return 0;
}

static int add_vertex(modeller *m, mesh *shape)
{
    shape->vertices[m->next_vertex] = random_int(m->random, 1000000);
    return m->next_vertex++;
}

static void add_triangle(modeller *m, mesh *shape, int first_corner)
{
    int second = any_part(m, shape->vertices);
    int third = any_part(m, shape->vertices);
    shape->triangles[m->next_triangle++] = first_corner | second << 6 | third << 12;
}

static bool uses_vertex(int triangle, int vertex)
{
    return triangle != GONE &&
           (corner_of(triangle, 0) == vertex || corner_of(triangle, 1) == vertex ||
            corner_of(triangle, 2) == vertex);
}

static void edit_mesh(modeller *m, mesh *shape)
{
    int action = random_int(m->random, 10);
    int vertex = any_part(m, shape->vertices);
    int *triangle = &shape->triangles[any_part(m, shape->triangles)];
    if (action < 5) {
        shape->vertices[vertex] += random_int(m->random, 100) - shape->vertices[vertex] % 100;
    } else if (action < 7) {
        add_triangle(m, shape, action == 5 ? vertex : add_vertex(m, shape));
    } else if (action == 7) {
        *triangle = GONE;
    } else if (action == 8 && *triangle != GONE) {
        *triangle =
            corner_of(*triangle, 0) | corner_of(*triangle, 2) << 6 | corner_of(*triangle, 1) << 12;
    } else {
        shape->vertices[vertex] = GONE;
        for (int i = 0; i < MOST_PARTS; i++)
            shape->triangles[i] =
                uses_vertex(shape->triangles[i], vertex) ? GONE : shape->triangles[i];
    }
}

static void print_mesh(vlk_buffer *text, const mesh *shape)
{
    int indices[64] = {0};
    print_to(text, "{\n  :Vertices: [\n");
    for (int i = 0, count = 0; i < MOST_PARTS; i++) {
        int place = shape->vertices[i];
        if (place == GONE)
            continue;
        indices[i] = count++;
        print_to(text, "    [%d.5, %d.5, %d.5],\n", place / 10000, place / 100 % 100, place % 100);
    }
    print_to(text, "  ]\n  // vlkfmt: keep\n  :Indices: [\n");
    for (int i = 0; i < MOST_PARTS; i++) {
        int triangle = shape->triangles[i];
        if (triangle != GONE)
            print_to(text, "    %d, %d, %d,\n", indices[corner_of(triangle, 0)],
                     indices[corner_of(triangle, 1)], indices[corner_of(triangle, 2)]);
    }
    print_to(text, "  ]\n}\n");
}

void make_mesh(scenario *s, test_random *random)
{
    modeller m = {random, 0, 0};
    mesh versions[VERSIONS];
    mesh *base = &versions[BASE];
    for (int i = 0; i < MOST_PARTS; i++)
        base->vertices[i] = base->triangles[i] = GONE;
    for (int left = 8 + random_int(random, 12); left > 0; left--)
        add_vertex(&m, base);
    for (int vertex = 0; vertex < m.next_vertex; vertex++)
        add_triangle(&m, base, vertex);
    for (int side = OURS; side <= THEIRS; side++) {
        versions[side] = *base;
        for (int left = 1 + random_int(random, 3); left > 0; left--)
            edit_mesh(&m, &versions[side]);
    }
    mesh merged;
    for (int i = 0; i < MOST_PARTS; i++) {
        merged.vertices[i] = merge_number(s, base->vertices[i], versions[OURS].vertices[i],
                                          versions[THEIRS].vertices[i]);
        merged.triangles[i] = merge_number(s, base->triangles[i], versions[OURS].triangles[i],
                                           versions[THEIRS].triangles[i]);
    }
    for (int i = 0; i < MOST_PARTS; i++)
        for (int corner = 0; merged.triangles[i] != GONE && corner < 3; corner++)
            s->conflicts |= merged.vertices[corner_of(merged.triangles[i], corner)] == GONE;
    for (int version = 0; version < VERSIONS; version++)
        print_mesh(&s->texts[version], &versions[version]);
    print_mesh(&s->expected, &merged);
}
