/* A type of every kind, and a binder for them whose prefabs are in memory. The fuzzer uses these
 * too. */
#ifndef VLK_TESTS_BIND_TYPES_H
#define VLK_TESTS_BIND_TYPES_H

#include <stdlib.h>
#include <string.h>
#include <valkor/bind.h>

/* A custom type that owns memory: a word, which must not be empty. */
typedef struct Word {
    char *letters;
    size_t size;
} Word;

static inline bool word_fill(Word *word, vlk_text text, const vlk_allocator *allocator)
{
    word->letters = allocator->resize(allocator->context, NULL, 0, text.size);
    word->size = word->letters ? text.size : 0;
    return word->letters && memcpy(word->letters, text.data, text.size);
}

static inline bool word_load(vlk_explorer from, void *object, const vlk_allocator *allocator)
{
    vlk_text text = vlk_get_text(vlk_ex_value(from));
    if (vlk_ex_null(from))
        return true;
    if (text.size > 0 && word_fill(object, text, allocator))
        return true;
    vlk_report_options how = {.code = text.size > 0 ? VLK_ERROR_MEMORY : VLK_ERROR_CONTENT};
    vlk_ex_report_as(from, &how, "is no word");
    return false;
}

static inline bool word_save(vlk_value to, const void *object)
{
    const Word *word = object;
    return word->size ? vlk_set_text(to, (vlk_text){word->letters, word->size}) : vlk_set_null(to);
}

static inline bool word_copy(void *to, const void *from, const vlk_allocator *allocator)
{
    const Word *word = from;
    return word->size == 0 || word_fill(to, (vlk_text){word->letters, word->size}, allocator);
}

static inline bool word_equal(const void *a, const void *b)
{
    const Word *x = a, *y = b;
    return x->size == y->size && (x->size == 0 || memcmp(x->letters, y->letters, x->size) == 0);
}

static inline void word_release(void *object, const vlk_allocator *allocator)
{
    Word *word = object;
    if (word->letters)
        allocator->resize(allocator->context, word->letters, word->size, 0);
}

static const vlk_codec word_codec = {word_load,  word_save,    word_copy,
                                     word_equal, word_release, {0}};

/* clang-format off */
VLK_CUSTOM(Word, word_codec);
VLK_ARRAY(Vec2, float, 2);
VLK_LIST(Ints, int);
VLK_MAP(Scores, int);
VLK_CHARS(Code, 4);
VLK_ASSET(Sound, const char);

#define MOODS(N) N(MOOD_CALM, "Calm") N(MOOD_ANGRY, "Angry")
VLK_ENUM(Mood, MOODS);
#define MARKS(N) N(MARK_WET, "Wet") N(MARK_HOT, "Hot") N(MARK_OLD, "Old")
VLK_FLAGS(Marks, MARKS);

#define SPOT(F) F(int, x, "X", VLK_DEFAULT("1")) F(int, y, "Y", VLK_DEFAULT("2"))
VLK_STRUCT(Spot, SPOT);
VLK_LIST(Spots, Spot);
VLK_POINTER(SpotPointer, Spot);

/* Has a field for each shortcut of the loader. */
#define STATS(F)                                                                                   \
    F(vlk_string, title, "Title", VLK_DEFAULT("\"none\""))                                         \
    F(vlk_string, note, "Note")                                                                    \
    F(bool, alive, "Alive")                                                                        \
    F(int32_t, level, "Level", VLK_REQUIRED, VLK_RANGE(-9, 9))                                     \
    F(double, first, "A rather long key, one")                                                     \
    F(uint8_t, second, "A rather long key, two")                                                   \
    F(Vec2, place, "Place")                                                                        \
    F(Ints, slots, "Slots")                                                                        \
    F(Spot, spot, "Spot")                                                                          \
    F(SpotPointer, aim, "Aim")
VLK_STRUCT(Stats, STATS);
VLK_LIST(StatsList, Stats);
VLK_LIST(Names, vlk_string);

#define GOALS(C) C(GOAL_SPOT, Spot, spot, "Spot") C(GOAL_TEXT, vlk_string, text, "Text")
VLK_UNION(Goal, GOALS);

VLK_FORWARD(Node);
VLK_LIST(Nodes, Node);
VLK_POINTER(NodePointer, Node);
VLK_MAP(NodeMap, NodePointer);
VLK_REFERENCE(NodeRef, Node);
VLK_PARENT(NodeParent, Node);

#define PART(F) F(vlk_tag, type, "Type") F(int, mass, "Mass", VLK_DEFAULT("5"))
VLK_STRUCT(Part, PART);
#define WHEEL(F) F(Part, part, VLK_BASE) F(float, radius, "Radius") F(NodeParent, owner, "Owner")
VLK_STRUCT(Wheel, WHEEL);
#define TYRE(F) F(Wheel, wheel, VLK_BASE) F(vlk_string, brand, "Brand", VLK_DEFAULT("\"plain\""))
VLK_STRUCT(Tyre, TYRE);
#define HORN(F) F(Part, part, VLK_BASE) F(Sound, sound, "Sound", VLK_REQUIRED)
VLK_STRUCT(Horn, HORN);
VLK_POINTER(PartPointer, Part);
VLK_LIST(PartList, PartPointer);
VLK_MIXED(Parts, Part);
VLK_REFERENCE(SpotRef, Spot);

#define NODE(F)                                                                                    \
    F(vlk_prefab, prefab, "Prefab")                                                                \
    F(vlk_string, id, "Id", VLK_ID)                                                                \
    F(vlk_string, name, "Name", VLK_DEFAULT("\"nobody\""), VLK_WAS("Title"), VLK_WAS("Called"))    \
    F(float, speed, "Speed", VLK_DEFAULT("0.05"), VLK_RANGE(0, 0.1), VLK_LABEL("Top speed"),       \
      VLK_TOOLTIP("In leagues"))                                                                   \
    F(Vec2, size, "Size", VLK_RANGE(-10, 10))                                                      \
    F(Ints, counts, "Counts", VLK_DEFAULT("[7]"))                                                  \
    F(Scores, scores, "Scores")                                                                    \
    F(Code, code, "Code")                                                                          \
    F(Mood, mood, "Mood")                                                                          \
    F(Marks, marks, "Marks")                                                                       \
    F(vlk_blob, bytes, "Bytes")                                                                    \
    F(Word, word, "Word")                                                                          \
    F(Spot, home, "Home", VLK_DEFAULT("{ :Y: 9 }"))                                                \
    F(SpotPointer, away, "Away")                                                                   \
    F(Spots, route, "Route")                                                                       \
    F(Goal, goal, "Goal")                                                                          \
    F(PartList, spares, "Spares")                                                                  \
    F(Parts, parts, "Parts")                                                                       \
    F(vlk_properties, extra, "Extra")                                                              \
    F(NodeRef, link, "Link")                                                                       \
    F(SpotRef, spot, "Spot")                                                                       \
    F(Nodes, kids, "Kids")                                                                         \
    F(NodeMap, named, "Named", VLK_ID)                                                             \
    F(StatsList, stats, "Stats")                                                                   \
    F(Names, names, "Names")                                                                       \
    F(NodeParent, parent, "Parent")                                                                \
    F(int, frames, "Frames", VLK_UNSAVED, VLK_DEFAULT("3"))
VLK_DEFINE(Node, NODE);
/* clang-format on */

/* The context is a list of names and texts in turn, which ends with NULL. */
static inline vlk_doc *read_listed_file(void *context, const char *path, const vlk_options *options,
                                        vlk_error *error)
{
    for (const char **file = context; file && *file; file += 2)
        if (strcmp(*file, path) == 0)
            return vlk_read(file[1], strlen(file[1]), options, error);
    return NULL;
}

static inline void *find_sound(void *context, const vlk_table *table, const char *path,
                               const char *from)
{
    static char beep[] = "the beep";
    (void)context, (void)from;
    return strcmp(table->name, "Sound") == 0 && strcmp(path, "beep") == 0 ? beep : NULL;
}

/* NULL if memory runs out. The options must have an allocator. */
static inline vlk_binder *node_binder(vlk_binder_options options, vlk_log *log)
{
    options.read_prefab = read_listed_file;
    options.find_asset = find_sound;
    vlk_binder *binder = vlk_binder_new(&options);
    if (binder && vlk_bind_register(binder, VLK_TABLE(Wheel), log) &&
        vlk_bind_register(binder, VLK_TABLE(Tyre), log) &&
        vlk_bind_register(binder, VLK_TABLE(Horn), log) &&
        vlk_bind_register(binder, VLK_TABLE(Spot), log))
        return binder;
    vlk_binder_free(binder);
    return NULL;
}

/* A Node that uses every field. It needs the prefab "cart". */
#define CART_TEXT                                                                                  \
    "{ :Id: \"cart\" :Name: \"Cart\" :Scores: { :a: 1 :b: 2 } :Word: \"creak\"\n"                  \
    "  :Goal: { :Spot: { :X: 4 } } :Away: { :X: 8 } :Route: [{}, { :X: 3 }]\n"                     \
    "  :Parts: { :Tyre: { :Radius: 2 } :Horn: { :Sound: \"beep\" } }\n"                            \
    "  :Extra: { :load: { :Label: \"Load\" :Type: \"Spot\" :Value: { :X: 6 } } }\n"                \
    "  :Link: \"horse\" :Named: { :horse: { :Link: \"cart\" } :driver: { :Link: \".\" } } }"
#define FULL_TEXT                                                                                  \
    "// Everything.\n"                                                                             \
    "{ :Id: \"top\" :Title: 'Top' :Speed: 1e-1 :Size: [1, -2.50] :Counts: [0x10, 2,]\n"            \
    "  :Scores: < :b: 2 :a: 1 > :Code: \"abc\" :Mood: \"Angry\" :Marks: [\"Old\", \"Wet\"]\n"      \
    "  :Bytes: \"base64:AAEC/w==\" :Word: \"hello\" :Home: { :X: 3 } :Away: {} :Route: [{ :Y: 0 "  \
    "}]\n"                                                                                         \
    "  :Goal: { :Text: \"rest\" } :Spares: [{ :Type: \"Tyre\" :Mass: 1 }, null]\n"                 \
    "  :Parts: { :Horn: { :Sound: \"beep\" } :Wheel: {} }\n"                                       \
    "  :Extra: { :gold: { :Label: \"Gold\" :Type: \"int32\" :Value: 4 }\n"                         \
    "            :motto: { :Type: \"string\" :Value: null } }\n"                                   \
    "  :Stats: [{ :Note: 'n' :Alive: 1 :Level: 2 :Place: [0.5, 1] :Slots: [3, -4] :Aim: {} }]\n"   \
    "  :Link: \"one/horse\" :Kids: [{ :Id: \"kid\" :Link: \"top\" }]\n"                            \
    "  :Named: { :one: { :Prefab: \"./cart\" :Scores: { :a: null :c: 3 } } } }"

#endif
