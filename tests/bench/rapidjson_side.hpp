// The parts of RapidJSON's side that keep a tree. The rest is in sides.h.
#ifndef VLK_BENCH_RAPIDJSON_SIDE_HPP
#define VLK_BENCH_RAPIDJSON_SIDE_HPP

#include "sides.h"

#include <functional>
#include <memory>
#include <vector>

// Looks at saved text before it is freed. It may be empty.
using Inspect = std::function<void(vlk_text)>;

// Reads the text, and returns a function that saves its tree.
std::function<void(const Inspect &)> rapidjson_saver(vlk_text json);
void rapidjson_build_and_save(const datum *data, const Inspect &inspect);

// The C values that a JSON text holds.
struct Data {
    std::vector<datum> list;
    std::shared_ptr<void> storage;
};

Data data_of(vlk_text json);

#endif
