/* The bindings of the standard library's types. */
#ifndef VALKOR_CPP_STANDARD_HPP
#define VALKOR_CPP_STANDARD_HPP

#include <valkor/cpp/adapters.hpp>
#include <valkor/cpp/hierarchy.hpp>

#include <deque>
#include <filesystem>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <variant>

namespace vlk
{

/* ---- Text ---- */

template <typename Traits, typename Allocator>
struct Binding<std::basic_string<char, Traits, Allocator>>
    : AsText<std::basic_string<char, Traits, Allocator>> {
};

#if defined(__cpp_lib_char8_t)
template <> struct Binding<std::u8string> : AsText<std::u8string> {
    static std::string_view Get(const std::u8string &text) { return detail::StringView(text); }
    static void Set(std::u8string &text, std::string_view from)
    {
        text.assign(from.begin(), from.end());
    }
};
#endif

#if defined(_WIN32)
/* Here a path is UTF-16. It is saved with forward slashes, so that the file works everywhere. */
template <>
struct Binding<std::filesystem::path>
    : detail::Converted<std::filesystem::path, Binding<std::filesystem::path>> {
    static bool Write(Value to, const std::filesystem::path &from)
    {
        return to.Set(from.generic_u8string());
    }
    static bool Read(Explorer from, std::filesystem::path &to)
    {
        decltype(to.u8string()) text;
        if (!from.IsNull() && !from.Read(text))
            return false;
#if defined(__cpp_lib_char8_t)
        to = text;
#else
        to = std::filesystem::u8path(text);
#endif
        return true;
    }
};
#else
template <> struct Binding<std::filesystem::path> : AsText<std::filesystem::path> {
    static std::string_view Get(const std::filesystem::path &path) { return path.native(); }
    static void Set(std::filesystem::path &path, std::string_view from) { path = from; }
};
#endif

template <size_t Size> struct Binding<char[Size]> {
    template <typename> static void Define(detail::Definition &out)
    {
        out.Start<char[Size]>(VLK_TABLE_CHARS);
        out.table.name = "char array";
    }
};

/* ---- Containers ---- */

template <typename T, size_t Count> struct Binding<T[Count]> : AsArray<T[Count], T, Count> {
};
template <typename T, size_t Count>
struct Binding<std::array<T, Count>> : AsArray<std::array<T, Count>, T, Count> {
};
template <typename T, typename A> struct Binding<std::vector<T, A>> : AsList<std::vector<T, A>> {
};
/* Its elements have no addresses. */
template <typename A>
struct Binding<std::vector<bool, A>> : detail::Converted<std::vector<bool, A>> {
};
template <typename... P> struct Binding<std::deque<P...>> : AsSequence<std::deque<P...>> {
};
template <typename... P> struct Binding<std::list<P...>> : AsSequence<std::list<P...>> {
};
template <typename... P> struct Binding<std::set<P...>> : AsSequence<std::set<P...>> {
};
template <typename... P> struct Binding<std::map<P...>> : AsMap<std::map<P...>> {
};
template <typename... P>
struct Binding<std::unordered_map<P...>> : AsMap<std::unordered_map<P...>> {
};

namespace detail
{

/* ---- Pairs and tuples ---- */

template <typename T, typename = std::make_index_sequence<std::tuple_size_v<T>>> struct AsTuple;
template <typename T, size_t... Index> struct AsTuple<T, std::index_sequence<Index...>> {
    template <typename> static void Define(Definition &out)
    {
        constexpr size_t count = sizeof...(Index);
        [[maybe_unused]] static char keys[count + 1][8];
        static vlk_field fields[count + 1];
        /* A tuple shows where its members are only in an object. */
        const auto sample = std::make_unique<T>();
        ((fields[Index] = {keys[Index], Table<std::tuple_element_t<Index, T>>,
                           static_cast<size_t>(
                               static_cast<char *>(AddressOf(std::get<Index>(*sample))) -
                               static_cast<char *>(AddressOf(*sample))),
                           nullptr}),
         ...);
        (std::to_chars(keys[Index], std::end(keys[Index]), Index), ...);
        out.StartManaged<T>(VLK_TABLE_STRUCT);
        out.Name("tuple", {Table<std::tuple_element_t<Index, T>>()->name...});
        out.table.count = count;
        out.table.fields = fields;
        out.operations.positional = true;
    }
};

/* ---- Pointers ---- */

template <typename T, typename Item> void StartPointer(Definition &out, const char *name)
{
    out.StartManaged<T>(VLK_TABLE_POINTER);
    out.Name(name, {Table<Item>()->name});
    out.table.item = Table<Item>;
    out.operations.get = [](const vlk_table *, const void *object) noexcept {
        const T &pointer = ObjectAt<T>(object);
        return pointer ? AddressOf(*pointer) : nullptr;
    };
    out.operations.clear = [](const vlk_table *, void *object) noexcept {
        ObjectAt<T>(object).reset();
    };
}

/* Whether the binder asks for a T, and not for a struct that C derived from it. */
template <typename T> bool IsExactly(const vlk_table *type)
{
    if constexpr (kIsDescribed<T>)
        return type == Table<T>() || std::strcmp(type->name, Table<T>()->name) == 0;
    else
        return true;
}

template <typename T> T *Create(const vlk_table *type)
{
    if constexpr (kIsTagged<T> && kIsDescribed<T>) {
        if (auto *concrete = static_cast<ConcreteClass *>(type->own.context))
            return static_cast<T *>(concrete->create());
    }
    if constexpr (!kIsTagged<T> || std::is_default_constructible_v<T>)
        return IsExactly<T>(type) ? Attempt([] { return new T(); }) : nullptr;
    else
        return nullptr;
}

/* ---- Variants ---- */

template <typename T, typename = std::make_index_sequence<std::variant_size_v<T>>> struct AsVariant;
template <typename T, size_t... Index> struct AsVariant<T, std::index_sequence<Index...>> {
    template <size_t I> using Case = std::variant_alternative_t<I, T>;
    template <size_t I> static constexpr bool kIsNone = std::is_same_v<Case<I>, std::monostate>;
    /* A leading std::monostate is the union without a case. */
    static constexpr size_t kFirst = kIsNone<0> ? 1 : 0;
    static constexpr size_t kCount = sizeof...(Index) - kFirst;

    template <size_t I> static void AddCase(vlk_choice *choices, const char *const *names)
    {
        static_assert(I == 0 || !kIsNone<I>, "std::monostate must come first in its variant");
        if constexpr (!kIsNone<I>)
            choices[I - kFirst] = {names ? names[I - kFirst] : Table<Case<I>>()->name,
                                   static_cast<int64_t>(I), Table<Case<I>>, 0, nullptr};
    }

    static void DefineCases(Definition &out, vlk_choice *choices, const char *const *names)
    {
        (AddCase<Index>(choices, names), ...);
        out.StartManaged<T>(VLK_TABLE_UNION);
        out.table.count = kCount;
        out.table.choices = choices;
        out.operations.index = [](const vlk_table *, const void *object) noexcept {
            size_t index = ObjectAt<T>(object).index() - kFirst;
            return index < kCount ? index : SIZE_MAX;
        };
        out.operations.get = [](const vlk_table *, const void *object) noexcept {
            void *held = nullptr;
            (void)((held = std::get_if<Index>(&ObjectAt<T>(object))) || ...);
            return held;
        };
        out.operations.emplace = [](const vlk_table *, void *object, const vlk_table *,
                                    size_t index) noexcept {
            return Attempt([&] {
                T &variant = ObjectAt<T>(object);
                void *held = nullptr;
                (void)((Index == index + kFirst &&
                        (held = AddressOf(variant.template emplace<Index>()))) ||
                       ...);
                return held;
            });
        };
    }

    template <typename> static void Define(Definition &out)
    {
        static vlk_choice choices[kCount];
        DefineCases(out, choices, nullptr);
        out.Name("variant",
                 {(Index < kFirst ? "none" : choices[(Index - kFirst) % kCount].name)...});
    }
};

template <typename T, size_t Count>
const vlk_table *NamedVariant(const char *name, const char *const (&names)[Count])
{
    static_assert(Count == AsVariant<T>::kCount, "VLK_VARIANT needs one name for each case");
    static vlk_choice choices[Count];
    static const Definition definition([&](Definition &out) {
        AsVariant<T>::DefineCases(out, choices, names);
        out.table.name = name;
    });
    return &definition.table;
}

} // namespace detail

template <typename A, typename B>
struct Binding<std::pair<A, B>> : detail::AsTuple<std::pair<A, B>> {
};
template <typename... T> struct Binding<std::tuple<T...>> : detail::AsTuple<std::tuple<T...>> {
};
template <typename... T>
struct Binding<std::variant<T...>> : detail::AsVariant<std::variant<T...>> {
};

template <typename T> struct Binding<std::optional<T>> {
    template <typename> static void Define(detail::Definition &out)
    {
        detail::StartPointer<std::optional<T>, T>(out, "optional");
        out.operations.emplace = [](const vlk_table *, void *object, const vlk_table *type,
                                    size_t) noexcept {
            return detail::Attempt([&] {
                auto &optional = detail::ObjectAt<std::optional<T>>(object);
                return detail::IsExactly<T>(type) ? detail::AddressOf(optional.emplace()) : nullptr;
            });
        };
    }
};

template <typename T> struct Binding<std::unique_ptr<T>> {
    template <typename> static void Define(detail::Definition &out)
    {
        detail::StartPointer<std::unique_ptr<T>, T>(out, "pointer");
        out.operations.emplace = [](const vlk_table *, void *object, const vlk_table *type,
                                    size_t) noexcept -> void * {
            auto &pointer = detail::ObjectAt<std::unique_ptr<T>>(object);
            pointer.reset(detail::Create<T>(type));
            return pointer.get();
        };
    }
};

} // namespace vlk

#endif
