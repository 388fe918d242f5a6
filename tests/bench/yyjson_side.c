/* yyjson's part. It is built only where pkg-config finds that library. */
#include "sides.h"

#include <yyjson.h>

static yyjson_doc *read_json(vlk_text text)
{
    yyjson_doc *doc = yyjson_read(text.data, text.size, YYJSON_READ_NOFLAG);
    if (!doc)
        give_up("yyjson", "the text was refused");
    return doc;
}

const char *yyjson_version_text(void)
{
    return YYJSON_VERSION_STRING;
}

void yyjson_parse(vlk_text text)
{
    yyjson_doc_free(read_json(text));
}

static void visit_items(yyjson_val *container, checksum *seen);

static inline void visit(yyjson_val *value, checksum *seen)
{
    seen->count++;
    if (yyjson_is_str(value))
        seen->length += yyjson_get_len(value);
    else if (yyjson_is_num(value))
        seen->sum += yyjson_get_num(value);
    else if (yyjson_is_ctn(value))
        visit_items(value, seen);
}

static void visit_items(yyjson_val *container, checksum *seen)
{
    size_t index = 0;
    size_t count = 0;
    yyjson_val *key = NULL;
    yyjson_val *value = NULL;
    if (yyjson_is_arr(container)) {
        yyjson_arr_foreach(container, index, count, value) visit(value, seen);
        return;
    }
    yyjson_obj_foreach(container, index, count, key, value)
    {
        seen->length += yyjson_get_len(key);
        visit(value, seen);
    }
}

checksum yyjson_load(vlk_text text)
{
    checksum seen = {0};
    yyjson_doc *doc = read_json(text);
    visit(yyjson_doc_get_root(doc), &seen);
    yyjson_doc_free(doc);
    return seen;
}
