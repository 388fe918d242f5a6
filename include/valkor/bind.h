/* Struct binding: one field list declares a struct and the table that loads, saves, copies,
 * compares, frees and inspects it.
 *
 *     VLK_ARRAY(Color, float, 3);
 *
 *     #define LAMP(F)                                                  \
 *         F(vlk_string, name, "Name", VLK_REQUIRED)                    \
 *         F(Color, color, "Color", VLK_DEFAULT("[1, 1, 1]"))           \
 *         F(float, power, "Power", VLK_RANGE(0, 100), VLK_WAS("Watts"))
 *     VLK_STRUCT(Lamp, LAMP);
 *
 *     Lamp lamp = {0};
 *     vlk_bind_load(binder, VLK_TABLE(Lamp), &lamp, doc, &log);
 *
 * A type is named by one identifier. An object is valid when it is zeroed or was filled by these
 * functions, and what it owns comes from the binder's allocator. A `vlk_log *` may be NULL.
 * A mistake in a table is logged as VLK_ERROR_ARGUMENT with the rule "bad-table". */
#ifndef VALKOR_BIND_H
#define VALKOR_BIND_H

#include <valkor/valkor.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Tables --------------------------------------------------------------------------------- */

typedef struct vlk_table vlk_table;
/* Tables refer to each other through functions, so that types can be recursive. Each source file
 * has its own copy of a table: tell tables apart by name, not by address. */
typedef const vlk_table *(*vlk_table_getter)(void);

/* With each kind: all that the loader accepts for it. `{}` counts as an empty container of both
 * forms. "Or null" is bare null, and stands for NULL. A key that comes twice is an error. */
typedef enum vlk_table_kind {
    VLK_TABLE_SCALAR = 1, /* a number or bool that reads as `scalar` */
    VLK_TABLE_STRING,     /* text without U+0000, or null */
    VLK_TABLE_CHARS,      /* text without U+0000, of fewer than `size` bytes; not null */
    VLK_TABLE_BLOB,       /* text that vlk_get_blob reads */
    VLK_TABLE_ENUM,       /* the name of one of the `choices` */
    VLK_TABLE_FLAGS,      /* a list of such names */
    VLK_TABLE_ARRAY,      /* a list of exactly `count` of `item` */
    VLK_TABLE_LIST,       /* a list of `item` */
    VLK_TABLE_MAP,        /* an object of `item`, with any keys that have no U+0000 */
    /* An object of `fields`, each under its key or else one of its old keys. Any other key, and
     * that of a field that is not saved, is a warning, or an error for a strict binder. */
    VLK_TABLE_STRUCT,
    VLK_TABLE_UNION, /* an object that is empty, or has one of the `choices` as its one Pair */
    /* An `item`, or null. If `item` is a struct with a tag field, that Pair is required, and names
     * the registered struct, `item` or one derived from it, that the object is. */
    VLK_TABLE_POINTER,
    VLK_TABLE_MIXED,     /* an object whose keys are such names, each with that struct */
    VLK_TABLE_TAG,       /* the name of the struct that it is in */
    VLK_TABLE_REFERENCE, /* as a string: the id of an `item` */
    VLK_TABLE_ASSET,     /* as a string: a path that the engine knows */
    /* As a string: the path of a file that holds this struct. The object is then an instance,
     * and at any depth in it, what the prefab supplies is not required, and null removes an entry
     * of a MAP or MIXED. Those may also have two lists of keys: :$order:, of the entries that come
     * first, and :$null:, of those that null sets to NULL instead. */
    VLK_TABLE_PREFAB,
    /* An object of :Type:, the name of a built-in or registered table; optionally :Label:, a
     * string; and optionally :Value:, of that type or null. */
    VLK_TABLE_PROPERTY,
    VLK_TABLE_CUSTOM, /* whatever `codec` accepts */
    VLK_TABLE_PARENT, /* not saved */
    VLK_TABLE_OPAQUE  /* not saved */
} vlk_table_kind;

typedef enum vlk_note_kind {
    VLK_NOTE_END,
    VLK_NOTE_DEFAULT, /* `text` is .vlk; without it a field is zero, empty or the first choice */
    /* The Pair must be there. Without a default, so must that of a struct with such a field, and
     * that of a number whose range leaves out 0. */
    VLK_NOTE_REQUIRED,
    VLK_NOTE_RANGE, /* for a number, or those in arrays, lists, maps and pointers; inclusive */
    VLK_NOTE_LABEL,
    VLK_NOTE_TOOLTIP,
    VLK_NOTE_WAS, /* an old key; there may be several */
    VLK_NOTE_ID,  /* this string or integer is the struct's id; or this map's keys are ids */
    VLK_NOTE_UNSAVED,
    VLK_NOTE_TYPE /* in place of a getter, `text` points to the vlk_table: see VLK_TYPE */
} vlk_note_kind;

typedef struct vlk_note {
    vlk_note_kind kind;
    const char *text;
    double least, most;
    /* Each bound that is an integer once more, as a double may round it; or else 0. A negative one
     * is in two's complement. */
    uint64_t exact_least, exact_most;
} vlk_note;

/* Fields and choices grow through new kinds of note, so their size is fixed. */
typedef struct vlk_field {
    const char *key; /* NULL for the base struct, which is first, and whose fields are inherited */
    vlk_table_getter type;
    size_t offset;
    const vlk_note *notes; /* up to VLK_NOTE_END; may be NULL */
} vlk_field;

typedef struct vlk_choice {
    const char *name;
    int64_t value;
    vlk_table_getter type; /* in a union */
    size_t offset;
    const vlk_note *notes; /* only VLK_NOTE_TYPE; may be NULL */
} vlk_choice;

/* `load` gets a zeroed object, and logs through the Explorer why it fails. `save` gets a Value
 * without a form. The rest may be NULL for plain bytes; `copy` fills a zeroed object, and `release`
 * must accept one. A function that fails leaves nothing to release. */
typedef struct vlk_codec {
    bool (*load)(vlk_explorer from, void *object, const vlk_allocator *allocator);
    bool (*save)(vlk_value to, const void *object);
    bool (*copy)(void *to, const void *from, const vlk_allocator *allocator);
    bool (*equal)(const void *a, const void *b);
    void (*release)(void *object, const vlk_allocator *allocator);
    void *reserved[3];
} vlk_codec;

typedef struct vlk_operations vlk_operations; /* in <valkor/operations.h> */

struct vlk_table {
    vlk_table_kind kind;
    vlk_type scalar; /* of a SCALAR; for ENUM, FLAGS and a UNION's tag, an integer of that width */
    const char *name;
    size_t size;
    size_t count;          /* of fields, choices, or an ARRAY's elements */
    size_t offset;         /* of a UNION's tag, or of the value in a MAP's entry */
    size_t stride;         /* of a MAP's entries */
    vlk_table_getter item; /* what is held or pointed to; if NULL, the type of `fields[0]` */
    const vlk_field *fields;
    const vlk_choice *choices;
    const vlk_codec *codec;
    struct {
        const vlk_operations *operations; /* may be NULL */
        void *context;                    /* for the program; the library never reads it */
    } own;
};

/* These also work for a table that was made at run time, and so has no getters. */
VLK_API const vlk_table *vlk_field_type(const vlk_field *field);
VLK_API const vlk_table *vlk_choice_type(const vlk_choice *choice);
VLK_API const vlk_table *vlk_table_item(const vlk_table *table);

/* The first note of this kind, or NULL. `field` may be NULL. */
VLK_API const vlk_note *vlk_field_note(const vlk_field *field, vlk_note_kind kind);
VLK_API bool vlk_field_is_saved(const vlk_field *field);
/* Whether `table` is `base`, or a struct derived from it. */
VLK_API bool vlk_table_is(const vlk_table *table, const vlk_table *base);

/* ---- Declaring types ------------------------------------------------------------------------ */

/* clang-format off */

#define VLK_TABLE(Type) (vlk_table_of_##Type())

/* FIELDS(F) lists F(Type, member, "Key", notes...). A derived struct starts with
 * F(Base, member, VLK_BASE). A type that refers to itself takes VLK_FORWARD, then VLK_DEFINE. */
#define VLK_STRUCT(Name, FIELDS) VLK_FORWARD(Name); VLK_DEFINE(Name, FIELDS)
#define VLK_FORWARD(Name) typedef struct Name Name; VLK__GETTER(Name)
#define VLK_DEFINE(Name, FIELDS) struct Name { FIELDS(VLK__MEMBER) }; VLK_DESCRIBE(Name, FIELDS)
/* For a struct that exists. Members may be left out; one of another type does not compile. */
#define VLK_DESCRIBE(Name, FIELDS)                                                                 \
    VLK__GETTER(Name) {                                                                            \
        typedef Name vlk__self;                                                                    \
        FIELDS(VLK__NOTES)                                                                         \
        static const vlk_field vlk__fields[] = {FIELDS(VLK__FIELD)};                               \
        VLK__PLAIN(Name)                                                                           \
        VLK__RETURN(VLK_TABLE_STRUCT, VLK_BOOL, #Name, sizeof(Name), VLK__COUNT(vlk__fields), 0,   \
                    0, NULL, vlk__fields, NULL, NULL)                                              \
    } struct vlk__takes_a_semicolon
/* Lets tables refer to an existing type that is described further down. */
#define VLK_DESCRIBE_LATER(Name) VLK__GETTER(Name)

#define VLK_BASE NULL
#define VLK_DEFAULT(text) {VLK_NOTE_DEFAULT, text, 0, 0, 0, 0}
#define VLK_REQUIRED {VLK_NOTE_REQUIRED, NULL, 0, 0, 0, 0}
#define VLK_RANGE(least, most)                                                                     \
    {VLK_NOTE_RANGE, NULL, (double)(least), (double)(most), VLK__EXACT(least), VLK__EXACT(most)}
#define VLK_LABEL(text) {VLK_NOTE_LABEL, text, 0, 0, 0, 0}
#define VLK_TOOLTIP(text) {VLK_NOTE_TOOLTIP, text, 0, 0, 0, 0}
#define VLK_WAS(key) {VLK_NOTE_WAS, key, 0, 0, 0, 0}
#define VLK_ID {VLK_NOTE_ID, NULL, 0, 0, 0, 0}
#define VLK_UNSAVED {VLK_NOTE_UNSAVED, NULL, 0, 0, 0, 0}
/* For a table that is made at run time: the type of a field or case whose getter is NULL. */
#define VLK_TYPE(table) {VLK_NOTE_TYPE, (const char *)(const void *)(table), 0, 0, 0, 0}

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): these take types. */
/* NAMES(N) lists N(CONSTANT, "Name"). Flags get one bit each, and there may be 31. */
#define VLK_ENUM(Name, NAMES)                                                                      \
    typedef enum Name { NAMES(VLK__CONSTANT) Name##_COUNT } Name; VLK_DESCRIBE_ENUM(Name, NAMES)
#define VLK_FLAGS(Name, NAMES)                                                                     \
    enum { NAMES(VLK__BIT_INDEX) Name##_COUNT }; enum { NAMES(VLK__BIT) Name##_NONE = 0 };         \
    typedef uint32_t Name; VLK_DESCRIBE_FLAGS(Name, NAMES)
#define VLK_DESCRIBE_ENUM(Name, NAMES) VLK__NAMED(VLK_TABLE_ENUM, Name, NAMES)
#define VLK_DESCRIBE_FLAGS(Name, NAMES) VLK__NAMED(VLK_TABLE_FLAGS, Name, NAMES)

/* CASES(C) lists C(CONSTANT, Type, member, "Name"). The struct has `tag`, which is Name_NONE or a
 * CONSTANT, and `as`, the union. For one that exists, each member is a path such as `u.circle`. */
#define VLK_UNION(Name, CASES)                                                                     \
    typedef enum Name##Tag { Name##_NONE CASES(VLK__CASE_CONSTANT) } Name##Tag;                    \
    typedef struct Name { Name##Tag tag; union { CASES(VLK__CASE_MEMBER) } as; } Name;             \
    VLK__CASES(Name, tag, CASES(VLK__OWN_CASE))
#define VLK_DESCRIBE_UNION(Name, tag, CASES) VLK__CASES(Name, tag, CASES(VLK__CASE))

#define VLK_ARRAY(Name, Item, count)                                                               \
    typedef Item Name[count]; VLK__SIMPLE(VLK_TABLE_ARRAY, Name, vlk_table_of_##Item, count, 0, 0)
/* For a type that exists and is laid out as such an array, like a struct of x, y and z. */
#define VLK_DESCRIBE_ARRAY(Name, Item, count)                                                      \
    VLK__SIMPLE(VLK_TABLE_ARRAY, Name, vlk_table_of_##Item,                                        \
                (count) * sizeof(char[sizeof(Name) == (count) * sizeof(Item) ? 1 : -1]), 0, 0)
/* For any other integer type, such as `long long` under a name of one word. */
#define VLK_DESCRIBE_INTEGER(Name)                                                                 \
    VLK__ALIAS(Name, vlk_scalar_table(VLK__WIDTH(                                                  \
        sizeof((Name)1 % 2) ? sizeof(Name) : 0, (Name)-1 < (Name)1 ? VLK_INT8 : VLK_UINT8)))
#define VLK_CHARS(Name, size)                                                                      \
    typedef char Name[size]; VLK__SIMPLE(VLK_TABLE_CHARS, Name, NULL, 0, 0, 0)
#define VLK_LIST(Name, Item)                                                                       \
    typedef struct Name { Item *items; size_t count, capacity; } Name;                             \
    VLK__SIMPLE(VLK_TABLE_LIST, Name, vlk_table_of_##Item, 0, 0, 0)
/* Its entries keep the order of the file. */
#define VLK_MAP(Name, Item)                                                                        \
    typedef struct Name##Entry { char *key; Item value; } Name##Entry;                             \
    typedef struct Name { Name##Entry *items; size_t count, capacity; } Name;                      \
    VLK__SIMPLE(VLK_TABLE_MAP, Name, vlk_table_of_##Item, 0, offsetof(Name##Entry, value),         \
                sizeof(Name##Entry))
/* Owns what it points to, which may be derived from Item if Item has a vlk_tag field. */
#define VLK_POINTER(Name, Item)                                                                    \
    typedef Item *Name; VLK__SIMPLE(VLK_TABLE_POINTER, Name, vlk_table_of_##Item, 0, 0, 0)
/* Owns at most one object of each type derived from Base, such as an entity's components. */
#define VLK_MIXED(Name, Base)                                                                      \
    typedef struct Name { Base **items; size_t count, capacity; } Name;                            \
    VLK__SIMPLE(VLK_TABLE_MIXED, Name, vlk_table_of_##Base, 0, 0, 0)
/* `id` and `path` are what is saved; `target` follows from them. */
#define VLK_REFERENCE(Name, Item)                                                                  \
    typedef struct Name { char *id; Item *target; } Name;                                          \
    VLK__SIMPLE(VLK_TABLE_REFERENCE, Name, vlk_table_of_##Item, 0, 0, 0)
#define VLK_ASSET(Name, Target)                                                                    \
    typedef struct Name { char *path; Target *target; } Name;                                      \
    VLK__SIMPLE(VLK_TABLE_ASSET, Name, NULL, 0, 0, 0)
/* Points to the nearest Item that holds the struct which this field is in. */
#define VLK_PARENT(Name, Item)                                                                     \
    typedef Item *Name; VLK__SIMPLE(VLK_TABLE_PARENT, Name, vlk_table_of_##Item, 0, 0, 0)
/* These two are for a type that exists. An opaque one is copied as bytes, and otherwise ignored. */
#define VLK_OPAQUE(Name) VLK__SIMPLE(VLK_TABLE_OPAQUE, Name, NULL, 0, 0, 0)
#define VLK_CUSTOM(Name, codec)                                                                    \
    VLK__GETTER(Name) {                                                                            \
        VLK__PLAIN(Name)                                                                           \
        VLK__RETURN(VLK_TABLE_CUSTOM, VLK_BOOL, #Name, sizeof(Name), 0, 0, 0, NULL, NULL, NULL,    \
                    &(codec))                                                                      \
    } struct vlk__takes_a_semicolon

/* The workings of the macros above. */
#if defined(__GNUC__)
#define VLK__GETTER(Name) __attribute__((unused)) static inline const vlk_table *vlk_table_of_##Name(void)
#else
#define VLK__GETTER(Name) static inline const vlk_table *vlk_table_of_##Name(void)
#endif
/* Objects are created, moved and copied as bytes, with no constructor or destructor. */
#if defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSC_VER))
#define VLK__PLAIN(Name)                                                                           \
    static_assert(__is_trivially_copyable(Name),                                                   \
                  #Name " cannot be bound, as it is not trivially copyable; hold it by a pointer");
#else
#define VLK__PLAIN(Name)
#endif
#define VLK__RETURN(...)                                                                           \
    static const vlk_table vlk__table = {__VA_ARGS__, {NULL, NULL}}; return &vlk__table;
#define VLK__COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* Half of 1, in the type of the bound, is 0 only for an integer. */
#define VLK__EXACT(bound) ((uint64_t)((1 ? 1 : +(bound)) / 2 > 0 ? 0 : +(bound)))
#define VLK__EXPAND(tokens) tokens
#define VLK__FIRST(first, ...) first
#define VLK__REST(first, ...) __VA_ARGS__
/* Pointers can only be subtracted if their types agree. The size is for lenient compilers. */
#define VLK__OFFSET(Type, member)                                                                  \
    (offsetof(vlk__self, member) + 0 * sizeof((Type *)256 - &((vlk__self *)256)->member) +         \
     0 * sizeof(char[sizeof(Type) == sizeof(((vlk__self *)256)->member) ? 1 : -1]))
#define VLK__MEMBER(Type, member, ...) Type member;
#define VLK__NOTES(Type, member, ...)                                                              \
    static const vlk_note vlk__notes_##member[] = {                                                \
        VLK__EXPAND(VLK__REST(__VA_ARGS__, {VLK_NOTE_END, NULL, 0, 0, 0, 0}))};
#define VLK__FIELD(Type, member, ...)                                                              \
    {VLK__EXPAND(VLK__FIRST(__VA_ARGS__, 0)), vlk_table_of_##Type, VLK__OFFSET(Type, member),      \
     vlk__notes_##member},
#define VLK__WIDTH(size, first)                                                                    \
    ((vlk_type)((first) + ((size) > 1) + ((size) > 2) + ((size) > 4)))
#define VLK__CONSTANT(constant, name) constant,
#define VLK__BIT_INDEX(constant, name) constant##_BIT,
#define VLK__BIT(constant, name) constant = 1 << constant##_BIT,
#define VLK__CHOICE(constant, name) {name, (int64_t)(constant), NULL, 0, NULL},
#define VLK__NAMED(kind, Name, NAMES)                                                              \
    VLK__GETTER(Name) {                                                                            \
        static const vlk_choice vlk__choices[] = {NAMES(VLK__CHOICE)};                             \
        VLK__RETURN(kind, VLK__WIDTH(sizeof(Name), VLK_UINT8), #Name, sizeof(Name),                \
                    VLK__COUNT(vlk__choices), 0, 0, NULL, NULL, vlk__choices, NULL)                \
    } struct vlk__takes_a_semicolon
#define VLK__CASE_CONSTANT(constant, Type, member, name) , constant
#define VLK__CASE_MEMBER(constant, Type, member, name) Type member;
#define VLK__CASE(constant, Type, member, name)                                                    \
    {name, (int64_t)(constant), vlk_table_of_##Type, VLK__OFFSET(Type, member), NULL},
#define VLK__OWN_CASE(constant, Type, member, name) VLK__CASE(constant, Type, as.member, name)
#define VLK__CASES(Name, tag, ...)                                                                 \
    VLK__GETTER(Name) {                                                                            \
        typedef Name vlk__self;                                                                    \
        static const vlk_choice vlk__choices[] = {__VA_ARGS__};                                    \
        VLK__PLAIN(Name)                                                                           \
        VLK__RETURN(VLK_TABLE_UNION, VLK__WIDTH(sizeof(((Name *)256)->tag), VLK_UINT8), #Name,     \
                    sizeof(Name), VLK__COUNT(vlk__choices), offsetof(Name, tag), 0, NULL, NULL,    \
                    vlk__choices, NULL)                                                            \
    } struct vlk__takes_a_semicolon
#define VLK__SIMPLE(kind, Name, item, count, offset, stride)                                       \
    VLK__GETTER(Name) {                                                                            \
        VLK__PLAIN(Name)                                                                           \
        VLK__RETURN(kind, VLK_BOOL, #Name, sizeof(Name), count, offset, stride, item, NULL, NULL,  \
                    NULL)                                                                          \
    } struct vlk__takes_a_semicolon
#define VLK__ALIAS(Name, table) VLK__GETTER(Name) { return table; } struct vlk__takes_a_semicolon
#define VLK__INTEGER(Name, first)                                                                  \
    VLK__ALIAS(Name, vlk_scalar_table(VLK__WIDTH(sizeof(Name), first)))
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */

/* clang-format on */

/* ---- Built-in types ------------------------------------------------------------------------- */

typedef char *vlk_string;

typedef struct vlk_blob {
    uint8_t *data;
    size_t size;
} vlk_blob;

/* In a base struct: the table of the object's real type. */
typedef const vlk_table *vlk_tag;

/* Lets a struct be an instance of a prefab. NULL, or shared with other instances of one load. */
typedef struct vlk_prefab_source *vlk_prefab;

/* A registered struct whose last field is of this type stands in for every type of its base that
 * is not registered. It keeps the Value, which is saved back as it was. */
typedef struct vlk_unknown {
    char *type; /* the name in the file */
    char *text;
} vlk_unknown;

typedef struct vlk_property {
    char *label;
    const vlk_table *type;
    void *value; /* may be NULL */
} vlk_property;

typedef struct vlk_property_entry {
    char *key;
    vlk_property value;
} vlk_property_entry;

/* A map of properties that are added at run time. */
typedef struct vlk_properties {
    vlk_property_entry *items;
    size_t count, capacity;
} vlk_properties;

/* Their names are "bool", "int8" to "uint64", "float", "double", "string" and "blob". */
VLK_API const vlk_table *vlk_scalar_table(vlk_type type);
VLK_API const vlk_table *vlk_builtin_table(vlk_table_kind kind);

VLK__ALIAS(bool, vlk_scalar_table(VLK_BOOL));
/* Where `bool` is a macro, it reaches the others under both of its names. */
#if defined(bool) && !defined(__cplusplus)
#define vlk_table_of_bool vlk_table_of__Bool
#endif
VLK__ALIAS(float, vlk_scalar_table(VLK_FLOAT));
VLK__ALIAS(double, vlk_scalar_table(VLK_DOUBLE));
VLK__INTEGER(int8_t, VLK_INT8);
VLK__INTEGER(int16_t, VLK_INT8);
VLK__INTEGER(int32_t, VLK_INT8);
VLK__INTEGER(int64_t, VLK_INT8);
VLK__INTEGER(short, VLK_INT8);
VLK__INTEGER(int, VLK_INT8);
VLK__INTEGER(long, VLK_INT8);
VLK__INTEGER(uint8_t, VLK_UINT8);
VLK__INTEGER(uint16_t, VLK_UINT8);
VLK__INTEGER(uint32_t, VLK_UINT8);
VLK__INTEGER(uint64_t, VLK_UINT8);
VLK__INTEGER(unsigned, VLK_UINT8);
VLK__INTEGER(size_t, VLK_UINT8);
VLK__ALIAS(vlk_string, vlk_builtin_table(VLK_TABLE_STRING));
VLK__ALIAS(vlk_blob, vlk_builtin_table(VLK_TABLE_BLOB));
VLK__ALIAS(vlk_tag, vlk_builtin_table(VLK_TABLE_TAG));
VLK__ALIAS(vlk_prefab, vlk_builtin_table(VLK_TABLE_PREFAB));
VLK__ALIAS(vlk_unknown, vlk_builtin_table(VLK_TABLE_CUSTOM));
VLK__ALIAS(vlk_properties, vlk_builtin_table(VLK_TABLE_MAP));

/* ---- The binder ----------------------------------------------------------------------------- */

/* Holds the settings for one family of files, the registry of types, and each table's defaults. It
 * checks a table when it first meets it. Threads may share it once their tables are registered. */
typedef struct vlk_binder vlk_binder;

/* Edits a file, or a prefab, by one version. `table` is what `root` will be loaded as. */
typedef bool (*vlk_migration)(void *context, vlk_value root, const vlk_table *table, vlk_log *log);

#define VLK_BIND_DEFAULT_MAX_DEPTH 128

typedef struct vlk_binder_options {
    vlk_allocator allocator;
    void *context; /* for the callbacks */
    bool strict;   /* unknown fields are errors */

    /* Unless it is 0, the root of every file, prefabs too, may have one more Pair: `version_key`,
     * "Version" by default, from 1 to `version`. A file without it is of version 1. */
    uint32_t version;
    const char *version_key;
    const vlk_migration *migrations; /* [0] leads from 1 to 2, and so on; any may be NULL */

    /* vlk_read_file by default. `path` is already joined to the folder of the referring file. */
    vlk_doc *(*read_prefab)(void *context, const char *path, const vlk_options *options,
                            vlk_error *error);
    /* Returns NULL if there is none. `path` is as written in the file named `from`. The engine
     * keeps owning the result. Without this callback every asset's `target` stays NULL. */
    void *(*find_asset)(void *context, const vlk_table *table, const char *path, const char *from);
    size_t max_expansion; /* bytes that one load may copy out of prefabs; 256 MiB by default */
    /* Containers in one another, through all prefabs; each takes up to 1 KiB of stack. */
    size_t max_depth;
    /* For a reference such as "town.vlk#gate" that no id here matches. Returns an object of the
     * type `wanted`, or NULL to leave it unbound until the next link. `file` is as written. */
    void *(*find_reference)(void *context, const vlk_table *wanted, vlk_text file, const char *id);
    /* Unless 0, prefabs are kept from one load to the next, and threads cannot share the binder. */
    size_t cache_prefabs;
    void *reserved[4];
} vlk_binder_options;

/* Returns NULL without memory. Pointers in the options must outlive the binder. */
VLK_API vlk_binder *vlk_binder_new(const vlk_binder_options *options);
VLK_API void vlk_binder_free(vlk_binder *binder);
VLK_API const vlk_binder_options *vlk_binder_settings(const vlk_binder *binder);

/* Lets files name this table, as a derived type or as the type of a property. Fails if the name is
 * that of a table which differs in any way, or in any table that it reaches. */
VLK_API bool vlk_bind_register(vlk_binder *binder, const vlk_table *table, vlk_log *log);
/* Forgets the type of this name, and every table that is not registered, so that their memory or
 * their library can go. No object of the type may remain. Fails if a registered type needs it. */
VLK_API bool vlk_bind_unregister(vlk_binder *binder, const char *name, vlk_log *log);
/* These return NULL where there is none. The built-in tables can be found, but are not listed. */
VLK_API const vlk_table *vlk_bind_find_type(const vlk_binder *binder, const char *name);
VLK_API const vlk_table *vlk_bind_type_at(const vlk_binder *binder, size_t index);

/* ---- Loading and saving --------------------------------------------------------------------- */

/* Logs every mistake, and changes the object only if there is none. Members that are not saved keep
 * their values, except behind a pointer, list or map. The document is edited only if it is of an
 * older version: it is migrated in place, and stays so even if the load then fails. One from
 * vlk_open loads as long as no migration tries to edit it. */
VLK_API bool vlk_bind_load(vlk_binder *binder, const vlk_table *table, void *object, vlk_doc *doc,
                           vlk_log *log);
/* Edits only what differs from the object. After a failure, the document may hold part of it. */
VLK_API bool vlk_bind_save(vlk_binder *binder, const vlk_table *table, const void *object,
                           vlk_doc *doc, vlk_log *log);
/* Saves into `doc`, or into a new document if that is NULL, and if all is well replaces the file as
 * vlk_write_file does. In that file, the paths of prefabs start from its own folder. */
VLK_API bool vlk_bind_save_file(vlk_binder *binder, const vlk_table *table, const void *object,
                                vlk_doc *doc, const char *path, const vlk_write_options *options,
                                vlk_log *log);
/* Loading and saving for any Value, without versions. Loading never edits the document. */
VLK_API bool vlk_bind_load_value(vlk_binder *binder, const vlk_table *table, void *object,
                                 vlk_explorer from);
VLK_API bool vlk_bind_save_value(vlk_binder *binder, const vlk_table *table, const void *object,
                                 vlk_value to, vlk_log *log);

/* ---- Objects -------------------------------------------------------------------------------- */

/* Fills uninitialised memory with the defaults. A failure leaves it zeroed. An object with a
 * `destroy` operation must have been constructed, and always stays so. */
VLK_API bool vlk_bind_init(vlk_binder *binder, const vlk_table *table, void *object, vlk_log *log);
/* Frees what the object owns, and zeroes those members. */
VLK_API void vlk_bind_free(const vlk_binder *binder, const vlk_table *table, void *object);
/* Replaces a valid object with a deep copy. References to ids within it bind to the copy. */
VLK_API bool vlk_bind_copy(vlk_binder *binder, const vlk_table *table, void *to, const void *from,
                           vlk_log *log);
/* Compares what is saved. Floats compare by their bits, but all NaNs are equal. Prefabs compare by
 * vlk_prefab_path. */
VLK_API bool vlk_bind_equal(const vlk_table *table, const void *a, const void *b);
/* Points references and parents afresh, after the program has moved objects or changed ids. */
VLK_API bool vlk_bind_link(vlk_binder *binder, const vlk_table *table, void *object, vlk_log *log);

/* The file that an instance came from; NULL for NULL. */
VLK_API const char *vlk_prefab_path(vlk_prefab prefab);
/* For a type that copies and destroys its own vlk_prefab member. Both accept NULL. */
VLK_API vlk_prefab vlk_prefab_retain(vlk_prefab prefab);
VLK_API void vlk_prefab_release(vlk_prefab prefab);
/* Empties the cache of prefabs, so that they are read again. Instances keep theirs. */
VLK_API void vlk_bind_forget_prefabs(vlk_binder *binder);
/* Adds a property, or replaces the one of that name. `value` is copied, and may be NULL. */
VLK_API bool vlk_bind_add_property(vlk_binder *binder, vlk_properties *properties, const char *name,
                                   const char *label, const vlk_table *type, const void *value,
                                   vlk_log *log);

/* ---- The inspector -------------------------------------------------------------------------- */

/* One value in an object. Pointers and properties are followed, to the real type of what they
 * hold. A view lives until the object is changed. */
typedef struct vlk_view {
    const vlk_table *table; /* NULL where there is no such value */
    void *address;          /* NULL for a null pointer or property */
    const char *name;       /* its key; NULL for an element, and for the object itself */
    const char *label;      /* its label, or else its name */
    const vlk_field *field; /* for its notes; NULL unless it is a field */
    void *reserved[3];
} vlk_view;

VLK_API vlk_view vlk_inspect(const vlk_table *table, void *object);
/* Fields, with the inherited ones first; elements; entries; or the case of a union. */
VLK_API size_t vlk_view_size(const vlk_view *view);
VLK_API vlk_view vlk_view_at(const vlk_view *view, size_t index);
/* The name of that member, also in a map whose keys are not stored as text, where a view has none.
 * Such a key is spelled in `room`. */
#define VLK_KEY_ROOM 24
VLK_API const char *vlk_view_key(const vlk_view *view, size_t index, char room[VLK_KEY_ROOM]);
VLK_API vlk_view vlk_view_find(const vlk_view *view, const char *path);

/* A path is spelled as for vlk_find_path, with the keys of the file; a value is .vlk text. Setting
 * makes every check that loading does, and changes nothing if one fails. It adds an entry for a
 * new key, and an element for the index after the last. */
VLK_API bool vlk_bind_get(vlk_binder *binder, const vlk_table *table, const void *object,
                          const char *path, vlk_buffer *text, vlk_log *log);
VLK_API bool vlk_bind_set(vlk_binder *binder, const vlk_table *table, void *object,
                          const char *path, const char *text, vlk_log *log);
/* The same, but a list gains the element before the one at that index, and a key must be new. */
VLK_API bool vlk_bind_insert(vlk_binder *binder, const vlk_table *table, void *object,
                             const char *path, const char *text, vlk_log *log);
/* Removes an entry or element, unless a reference needs it. */
VLK_API bool vlk_bind_remove(vlk_binder *binder, const vlk_table *table, void *object,
                             const char *path, vlk_log *log);
/* Moves an entry or element within its container, so that it has this index. */
VLK_API bool vlk_bind_move(vlk_binder *binder, const vlk_table *table, void *object,
                           const char *path, size_t index, vlk_log *log);
/* Gives an entry of a map another key, or an element of a list another id, if that is text. The
 * references to it follow. */
VLK_API bool vlk_bind_rename(vlk_binder *binder, const vlk_table *table, void *object,
                             const char *path, const char *key, vlk_log *log);

#ifdef __cplusplus
}
#endif

#endif
