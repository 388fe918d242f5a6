// simdjson's part, through its DOM.
#include "sides.h"

#include <simdjson.h>

namespace dom = simdjson::dom;

static_assert(INPUT_PADDING >= simdjson::SIMDJSON_PADDING);

static dom::parser parser;

static dom::element read_json(vlk_text text)
{
    dom::element root;
    if (auto error = parser.parse(text.data, text.size, false).get(root))
        give_up("simdjson", simdjson::error_message(error));
    return root;
}

static void visit_items(dom::element container, checksum &seen);

static inline void visit(dom::element value, checksum &seen)
{
    seen.count++;
    switch (value.type()) {
    case dom::element_type::OBJECT:
    case dom::element_type::ARRAY:
        visit_items(value, seen);
        break;
    case dom::element_type::STRING:
        seen.length += value.get_string_length().value_unsafe();
        break;
    case dom::element_type::INT64:
    case dom::element_type::UINT64:
    case dom::element_type::DOUBLE:
        seen.sum += value.get_double().value_unsafe();
        break;
    default:
        break;
    }
}

static void visit_items(dom::element container, checksum &seen)
{
    if (container.is_array()) {
        for (dom::element item : dom::array(container))
            visit(item, seen);
        return;
    }
    for (dom::key_value_pair pair : dom::object(container)) {
        seen.length += pair.key.size();
        visit(pair.value, seen);
    }
}

const char *simdjson_version()
{
    static const std::string version = std::to_string(simdjson::SIMDJSON_VERSION_MAJOR) + "." +
                                       std::to_string(simdjson::SIMDJSON_VERSION_MINOR) + "." +
                                       std::to_string(simdjson::SIMDJSON_VERSION_REVISION);
    return version.c_str();
}

const char *simdjson_kernel()
{
    static const std::string name = simdjson::get_active_implementation()->name();
    return name.c_str();
}

void simdjson_parse(vlk_text text)
{
    read_json(text);
}

checksum simdjson_load(vlk_text text)
{
    checksum seen{};
    visit(read_json(text), seen);
    return seen;
}

size_t simdjson_minify(vlk_text text, char *out)
{
    size_t size = 0;
    if (auto error = simdjson::minify(text.data, text.size, out, size))
        give_up("simdjson", simdjson::error_message(error));
    return size;
}

void simdjson_forget()
{
    parser = dom::parser();
}
