/* Infers a schema from documents: writes their shapes as types, and names those. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "schema/builder.h"
#include "schema/log.h"
#include "schema/shape.h"

#include <ctype.h>

enum {
    /* Deeper containers get a name, so that the schema stays readable and within any limit. */
    MOST_INLINE_LEVELS = 4,
    LONGEST_INLINE_ENUM = 60,
    LONGEST_INFERRED_NAME = 32
};

typedef struct infer_task {
    vlk__data_shape *shape;
    vlk_value type; /* to be filled in */
    size_t level;
    bool is_definition; /* of the shape's name, so it is written out */
    struct infer_task *next;
} infer_task;

typedef struct inference {
    vlk__schema_builder builder;
    infer_task *last;
    vlk_text file; /* what the documents are all called, without folder and extension; or empty */
    vlk_value any_object;
    vlk_buffer lengths; /* of lists in one another, a byte each; 0 for any */
} inference;

static void queue_shape(inference *run, vlk__data_shape *shape, vlk_value type, size_t level,
                        bool is_definition)
{
    infer_task *task = vlk__schema_allocate(&run->builder.arena, 1, sizeof *task);
    if (task) {
        *task = (infer_task){vlk__resolve_shape(shape), type, level, is_definition, NULL};
        run->last = run->last->next = task;
    }
}

/* ---- Names ---------------------------------------------------------------------------------- */

typedef struct inferred_name {
    char string[LONGEST_INFERRED_NAME + 24];
} inferred_name;

static vlk_text file_stem_of(vlk_value value)
{
    vlk_text name = vlk__text(vlk__schema_file_of(value));
    const char *start = name.data + vlk__folder_of_document(value.doc).size;
    return (vlk_text){start, start[0] == '<' ? 0 : strcspn(start, ".")};
}

static bool name_ends_in(const inferred_name *name, const char *ending)
{
    size_t size = strlen(name->string);
    return size > strlen(ending) && strcmp(name->string + size - strlen(ending), ending) == 0;
}

static void make_singular(inferred_name *name)
{
    static const char endings[][2][10] = {
        {"hildren", "hild"}, {"ies", "y"},     {"shes", "sh"}, {"ches", "ch"}, {"sses", "ss"},
        {"xes", "x"},        {"tuses", "tus"}, {"ss", "ss"},   {"us", "us"},   {"s", ""}};
    for (size_t i = 0; i < VLK_COUNT_OF(endings); i++) {
        if (name_ends_in(name, endings[i][0])) {
            memcpy(name->string + strlen(name->string) - strlen(endings[i][0]), endings[i][1],
                   strlen(endings[i][1]) + 1);
            return;
        }
    }
}

/* The elements of :loot_tables: are each a LootTable. */
static inferred_name name_for_shape(const inference *run, const vlk__data_shape *shape)
{
    vlk_text like = shape->stands_for_all_keys ? shape->parent->key : shape->key;
    if (!like.data)
        like = run->file;
    if (shape->is_reused && vlk__numbered_stem(like).size > 0 &&
        isdigit((unsigned char)like.data[like.size - 1]))
        like = vlk__numbered_stem(like);
    inferred_name name = {""};
    size_t size = 0;
    bool starts_word = true;
    for (size_t i = 0; i < like.size && like.size <= LONGEST_INFERRED_NAME; i++) {
        unsigned char byte = (unsigned char)like.data[i];
        bool is_kept = byte >= 0x80 || isalpha(byte) || (isdigit(byte) && size > 0 && !starts_word);
        if (is_kept)
            name.string[size++] =
                (char)(starts_word && byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte);
        starts_word = !is_kept;
    }
    if (shape->stands_for_all_keys && !name_ends_in(&name, "s"))
        memcpy(name.string + size, "Entry", sizeof "Entry");
    else if (shape->is_element || shape->stands_for_all_keys)
        make_singular(&name);
    return size > 0 ? name : (inferred_name){"Entry"};
}

/* How many keys a record has, if they are x and y, and perhaps z and w; or else 0. */
static int axes_of(const vlk__data_shape *shape)
{
    int count = 0;
    for (const vlk__data_shape *child = shape->first_child; child; child = child->sibling, count++)
        if (shape->form != VLK_SHAPE_RECORD || child->key.size != 1 ||
            !vlk__text_has(VLK_LITERAL("xyzwXYZW"), child->key.data[0]))
            return 0;
    return count;
}

static void put_type_name(inference *run, vlk__data_shape *shape)
{
    if (!shape->type_name.data) {
        inferred_name name = name_for_shape(run, shape);
        if (shape->is_reused && axes_of(shape) >= 2)
            (void)snprintf(name.string, sizeof name.string, "Vec%d", axes_of(shape));
        vlk_value type = vlk__builder_name_type(&run->builder, vlk__text(name.string), "");
        shape->type_name = vlk_name(type);
        queue_shape(run, shape, type, 0, true);
    }
    vlk__builder_put(&run->builder, shape->type_name);
}

/* A kind of id is called after the thing that has the id. */
static void put_kind_name(inference *run, vlk__data_shape *ids)
{
    vlk__schema_builder *builder = &run->builder;
    if (!ids->kind_name.data) {
        inferred_name name = name_for_shape(run, ids->form == VLK_SHAPE_KEYS ? ids : ids->parent);
        size_t size = strlen(name.string);
        vlk_text stem = vlk__schema_copy_text(&builder->arena, vlk__text(name.string));
        vlk__map_entry *earlier = vlk__schema_arena_insert(&builder->arena, run, stem);
        /* No other name has an underscore. */
        if (earlier && earlier->value.number++ > 0)
            (void)snprintf(name.string + size, sizeof name.string - size, "_%lu",
                           (unsigned long)earlier->value.number);
        ids->kind_name = vlk__schema_copy_text(&builder->arena, vlk__text(name.string));
        vlk_value top = vlk_root(builder->doc);
        if (ids->is_shared && !vlk_valid(vlk_find(top, "Shared")))
            vlk_insert(top, 1, "Shared");
        if (ids->is_shared)
            vlk_set_text(vlk_push(vlk_find(top, "Shared")), ids->kind_name);
    }
    vlk__builder_put(builder, ids->kind_name);
}

/* ---- Expressions ---------------------------------------------------------------------------- */

static void start_choice(inference *run)
{
    if (run->builder.text.size > 0)
        vlk__builder_put_string(&run->builder, " | ");
}

static bool enum_fits_inline(const vlk__data_shape *shape)
{
    size_t size = 0;
    for (size_t i = 0; i < shape->distinct.count; i++) {
        vlk_text word = vlk_get_text(shape->distinct.values[i]);
        size += word.size + strlen(", ") + (vlk__text_has(word, ' ') ? LONGEST_INLINE_ENUM : 0);
    }
    return size <= LONGEST_INLINE_ENUM;
}

static void put_enum_term(inference *run, const vlk__data_shape *shape)
{
    vlk__schema_builder *builder = &run->builder;
    if (!enum_fits_inline(shape)) {
        inferred_name name = name_for_shape(run, shape);
        vlk_value type = vlk__builder_name_type(builder, vlk__text(name.string), "");
        for (size_t i = 0; i < shape->distinct.count; i++)
            vlk_set_text(vlk_push(vlk_pair(type, "$enum")),
                         vlk_get_text(shape->distinct.values[i]));
        vlk__builder_put(builder, vlk_name(type));
        return;
    }
    for (size_t i = 0; i < shape->distinct.count; i++) {
        vlk__builder_put_string(builder, i == 0 ? "enum(" : ", ");
        vlk__builder_put(builder, vlk_get_text(shape->distinct.values[i]));
    }
    vlk__builder_put_string(builder, ")");
}

/* `plain` is the term without a role. */
static void put_scalar_term(inference *run, vlk__data_shape *shape, const char *plain)
{
    vlk__schema_builder *builder = &run->builder;
    switch (shape->role) {
    case VLK_ROLE_PLAIN:
        vlk__builder_put_string(builder, plain);
        break;
    case VLK_ROLE_COLOR:
        vlk__builder_put_string(builder, "color(hex)");
        break;
    case VLK_ROLE_ENUM:
        put_enum_term(run, shape);
        break;
    case VLK_ROLE_ID:
    case VLK_ROLE_REFERENCE:
        vlk__builder_put_string(builder, shape->target ? "ref(" : "id(");
        put_kind_name(run, shape->target ? shape->target : shape);
        vlk__builder_put_string(builder, vlk__shape_is_integer(shape) ? ", int)" : ")");
        break;
    }
}

static void put_list_term(inference *run, vlk__data_shape *list)
{
    vlk__data_shape *item = list;
    run->lengths.size = 0;
    for (; item->form == VLK_SHAPE_LIST; item = vlk__resolve_shape(item->first_child))
        if (!vlk__buffer_append(&run->lengths, &(char){(char)item->length}, 1))
            run->builder.arena.out_of_memory = true;
    const char *terms[VLK_MOST_SCALAR_TERMS] = {"any"};
    if (item->seen <= VLK_SEEN_SCALARS && vlk__scalar_terms(item->seen, terms) <= 1)
        put_scalar_term(run, item, terms[0]);
    else
        put_type_name(run, item);
    for (size_t i = run->lengths.size; i-- > 0;) {
        char suffix[8] = "[]";
        if (run->lengths.data[i])
            (void)snprintf(suffix, sizeof suffix, "[%d]", run->lengths.data[i]);
        vlk__builder_put_string(&run->builder, suffix);
    }
}

static void put_container_term(inference *run, vlk__data_shape *shape)
{
    if (shape->form == VLK_SHAPE_LIST)
        put_list_term(run, shape);
    else
        put_type_name(run, shape);
}

/* Nothing shows what belongs in a container that is always `{}`. */
static void put_unknown_container(inference *run)
{
    if (!run->any_object.doc) {
        run->any_object = vlk__builder_name_type(&run->builder, VLK_LITERAL("AnyObject"), "");
        vlk_set_string(vlk_pair(run->any_object, "$other"), "any");
    }
    vlk__builder_put_string(&run->builder, "any[] | ");
    vlk__builder_put(&run->builder, vlk_name(run->any_object));
}

static void put_choices(inference *run, vlk__data_shape *shape)
{
    for (vlk__data_shape *child = shape->first_child; child; child = child->sibling) {
        start_choice(run);
        put_container_term(run, vlk__resolve_shape(child));
    }
    if ((shape->seen & ~(unsigned)VLK_SEEN_SCALARS) == VLK_SEEN_EMPTY)
        put_unknown_container(run);
    const char *terms[VLK_MOST_SCALAR_TERMS];
    for (size_t i = 0, count = vlk__scalar_terms(shape->seen, terms); i < count; i++) {
        start_choice(run);
        if (i == 0)
            put_scalar_term(run, shape, terms[0]);
        else
            vlk__builder_put_string(&run->builder, terms[i]);
    }
}

/* ---- Types ---------------------------------------------------------------------------------- */

/* The place for the child's type, or an invalid handle if it needs none. */
static vlk_value place_for_child(inference *run, const infer_task *task,
                                 const vlk__data_shape *child)
{
    if (task->shape->form == VLK_SHAPE_RECORD)
        return vlk__builder_key(&run->builder, task->type, child->key, child->is_required);
    if (task->shape->form == VLK_SHAPE_TUPLE)
        return vlk_push(task->type);
    if (child->form != VLK_SHAPE_KEYS)
        return vlk_pair(task->type, "$other");
    return child->role != VLK_ROLE_PLAIN || vlk__shape_is_integer(child)
               ? vlk_pair(task->type, "$keys")
               : (vlk_value){0};
}

static void infer_type(inference *run, const infer_task *task)
{
    vlk__data_shape *shape = task->shape;
    if (shape->form == VLK_SHAPE_CHOICE || shape->form == VLK_SHAPE_KEYS) {
        put_choices(run, shape);
        vlk__builder_set(&run->builder, task->type);
    } else if (shape->form == VLK_SHAPE_LIST ||
               (!task->is_definition && (shape->is_reused || task->level >= MOST_INLINE_LEVELS))) {
        put_container_term(run, shape);
        vlk__builder_set(&run->builder, task->type);
    } else {
        for (vlk__data_shape *child = shape->first_child; child; child = child->sibling) {
            vlk_value place = place_for_child(run, task, child);
            if (vlk_valid(place))
                queue_shape(run, child, place, task->level + 1, false);
        }
    }
}

vlk_doc *vlk_schema_infer(const vlk_value *values, size_t count, const vlk_options *options,
                          vlk_error *error)
{
    bool sound = values && count > 0;
    for (size_t i = 0; sound && i < count; i++)
        sound = vlk_valid(values[i]);
    if (!sound) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "a schema is inferred from valid Values");
        return NULL;
    }
    inference run = {.file = file_stem_of(values[0])};
    for (size_t i = 1; i < count; i++)
        if (!vlk__text_equal(run.file, file_stem_of(values[i])))
            run.file.size = 0;
    vlk__builder_start(&run.builder, options);
    run.lengths.allocator = run.builder.arena.allocator;
    infer_task first = {.shape = vlk__build_shapes(&run.builder.arena, values, count),
                        .type = run.builder.root};
    if (first.shape)
        vlk__find_shape_roles(&run.builder.arena, first.shape, values, count);
    run.last = &first;
    for (const infer_task *task = &first; first.shape && task && !vlk__builder_failed(&run.builder);
         task = task->next)
        infer_type(&run, task);
    vlk_buffer_free(&run.lengths);
    return vlk__builder_finish(&run.builder, error);
}
