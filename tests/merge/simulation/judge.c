/* Making a scenario of any kind, and comparing a merge's result with the one that it expects. */
#include "merge/invariants.h"
#include "simulation.h"

#include <stdarg.h>

void print_to(vlk_buffer *text, const char *format, ...)
{
    char part[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    append_text(text, vlk__text(part));
}

scenario make_scenario(uint64_t seed)
{
    scenario s = {.kind = (data_kind)(seed % DATA_KINDS)};
    test_random random = {seed};
    if (s.kind == MESH)
        make_mesh(&s, &random);
    else if (s.kind == FLAT_GRID || s.kind == GRID_OF_ROWS)
        make_grid(&s, &random);
    else
        make_level(&s, &random);
    return s;
}

void free_scenario(scenario *s)
{
    for (int version = 0; version < VERSIONS; version++)
        vlk_buffer_free(&s->texts[version]);
    vlk_buffer_free(&s->expected);
    vlk_buffer_free(&s->in_order);
}

enum {
    MOST_ITEMS = 128,
    DESCRIPTION_ROOM = 192
};

/* One line for each object of a level, or each vertex and triangle of a mesh. */
typedef struct descriptions {
    char lines[MOST_ITEMS][DESCRIPTION_ROOM];
    size_t count;
} descriptions;

static void describe(descriptions *all, const vlk_buffer *line)
{
    if (all->count < MOST_ITEMS)
        (void)snprintf(all->lines[all->count++], DESCRIPTION_ROOM, "%s", buffer_text(line).data);
}

static void print_fields(vlk_buffer *line, vlk_value item)
{
    for (size_t i = 0; i < vlk_size(item); i++)
        print_to(line, " %s %s", vlk_name(vlk_at(item, i)).data,
                 vlk_get_text(vlk_at(item, i)).data);
}

static void describe_items(descriptions *all, vlk_value list, vlk_buffer *line)
{
    for (size_t i = 0; i < vlk_size(list); i++) {
        char comment[32];
        vlk_get_comment(vlk_at(list, i), VLK_COMMENT_ABOVE, comment, sizeof comment);
        line->size = 0;
        print_to(line, "%s %s %s", vlk_name(list).data, vlk_name(vlk_at(list, i)).data, comment);
        print_fields(line, vlk_at(list, i));
        describe(all, line);
    }
}

/* A triangle is the places of its corners, whatever their indices. */
static void describe_triangles(descriptions *all, vlk_value root, vlk_buffer *line)
{
    vlk_value indices = vlk_find(root, "Indices");
    for (size_t i = 0; i < vlk_size(indices); i += 3) {
        line->size = 0;
        print_to(line, "triangle");
        for (size_t corner = i; corner < i + 3; corner++) {
            uint32_t vertex = UINT32_MAX;
            vlk_get(vlk_at(indices, corner), VLK_UINT32, &vertex);
            print_fields(line, vlk_at(vlk_find(root, "Vertices"), vertex));
        }
        describe(all, line);
    }
}

static void describe_text(descriptions *all, data_kind kind, vlk_text text)
{
    vlk_doc *doc = vlk_read(text.data, text.size, NULL, NULL);
    vlk_value root = vlk_root(doc);
    vlk_buffer line = {0};
    all->count = 0;
    for (size_t i = 0; i < (kind == MESH ? 1 : vlk_size(root)); i++)
        describe_items(all, vlk_at(root, i), &line);
    if (kind == MESH)
        describe_triangles(all, root, &line);
    vlk_buffer_free(&line);
    vlk_doc_free(doc);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(a, b);
}

static bool has_expected_items(const scenario *s, vlk_text merged)
{
    static descriptions found;
    static descriptions wanted;
    describe_text(&found, s->kind, merged);
    describe_text(&wanted, s->kind, buffer_text(&s->in_order));
    size_t passed = 0;
    for (size_t i = 0; i < found.count && passed < wanted.count; i++)
        passed += strcmp(found.lines[i], wanted.lines[passed]) == 0;
    bool is_right = passed == wanted.count;
    describe_text(&wanted, s->kind, buffer_text(&s->expected));
    qsort(found.lines, found.count, DESCRIPTION_ROOM, compare_lines);
    qsort(wanted.lines, wanted.count, DESCRIPTION_ROOM, compare_lines);
    for (size_t i = 0; is_right && i < found.count && i < wanted.count; i++)
        is_right = strcmp(found.lines[i], wanted.lines[i]) == 0;
    return is_right && found.count == wanted.count;
}

verdict judge_result(const scenario *s, vlk_text merged)
{
    if (text_holds(merged, vlk__text("=======")))
        return s->conflicts || s->may_conflict ? REAL_CONFLICT : NEEDLESS_CONFLICT;
    bool is_grid = s->kind == FLAT_GRID || s->kind == GRID_OF_ROWS;
    if (!s->conflicts && is_valid_text(merged) &&
        (is_grid ? count_changes(merged, buffer_text(&s->expected), false) == 0
                 : has_expected_items(s, merged)))
        return MERGED_RIGHT;
    return s->is_hidden ? WRONG_BUT_HIDDEN : WRONG;
}

verdict judge_merge(const scenario *s, vlk_buffer *merged)
{
    vlk_log log = {0};
    vlk_merge(buffer_text(&s->texts[BASE]), buffer_text(&s->texts[OURS]),
              buffer_text(&s->texts[THEIRS]), merged, NULL, &log, NULL);
    return judge_result(s, buffer_text(merged));
}
