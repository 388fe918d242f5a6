/* The standard library's types, alone and around a class that counts its objects. */
#include "counted.hpp"

#include <valkor/live.hpp>

namespace
{

enum class Side {
    Port,
    Starboard
};
VLK_ENUM_CLASS(Side, Port, Starboard);

/* Its destructor leaves it without move operations. */
struct Crate {
    ~Crate() // NOLINT(modernize-use-equals-default)
    {
    }
    bool operator<(const Crate &other) const
    {
        return id < other.id;
    }

    std::string id;
    Counted counted;
};
VLK_CLASS(Crate, id);

using Cargo = std::variant<std::monostate, Crate, int>;

struct Hold {
    std::vector<Crate> row;
    std::array<Crate, 1> array;
    std::optional<Crate> optional;
    std::unique_ptr<Crate> pointer;
    Cargo cargo;
    std::map<Side, Crate> map;
    std::unordered_map<std::string, Crate> hashed;
    vlk::OrderedMap<Crate> ordered;
    std::set<Crate> set;
    std::deque<Crate> deque;
    std::tuple<Crate, int> tuple;
};
VLK_CLASS(Hold, row, array, optional, pointer, cargo, map, hashed, ordered, set, deque, tuple);

const char *const full_hold =
    R"({:row: [{:id: "a"}, {:id: "b"}] :array: [{:id: "c"}] :optional: {:id: "d"} )"
    R"(:pointer: {:id: "e"} :cargo: {:Crate: {:id: "f"}} :map: {:Port: {:id: "g"}} )"
    R"(:hashed: {:x: {:id: "h"} :y: {:id: "i"}} :ordered: {:z: {:id: "j"} :a: {:id: "k"}} )"
    R"(:set: [{:id: "l"}, {:id: "m"}] :deque: [{:id: "n"}] :tuple: [{:id: "o"}, 1]})";

/* It is trivially copyable, though its member is not moved as bytes by the binder. */
struct Maybe {
    std::optional<int> number = 3;
    std::vector<int> *cache = nullptr;
};
VLK_CLASS(Maybe, number);

struct Numbers {
    std::vector<int> list{7, 8, 9};
    std::vector<bool> bits;
};
VLK_CLASS(Numbers, list, bits);

} // namespace

Test(standard, every_container_constructs_and_destroys_its_objects)
{
    Balance balance;
    Hold hold = read_as<Hold>(full_hold);
    Hold copy;
    cr_expect(!vlk::Equal(copy, hold) && vlk::Binder().Copy(copy, hold) && vlk::Equal(copy, hold));
    expect(written(copy), full_hold);
}

Test(standard, every_failed_allocation_leaves_the_object_whole)
{
    Balance balance;
    vlk::Document doc = parsed(full_hold);
    bool loaded = false;
    for (int failing = 0; !loaded; failing++) {
        int left = failing;
        vlk_binder_options options{};
        options.allocator.context = &left;
        options.allocator.resize = [](void *context, void *block, size_t, size_t size) -> void * {
            if (size == 0)
                std::free(block);
            return size == 0 || (*static_cast<int *>(context))-- == 0 ? nullptr
                                                                      : std::realloc(block, size);
        };
        Log log;
        Hold hold;
        loaded = vlk::Binder(options).Load(hold, doc, &log);
        cr_expect(loaded ? written(hold) == full_hold : vlk::Equal(hold, Hold()) && log.count > 0);
    }
}

Test(standard, elements_take_their_other_members_along_when_the_inspector_moves_them)
{
    Balance balance;
    vlk::Binder binder;
    Hold hold = read_as<Hold>(full_hold);
    hold.row[0].counted.mark = 1;
    hold.ordered[0].second.counted.mark = 2;
    cr_expect(binder.Insert(hold, "row[0]", R"({:id: "new"})") && binder.Move(hold, "row[1]", 2));
    cr_expect(hold.row.at(2).id == "a" && hold.row[2].counted.mark == 1);
    cr_expect(binder.Move(hold, "ordered.z", 1) && binder.Rename(hold, "ordered.z", "last"));
    cr_expect(hold.ordered[1].first == "last" && hold.ordered.Find("last")->counted.mark == 2);

    cr_expect(binder.Set(hold, "cargo", "{:int32: 4}") && std::get<int>(hold.cargo) == 4);
    cr_expect(binder.Set(hold, "map.Starboard", "{}") && binder.Remove(hold, "map.Port"));
    cr_expect(binder.Set(hold, "optional", "null") && !hold.optional);
    cr_expect(binder.Set(hold, "set[0]", R"({:id: "z"})") && hold.set.rbegin()->id == "z");
    std::string text;
    cr_expect(binder.Get(hold, "hashed.y.id", text) && text == "\"i\"");
    cr_expect(hold.map.size() == 1 && hold.map.count(Side::Starboard) == 1);
}

Test(standard, every_container_is_reloaded_and_has_its_edits_undone)
{
    Balance balance;
    vlk::Binder binder;
    vlk::Document full = parsed(full_hold);
    vlk::Document empty = parsed("{}");
    Hold hold;
    vlk::Live<Hold> live(binder, hold, empty);
    cr_assert(live.Reload(full));
    for (const char *path : {"row[0]", "map.Port", "hashed.x", "ordered.z", "set[0]", "deque[0]"})
        cr_expect(live.Remove(path), "%s", path);
    for (const char *path : {"array[0]", "optional", "pointer", "cargo", "tuple[0]"})
        cr_expect(live.Set(path, "{}"), "%s", path);
    while (live.CanUndo())
        cr_assert(live.Undo());
    expect(written(hold), full_hold);
    cr_expect(live.Reload(empty) && vlk::Equal(hold, Hold()));
}

Test(standard, a_hash_table_is_saved_in_a_stable_order)
{
    std::unordered_map<std::string, int> map{{"c", 3}, {"a", 1}, {"d", 4}, {"b", 2}};
    expect(written(map), "{:a: 1 :b: 2 :c: 3 :d: 4}");
    vlk::Document doc = parsed("{:d: 4 :a: 1 :c: 0 :b: 2}");
    map.rehash(100);
    doc.Root() = map;
    expect(text_of(doc), "{:d: 4 :a: 1 :c: 3 :b: 2}");
}

Test(standard, keys_have_one_spelling)
{
    using Map = std::map<int8_t, bool>;
    round_trips<Map>("{:-128: true :9: false :10: true}");
    for (const char *text : {"{:07: true}", "{:128: true}", "{:x: true}", "{:-0: true}"})
        expect_part(errors_as<Map>(text), "cannot hold");
    expect_part(errors_as<std::map<Side, int>>("{:Aft: 1}"), "cannot hold");
    expect_part(written(std::map<Side, int>{{static_cast<Side>(5), 1}}), "error");
    expect_part(written(std::map<std::string, int>{{std::string("a\0b", 3), 1}}), "error");
    expect_part(written(vlk::OrderedMap<int>{{std::string("a\0b", 3), 1}}), "error");
}

Test(standard, a_set_refuses_a_repeat)
{
    round_trips<std::set<int>>("[1, 2]");
    expect_part(errors_as<std::set<int>>("[1, 2, 1]"), "repeats an earlier element");
}

Test(standard, small_types_are_read_and_assigned_alone)
{
    round_trips<Side>("\"Starboard\"");
    round_trips<std::optional<int>>("null");
    round_trips<std::filesystem::path>("\"r\xC3\xA9s/a b.png\"");
    round_trips<std::pair<std::string, Side>>(R"(["a\u0000b", "Port"])");
    round_trips<std::list<std::variant<float, std::string>>>(R"([{:float: 1.5}, {:string: "x"}])");
    round_trips<Cargo>("{}");
    expect_part(errors_as<std::pair<int, int>>("[1]"), "has 1 element, not 2");
}

Test(standard, a_file_replaces_what_a_constructor_put_in)
{
    cr_expect(read_as<Maybe>("{}").number == 3 && !read_as<Maybe>("{:number: null}").number);
    expect(written(Maybe{std::nullopt}), "{:number: null}");
    expect(written(read_as<Numbers>("{}")), "{:list: [7, 8, 9] :bits: []}");
    round_trips<Numbers>("{:list: [1] :bits: [true, false]}");
    round_trips<Numbers>("{:list: [] :bits: []}");
    expect_part(errors_as<Numbers>("{:list: [1, 2.5]}"), "{}{list}[1]");
}
