/* Reading a path step by step, and following it to a Value. */
#include "token/tokenizer.h"
#include "tree/path.h"

static const vlk__step invalid_step = {VLK_STEP_INVALID, {NULL, 0}, 0};

vlk__path_reader vlk__read_path(vlk_text path)
{
    bool has_root = vlk__text_starts(path, "{}");
    return (vlk__path_reader){path.data + (has_root ? 2 : 0), path.data + path.size, !has_root};
}

static bool skip_path_byte(vlk__path_reader *reader, char byte)
{
    bool found = reader->at < reader->end && *reader->at == byte;
    reader->at += found;
    return found;
}

static vlk__step index_step(vlk__path_reader *reader)
{
    const char *start = reader->at;
    size_t index = 0;
    for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9'; reader->at++)
        index = index < SIZE_MAX / 10 ? index * 10 + (size_t)(*reader->at - '0') : SIZE_MAX;
    if (reader->at == start || !skip_path_byte(reader, ']'))
        return invalid_step;
    return (vlk__step){VLK_STEP_INDEX, {NULL, 0}, index};
}

/* A quoted key, or else the text up to any of `stops`. */
static vlk__step key_step(vlk__path_reader *reader, const char *stops)
{
    const char *start = reader->at;
    if (start < reader->end && *start == '"') {
        vlk__lexeme string = vlk__lex(start, reader->end);
        if (string.kind != VLK_TOKEN_TRUE_VALUE)
            return invalid_step;
        reader->at = string.end;
        vlk_text key = vlk__text_between(start + 1, string.end - 1);
        return (vlk__step){vlk__text_has(key, '\\') ? VLK_STEP_ESCAPED_KEY : VLK_STEP_KEY, key, 0};
    }
    while (reader->at < reader->end && !strchr(stops, *reader->at))
        reader->at++;
    if (reader->at == start)
        return invalid_step;
    return (vlk__step){VLK_STEP_KEY, vlk__text_between(start, reader->at), 0};
}

vlk__step vlk__next_step(vlk__path_reader *reader)
{
    bool at_start = reader->at_start;
    reader->at_start = false;
    if (reader->at == reader->end)
        return (vlk__step){VLK_STEP_END, {NULL, 0}, 0};
    if (skip_path_byte(reader, '['))
        return index_step(reader);
    if (skip_path_byte(reader, '{')) {
        vlk__step step = key_step(reader, "}");
        return skip_path_byte(reader, '}') ? step : invalid_step;
    }
    return skip_path_byte(reader, '.') || at_start ? key_step(reader, ".[]{}") : invalid_step;
}

bool vlk__is_path(vlk_text path)
{
    vlk__path_reader reader = vlk__read_path(path);
    for (;;) {
        vlk__step_kind kind = vlk__next_step(&reader).kind;
        if (kind == VLK_STEP_END || kind == VLK_STEP_INVALID)
            return kind == VLK_STEP_END;
    }
}

bool vlk__step_names(vlk__step step, vlk_text key)
{
    if (step.kind != VLK_STEP_ESCAPED_KEY)
        return step.kind == VLK_STEP_KEY && vlk__text_equal(step.key, key);
    const char *end = step.key.data + step.key.size;
    for (const char *at = step.key.data; at < end;) {
        vlk__character character = vlk__read_character(at, end, '"');
        if (character.size > key.size || memcmp(key.data, character.bytes, character.size) != 0)
            return false;
        key = (vlk_text){key.data + character.size, key.size - character.size};
        at += character.taken;
    }
    return key.size == 0;
}

uint64_t vlk__take_step(const vlk_doc *doc, uint64_t ref, vlk__step step)
{
    if (step.kind == VLK_STEP_INDEX)
        return vlk__find_at(doc, ref, step.index);
    if (step.kind == VLK_STEP_KEY)
        return vlk__find(doc, ref, step.key);
    /* With nowhere to decode an escaped key to, it is compared with each in turn. */
    for (size_t i = 0; vlk__kind_of(doc, ref) == VLK_KIND_PAIRS && i < vlk__count(doc, ref); i++) {
        uint64_t child = vlk__child(doc, ref, i);
        if (vlk__step_names(step, vlk__key_of(doc, child)))
            return child;
    }
    return 0;
}

vlk_value vlk_find_path(vlk_value from, const char *path)
{
    uint64_t ref = path ? vlk__resolve(from.doc, from.ref) : 0;
    vlk__path_reader reader = vlk__read_path(vlk__text(path));
    for (vlk__step step; ref && (step = vlk__next_step(&reader)).kind != VLK_STEP_END;)
        ref = vlk__take_step(from.doc, ref, step);
    return (vlk_value){from.doc, ref};
}
