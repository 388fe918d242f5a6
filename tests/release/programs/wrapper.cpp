/* Uses valkor.hpp, and bind.h as C++, on text, edited and .vlkb documents. */
#include "require.h"

#include <valkor/bind.h>
#include <valkor/valkor.hpp>

struct Crate {
    std::string id;
    float mass = 1;
};

template <> struct vlk::Converter<Crate> {
    static bool Write(Value to, const Crate &from)
    {
        return to("Id").Set(from.id) && to("Mass").Set(from.mass);
    }
    static bool Read(Explorer from, Crate &to)
    {
        from.Try("Mass").Read(to.mass);
        return from("Id").Read(to.id);
    }
};

#define FOG(F) F(double, density, "Density", VLK_RANGE(0, 1)) F(int, far, "Far", VLK_DEFAULT("90"))
VLK_STRUCT(Fog, FOG);

namespace
{

void Check(const vlk::Document &doc, size_t crate_count)
{
    vlk_log log{};
    const vlk::Explorer level = doc.Explore(&log);
    REQUIRE(level.Form() == VLK_PAIR_ARRAY && level.Size() == 4 && level[1].Key() == "Grid");
    REQUIRE(level("Name").As<std::string>() == "Old\tHarbour");

    double sum = 0;
    for (const vlk::Explorer row : level("Grid"))
        for (const vlk::Explorer cell : row)
            sum += cell.As(0.0) + vlk_ex_double(cell.Handle(), 0);
    REQUIRE(sum == 2 * 6.75);
    REQUIRE((level("Grid")[1].As<std::array<float, 2>>() == std::array<float, 2>{-2, 7}));

    const auto crates = level("Crates").As<std::vector<Crate>>();
    REQUIRE(crates.size() == crate_count && crates[0].mass == 20 && crates[1].id == "b");

    vlk_binder *binder = vlk_binder_new(nullptr);
    Fog fog{};
    REQUIRE(vlk_bind_load_value(binder, VLK_TABLE(Fog), &fog, level("Fog").Handle()));
    REQUIRE(fog.density == 0.015 && fog.far == 90);
    vlk_binder_free(binder);

    REQUIRE(log.count == 0 && level("Grid")[2][0].As(3) == 3 && log.count == 1);
}

void CheckAndEdit(vlk::Document doc)
{
    REQUIRE(doc.Valid());
    Check(doc, 2);
    doc.Root()("Crates").Push() = Crate{"c", 2.5F};
    doc.Root()("Grid")[0] = std::vector<double>{1.5, 0.25};
    Check(doc, 3);

    std::string text;
    REQUIRE(doc.Write(text));
    const vlk::Document again = vlk::Document::Read(text);
    Check(again, 3);
    REQUIRE(again.Explore().Path("Crates[2].Mass").As(0.0) == 2.5);
}

} // namespace

int main()
{
    const char *text = R"({
  :Name: "Old\tHarbour"
  :Grid: [[0.25, 1.5], [-2, 7]]
  :Crates: [{:Id: "a" :Mass: 20}, {:Id: "b"}]
  :Fog: {:Density: 0.015}
})";
    vlk_write_options options{};
    options.encoding = VLK_ENCODING_BINARY;
    std::string bytes;
    REQUIRE(vlk::Document::Read(text).Write(bytes, nullptr, &options));
    CheckAndEdit(vlk::Document::Read(text));
    CheckAndEdit(vlk::Document::Read(bytes));
    return 0;
}
