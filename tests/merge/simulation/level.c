/* Levels, whose objects stand in three lists with or without ids or under keys, and tables. Values
 * come from small ranges, so that many objects look alike. */
#include "simulation.h"

#include <string.h>

enum {
    KIND,
    X,
    Y,
    HP,
    SHOWN_FIELDS,
    OUR_COMMENT = SHOWN_FIELDS, /* each side writes a line of its own */
    THEIR_COMMENT,
    ID, /* or key */
    LIST,
    FIELDS
};

enum {
    MOST_OBJECTS = 32,
    FIRST_NEW_ID = 50
};

typedef struct object {
    int identity;
    int fields[FIELDS];
    bool is_placed; /* added, or put somewhere else */
} object;

typedef struct level {
    object objects[MOST_OBJECTS];
    int count;
    bool has_reordered[3];
} level;

typedef struct designer {
    test_random *random;
    data_kind kind;
    int comment_field;
    int serial;  /* for identities, ids and comments that no one else has */
    int next_id; /* of a counter that both sides start from the same number */
} designer;

static int random_field(const designer *d, int field)
{
    static const int ranges[] = {[KIND] = 4, [X] = 40, [Y] = 40, [HP] = 6};
    return random_int(d->random, d->kind == TABLE && field == KIND ? 1000 : ranges[field]);
}

static int random_list(const designer *d)
{
    return random_int(d->random, d->kind == TABLE ? 1 : 3);
}

static object new_object(designer *d)
{
    object made = {.identity = d->serial, .fields[ID] = d->serial};
    d->serial++;
    for (int field = 0; field < SHOWN_FIELDS; field++)
        made.fields[field] = random_field(d, field);
    made.fields[LIST] = random_list(d);
    return made;
}

static void put_object(designer *d, level *l, object added)
{
    int at = random_chance(d->random, 60) ? l->count : random_int(d->random, l->count + 1);
    memmove(l->objects + at + 1, l->objects + at, (size_t)(l->count++ - at) * sizeof added);
    added.is_placed = true;
    l->objects[at] = added;
}

static object take_object(level *l, int at)
{
    object taken = l->objects[at];
    memmove(l->objects + at, l->objects + at + 1, (size_t)(--l->count - at) * sizeof taken);
    return taken;
}

static void add_object(designer *d, level *l, const object *model)
{
    object added = new_object(d);
    if (model) {
        added.fields[KIND] = d->kind == TABLE ? added.fields[KIND] : model->fields[KIND];
        added.fields[Y] = model->fields[Y];
        added.fields[HP] = model->fields[HP];
        added.fields[LIST] = model->fields[LIST];
    }
    if (d->kind == LEVEL_WITH_IDS && random_chance(d->random, 20))
        added.fields[ID] = d->next_id++;
    put_object(d, l, added);
}

static void edit_level(designer *d, level *l)
{
    int at = random_int(d->random, l->count);
    object *chosen = &l->objects[at];
    int action = random_int(d->random, 20);
    if (action < 6) {
        int field = random_chance(d->random, 10) ? KIND : X + random_int(d->random, 3);
        chosen->fields[field] = random_field(d, field);
    } else if (action < 8) {
        chosen->fields[X] = random_field(d, X);
        chosen->fields[Y] = random_field(d, Y);
    } else if (action < 12) {
        add_object(d, l, action < 10 ? NULL : chosen);
    } else if (action < 15) {
        take_object(l, at);
    } else if (action < 18) {
        object moved = take_object(l, at);
        moved.fields[LIST] = action == 15 ? moved.fields[LIST] : random_list(d);
        l->has_reordered[moved.fields[LIST]] = true;
        put_object(d, l, moved);
    } else {
        chosen->fields[action == 18 && d->kind == LEVEL_WITH_KEYS ? ID : d->comment_field] =
            d->serial++;
    }
}

static void print_object(vlk_buffer *text, data_kind kind, const int fields[FIELDS])
{
    static const char *const kinds[] = {"rock", "tree", "crab", "lamp"};
    for (int field = OUR_COMMENT; field <= THEIR_COMMENT; field++)
        if (fields[field])
            print_to(text, "    // remark %d\n", fields[field]);
    if (kind == TABLE) {
        print_to(text, "    [\"item%d\", %d, %d, %d],\n", fields[KIND], fields[X], fields[Y],
                 fields[HP]);
        return;
    }
    if (kind == LEVEL_WITH_KEYS)
        print_to(text, "    :node%d: {\n", fields[ID]);
    else
        print_to(text, kind == LEVEL_WITH_IDS ? "    {\n      :Id: %d\n" : "    {\n", fields[ID]);
    print_to(text, "      :Kind: \"%s\"\n      :X: %d\n      :Y: %d\n      :Hp: %d\n    }%s\n",
             kinds[fields[KIND]], fields[X], fields[Y], fields[HP],
             kind == LEVEL_WITH_KEYS ? "" : ",");
}

static void print_level(vlk_buffer *text, data_kind kind, const level *l, bool with_placed)
{
    static const char *const lists[] = {"Hall", "Yard", "Roof"};
    print_to(text, "{\n");
    for (int list = 0; list < (kind == TABLE ? 1 : 3); list++) {
        print_to(text, "  :%s: %s\n", lists[list], kind == LEVEL_WITH_KEYS ? "{" : "[");
        for (int i = 0; i < l->count; i++)
            if (l->objects[i].fields[LIST] == list && (with_placed || !l->objects[i].is_placed))
                print_object(text, kind, l->objects[i].fields);
        print_to(text, "  %s\n", kind == LEVEL_WITH_KEYS ? "}" : "]");
    }
    print_to(text, "}\n");
}

/* ---- The truth ---- */

static const object *find_object(const level *l, int identity)
{
    for (int i = 0; i < l->count; i++)
        if (l->objects[i].identity == identity)
            return &l->objects[i];
    return NULL;
}

static int fields_apart(const object *a, const object *b)
{
    int count = 0;
    for (int field = 0; field < SHOWN_FIELDS; field++)
        count += a->fields[field] != b->fields[field];
    return count;
}

static bool is_changed(const object *base, const object *later)
{
    return !later || memcmp(base->fields, later->fields, sizeof base->fields) != 0;
}

static void merge_object(scenario *s, const level versions[VERSIONS], const object *base,
                         level *merged)
{
    const object *ours = find_object(&versions[OURS], base->identity);
    const object *theirs = find_object(&versions[THEIRS], base->identity);
    if (!ours || !theirs) {
        s->conflicts |= (ours && is_changed(base, ours)) || (theirs && is_changed(base, theirs));
        return;
    }
    object *result = &merged->objects[merged->count++];
    for (int field = 0; field < FIELDS; field++)
        result->fields[field] =
            merge_number(s, base->fields[field], ours->fields[field], theirs->fields[field]);
    result->is_placed = ours->is_placed || theirs->is_placed;
    /* A row is a tuple, which only one side may change. */
    s->conflicts |= s->kind == TABLE && fields_apart(base, ours) && fields_apart(base, theirs) &&
                    fields_apart(ours, theirs);
}

/* Where nothing says which object is which, the files hide the truth if another object is at least
 * as close to an earlier one as its own later version, if any, and has half of its fields; or if an
 * object was put elsewhere with no more than half. */
static bool is_mistakable(const level *side, const object *base)
{
    const object *own = find_object(side, base->identity);
    int apart = own ? fields_apart(base, own) : SHOWN_FIELDS;
    for (int i = 0; i < side->count; i++) {
        const object *other = &side->objects[i];
        if (other != own && fields_apart(base, other) <= apart &&
            2 * fields_apart(base, other) <= SHOWN_FIELDS - (apart == SHOWN_FIELDS))
            return true;
    }
    return own && own->is_placed && 2 * apart >= SHOWN_FIELDS;
}

/* The same for a key that changed along with the contents or the list. */
static bool is_disguised(const level *side, const object *base)
{
    const object *own = find_object(side, base->identity);
    return (!own || own->fields[ID] != base->fields[ID]) && is_mistakable(side, base);
}

static void find_hidden_truth(scenario *s, const level versions[VERSIONS], const object *base)
{
    for (int side = OURS; side <= THEIRS; side++) {
        const object *other = find_object(&versions[OURS + THEIRS - side], base->identity);
        if (s->kind != LEVEL_WITH_IDS && is_changed(base, other))
            s->is_hidden |=
                (s->kind == LEVEL_WITH_KEYS ? is_disguised : is_mistakable)(&versions[side], base);
    }
}

static void merge_added(scenario *s, const level versions[VERSIONS], level *merged)
{
    for (int side = OURS; side <= THEIRS; side++) {
        int others = merged->count;
        for (int i = 0; i < versions[side].count; i++) {
            const object *added = &versions[side].objects[i];
            if (find_object(&versions[BASE], added->identity))
                continue;
            for (int k = 0; k < others; k++) {
                s->conflicts |= merged->objects[k].fields[ID] == added->fields[ID];
                /* Two people who add just the same are taken to mean one object. */
                s->is_hidden |= side == THEIRS && s->kind != LEVEL_WITH_KEYS &&
                                fields_apart(&merged->objects[k], added) == 0 &&
                                (s->kind != LEVEL_WITH_IDS ||
                                 merged->objects[k].fields[ID] == added->fields[ID]);
            }
            merged->objects[merged->count++] = *added;
        }
    }
}

void make_level(scenario *s, test_random *random)
{
    designer d = {.random = random, .kind = s->kind, .serial = 1};
    level versions[VERSIONS] = {0};
    for (int left = 6 + random_int(random, 15); left > 0; left--)
        versions[BASE].objects[versions[BASE].count++] = new_object(&d);
    d.serial = 2 * FIRST_NEW_ID;
    for (int side = OURS; side <= THEIRS; side++) {
        versions[side] = versions[BASE];
        d.next_id = FIRST_NEW_ID;
        d.comment_field = side == OURS ? OUR_COMMENT : THEIR_COMMENT;
        for (int left = 1 + random_int(random, 4); left > 0; left--)
            edit_level(&d, &versions[side]);
    }
    level merged = {0};
    for (int i = 0; i < versions[BASE].count; i++) {
        merge_object(s, versions, &versions[BASE].objects[i], &merged);
        find_hidden_truth(s, versions, &versions[BASE].objects[i]);
    }
    merge_added(s, versions, &merged);
    for (int list = 0; list < 3; list++)
        s->may_conflict |=
            versions[OURS].has_reordered[list] && versions[THEIRS].has_reordered[list];
    for (int version = 0; version < VERSIONS; version++)
        print_level(&s->texts[version], s->kind, &versions[version], true);
    print_level(&s->expected, s->kind, &merged, true);
    print_level(&s->in_order, s->kind, &merged, false);
}
