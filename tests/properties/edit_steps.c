/* Each edit works out from the model whether it must succeed, makes the call, and then follows it
 * in the model. */
#include "number/numeral.h"
#include "properties/editing.h"

#include <math.h>

static const char not_utf8[] = "\xFF";

/* Checks the outcome of a call, and returns whether the model is to follow it. */
static bool settle(editing *e, bool done, bool allowed)
{
    const vlk_error *error = vlk_doc_error(e->doc);
    bool was_refused_memory = e->heap->failures > e->failures_seen;
    e->failures_seen = e->heap->failures;
    record(e, " -> %s", error ? error->message : "done");
    REQUIRE(done == (error == NULL));
    if (error && error->code == VLK_ERROR_MEMORY)
        REQUIRE(was_refused_memory);
    else
        REQUIRE(done == allowed);
    if (error) {
        vlk_buffer out = {0};
        vlk_error refusal;
        REQUIRE(!vlk_write(e->doc, &out, NULL, &refusal) && refusal.code == error->code);
        vlk_doc_clear_error(e->doc);
    }
    e->changed |= done;
    return done;
}

static bool takes_form(const node *value, vlk_form form)
{
    return !value->removed && (value->form == VLK_NO_FORM || value->form == form);
}

static void mark_removed(node *value)
{
    value->removed = true;
    for (node *child = value->first; child; child = child->next)
        mark_removed(child);
}

static void discard(node *value)
{
    node_detach(value);
    mark_removed(value);
}

static void clear(node *value)
{
    while (value->first)
        discard(value->first);
    value->form = VLK_NO_FORM;
    value->quote = '\0';
    value->text = VLK_LITERAL("");
}

static node *add_child(editing *e, node *container, size_t index, vlk_text key)
{
    node *child = model_allocate(&e->model, sizeof *child);
    child->key = key;
    node_attach(container, index, child);
    return child;
}

/* Too long for the document's pool, so that it takes an allocation of its own. */
static const char *long_string(editing *e)
{
    return memset(model_allocate(&e->model, 1101), 'L', 1100);
}

static vlk_text numbered_key(editing *e, size_t number)
{
    char *key = model_allocate(&e->model, 24);
    snprintf(key, 24, "k%zu", number);
    return vlk__text(key);
}

static vlk_text pick_key(editing *e)
{
    static const char *const keys[] = {"a", "b", "c d", "x:y", "", "\"", "\n", "//", not_utf8};
    size_t kind = choose(&e->from, 16);
    vlk_text key = kind < 6    ? vlk__text(CHOOSE_FROM(&e->from, keys))
                   : kind < 15 ? numbered_key(e, choose(&e->from, 64))
                               : vlk__text(long_string(e));
    record(e, " :%.12s:", key.data);
    return key;
}

/* Mostly a key where the container takes one, and none where it does not. */
static vlk_text pick_key_for(editing *e, const node *container)
{
    size_t odds = container->form == VLK_PAIR_ARRAY ? 7 : container->form == VLK_NO_FORM ? 4 : 1;
    return choose(&e->from, 8) < odds ? pick_key(e) : (vlk_text){NULL, 0};
}

static size_t pick_index(editing *e, const node *container)
{
    size_t index = choose(&e->from, node_count(container) + 2);
    record(e, " [%zu]", index);
    return index;
}

static bool takes_key(const editing *e, const node *pairs, vlk_text key)
{
    return key.data != not_utf8 && style_holds_key(e->model.style, key) && !node_find(pairs, key);
}

/* ---- TrueValues ---- */

static void become(node *value, const node *scalar)
{
    value->form = VLK_TRUE_VALUE;
    value->quote = scalar->quote;
    value->text = scalar->text;
}

static bool is_hex(const node *value)
{
    vlk_text digits;
    return value->form == VLK_TRUE_VALUE && vlk__parse_hex(value->text, &digits);
}

/* Hex stays hex, and a string that spans lines still does. `value` is `held` after the edit; which
 * digits it has, and not just which number, is left to the tests of setters. */
static bool keep_manner(editing *e, const node *held, node *scalar, vlk_value value)
{
    if (is_hex(held) && !scalar->quote &&
        (vlk__text_is(scalar->text, "1.0") || vlk__text_is(scalar->text, "1000.0"))) {
        scalar->quote = held->quote;
        scalar->text = model_join(&e->model, vlk_get_text(value), VLK_LITERAL(""));
        return true;
    }
    node single = *scalar;
    if (held->form != VLK_TRUE_VALUE || held->quote != '\'' || !vlk__text_has(held->text, '\n') ||
        !vlk__text_has(scalar->text, '\n') || !node_convert(&e->model, &single, VLK_STYLE_VARKOR))
        return false;
    *scalar = single;
    return true;
}

static void settle_scalar(editing *e, node *value, bool done, node scalar, bool is_same)
{
    record(e, " %.12s", scalar.text.data);
    scalar.form = VLK_TRUE_VALUE;
    bool allowed = takes_form(value, VLK_TRUE_VALUE) && scalar.text.data != not_utf8 &&
                   (is_same || keep_manner(e, value, &scalar, value->handle) ||
                    node_convert(&e->model, &scalar, e->model.style));
    /* A string that spans lines decides how a new array around it is laid out. */
    e->only_respelled = value->form == VLK_TRUE_VALUE && !vlk__text_has(value->text, '\n') &&
                        !vlk__text_has(scalar.text, '\n');
    if (settle(e, done, allowed) && !is_same)
        become(value, &scalar);
    e->changed &= !is_same;
}

static bool is_null(const node *value)
{
    return !value->quote && vlk__text_is(value->text, "null");
}

static void set_text(editing *e, node *value)
{
    const vlk_text texts[] = {
        VLK_LITERAL(""),     VLK_LITERAL("1"),         VLK_LITERAL("null"),
        VLK_LITERAL("a\nb"), VLK_LITERAL("'\"\\\t"),   VLK_LITERAL("a\r\nb"),
        VLK_LITERAL("a\0b"), VLK_LITERAL("/* // */"),  VLK_LITERAL("fifteen bytes.."),
        vlk__text(not_utf8), vlk__text(long_string(e))};
    vlk_text text = CHOOSE_FROM(&e->from, texts);
    bool is_same =
        value->form == VLK_TRUE_VALUE && !is_null(value) && vlk__text_equal(text, value->text);
    settle_scalar(e, value, vlk_set_text(value->handle, text), (node){.quote = '"', .text = text},
                  is_same);
}

static void set_null(editing *e, node *value)
{
    settle_scalar(e, value, vlk_set_null(value->handle), (node){.text = VLK_LITERAL("null")},
                  is_null(value));
}

static void set_bool(editing *e, node *value)
{
    bool truth = choose(&e->from, 2);
    bool held = !truth;
    vlk_get(value->handle, VLK_BOOL, &held);
    settle_scalar(e, value, vlk_set_bool(value->handle, truth),
                  (node){.text = vlk__text(truth ? "true" : "false")}, held == truth);
}

static const struct number {
    double value;
    const char *text;
} numbers[] = {{1, "1.0"},       {0.5, "0.5"},     {-2.5, "-2.5"},
               {1000, "1000.0"}, {1e-30, "1e-30"}, {1.0 / 3, "0.3333333333333333"},
               {INFINITY, "inf"}};

static bool reads_as(const node *value, double number)
{
    double held = 0;
    return vlk_get(value->handle, VLK_DOUBLE, &held) == VLK_OK && held == number;
}

static void set_double(editing *e, node *value)
{
    struct number number = CHOOSE_FROM(&e->from, numbers);
    bool is_same = reads_as(value, number.value);
    settle_scalar(e, value, vlk_set_double(value->handle, number.value),
                  (node){.text = vlk__text(number.text)}, is_same);
}

/* ---- Arrays ---- */

static void follow_resize(editing *e, node *array, size_t count)
{
    /* A {} that was read is an empty array already, and may stay as it is. */
    if (array->form != VLK_NO_FORM || vlk_form_of(array->handle) != VLK_NO_FORM)
        array->form = VLK_VALUE_ARRAY;
    while (node_count(array) > count)
        discard(node_at(array, count));
    for (size_t i = node_count(array); i < count; i++)
        add_child(e, array, i, (vlk_text){NULL, 0});
}

static void resize(editing *e, node *array)
{
    size_t count = choose(&e->from, 9);
    record(e, " %zu", count);
    if (settle(e, vlk_resize(array->handle, count), takes_form(array, VLK_VALUE_ARRAY)))
        follow_resize(e, array, count);
}

static void set_array(editing *e, node *array)
{
    double values[8];
    node elements[8] = {0};
    size_t count = choose(&e->from, 9);
    bool allowed = takes_form(array, VLK_VALUE_ARRAY);
    for (size_t i = 0; i < count; i++) {
        struct number number = CHOOSE_FROM(&e->from, numbers);
        const node *held = node_at(array, i);
        record(e, " %s", number.text);
        values[i] = number.value;
        elements[i] = (node){.form = VLK_TRUE_VALUE, .text = vlk__text(number.text)};
        if (held && reads_as(held, number.value))
            elements[i] = *held;
        else
            allowed &= (!held || takes_form(held, VLK_TRUE_VALUE)) &&
                       node_convert(&e->model, &elements[i], e->model.style);
    }
    if (!settle(e, vlk_set_array(array->handle, VLK_DOUBLE, values, count), allowed))
        return;
    follow_resize(e, array, count);
    for (size_t i = 0; i < count; i++) {
        node *element = node_at(array, i);
        node printed = {.form = VLK_TRUE_VALUE, .text = elements[i].text};
        bool keeps = is_hex(element) && keep_manner(e, element, &printed, vlk_at(array->handle, i));
        become(element, keeps ? &printed : &elements[i]);
    }
}

static void follow_shape(editing *e, node *array, size_t dimensions, const size_t *sizes)
{
    array->form = VLK_VALUE_ARRAY;
    follow_resize(e, array, *sizes);
    for (node *child = array->first; child && dimensions > 1; child = child->next)
        follow_shape(e, child, dimensions - 1, sizes + 1);
}

static void shape(editing *e, node *array)
{
    size_t sizes[3];
    size_t dimensions = choose(&e->from, 4);
    for (size_t i = 0; i < dimensions; i++) {
        sizes[i] = choose(&e->from, 4);
        record(e, " %zu", sizes[i]);
    }
    bool allowed = takes_form(array, VLK_VALUE_ARRAY) && !array->first && dimensions > 0;
    if (settle(e, vlk_shape(array->handle, dimensions, sizes), allowed) && allowed)
        follow_shape(e, array, dimensions, sizes);
}

/* ---- Adding and removing ---- */

static void push(editing *e, node *array)
{
    vlk_value added = vlk_push(array->handle);
    if (settle(e, vlk_valid(added), takes_form(array, VLK_VALUE_ARRAY)))
        add_child(e, array, node_count(array), (vlk_text){NULL, 0})->handle = added;
}

static void find_or_add(editing *e, node *pairs, vlk_text key)
{
    const node *held = node_find(pairs, key);
    bool allowed = takes_form(pairs, VLK_PAIR_ARRAY) && (held || takes_key(e, pairs, key));
    vlk_value found = vlk_pair_text(pairs->handle, key);
    if (!settle(e, vlk_valid(found), allowed))
        return;
    if (held)
        REQUIRE(vlk_same(found, held->handle));
    else
        add_child(e, pairs, node_count(pairs), key)->handle = found;
}

static void pair(editing *e, node *pairs)
{
    find_or_add(e, pairs, pick_key(e));
}

/* Enough of them for a key index. */
static void many_pairs(editing *e, node *pairs)
{
    size_t first = choose(&e->from, 44);
    for (size_t i = 0; i < 20 && takes_form(pairs, VLK_PAIR_ARRAY); i++)
        find_or_add(e, pairs, numbered_key(e, first + i));
}

static void insert(editing *e, node *container)
{
    vlk_text key = pick_key_for(e, container);
    size_t index = pick_index(e, container);
    bool allowed = takes_form(container, key.data ? VLK_PAIR_ARRAY : VLK_VALUE_ARRAY) &&
                   index <= node_count(container) && (!key.data || takes_key(e, container, key));
    vlk_value added = vlk_insert(container->handle, index, key.data);
    if (settle(e, vlk_valid(added), allowed))
        add_child(e, container, index, key)->handle = added;
}

static void remove_value(editing *e, node *value)
{
    if (settle(e, vlk_remove(value->handle), !value->removed && value->parent))
        discard(value);
}

static void pop(editing *e, node *container)
{
    if (settle(e, vlk_pop(container->handle), !container->removed && container->first))
        discard(node_at(container, node_count(container) - 1));
}

static void remove_key(editing *e, node *pairs)
{
    vlk_text key = pick_key(e);
    bool allowed = takes_form(pairs, VLK_PAIR_ARRAY);
    bool done = vlk_remove_key(pairs->handle, key.data);
    if (allowed && !node_find(pairs, key))
        REQUIRE(!done && !vlk_doc_error(e->doc) && !vlk_valid(vlk_find(pairs->handle, key.data)));
    else if (settle(e, done, allowed))
        for (node *found; (found = node_find(pairs, key)) != NULL;)
            discard(found);
}

static void reset(editing *e, node *value)
{
    if (settle(e, vlk_reset(value->handle), !value->removed))
        clear(value);
}

/* ---- Renaming, moving, copying and comparing ---- */

static void rename_pair(editing *e, node *value)
{
    vlk_text key = pick_key(e);
    bool allowed = !value->removed && value->key.data &&
                   (vlk__text_equal(key, value->key) || takes_key(e, value->parent, key));
    if (settle(e, vlk_rename(value->handle, key.data), allowed))
        value->key = key;
}

static bool encloses(const node *outer, const node *inner)
{
    return inner && (inner == outer || encloses(outer, inner->parent));
}

static void move(editing *e, node *value)
{
    node *container = value->parent && choose(&e->from, 3) == 0 ? value->parent : pick_node(e);
    vlk_text given = choose(&e->from, 2) ? pick_key_for(e, container) : (vlk_text){NULL, 0};
    size_t index = pick_index(e, container);
    vlk_text key = given.data || container->form == VLK_VALUE_ARRAY ? given : value->key;
    bool stays = value->parent == container;
    bool allowed = !value->removed && !encloses(value, container) &&
                   takes_form(container, key.data ? VLK_PAIR_ARRAY : VLK_VALUE_ARRAY) &&
                   index + stays <= node_count(container);
    if (key.data && value->key.data && vlk__text_equal(key, value->key))
        allowed &= stays || !node_find(container, key);
    else if (key.data)
        allowed &= takes_key(e, container, key);
    if (!settle(e, vlk_move(value->handle, container->handle, index, given.data), allowed))
        return;
    node_detach(value);
    value->key = key;
    node_attach(container, index, value);
}

static node *pick_source(editing *e)
{
    if (choose(&e->from, 2))
        return pick_node(e);
    node *from = e->other.root;
    record(e, " other");
    for (size_t index; (index = choose(&e->from, node_count(from) + 1)) > 0;) {
        record(e, "[%zu]", index - 1);
        from = node_at(from, index - 1);
    }
    return from;
}

static void copy(editing *e, node *to)
{
    const node *from = pick_source(e);
    /* The style refuses a heading only if it comes along, which the model does not follow. */
    if (e->model.style == VLK_STYLE_VARKOR && node_held_heading(from))
        return;
    node *made = node_clone(&e->model, from);
    bool allowed = !to->removed && !from->removed &&
                   (to == from || node_convert(&e->model, made, e->model.style));
    if (!settle(e, vlk_copy(to->handle, from->handle), allowed) || to == from)
        return;
    if (to->parent) {
        vlk_text *inside = &made->comments[VLK_COMMENT_INSIDE];
        *inside = model_join(&e->model, *inside, made->comments[VLK_COMMENT_BELOW]);
        made->comments[VLK_COMMENT_BELOW].size = 0;
    }
    /* Only the heading of a root comes along. */
    if (from->parent)
        made->comments[VLK_COMMENT_ABOVE] = node_own_comments(made);
    if (made->comments[VLK_COMMENT_ABOVE].size > 0)
        to->heading_size = from->parent ? 0 : made->heading_size;
    to->had_heading |= to->heading_size > 0;
    if (to->parent)
        to->parent->held_heading |= to->had_heading;
    to->held_heading |= made->held_heading;
    for (int place = 0; place < COMMENT_PLACES; place++)
        if (made->comments[place].size > 0)
            to->comments[place] = made->comments[place];
    if (to->form == VLK_TRUE_VALUE && made->form == VLK_TRUE_VALUE &&
        vlk__text_equal(to->text, made->text) && !to->quote == !made->quote)
        return;
    clear(to);
    become(to, made);
    to->form = made->form;
    to->first = made->first;
    for (node *child = to->first; child; child = child->next)
        child->parent = to;
}

static bool nodes_equal(const node *a, const node *b)
{
    if ((a->form != b->form &&
         (a->first || a->form == VLK_TRUE_VALUE || b->form == VLK_TRUE_VALUE)) ||
        !vlk__text_equal(a->text, b->text) || is_null(a) != is_null(b))
        return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!vlk__text_equal(a->key, b->key) || !nodes_equal(a, b))
            return false;
    return !a && !b;
}

static void compare(editing *e, node *value)
{
    for (size_t i = 0; i < e->node_count; i++) {
        const node *other = e->nodes[i];
        REQUIRE(vlk_equal(value->handle, other->handle) ==
                (!value->removed && !other->removed && nodes_equal(value, other)));
    }
    REQUIRE(vlk_equal(e->other.root->handle, vlk_root(e->doc)) ==
            nodes_equal(e->other.root, e->model.root));
}

/* ---- Comments and style ---- */

static void set_comment(editing *e, node *value)
{
    const char *const texts[] = {
        "", "", "new", "two\n\nlines", "*/ , /*", "vlkfmt: keep", not_utf8, long_string(e)};
    vlk_text text = vlk__text(CHOOSE_FROM(&e->from, texts));
    vlk_comment_place place = (vlk_comment_place)choose(&e->from, COMMENT_PLACES);
    record(e, " %d \"%.12s\"", (int)place, text.data);
    bool can_hold =
        e->model.style != VLK_STYLE_VARKOR && text.data != not_utf8 &&
        !((place == VLK_COMMENT_INSIDE || place == VLK_COMMENT_OPENER) &&
          value->form == VLK_TRUE_VALUE) &&
        !((place == VLK_COMMENT_AFTER || place == VLK_COMMENT_OPENER) && vlk__text_has(text, '\n'));
    bool allowed = !value->removed && !(place == VLK_COMMENT_BELOW && value->parent) &&
                   (text.size == 0 || can_hold);
    if (!settle(e, vlk_set_comment(value->handle, place, text.data), allowed))
        return;
    value->comments[place] = model_join(&e->model, text, vlk__text(text.size ? "\n" : ""));
    if (place == VLK_COMMENT_ABOVE)
        value->heading_size = 0;
}

static void set_style(editing *e, node *unused)
{
    (void)unused;
    e->model.style = choose(&e->from, 4) == 3 ? VLK_STYLE_VARKOR : VLK_STYLE_STANDARD;
    vlk_doc_set_style(e->doc, e->model.style);
    record(e, " %d", (int)e->model.style);
    e->changed = true; /* new arrays end with a comma in one style only */
}

void make_edit(editing *e, node *target)
{
#define STEP(function)                                                                             \
    {                                                                                              \
#function, function                                                                        \
    }
    static const struct step {
        const char *name;
        void (*make)(editing *, node *);
    } steps[] = {STEP(set_text),     STEP(set_null),     STEP(set_bool),    STEP(set_double),
                 STEP(resize),       STEP(set_array),    STEP(shape),       STEP(push),
                 STEP(pair),         STEP(many_pairs),   STEP(insert),      STEP(insert),
                 STEP(remove_value), STEP(remove_value), STEP(pop),         STEP(remove_key),
                 STEP(reset),        STEP(rename_pair),  STEP(move),        STEP(move),
                 STEP(move),         STEP(copy),         STEP(set_comment), STEP(set_comment),
                 STEP(set_comment),  STEP(set_style),    STEP(compare)};
    struct step step = CHOOSE_FROM(&e->from, steps);
    record(e, " %s", step.name);
    step.make(e, target);
    record(e, "\n");
}
