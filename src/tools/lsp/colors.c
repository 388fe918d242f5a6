/* Swatches for the Values that a schema types as colours, and spelling a colour that is picked. */
#include "base/compiler.h"
#include "tools/lsp/typed_text.h"

#include <stdlib.h>

enum {
    CHANNELS = 4,
    ALPHA = 3
};

#define BRIGHTEST 255.0

static const char *const channel_names[CHANNELS] = {"red", "green", "blue", "alpha"};

static bool is_in_bytes(const vlk__typed_mention *color)
{
    return !color->type->item || color->type->item->kind == VLK_SCHEMA_INTEGER;
}

/* Returns how many channels it has, each from 0 to 1; or 0 if it is not a colour. */
static size_t read_color(const vlk__typed_mention *color, double channels[CHANNELS])
{
    channels[ALPHA] = 1;
    if (!color->type->is_color)
        return 0;
    if (color->type->kind == VLK_SCHEMA_STRING) {
        size_t digits = color->text.size > 1 + CHANNELS ? 2 : 1;
        size_t count = (color->text.size - 1) / digits;
        for (size_t i = 0; i < count; i++) {
            const char *at = color->text.data + 1 + i * digits;
            channels[i] =
                (double)strtol((char[]){at[0], at[digits - 1], '\0'}, NULL, 16) / BRIGHTEST;
        }
        return count;
    }
    size_t count = vlk_size(color->subject.value);
    if (count < ALPHA || count > CHANNELS ||
        vlk_get_array(color->subject.value, VLK_DOUBLE, channels, count) != VLK_OK)
        return 0;
    for (size_t i = 0; i < count; i++) {
        channels[i] /= is_in_bytes(color) ? BRIGHTEST : 1;
        if (!(channels[i] >= 0 && channels[i] <= 1))
            return 0;
    }
    return count;
}

bool provide_colors(feature_request *request)
{
    typed_text typed;
    typed_text_of_request(&typed, request);
    start_array(request->result);
    for (size_t i = 0; i < typed.mentions.count && vlk_size(request->result) < MOST_DECORATIONS;
         i++) {
        double channels[CHANNELS] = {0};
        if (read_color(&typed.mentions.items[i], channels) == 0)
            continue;
        vlk_value swatch = vlk_push(request->result);
        put_span(&typed, mention_span(&typed.mentions.items[i]), vlk_pair(swatch, "range"));
        for (size_t j = 0; j < CHANNELS; j++)
            vlk_set_double(vlk_pair(vlk_pair(swatch, "color"), channel_names[j]), channels[j]);
    }
    typed_text_free(&typed);
    return true;
}

/* A channel that is as good as unchanged keeps its spelling. */
static void write_color(const vlk__typed_mention *color, const double old[CHANNELS],
                        const double channels[CHANNELS], size_t count)
{
    vlk_value value = color->subject.value;
    char hex[2 * CHANNELS + 2] = "#";
    bool is_lower = strpbrk(color->text.data, "abcdef") != NULL;
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)(channels[i] * BRIGHTEST + 0.5);
        double change = (channels[i] - old[i]) * BRIGHTEST;
        (void)snprintf(hex + 1 + 2 * i, 3, is_lower ? "%02x" : "%02X", byte);
        if (!color->type->item || (i < vlk_size(value) && change > -0.5 && change < 0.5))
            continue;
        vlk_value channel = i < vlk_size(value) ? vlk_at(value, i) : vlk_push(value);
        if (is_in_bytes(color))
            vlk_set_uint(channel, byte);
        else
            vlk_set_double(channel, (double)(long)(channels[i] * 1000 + 0.5) / 1000);
    }
    if (color->subject.is_key)
        vlk_rename(value, hex);
    else if (!color->type->item)
        vlk_set_string(value, hex);
}

/* All but the colour is saved as it was, so its new spelling lies between the same two ends. */
static void add_presentation(const feature_request *request, typed_text *typed, text_span span)
{
    vlk_buffer saved = {0};
    size_t around = typed->text.size - (span.end - span.start);
    if (vlk_write(typed->doc, &saved, NULL, NULL) && saved.size > around) {
        vlk_text spelled = {saved.data + span.start, saved.size - around};
        vlk_value presentation = vlk_push(request->result);
        vlk_set_text(vlk_pair(presentation, "label"), spelled);
        vlk_value edit = vlk_pair(presentation, "textEdit");
        put_span(typed, span, vlk_pair(edit, "range"));
        vlk_set_text(vlk_pair(edit, "newText"), spelled);
    }
    vlk_buffer_free(&saved);
}

bool provide_color_spellings(feature_request *request)
{
    typed_text typed;
    typed_text_of_request(&typed, request);
    start_array(request->result);
    cursor_seek(&request->cursor, vlk_find_path(request->params, "range.start"));
    const vlk__typed_mention *color = mention_at(&typed, request->cursor.offset);
    double old[CHANNELS] = {0};
    double picked[CHANNELS] = {0};
    size_t count = color ? read_color(color, old) : 0;
    for (size_t i = 0; i < CHANNELS; i++) {
        vlk_value given = vlk_find(vlk_find(request->params, "color"), channel_names[i]);
        if (vlk_get(given, VLK_DOUBLE, &picked[i]) != VLK_OK || !(picked[i] >= 0 && picked[i] <= 1))
            count = 0;
    }
    if (count > 0) {
        text_span span = mention_span(color);
        write_color(color, old, picked, picked[ALPHA] < 1 ? CHANNELS : count);
        add_presentation(request, &typed, span);
    }
    typed_text_free(&typed);
    return true;
}
