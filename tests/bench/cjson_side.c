/* cJSON's part. */
#include "sides.h"

#include <cjson/cJSON.h>
#include <string.h>

static cJSON *read_json(vlk_text text)
{
    cJSON *root = cJSON_ParseWithLength(text.data, text.size);
    if (!root)
        give_up("cJSON", "the text was refused");
    return root;
}

void cjson_parse(vlk_text text)
{
    cJSON_Delete(read_json(text));
}

static void visit(const cJSON *value, checksum *seen)
{
    for (; value; value = value->next) {
        seen->count++;
        if (value->string)
            seen->length += strlen(value->string);
        if (value->type & cJSON_Number)
            seen->sum += value->valuedouble;
        else if (value->type & cJSON_String)
            seen->length += strlen(value->valuestring);
        else
            visit(value->child, seen);
    }
}

checksum cjson_load(vlk_text text)
{
    checksum seen = {0};
    cJSON *root = read_json(text);
    visit(root, &seen);
    cJSON_Delete(root);
    return seen;
}
