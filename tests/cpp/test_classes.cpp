/* VLK_CLASS and the other declarations, and the adapters for a program's own types. */
#include "rig.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <valkor/bind.hpp>

template <glm::length_t Count, typename T>
struct vlk::Binding<glm::vec<Count, T>> : vlk::AsArray<glm::vec<Count, T>, T, Count> {
};
VLK_AS(glm::quat, vlk::AsArray<glm::quat, float, 4>);
VLK_AS(glm::mat2, vlk::AsArray<glm::mat2, glm::vec2, 2>);

namespace game
{

enum class Mood : int8_t {
    Sad = -1,
    Calm,
    Wild
};
VLK_ENUM_CLASS(Mood, Sad, Calm, (Wild, "wild!"));

class Safe
{
  public:
    int Gold() const
    {
        return gold_;
    }

  private:
    std::string owner_ = "nobody";
    int gold_ = 5;
    Mood mood_ = Mood::Calm;
};
VLK_CLASS(Safe, (owner_, "Owner", VLK_WAS("Keeper"), VLK_TOOLTIP("Who has the key")),
          (gold_, "Gold", VLK_RANGE(1, 99)), (mood_, VLK_DEFAULT("\"Sad\"")));

struct Config {
    int width = 1;
};
VLK_CLASS(Config, width);

} // namespace game

namespace
{

struct Config {
    game::Config inner;
    int volume = 0;
};
VLK_CLASS(Config, inner, (volume, VLK_RANGE(1, 10)));

struct Empty {
};
VLK_CLASS(Empty);
struct Padded : Empty {
    int32_t id = 1;
    int8_t level = 2;
};
VLK_DERIVED(Padded, Empty, id, level);
struct Named {
    std::string name = "anon";
};
VLK_CLASS(Named, name);
struct Unlisted {
    int inherited = 3;
};
struct Hero : Padded, private Named, Unlisted {
    int8_t rank = 4;
};
VLK_DERIVED(Hero, (Padded, Named), rank, inherited);
struct Label : Empty {
    std::string text;
};
VLK_DERIVED(Label, Empty, text);

/* It has no default constructor. */
struct Size {
    Size(int w, int h) : width(w), height(h)
    {
    }
    int width, height;
};
VLK_TUPLE(Size, width, height);
struct Window {
    Size size{640, 480};
    char title[8] = "none";
    std::string tabs[2];
};
VLK_CLASS(Window, size, title, tabs);

struct alignas(64) Wide {
    Wide()
    {
        cr_expect(reinterpret_cast<uintptr_t>(this) % 64 == 0);
    }
    int lane = 0;
};
VLK_CLASS(Wide, lane);

struct Pose {
    glm::vec3 position{0, 1, 0};
    glm::quat rotation{1, 0, 0, 0};
    glm::mat2 shear{1};
    std::vector<glm::ivec2> cells;
};
VLK_CLASS(Pose, position, rotation, shear, cells);

/* An engine's own container, with a fixed capacity and its own names. */
template <typename T> struct Few {
    T items[3];
    size_t used = 0;
};

struct Word {
    std::string letters;
    bool operator<(const Word &other) const
    {
        return letters < other.letters;
    }
};

/* A type with a Converter alone. */
struct Percent {
    std::unique_ptr<int> value;
};
struct Sale {
    Percent off;
};
VLK_CLASS(Sale, off);

// clang-format off
#define ANCHOR(F) F(vlk_string, rope, "Rope") F(int, depth, "Depth", VLK_DEFAULT("7"))
VLK_STRUCT(Anchor, ANCHOR);
VLK_FROM_C(Anchor);

struct Boat {
    std::string name;
    vlk::Owned<Anchor> anchor;
    vlk::Blob flag;
};
VLK_CLASS(Boat, name, anchor, flag);
VLK_TO_C(Boat);

VLK_LIST(Boats, Boat);
#define FLEET(F) F(Boats, boats, "Boats")
VLK_STRUCT(Fleet, FLEET);
// clang-format on

} // namespace

template <typename T> struct vlk::Binding<Few<T>> : vlk::AsList<Few<T>, T> {
    static vlk_elements Elements(Few<T> &few)
    {
        return {few.items, few.used, 3};
    }
    static void Reserve(Few<T> &, size_t)
    {
    }
    static void Resize(Few<T> &few, size_t count)
    {
        for (; few.used < count; few.used++)
            few.items[few.used] = T();
        few.used = count;
    }
};

template <> struct vlk::Binding<Word> : vlk::AsText<Word> {
    static std::string_view Get(const Word &word)
    {
        return word.letters;
    }
    static void Set(Word &word, std::string_view text)
    {
        word.letters = text;
    }
};

template <> struct vlk::Converter<Percent> {
    static bool Write(Value to, const Percent &from)
    {
        return to.Set(std::to_string(from.value ? *from.value : 0) + "%");
    }
    static bool Read(Explorer from, Percent &to)
    {
        char *end = nullptr;
        to.value = std::make_unique<int>(static_cast<int>(std::strtol(from.As(""), &end, 10)));
        return *end == '%';
    }
};

Test(classes, reach_private_members_and_take_defaults_from_constructors_and_notes)
{
    expect(written(read_as<game::Safe>("{}")), R"({:Owner: "nobody" :Gold: 5 :mood_: "Sad"})");
    expect(written(read_as<game::Safe>(R"({:Keeper: "Ann" :mood_: "wild!" :Gold: 9})")),
           R"({:Owner: "Ann" :Gold: 9 :mood_: "wild!"})");
}

Test(classes, report_every_mistake_and_leave_the_object_alone)
{
    vlk::Document doc = parsed(R"({:Gold: 100 :mood_: "Clam"})");
    Log log;
    game::Safe safe;
    cr_expect(!doc.Explore(&log).Read(safe) && safe.Gold() == 5);
    expect(log.text, "{}{Gold} is 100, which is not from 1 to 99\n"
                     "{}{mood_} is \"Clam\", which is not a name of Mood\n");
}

Test(classes, require_a_number_only_if_its_constructor_leaves_it_out_of_range)
{
    expect(errors_as<Config>("{}"), "{} did not contain Pair with key :volume:\n");
}

Test(classes, are_assigned_with_only_the_edits_that_are_needed)
{
    vlk::Document doc = parsed("{\n  :volume: 3 // loud\n  :other: 1\n}\n");
    doc.Root() = Config{{}, 4};
    expect(text_of(doc), "{\n  :volume: 4 // loud\n  :other: 1\n}\n");
    doc.Root() = Config{{}, 11};
    expect_part(text_of(doc), "would be 11, which is not from 1 to 10");
}

Test(classes, inherit_from_several_private_empty_and_unlisted_bases)
{
    const char *text = R"({:id: 7 :level: 8 :name: "a name too long to be inline" :rank: 9 )"
                       R"(:inherited: 10})";
    Hero hero = read_as<Hero>(text);
    Hero copy;
    cr_expect(hero.id == 7 && hero.rank == 9 && hero.inherited == 10);
    cr_expect(vlk::Binder().Copy(copy, hero) && vlk::Equal(copy, hero));
    expect(written(copy), text);

    Label label{{}, "short"};
    Label other;
    cr_expect(vlk::Binder().Copy(other, label) && other.text == "short");
}

Test(classes, hold_arrays_and_types_without_a_default_constructor)
{
    expect(written(read_as<Window>("{}")), R"({:size: [640, 480] :title: "none" :tabs: ["", ""]})");
    round_trips<Window>(R"({:size: [1, 2] :title: "seven77" :tabs: ["a", "b"]})");
    expect_part(errors_as<Window>(R"({:title: "eight888"})"), "is 8 bytes long");
}

Test(classes, keep_their_alignment)
{
    round_trips<Wide>("{:lane: 1}");
    round_trips<std::deque<std::optional<Wide>>>("[{:lane: 1}, null]");
}

Test(classes, export_a_schema_that_agrees_with_the_loader)
{
    vlk::Binder binder;
    vlk::Document source = binder.ExportSchema<std::pair<std::vector<Config>, game::Safe>>();
    expect_part(text_of(source), "Who has the key");
    vlk_schema *schema = vlk_schema_compile(source.Handle(), nullptr, nullptr);
    auto accepts = [&](const char *text) {
        Log log;
        vlk::Document doc = parsed(text);
        return vlk_validate(doc.Root().Handle(), schema, nullptr, &log) && log.warnings == 0;
    };
    cr_expect(accepts("[[{:inner: {:width: 2} :volume: 1}], {}]"));
    cr_expect_not(accepts("[[{:inner: {}}], {}]"));
    cr_expect_not(accepts("[[], {:Gold: 0}]"));
    vlk_schema_free(schema);
}

Test(adapters, bind_glm)
{
    const char *text = "{:position: [1.0, 2.0, 3.0] :rotation: [0.0, 0.0, 0.0, 1.0] "
                       ":shear: [[1.0, 0.5], [0.0, 1.0]] :cells: [[1, 2], [3, 4]]}";
    Pose pose = read_as<Pose>(text);
    cr_expect(pose.position == glm::vec3(1, 2, 3) && pose.rotation.w == 1);
    cr_expect(pose.shear[0][1] == 0.5F && pose.cells.at(1) == glm::ivec2(3, 4));
    expect(written(pose), text);
    cr_expect(read_as<Pose>("{}").position == glm::vec3(0, 1, 0));
    round_trips<glm::dvec2>("[0.1, 2.0]");
    expect_part(errors_as<glm::vec3>("[1, 2]"), "2");
}

Test(adapters, bind_a_container_with_its_own_names)
{
    round_trips<Few<Named>>(R"([{:name: "a"}, {:name: "b"}])");
    expect_part(errors_as<Few<int>>("[1, 2, 3, 4]"), "memory");
}

Test(adapters, bind_a_string_with_its_own_names)
{
    round_trips<std::map<Word, Word>>(R"({:a: "b" :c: ""})");
}

Test(adapters, use_a_converter_for_a_member)
{
    Sale sale = read_as<Sale>(R"({:off: "15%"})");
    Sale copy;
    cr_expect(!vlk::Equal(copy, sale) && vlk::Binder().Copy(copy, sale) && *copy.off.value == 15);
    expect(written(copy), R"({:off: "15%"})");
    expect_part(errors_as<Sale>(R"({:off: "15"})"), "does not read as");
}

Test(adapters, mix_c_and_cpp_both_ways)
{
    const char *boat = R"({:name: "Gull" :anchor: {:Rope: "hemp" :Depth: 7} :flag: "base64:AQI="})";
    round_trips<Boat>(boat);
    cr_expect(read_as<Boat>("{}").anchor.depth == 7);

    vlk::Binder binder;
    vlk::Document doc = parsed(std::string("{:Boats: [") + boat + "]}");
    Fleet fleet{};
    cr_assert(vlk_bind_load(binder.Handle(), VLK_TABLE(Fleet), &fleet, doc.Handle(), nullptr));
    cr_expect(
        vlk_bind_insert(binder.Handle(), VLK_TABLE(Fleet), &fleet, "Boats[0]", "{}", nullptr));
    cr_expect(fleet.boats.count == 2);
    expect(written(fleet.boats.items[1]), boat);
    vlk_bind_free(binder.Handle(), VLK_TABLE(Fleet), &fleet);
}
