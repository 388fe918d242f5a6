/* valkor.hpp, built as C++17 and as C++20. */
#include "rig.hpp"

#include <criterion/redirect.h>
#include <memory>

#ifdef VALKOR_BIND_H
#error "a file that binds nothing must not pay for the binder's headers"
#endif

namespace
{

struct Light {
    std::array<float, 3> colour{1, 1, 1};
    int range = 5;
};

struct Ware {
    std::string id;
    float price = 0;
    std::vector<std::string> tags;
};

/* It cannot be copied, though std::is_copy_constructible says that it can. */
struct Branch {
    std::vector<std::unique_ptr<int>> leaves;
};

} // namespace

template <> struct vlk::Converter<Light> {
    static bool Write(Value to, const Light &from)
    {
        return to("Colour").Set(from.colour) && to("Range").Set(from.range);
    }
    static bool Read(Explorer from, Light &to)
    {
        from.Try("Range").Read(to.range);
        return from("Colour").Read(to.colour);
    }
};

template <> struct vlk::Converter<Ware> {
    static bool Write(Value to, const Ware &from)
    {
        return from.price >= 0 && to("Id").Set(from.id) && to("Price").Set(from.price) &&
               (from.tags.empty() || to("Tags").Set(from.tags));
    }
};

template <> struct vlk::Converter<std::unique_ptr<int>> {
    static bool Read(Explorer from, std::unique_ptr<int> &to)
    {
        to = std::make_unique<int>();
        return from.Read(*to);
    }
};

template <> struct vlk::Converter<Branch> {
    static bool Read(Explorer from, Branch &to)
    {
        return from.Read(to.leaves);
    }
};

Test(cpp, assignment_writes_each_type)
{
    vlk::Document doc;
    vlk::Value root = doc.Root();
    const char unended[2] = {'o', 'k'};
    const short pair[2] = {-1, 2};
    root("Integer") = 10;
    root("Largest") = UINT64_MAX;
    root("Float") = 0.1F;
    root("Bool") = true;
    root("Literal") = "text";
    root("Buffer") = unended;
    root(std::string("a\0b", 3)) = std::string("c\0d", 3);
    root(std::string_view()) = std::string_view();
    root("Null") = nullptr;
    root("Pair") = pair;
    root("Bits") = std::vector<bool>{true, false};
    root("None") = std::vector<int>{};
    root("Names").Push() = "first";
    root("Names").SetComment("so far", VLK_COMMENT_AFTER);
    expect(text_of(doc), R"({
  :Integer: 10
  :Largest: 18446744073709551615
  :Float: 0.1
  :Bool: true
  :Literal: "text"
  :Buffer: "ok"
  :"a\u0000b": "c\u0000d"
  :"": ""
  :Null: null
  :Pair: [-1, 2]
  :Bits: [true, false]
  :None: []
  :Names: ["first"] // so far
}
)");
}

Test(cpp, braces_shape_a_grid)
{
    vlk::Document doc;
    vlk::Value grid = doc.Root()[{2, 2}];
    for (vlk::Value row : grid)
        for (vlk::Value cell : row)
            cell = 0;
    grid[1][0] = 0.5;
    expect(text_of(doc), "[[0, 0], [0.5, 0]]\n");
}

Test(cpp, shaping_a_loaded_grid_keeps_what_fits)
{
    vlk::Document doc = vlk::Document::Read("[ [1,2] , [3,4] ]");
    doc.Root()[{2, 2}];
    expect(text_of(doc), "[ [1,2] , [3,4] ]");
    doc.Root()[{3, 1}][2][0] = 5;
    using Grid = std::vector<std::vector<int>>;
    cr_expect((doc.Explore().As<Grid>() == Grid{{1}, {3}, {5}}));
}

Test(cpp, a_failed_edit_stops_the_save)
{
    vlk::Document doc;
    vlk::Value row = doc.Root()[{1}];
    row[1] = 0.5;
    std::string text = "untouched";
    cr_expect(!doc.Write(text) && text == "untouched" && doc.Error());
    doc.ClearError();
    row[0] = 1;
    cr_expect((!row[0][{2, 2}].Valid()));
    cr_expect(doc.Error()->code == VLK_ERROR_FORM);
}

Test(cpp, a_variable_is_rebound_and_a_step_is_copied_to)
{
    vlk::Document doc = vlk::Document::Read("{:A: [1] :B: 2}");
    vlk::Value root = doc.Root();
    vlk::Value at = root;
    at = at("A");
    root("B") = at;
    root("A") = root("A");
    at[0] = 3;
    expect(text_of(doc), "{:A: [3] :B: [1]}");
}

Test(cpp, find_never_adds)
{
    vlk::Document doc = vlk::Document::Read("{:A: {:B: 1 :C: 2}}");
    cr_expect(!doc.Root().Find("B").Valid());
    cr_expect(doc.Root().Path("A.C").Remove());
    expect(text_of(doc), "{:A: {:B: 1}}");
}

Test(cpp, a_failed_chain_logs_once_and_gives_the_fallback)
{
    vlk::Document doc = vlk::Document::Read(R"({:Container: {:Strings: ["a\u0000b"]}})");
    Log log;
    vlk::Explorer ex = doc.Explore(&log);
    cr_expect(ex("Container")("Strings")[0].As<std::string>("").size() == 3);
    expect(ex("Container")("Strings")[4]("Deeper").As<std::string>("none"), "none");
    cr_expect(ex.Try("Absent")[1].As(7) == 7);
    cr_expect(!ex.TryPath("Container.Numbers").Valid());
    expect(log.text, "{}{Container}{Strings} did not contain Value at [4]\n");
}

Test(cpp, a_value_of_the_wrong_type_gives_the_fallback)
{
    vlk::Document doc = vlk::Document::Read("[300, [], \"\"]");
    Log log;
    vlk::Explorer ex = doc.Explore(&log);
    cr_expect(ex[0].As<uint8_t>(9) == 9 && ex[0].As<long long>() == 300);
    expect(ex[1].As<std::string>("a") + ex[1].As("b") + ex[2].As("c"), "ab");
    cr_expect(ex[1].As<std::string_view>("d") == "d");
    cr_expect(log.count == 4);
}

Test(cpp, a_list_is_read_whole_or_not_at_all)
{
    vlk::Document doc = vlk::Document::Read("[[1, 2], [true, 5, 6], {:A: 1}, 1, {}]");
    Log log;
    vlk::Explorer ex = doc.Explore(&log);
    std::array<std::string, 3> three{"x", "y", "z"};
    std::vector<bool> bits{false};
    std::vector<std::string> names{"kept"};
    cr_expect(!ex[0].Read(three) && three[0] == "x");
    cr_expect(!ex[1].Read(bits) && bits == std::vector<bool>{false});
    cr_expect(!ex[2].Read(names) && !ex[3].Read(names) && names.size() == 1);
    cr_expect(ex[4].Read(names) && names.empty());
    cr_expect(ex[4].As<std::vector<int>>({1}).empty());
    expect(log.text, "{}[0] has 2 elements, not 3\n"
                     "{}[1][1] is 5, which is not a bool\n"
                     "{}[1][2] is 6, which is not a bool\n"
                     "{}[2] is a PairArray, not a ValueArray\n"
                     "{}[3] is a TrueValue, not a ValueArray\n");
}

Test(cpp, range_for_goes_on_after_a_removal_and_leaves_out_what_it_appends)
{
    vlk::Document doc = vlk::Document::Read("[1, 2, 3]");
    std::string seen;
    for (vlk::Value item : doc.Root()) {
        seen += vlk_get_text(item.Handle()).data;
        doc.Root().Push() = 9;
        vlk_remove(item.Handle());
    }
    expect(seen, "123");
}

Test(cpp, range_for_gives_pairs_in_order)
{
    vlk::Document doc = vlk::Document::Read("{:B: 1 :A: 2}");
    Log log;
    std::string seen;
    for (vlk::Explorer pair : doc.Explore(&log))
        seen += std::string(pair.Key()) + pair.As("");
    for (vlk::Explorer none : doc.Explore (&log)("A"))
        seen += none.Key();
    expect(seen, "B1A2");
    cr_expect(log.count == 1);
}

Test(cpp, a_converter_serves_a_type_and_lists_of_it)
{
    vlk::Document doc = vlk::Document::Read("[{:Colour: [1, 0, 0]}, {:Range: 9}]");
    Log log;
    cr_expect(doc.Explore(&log)[0].As<Light>().range == 5 && log.count == 0);
    cr_expect(doc.Explore(&log)[1].As<Light>().range == 5 && log.count == 1);

    doc.Root() = std::vector<Light>{{{0, 0.5F, 1}, 7}};
    auto lights = doc.Explore().As<std::vector<Light>>();
    cr_expect(lights.size() == 1 && lights[0].range == 7 && lights[0].colour[1] == 0.5F);
}

Test(cpp, handles_survive_moving_the_document)
{
    vlk::Document first = vlk::Document::Read("[1]");
    vlk::Value one = first.Root()[0];
    vlk::Document second;
    second = vlk::Document(std::move(first));
    one = 2;
    expect(text_of(second), "[2]");
}

Test(cpp, a_document_that_failed_to_load_is_harmless)
{
    vlk_error error;
    vlk::Document doc = vlk::Document::Read("[1 2]", &error);
    cr_expect(!doc.Valid() && error.column == 4);
    Log log;
    doc.Root()("A")[{2}][0] = 1;
    cr_expect(doc.Explore(&log)("A").As(3) == 3);
    doc.ClearError();
    cr_expect(!doc.WriteFile("never-written.vlk", &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk::Document::ReadFile("never-written.vlk").Valid());
    cr_expect(!vlk::Value().Valid() && !vlk::Explorer().Valid());
}

Test(cpp, an_assigned_vector_moves_comments_spellings_and_unknown_fields_with_its_items)
{
    vlk::Document doc = vlk::Document::Read(R"([
  {:Id: "tar" :Price: 1 :Sticky: true}, // goes
  {:Id: "rope" :Price: 0.123456789 :Knots: 3}, // stays
  {:Id: "oar" :Price: 2 :Tags: [
    "long", // very
    "ash", // the wood
  ]},
]
)");
    doc.Root() = std::vector<Ware>{{"oar", 2, {"ash"}}, {"rope", 0.123456789F, {}}};
    expect(text_of(doc), R"([
  {:Id: "oar" :Price: 2 :Tags: [
    "ash", // the wood
  ]},
  {:Id: "rope" :Price: 0.123456789 :Knots: 3}, // stays
]
)");
    doc.Root() = std::vector<Ware>{{"sail", 9, {}}};
    cr_expect(doc.Root()[0].Size() == 2 && text_of(doc).find("//") == std::string::npos);
}

Test(cpp, assigned_numbers_go_by_place_only_if_their_count_stays)
{
    vlk::Document doc = vlk::Document::Read("[\n  1, // a\n  2, // b\n]\n");
    doc.Root() = std::vector<int>{2, 3};
    expect(text_of(doc), "[\n  2, // a\n  3, // b\n]\n");
    doc.Root() = std::vector<int>{3};
    expect(text_of(doc), "[\n  3, // b\n]\n");
}

Test(cpp, a_converter_that_fails_under_assignment_stops_the_save)
{
    vlk::Document doc = vlk::Document::Read(R"({:Wares: [{:Id: "tar" :Price: 1}]})");
    const Ware debt{"debt", -1, {}};
    cr_expect(!doc.Root()("Wares")[0].Set(debt) && !doc.Error());
    doc.Root()("Wares") = std::vector<Ware>{debt};
    cr_expect(text_of(doc).find("{}{Wares}") != std::string::npos && doc.Error());
    doc.ClearError();
    doc.Root()("Wares") = std::vector<Ware>{{"\xFF", 1, {}}};
    cr_expect(text_of(doc).find("UTF-8") != std::string::npos);
    doc.ClearError();
    expect(text_of(doc), R"({:Wares: [{:Id: "tar" :Price: 1}]})");
}

Test(cpp, null_is_not_text)
{
    vlk::Document doc = vlk::Document::Read(R"([null, "null"])");
    Log log;
    vlk::Explorer ex = doc.Explore(&log);
    expect(ex[0].As<std::string>("a") + ex[0].As("b") + ex[1].As("c"), "abnull");
    cr_expect(ex[0].As<std::string_view>().empty() && ex.As<std::vector<std::string>>().empty());
    cr_expect(log.count == 4 && log.text.find("{}[0] is null, not text\n") == 0);
}

Test(cpp, a_null_key_fails_without_a_crash)
{
    vlk::Document doc = vlk::Document::Read("{:A: 1}");
    Log log;
    cr_expect(!doc.Root().Find(nullptr).Valid() && !doc.Explore(&log)(nullptr).Valid());
    doc.Root()(0) = 5; // NOLINT(modernize-use-nullptr)
    cr_expect(doc.Error() && log.count == 1);
}

Test(cpp, an_assignment_to_a_default_value_is_reported, .init = cr_redirect_stderr)
{
    vlk::Value nowhere;
    nowhere = 5;
    cr_expect_stderr_eq_str("error: an assignment is lost, as the vlk::Value has no document\n");
    vlk::Document doc;
    doc.Root()("A") = nowhere;
    cr_expect(doc.Error());
}

Test(cpp, u8_literals_are_text)
{
    vlk::Document doc;
    const auto *pointer = u8"ø";
    doc.Root()(u8"é") = u8"å";
    doc.Root()("B") = pointer;
    expect(text_of(doc), "{\n  :é: \"å\"\n  :B: \"ø\"\n}\n");
    using Text = std::basic_string<std::decay_t<decltype(*pointer)>>;
    cr_expect(doc.Explore()(u8"é").As<Text>() == u8"å");
}

Test(cpp, types_that_only_move_are_read)
{
    vlk::Document doc = vlk::Document::Read("[[1, 2], [3, \"x\"]]");
    Log log;
    vlk::Explorer ex = doc.Explore(&log);
    std::array<std::unique_ptr<int>, 2> two;
    cr_expect(ex[0].Read(two) && !ex[1].Read(two) && *two[0] == 1 && *two[1] == 2);
    cr_expect(*ex[1][1].As(std::make_unique<int>(7)) == 7);
    cr_expect(*ex[0].As<Branch>().leaves[1] == 2 && ex.As<std::vector<Branch>>().empty());
}

Test(value, inserts_moves_renames_and_removes)
{
    vlk::Document doc = parsed("{\n  :A: 1 // one\n  :List: [1, 2]\n  :Gone: 0\n}\n");
    vlk::Value root = doc.Root();
    root.Insert(0, std::string("First")) = "x";
    root("List").Insert(1) = 5;
    cr_expect(root("List").Pop() && root("List").Push(9).Index() == 2);
    cr_expect(root("A").Rename(std::string_view("Bee", 1)) && root("B").Move(root, 2));
    cr_expect(root.RemoveKey("Gone") && !root.RemoveKey("Gone"));
    cr_expect(root("List").SetComment(std::string("two\nlines")));
    expect(text_of(doc),
           "{\n  :First: \"x\"\n  // two\n  // lines\n  :List: [1, 5, 9]\n  :B: 1 // one\n}\n");
    expect(root("List").Comment(), "two\nlines");
    expect(root("B").Comment(VLK_COMMENT_AFTER), "one");
}

Test(value, updates_with_the_fewest_edits)
{
    vlk::Document doc = parsed("{\n  :A: 1.0e0 // stays\n  :B: 2\n}\n");
    vlk::Document wanted = parsed("{:A: 1.0e0 :B: 3}");
    cr_expect(!doc.Root().Equals(wanted.Root()) && doc.Root().Update(wanted.Root()));
    cr_expect(doc.Root().Equals(wanted.Root()) && !doc.Root().Same(wanted.Root()));
    expect(text_of(doc), "{\n  :A: 1.0e0 // stays\n  :B: 3\n}\n");
}

Test(value, is_read_and_tells_where_it_is)
{
    vlk::Document doc = parsed("{:A: null :B: [4, {:C: 2.5}]}");
    vlk::Value root = doc.Root();
    vlk::Value deep = root.Path("B[1].C");
    cr_expect(deep.As<double>() == 2.5 && root[1][0].As(0) == 4 && root.Find("Z").As(7) == 7);
    cr_expect(root[0].IsNull() && root[1].Key() == "B" && deep.Parent().Same(root[1][1]));
    cr_expect(deep.Locate().column == 24);
    expect(deep.Path(), "{}{B}[1]{C}");
    expect(doc.Explore()[1][1][0].Path(), "{}{B}[1]{C}");
    expect(vlk::Explorer().Path(), "");
    cr_expect(doc.Explore().Is(VLK_PAIR_ARRAY) && !vlk::Explorer().Is(VLK_PAIR_ARRAY));
}

Test(value, is_given_a_form)
{
    vlk::Document doc = parsed("{:A: 1 :B: [1]}");
    doc.Root()("A").Ensure(VLK_VALUE_ARRAY);
    doc.Root()("B").Ensure(VLK_VALUE_ARRAY).Push(2);
    expect(text_of(doc), "{:A: [] :B: [1, 2]}");
}
