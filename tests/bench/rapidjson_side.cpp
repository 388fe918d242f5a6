// RapidJSON's part.
#include "rapidjson_side.hpp"

#include <algorithm>
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/prettywriter.h>

using rapidjson::Document;
using rapidjson::Value;

static void read_json(Document &doc, vlk_text text)
{
    using namespace rapidjson;
    if (doc.Parse<kParseFullPrecisionFlag | kParseValidateEncodingFlag>(text.data).HasParseError())
        give_up("RapidJSON", GetParseError_En(doc.GetParseError()));
}

void rapidjson_parse(vlk_text text)
{
    Document doc;
    read_json(doc, text);
}

static void visit(const Value &value, checksum &seen)
{
    seen.count++;
    if (value.IsNumber()) {
        seen.sum += value.GetDouble();
    } else if (value.IsString()) {
        seen.length += value.GetStringLength();
    } else if (value.IsArray()) {
        for (const Value &item : value.GetArray())
            visit(item, seen);
    } else if (value.IsObject()) {
        for (const auto &pair : value.GetObject()) {
            seen.length += pair.name.GetStringLength();
            visit(pair.value, seen);
        }
    }
}

checksum rapidjson_load(vlk_text text)
{
    checksum seen{};
    Document doc;
    read_json(doc, text);
    visit(doc, seen);
    return seen;
}

static void save(const Document &doc, const Inspect &inspect)
{
    rapidjson::StringBuffer text;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(text);
    writer.SetIndent(' ', 2);
    if (!doc.Accept(writer))
        give_up("RapidJSON", "the tree could not be written");
    if (inspect)
        inspect({text.GetString(), text.GetSize()});
}

std::function<void(const Inspect &)> rapidjson_saver(vlk_text json)
{
    auto doc = std::make_shared<Document>();
    read_json(*doc, json);
    return [doc](const Inspect &inspect) { save(*doc, inspect); };
}

// Keys and strings are referred to rather than copied, which is RapidJSON's fastest way.
static Value build(const datum *&next, Document::AllocatorType &pool)
{
    const datum &from = *next++;
    Value value;
    switch (from.kind) {
    case DATUM_NULL:
        break;
    case DATUM_BOOL:
        value.SetBool(from.as.integer != 0);
        break;
    case DATUM_INT:
        value.SetInt64(from.as.integer);
        break;
    case DATUM_DOUBLE:
        value.SetDouble(from.as.real);
        break;
    case DATUM_STRING:
        value.SetString(from.as.string, from.count);
        break;
    case DATUM_INTS:
        value.SetArray().Reserve(from.count, pool);
        for (uint32_t i = 0; i < from.count; i++)
            value.PushBack(from.as.integers[i], pool);
        break;
    case DATUM_DOUBLES:
        value.SetArray().Reserve(from.count, pool);
        for (uint32_t i = 0; i < from.count; i++)
            value.PushBack(from.as.reals[i], pool);
        break;
    case DATUM_ARRAY:
        value.SetArray().Reserve(from.count, pool);
        for (uint32_t i = 0; i < from.count; i++)
            value.PushBack(build(next, pool), pool);
        break;
    case DATUM_PAIRS:
        value.SetObject();
        for (uint32_t i = 0; i < from.count; i++) {
            auto key = rapidjson::StringRef(next->key.data, next->key.size);
            value.AddMember(key, build(next, pool), pool);
        }
        break;
    }
    return value;
}

void rapidjson_build_and_save(const datum *data, const Inspect &inspect)
{
    Document doc;
    build(data, doc.GetAllocator()).Swap(doc);
    save(doc, inspect);
}

template <typename Number> static bool holds_only(const Value &value)
{
    return value.IsArray() && !value.Empty() &&
           std::all_of(value.Begin(), value.End(), [](const Value &v) { return v.Is<Number>(); });
}

template <typename Number> static const Number *pack(const Value &array, Document &doc)
{
    auto *numbers = static_cast<Number *>(doc.GetAllocator().Malloc(array.Size() * sizeof(Number)));
    std::transform(array.Begin(), array.End(), numbers,
                   [](const Value &v) { return v.Get<Number>(); });
    return numbers;
}

static datum datum_of(const Value &value, Document &doc)
{
    datum made{};
    if (value.IsBool()) {
        made.kind = DATUM_BOOL;
        made.as.integer = value.GetBool();
    } else if (value.IsInt64()) {
        made.kind = DATUM_INT;
        made.as.integer = value.GetInt64();
    } else if (value.IsNumber()) {
        made.kind = DATUM_DOUBLE;
        made.as.real = value.GetDouble();
    } else if (value.IsString()) {
        made = {DATUM_STRING, value.GetStringLength(), {}, {}};
        made.as.string = value.GetString();
    } else if (holds_only<int64_t>(value)) {
        made = {DATUM_INTS, value.Size(), {}, {}};
        made.as.integers = pack<int64_t>(value, doc);
    } else if (holds_only<double>(value)) {
        made = {DATUM_DOUBLES, value.Size(), {}, {}};
        made.as.reals = pack<double>(value, doc);
    } else if (value.IsArray()) {
        made = {DATUM_ARRAY, value.Size(), {}, {}};
    } else if (value.IsObject()) {
        made = {DATUM_PAIRS, value.MemberCount(), {}, {}};
    }
    return made;
}

static void flatten(vlk_text key, const Value &value, Document &doc, std::vector<datum> &list)
{
    datum made = datum_of(value, doc);
    made.key = key;
    list.push_back(made);
    if (made.kind == DATUM_ARRAY)
        for (const Value &item : value.GetArray())
            flatten({}, item, doc, list);
    if (made.kind == DATUM_PAIRS)
        for (const auto &pair : value.GetObject())
            flatten({pair.name.GetString(), pair.name.GetStringLength()}, pair.value, doc, list);
}

Data data_of(vlk_text json)
{
    auto doc = std::make_shared<Document>();
    read_json(*doc, json);
    Data data{{}, doc};
    flatten({}, *doc, *doc, data.list);
    return data;
}
