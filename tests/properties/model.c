/* The simple model of a tree that edits are compared with. */
#include "properties/model.h"

#include "number/number.h"

struct block {
    struct block *next;
    uint64_t data[];
};

void *model_allocate(model *m, size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);
    REQUIRE(block);
    block->next = m->blocks;
    m->blocks = block;
    return block->data;
}

void model_free(model *m)
{
    for (struct block *next; m->blocks; m->blocks = next) {
        next = m->blocks->next;
        free(m->blocks);
    }
    *m = (model){0};
}

vlk_text model_join(model *m, vlk_text a, vlk_text b)
{
    char *data = model_allocate(m, a.size + b.size + 1);
    if (a.size > 0)
        memcpy(data, a.data, a.size);
    if (b.size > 0)
        memcpy(data + a.size, b.data, b.size);
    return (vlk_text){data, a.size + b.size};
}

size_t node_count(const node *container)
{
    size_t count = 0;
    for (const node *child = container->first; child; child = child->next)
        count++;
    return count;
}

size_t node_depth(const node *top)
{
    size_t deepest = 0;
    for (const node *child = top->first; child; child = child->next) {
        size_t depth = node_depth(child);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + (top->form != VLK_TRUE_VALUE);
}

node *node_at(const node *container, size_t index)
{
    node *child = container->first;
    for (; child && index > 0; index--)
        child = child->next;
    return child;
}

node *node_find(const node *pairs, vlk_text key)
{
    node *child = pairs->first;
    while (child && !(child->key.data && vlk__text_equal(child->key, key)))
        child = child->next;
    return child;
}

void node_attach(node *container, size_t index, node *child)
{
    node **link = index == 0 ? &container->first : &node_at(container, index - 1)->next;
    child->next = *link;
    child->parent = container;
    *link = child;
    container->form = child->key.data ? VLK_PAIR_ARRAY : VLK_VALUE_ARRAY;
}

void node_detach(node *child)
{
    node **link = &child->parent->first;
    while (*link != child)
        link = &(*link)->next;
    *link = child->next;
}

node *node_clone(model *m, const node *from)
{
    node *clone = model_allocate(m, sizeof *clone);
    *clone = *from;
    clone->handle = (vlk_value){0};
    clone->next = NULL;
    clone->is_listed = false;
    node **link = &clone->first;
    for (const node *child = from->first; child; child = child->next) {
        *link = node_clone(m, child);
        (*link)->parent = clone;
        link = &(*link)->next;
    }
    return clone;
}

/* ---- Styles ---- */

static bool has_control_character(vlk_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] < ' ' && text.data[i] != '\t' && text.data[i] != '\n')
            return true;
    return false;
}

bool style_holds_key(vlk_style style, vlk_text key)
{
    return style != VLK_STYLE_VARKOR ||
           (key.size > 0 && key.data[0] != '"' && !vlk__text_has(key, ':') &&
            !vlk__text_has(key, '\n') && !has_control_character(key));
}

static bool convert_to_varkor(model *m, node *scalar)
{
    vlk_text text = scalar->text;
    bool was_quoted = scalar->quote != '\0';
    scalar->quote = '\'';
    if (was_quoted)
        return !has_control_character(text);
    if (vlk__text_is(text, "true") || vlk__text_is(text, "false")) {
        scalar->text = vlk__text(text.data[0] == 't' ? "1" : "0");
        return true;
    }
    if (vlk__text_has(text, 'n')) /* null, inf, -inf and nan */
        return false;
    char digits[VLK_PLAIN_DIGITS_ROOM];
    size_t size = 0;
    vlk_code code = vlk__plain_digits(text, digits, &size);
    if (code == VLK_OK)
        scalar->text = model_join(m, (vlk_text){digits, size}, VLK_LITERAL(""));
    return code != VLK_ERROR_RANGE;
}

bool node_convert(model *m, node *top, vlk_style style)
{
    if (style == VLK_STYLE_STANDARD && top->quote == '\'')
        top->quote = vlk__is_json_number(top->text) ? '\0' : '"';
    for (int place = 0; style == VLK_STYLE_VARKOR && place < COMMENT_PLACES; place++)
        if (top->comments[place].size > 0)
            return false;
    if (style == VLK_STYLE_VARKOR && top->form == VLK_TRUE_VALUE)
        return convert_to_varkor(m, top);
    for (node *child = top->first; child; child = child->next)
        if ((child->key.data && !style_holds_key(style, child->key)) ||
            !node_convert(m, child, style))
            return false;
    return true;
}

/* ---- Comparing ---- */

static bool same_comments(vlk_text expected, vlk_text found)
{
    if (vlk__text_equal(expected, found))
        return true;
    exhibit("expected comments", expected);
    exhibit("found comments", found);
    return false;
}

static vlk_text last_bytes(vlk_text text, size_t size)
{
    return size < text.size ? (vlk_text){text.data + text.size - size, size} : text;
}

vlk_text node_own_comments(const node *item)
{
    vlk_text above = item->comments[VLK_COMMENT_ABOVE];
    return last_bytes(above, above.size - item->heading_size);
}

bool node_held_heading(const node *top)
{
    for (const node *child = top->first; child; child = child->next)
        if (node_held_heading(child))
            return true;
    return top->held_heading || top->had_heading;
}

static void require_comments_held(const node *expected, vlk_value value)
{
    char found[256];
    for (int place = 0; place < COMMENT_PLACES; place++) {
        vlk_text text = expected->comments[place];
        size_t size = vlk_get_comment(value, (vlk_comment_place)place, found, sizeof found);
        if (place == VLK_COMMENT_ABOVE && size + 1 != text.size)
            text = node_own_comments(expected);
        text.size -= text.size > 0;
        if (size < sizeof found)
            REQUIRE(same_comments(text, vlk__text(found)));
        REQUIRE(size == text.size);
    }
}

static bool is_terminated_copy(vlk_text found, vlk_text expected)
{
    return vlk__text_equal(found, expected) && found.data[found.size] == '\0';
}

void require_held(node *expected, vlk_value value)
{
    if (!expected->handle.doc)
        expected->handle = value;
    REQUIRE(vlk_valid(value) && vlk_same(expected->handle, value));
    value = expected->handle;
    REQUIRE(vlk_form_of(value) == expected->form);
    REQUIRE(is_terminated_copy(vlk_name(value), expected->key));
    REQUIRE(is_terminated_copy(vlk_get_text(value), expected->text));
    REQUIRE(vlk_is_quoted(value) == (expected->quote != '\0'));
    REQUIRE(vlk_is_null(value) == (!expected->quote && vlk__text_is(expected->text, "null")));
    require_comments_held(expected, value);
    size_t index = 0;
    for (node *child = expected->first; child; child = child->next, index++) {
        require_held(child, vlk_at(value, index));
        REQUIRE(vlk_same(vlk_parent(child->handle), value) && vlk_index(child->handle) == index);
        if (child->key.data)
            REQUIRE(vlk_same(vlk_find_text(value, child->key),
                             node_find(expected, child->key)->handle));
    }
    REQUIRE(vlk_size(value) == index && !vlk_valid(vlk_at(value, index)));
}

void require_reread(model *m, const node *expected, const node *read)
{
    bool is_scalar = expected->form == VLK_TRUE_VALUE;
    bool is_empty_pairs = expected->form == VLK_PAIR_ARRAY && !expected->first;
    REQUIRE(read->form == (is_empty_pairs ? VLK_NO_FORM : expected->form));
    REQUIRE(read->quote == expected->quote && vlk__text_equal(read->text, expected->text));
    REQUIRE(vlk__text_equal(read->key, expected->key));
    for (int place = 0; place < COMMENT_PLACES; place++) {
        vlk_text comments = expected->comments[place];
        vlk_text found = read->comments[place];
        bool may_gain_heading = place == VLK_COMMENT_INSIDE && expected->held_heading;
        if (place == VLK_COMMENT_ABOVE) {
            may_gain_heading =
                expected->had_heading || (expected->parent && expected->parent->held_heading);
            comments = node_own_comments(expected);
        }
        /* A container that became a TrueValue has the comments from its inside above it. */
        if (is_scalar && place == VLK_COMMENT_ABOVE)
            comments =
                model_join(m, model_join(m, comments, expected->comments[VLK_COMMENT_OPENER]),
                           expected->comments[VLK_COMMENT_INSIDE]);
        if (is_scalar && (place == VLK_COMMENT_INSIDE || place == VLK_COMMENT_OPENER))
            comments.size = 0;
        REQUIRE(
            same_comments(comments, may_gain_heading ? last_bytes(found, comments.size) : found));
    }
    const node *other = read->first;
    for (const node *child = expected->first; child; child = child->next, other = other->next) {
        REQUIRE(other);
        require_reread(m, child, other);
    }
    REQUIRE(!other);
}
