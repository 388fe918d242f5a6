/* Writing the path of a Value, and naming a Value in a message. */
#include "base/message.h"
#include "number/number.h"
#include "token/escape.h"
#include "tree/path.h"
#include "tree/source.h"

/* Keeps the bytes of a path from `start` up to `end`. A path is not produced in order, since items
 * link only upwards and parsed nodes only downwards. */
typedef struct path_window {
    char *out;
    size_t start, end;
    size_t at;
} path_window;

static void window_put(path_window *window, const char *data, size_t size)
{
    for (size_t i = 0; i < size; i++, window->at++)
        if (window->at >= window->start && window->at < window->end)
            window->out[window->at - window->start] = data[i];
}

static void window_put_key(path_window *window, vlk_text key)
{
    bool quoted = key.size == 0;
    for (size_t i = 0; i < key.size && !quoted; i++)
        quoted = (unsigned char)key.data[i] < 0x20 || strchr(".[]{}\"\\", key.data[i]);
    window_put(window, "{\"", quoted ? 2 : 1);
    for (size_t i = 0; i < key.size; i++) {
        char escape[VLK_ESCAPE_ROOM];
        window_put(window, escape, vlk__escape_byte(key.data[i], '"', escape));
    }
    window_put(window, quoted ? "\"}" : "}", quoted ? 2 : 1);
}

static void window_put_step(path_window *window, const vlk_doc *doc, uint64_t ref, size_t index)
{
    if (vlk__is_keyed(doc, ref)) {
        window_put_key(window, vlk__key_of(doc, ref));
        return;
    }
    char digits[VLK_NUMBER_ROOM];
    window_put(window, "[", 1);
    window_put(window, digits, vlk__print_uint64(index, digits));
    window_put(window, "]", 1);
}

/* Returns the size of the steps from the root to an item, and writes them to end at `end`. */
static size_t put_item_steps(path_window *window, const vlk_doc *doc, uint64_t ref, size_t end)
{
    size_t size = 0;
    for (; ref != doc->root; ref = vlk__parent(doc, ref)) {
        size_t index = vlk__item_index(doc, vlk__item_of(doc, ref));
        path_window measure = {0};
        window_put_step(&measure, doc, ref, index);
        size += measure.at;
        if (window) {
            window->at = end - size;
            window_put_step(window, doc, ref, index);
        }
    }
    return size;
}

/* The nearest of a parsed node's ancestors that was promoted, or else the root. */
static uint32_t promoted_ancestor(const vlk_doc *doc, uint32_t node)
{
    uint32_t ancestor = doc->parsed_root;
    for (uint32_t at = ancestor; doc->words[at] & VLK_HEAD_PROMOTED;
         at = vlk__parsed_child(doc, at, vlk__index_towards(doc, at, node)))
        ancestor = at;
    return ancestor;
}

/* The steps to an item, which must be the first ones. */
static void put_item_path(path_window *window, const vlk_doc *doc, uint64_t item)
{
    size_t end = window->at + put_item_steps(NULL, doc, item, 0);
    put_item_steps(window, doc, item, end);
    window->at = end;
}

static void put_image_path(path_window *window, const vlk_doc *doc, uint64_t ref)
{
    uint64_t at = doc->root;
    if (doc->image.edited) {
        vlk__promoted_value nearest = vlk__nearest_promoted(doc, ref);
        put_item_path(window, doc, nearest.item);
        at = nearest.in_image;
    }
    while (at != ref) {
        size_t index = vlk__image_index_towards(doc, at, ref);
        at = vlk__image_child(doc, at, index);
        window_put_step(window, doc, at, index);
    }
}

static void put_parsed_path(path_window *window, const vlk_doc *doc, uint32_t node)
{
    uint32_t at = promoted_ancestor(doc, node);
    put_item_path(window, doc, vlk__resolve(doc, at));
    while (at != node) {
        uint32_t index = vlk__index_towards(doc, at, node);
        at = vlk__parsed_child(doc, at, index);
        window_put_step(window, doc, at, index);
    }
}

/* Returns the size of the whole path. */
static size_t put_path(path_window window, const vlk_doc *doc, uint64_t ref)
{
    window_put(&window, "{}", 2);
    if (vlk__is_item(ref))
        put_item_path(&window, doc, ref);
    else if (vlk__in_image(ref))
        put_image_path(&window, doc, ref);
    else
        put_parsed_path(&window, doc, (uint32_t)ref);
    return window.at;
}

size_t vlk_path(vlk_value value, char *out, size_t capacity)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    bool has_room = out && capacity > 0;
    size_t room = has_room ? capacity - 1 : 0;
    size_t size = ref ? put_path((path_window){out, 0, room, 0}, value.doc, ref) : 0;
    if (has_room)
        out[size < room ? size : room] = '\0';
    return size;
}

vlk_finding vlk__finding_at(vlk_value value, bool at_key, char room[VLK_PATH_ROOM])
{
    size_t size = vlk_path(value, room, VLK_PATH_ROOM);
    if (size >= VLK_PATH_ROOM)
        put_path((path_window){room, size - (VLK_PATH_ROOM - 1), size, 0}, value.doc,
                 vlk__resolve(value.doc, value.ref));
    vlk__source source = vlk__source_of(value, at_key);
    return (vlk_finding){.file = source.file, .position = source.position, .path = room};
}

bool vlk__fail_at(vlk_error *error, vlk_value value, vlk_code code, const char *reason)
{
    char room[VLK_PATH_ROOM];
    vlk_finding finding = vlk__finding_at(value, false, room);
    finding.code = code;
    finding.reason = reason;
    return vlk__fail_with(error, &finding);
}
