/* The built-in tables, and reading and writing the members of an object by its table. */
#include "bind/table.h"

#include "bind/unknown.h"
#include "number/number.h"

#define VLK_SCALAR_TABLE(type, word, c_type)                                                       \
    [type] = {.kind = VLK_TABLE_SCALAR, .scalar = (type), .name = (word), .size = sizeof(c_type)}

static const vlk_table scalar_tables[] = {
    VLK_SCALAR_TABLE(VLK_BOOL, "bool", bool),
    VLK_SCALAR_TABLE(VLK_INT8, "int8", int8_t),
    VLK_SCALAR_TABLE(VLK_INT16, "int16", int16_t),
    VLK_SCALAR_TABLE(VLK_INT32, "int32", int32_t),
    VLK_SCALAR_TABLE(VLK_INT64, "int64", int64_t),
    VLK_SCALAR_TABLE(VLK_UINT8, "uint8", uint8_t),
    VLK_SCALAR_TABLE(VLK_UINT16, "uint16", uint16_t),
    VLK_SCALAR_TABLE(VLK_UINT32, "uint32", uint32_t),
    VLK_SCALAR_TABLE(VLK_UINT64, "uint64", uint64_t),
    VLK_SCALAR_TABLE(VLK_FLOAT, "float", float),
    VLK_SCALAR_TABLE(VLK_DOUBLE, "double", double),
};

static const vlk_table *table_of_property(void)
{
    return vlk_builtin_table(VLK_TABLE_PROPERTY);
}

const vlk_operations vlk__no_operations = {.construct = NULL};

static const vlk_table builtin_tables[] = {
    {.kind = VLK_TABLE_CUSTOM,
     .name = "unknown",
     .size = sizeof(vlk_unknown),
     .codec = &vlk__unknown_codec},
    {.kind = VLK_TABLE_STRING, .name = "string", .size = sizeof(char *)},
    {.kind = VLK_TABLE_BLOB, .name = "blob", .size = sizeof(vlk_blob)},
    {.kind = VLK_TABLE_TAG, .name = "tag", .size = sizeof(void *)},
    {.kind = VLK_TABLE_PREFAB, .name = "prefab", .size = sizeof(void *)},
    {.kind = VLK_TABLE_PROPERTY, .name = "property", .size = sizeof(vlk_property)},
    {.kind = VLK_TABLE_MAP,
     .name = "properties",
     .size = sizeof(vlk_properties),
     .offset = offsetof(vlk_property_entry, value),
     .stride = sizeof(vlk_property_entry),
     .item = table_of_property},
};

const vlk_table *vlk_scalar_table(vlk_type type)
{
    return (size_t)type < VLK_COUNT_OF(scalar_tables) ? &scalar_tables[type] : NULL;
}

const vlk_table *vlk_builtin_table(vlk_table_kind kind)
{
    for (size_t i = 0; i < VLK_COUNT_OF(builtin_tables); i++)
        if (builtin_tables[i].kind == kind)
            return &builtin_tables[i];
    return NULL;
}

const vlk_note *vlk_field_note(const vlk_field *field, vlk_note_kind kind)
{
    for (const vlk_note *note = field ? field->notes : NULL; note && note->kind; note++)
        if (note->kind == kind)
            return note;
    return NULL;
}

static const vlk_table *table_in_notes(const vlk_note *notes)
{
    const vlk_note *note = vlk_field_note(&(vlk_field){.notes = notes}, VLK_NOTE_TYPE);
    return note ? (const void *)note->text : NULL;
}

const vlk_table *vlk_field_type(const vlk_field *field)
{
    if (!field)
        return NULL;
    return field->type ? field->type() : table_in_notes(field->notes);
}

const vlk_table *vlk_choice_type(const vlk_choice *choice)
{
    if (!choice)
        return NULL;
    return choice->type ? choice->type() : table_in_notes(choice->notes);
}

const vlk_table *vlk_table_item(const vlk_table *table)
{
    if (!table || table->kind == VLK_TABLE_STRUCT)
        return NULL;
    return table->item ? table->item() : vlk_field_type(table->fields);
}

bool vlk_field_is_saved(const vlk_field *field)
{
    if (!field || vlk_field_note(field, VLK_NOTE_UNSAVED))
        return false;
    vlk_table_kind kind = vlk__field_table(field)->kind;
    return kind != VLK_TABLE_PARENT && kind != VLK_TABLE_OPAQUE;
}

const vlk_table *vlk__base_table(const vlk_table *table)
{
    bool derived = table->kind == VLK_TABLE_STRUCT && table->count > 0 && !table->fields[0].key;
    return derived ? vlk__field_table(table->fields) : NULL;
}

bool vlk_table_is(const vlk_table *table, const vlk_table *base)
{
    for (; table && base; table = vlk__base_table(table))
        if (table == base || strcmp(table->name, base->name) == 0)
            return true;
    return false;
}

const vlk_table *vlk__dynamic_table(const vlk_table *declared, const void *object)
{
    if (declared->kind != VLK_TABLE_STRUCT)
        return declared;
    for (const vlk_table *level = declared; level; level = vlk__base_table(level)) {
        for (size_t i = 0; i < level->count; i++) {
            const vlk_table *tag = vlk__field_table(&level->fields[i]);
            if (tag->kind != VLK_TABLE_TAG)
                continue;
            const char *place = (const char *)object + level->fields[i].offset;
            const vlk_table *real = vlk__operations(tag)->type_of
                                        ? tag->own.operations->type_of(tag, place)
                                        : vlk__pointer_at(place);
            return real ? real : declared;
        }
    }
    return declared;
}

const vlk_field *vlk__unknown_field(const vlk_table *table)
{
    if (table->kind != VLK_TABLE_STRUCT || table->count == 0)
        return NULL;
    const vlk_field *last = &table->fields[table->count - 1];
    return vlk__field_table(last)->codec == &vlk__unknown_codec ? last : NULL;
}

const char *vlk__name_in_file(const vlk_table *table, const void *object)
{
    const vlk_field *unknown = vlk__unknown_field(table);
    const char *name = unknown ? vlk__pointer_at((const char *)object + unknown->offset) : NULL;
    return name ? name : table->name;
}

const vlk_table *vlk__own_pointer(const vlk_table *holder)
{
    if (!holder->own.operations)
        return NULL;
    if (holder->kind == VLK_TABLE_MIXED && holder->own.operations->element_start)
        holder = holder->own.operations->element_start();
    return vlk__operations(holder)->get ? holder : NULL;
}

char *vlk__pointee(const vlk_table *holder, const void *place)
{
    const vlk_table *pointer = vlk__own_pointer(holder);
    return pointer ? pointer->own.operations->get(pointer, place) : vlk__pointer_at(place);
}

char *vlk__case_value(const vlk_table *table, const void *object, const vlk_choice *choice)
{
    const vlk_operations *own = vlk__operations(table);
    return own->get ? own->get(table, object) : vlk__drop_const(object) + choice->offset;
}

vlk_text vlk__text_at(const vlk_table *table, const void *place)
{
    if (vlk__operations(table)->get_text)
        return table->own.operations->get_text(table, place);
    const char *string = vlk__pointer_at(place);
    return (vlk_text){string, string ? strlen(string) : 0};
}

char *vlk__target_place(const vlk_table *table, const void *place)
{
    return vlk__drop_const(place) + (vlk__operations(table)->get_text
                                         ? table->offset
                                         : offsetof(vlk__named_pointer, target));
}

bool vlk__holds_null(const vlk_table *table, const void *object)
{
    vlk_table_kind kind = table->kind;
    if (vlk__operations(table)->get_text)
        return !vlk__text_at(table, object).data;
    return (kind == VLK_TABLE_STRING || kind == VLK_TABLE_POINTER || kind == VLK_TABLE_REFERENCE ||
            kind == VLK_TABLE_ASSET || kind == VLK_TABLE_PREFAB) &&
           !vlk__pointee(table, object);
}

size_t vlk__scalar_size(vlk_type type)
{
    return scalar_tables[type].size;
}

typedef union bound_number {
    uint8_t uint8;
    uint16_t uint16;
    uint32_t uint32;
    uint64_t uint64;
    float single;
    double wide;
} bound_number;

static uint64_t unsigned_at(vlk_type type, const void *place)
{
    bound_number number = {.uint64 = 0};
    size_t size = vlk__scalar_size(type);
    memcpy(&number, place, size);
    if (size <= 2)
        return size == 1 ? number.uint8 : number.uint16;
    return size == 4 ? number.uint32 : number.uint64;
}

static uint64_t all_bits_of(vlk_type type)
{
    return UINT64_MAX >> (64 - 8 * vlk__scalar_size(type));
}

double vlk__real_at(vlk_type type, const void *place)
{
    bound_number number = {.wide = 0};
    memcpy(&number, place, vlk__scalar_size(type));
    return type == VLK_FLOAT ? number.single : number.wide;
}

vlk__integer vlk__integer_at(vlk_type type, const void *place)
{
    uint64_t bits = unsigned_at(type, place);
    bool negative = type <= VLK_INT64 && bits > all_bits_of(type) / 2;
    return (vlk__integer){negative ? bits | ~all_bits_of(type) : bits, negative};
}

void vlk__spell_integer(vlk__integer number, char digits[VLK_ID_ROOM])
{
    char room[VLK_NUMBER_ROOM];
    size_t size = vlk__print_uint64(number.negative ? 0 - number.bits : number.bits, room);
    digits[0] = '-';
    memcpy(digits + number.negative, room, size + 1);
}

const char *vlk__spell_id(const vlk_table *table, const void *place, char digits[VLK_ID_ROOM])
{
    if (table->kind == VLK_TABLE_STRING) {
        vlk_text id = vlk__text_at(table, place);
        return id.size > 0 || !vlk__operations(table)->get_text ? id.data : NULL;
    }
    vlk__spell_integer(vlk__integer_at(table->scalar, place), digits);
    return digits;
}

uint64_t vlk__bits_at(const vlk_table *table, const void *place)
{
    if (vlk__operations(table)->index) /* none of its choices gives 0, as an empty union's tag */
        return (size_t)(table->own.operations->index(table, place) + 1);
    return unsigned_at(table->scalar, (const char *)place + table->offset);
}

void vlk__put_bits(const vlk_table *table, void *place, uint64_t bits)
{
    bound_number number = {.uint64 = bits};
    size_t size = vlk__scalar_size(table->scalar);
    if (size == 1)
        number.uint8 = (uint8_t)bits;
    else if (size == 2)
        number.uint16 = (uint16_t)bits;
    else if (size == 4)
        number.uint32 = (uint32_t)bits;
    memcpy((char *)place + table->offset, &number, size);
}

uint64_t vlk__choice_bits(const vlk_table *table, const vlk_choice *choice)
{
    return (uint64_t)choice->value & all_bits_of(table->scalar);
}

const vlk_choice *vlk__current_choice(const vlk_table *table, const void *object)
{
    if (vlk__operations(table)->index) {
        size_t index = table->own.operations->index(table, object);
        return index < table->count ? &table->choices[index] : NULL;
    }
    uint64_t bits = vlk__bits_at(table, object);
    for (size_t i = 0; i < table->count; i++)
        if (vlk__choice_bits(table, &table->choices[i]) == bits)
            return &table->choices[i];
    return NULL;
}

const vlk_choice *vlk__choice_named(const vlk_table *table, vlk_text name)
{
    for (size_t i = 0; i < table->count; i++)
        if (vlk__text_is(name, table->choices[i].name))
            return &table->choices[i];
    return NULL;
}
