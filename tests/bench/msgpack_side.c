/* msgpack-c's part. It points into the input, and has no checksum and no check of UTF-8. */
#include "sides.h"

#include <msgpack.h>

static int pack_text(msgpack_packer *packer, vlk_text text)
{
    return msgpack_pack_str(packer, text.size) ||
           msgpack_pack_str_body(packer, text.data, text.size);
}

/* Each number in the smallest type that gives the same double back. */
static int pack_scalar(msgpack_packer *packer, vlk_value value)
{
    int64_t integer = 0;
    double real = 0;
    if (vlk_is_quoted(value))
        return pack_text(packer, vlk_get_text(value));
    if (vlk_get(value, VLK_INT64, &integer) == VLK_OK)
        return msgpack_pack_int64(packer, integer);
    if (vlk_get(value, VLK_DOUBLE, &real) == VLK_OK)
        return (float)real == real ? msgpack_pack_float(packer, (float)real)
                                   : msgpack_pack_double(packer, real);
    if (vlk_is_null(value))
        return msgpack_pack_nil(packer);
    return *vlk_get_text(value).data == 't' ? msgpack_pack_true(packer)
                                            : msgpack_pack_false(packer);
}

static int pack_value(msgpack_packer *packer, vlk_value value)
{
    if (vlk_form_of(value) == VLK_TRUE_VALUE)
        return pack_scalar(packer, value);
    bool has_keys = vlk_form_of(value) != VLK_VALUE_ARRAY;
    size_t size = vlk_size(value);
    int failed = has_keys ? msgpack_pack_map(packer, size) : msgpack_pack_array(packer, size);
    for (size_t i = 0; !failed && i < size; i++)
        failed = (has_keys && pack_text(packer, vlk_name(vlk_at(value, i)))) ||
                 pack_value(packer, vlk_at(value, i));
    return failed;
}

vlk_text msgpack_of_doc(const vlk_doc *doc)
{
    msgpack_sbuffer buffer;
    msgpack_packer packer;
    msgpack_sbuffer_init(&buffer);
    msgpack_packer_init(&packer, &buffer, msgpack_sbuffer_write);
    if (pack_value(&packer, vlk_root(doc)))
        give_up("msgpack-c", "out of memory");
    return (vlk_text){buffer.data, buffer.size};
}

static void visit(const msgpack_object *object, checksum *seen)
{
    seen->count++;
    switch (object->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        seen->sum += (double)object->via.u64;
        break;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        seen->sum += (double)object->via.i64;
        break;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        seen->sum += object->via.f64;
        break;
    case MSGPACK_OBJECT_STR:
        seen->length += object->via.str.size;
        break;
    case MSGPACK_OBJECT_ARRAY:
        for (size_t i = 0; i < object->via.array.size; i++)
            visit(&object->via.array.ptr[i], seen);
        break;
    case MSGPACK_OBJECT_MAP:
        for (size_t i = 0; i < object->via.map.size; i++) {
            seen->length += object->via.map.ptr[i].key.via.str.size;
            visit(&object->via.map.ptr[i].val, seen);
        }
        break;
    default:
        break;
    }
}

checksum msgpack_load(vlk_text data)
{
    checksum seen = {0};
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    if (msgpack_unpack_next(&unpacked, data.data, data.size, NULL) != MSGPACK_UNPACK_SUCCESS)
        give_up("msgpack-c", "the data was refused");
    visit(&unpacked.data, &seen);
    msgpack_unpacked_destroy(&unpacked);
    return seen;
}
