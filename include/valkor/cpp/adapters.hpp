/* Adapters, which bind a container, a string or a maths type. Derive a vlk::Binding from one, or
 * name it in VLK_AS. They expect the standard library's names; for a type that has others, hide
 * their public functions with your own. */
#ifndef VALKOR_CPP_ADAPTERS_HPP
#define VALKOR_CPP_ADAPTERS_HPP

#include <valkor/cpp/table.hpp>

#include <charconv>

namespace vlk
{

/* A type that is laid out as `Count` of `Item`, such as a vector of x, y and z. */
template <typename T, typename Item, size_t Count> struct AsArray {
    static_assert(sizeof(T) == Count * sizeof(Item),
                  "this type is not laid out as that array: list its members with VLK_TUPLE");

    template <typename> static void Define(detail::Definition &out)
    {
        char count[24];
        (void)std::snprintf(count, sizeof count, "%llu", static_cast<unsigned long long>(Count));
        out.Start<T>(VLK_TABLE_ARRAY);
        out.Name("array", {Table<Item>()->name, count});
        out.table.count = Count;
        out.table.item = Table<Item>;
        if (std::is_trivially_copyable_v<T> && !detail::IsManaged(Table<Item>()))
            return;
        out.table.own.operations = &out.operations;
        out.operations.construct = detail::Construct<T>;
        out.operations.destroy = detail::Destroy<T>;
    }
};

/* A string of UTF-8. */
template <typename T> struct AsText {
    /* A NUL must follow the text. */
    static std::string_view Get(const T &text) { return {text.c_str(), text.size()}; }
    static void Set(T &text, std::string_view from) { text.assign(from.data(), from.size()); }

    template <typename Self> static void Define(detail::Definition &out)
    {
        out.StartManaged<T>(VLK_TABLE_STRING);
        out.table.name = "string";
        out.operations.get_text = [](const vlk_table *, const void *object) noexcept {
            return detail::Text(Self::Get(detail::ObjectAt<T>(object)));
        };
        out.operations.set_text = [](const vlk_table *, void *object, vlk_text text) noexcept {
            return detail::Attempt([&] {
                Self::Set(detail::ObjectAt<T>(object), {text.data ? text.data : "", text.size});
                return true;
            });
        };
    }
};

/* A container whose elements lie in a row, such as a vector. */
template <typename T, typename Item = typename T::value_type> struct AsList {
    static vlk_elements Elements(T &list) { return {list.data(), list.size(), list.capacity()}; }
    /* The load fails if this leaves the capacity too small. */
    static void Reserve(T &list, size_t capacity) { list.reserve(capacity); }
    static void Resize(T &list, size_t count) { list.resize(count); }

    template <typename Self> static void Define(detail::Definition &out)
    {
        DefineRow<Self>(out, VLK_TABLE_LIST);
        out.Name("list", {Table<Item>()->name});
        out.table.item = detail::ElementTable<Item>;
    }

  protected:
    template <typename Self> static void DefineRow(detail::Definition &out, vlk_table_kind kind)
    {
        out.StartManaged<T>(kind);
        out.operations.elements = [](const vlk_table *, const void *object) noexcept {
            return Self::Elements(detail::ObjectAt<T>(object));
        };
        out.operations.reserve = [](const vlk_table *, void *object, size_t capacity) noexcept {
            return detail::Attempt([&] {
                Self::Reserve(detail::ObjectAt<T>(object), capacity);
                return Self::Elements(detail::ObjectAt<T>(object)).capacity >= capacity;
            });
        };
        out.operations.resize = [](const vlk_table *, void *object, size_t count) noexcept {
            Self::Resize(detail::ObjectAt<T>(object), count);
        };
    }
};

namespace detail
{

template <typename T, typename = void> inline constexpr bool kHasKeys = false;
template <typename T> inline constexpr bool kHasKeys<T, std::void_t<typename T::key_type>> = true;

template <typename T, typename = void> inline constexpr bool kIsSorted = false;
template <typename T>
inline constexpr bool kIsSorted<T, std::void_t<typename T::key_compare>> = true;

template <typename T, typename = void> inline constexpr bool kReserves = false;
template <typename T>
inline constexpr bool kReserves<T, std::void_t<decltype(std::declval<T &>().reserve(1))>> = true;

/* Takes the next step. The binder never destroys what is in `at`, so the checked iterators of a
 * debug build cannot be kept there; the place is then found again, by the last key if any. */
template <typename T> auto &Advance(T &container, vlk_iterator *at)
{
    using Position = decltype(container.begin());
    if constexpr (sizeof(Position) <= sizeof at->state &&
                  std::is_trivially_destructible_v<Position>) {
        if (at->index == 0)
            return **::new (static_cast<void *>(at->state)) Position(container.begin());
        return *++*std::launder(static_cast<Position *>(static_cast<void *>(at->state)));
    } else if constexpr (kHasKeys<T>) {
        using Key = typename T::key_type;
        auto &element =
            at->index == 0 ? *container.begin() : *++container.find(ObjectAt<Key>(at->state[0]));
        if constexpr (std::is_same_v<Key, typename T::value_type>)
            at->state[0] = AddressOf(element);
        else
            at->state[0] = AddressOf(element.first);
        return element;
    } else {
        return *std::next(container.begin(), static_cast<std::ptrdiff_t>(at->index));
    }
}

template <typename T> void StartIterated(Definition &out, vlk_table_kind kind)
{
    out.StartManaged<T>(kind);
    out.operations.count = [](const vlk_table *, const void *object) noexcept -> size_t {
        return ObjectAt<T>(object).size();
    };
    out.operations.clear = [](const vlk_table *, void *object) noexcept {
        ObjectAt<T>(object).clear();
    };
}

/* Not UTF-8, so that the save fails, for a key that would otherwise be saved as another. */
inline constexpr const char *kUnsavableKey = "\xFF";

template <typename Key> const char *SpellKey(const Key &key, vlk_iterator *at)
{
    if constexpr (std::is_enum_v<Key>) {
        const vlk_table *names = Table<Key>();
        for (size_t i = 0; names->choices && i < names->count; i++)
            if (static_cast<Key>(names->choices[i].value) == key)
                return names->choices[i].name;
        return kUnsavableKey;
    } else if constexpr (std::is_integral_v<Key>) {
        *std::to_chars(at->text, at->text + sizeof at->text - 1, +key).ptr = '\0';
        return at->text;
    } else {
        std::string_view text = Binding<Key>::Get(key);
        return text.find('\0') == text.npos ? Text(text).data : kUnsavableKey;
    }
}

/* Each key has one spelling, so that "7" and "007" cannot both be in a file. */
template <typename Key> bool ReadKey(std::string_view text, Key &key)
{
    if constexpr (std::is_enum_v<Key>) {
        const vlk_table *names = Table<Key>();
        for (size_t i = 0; names->choices && i < names->count; i++)
            if (text == names->choices[i].name)
                key = static_cast<Key>(names->choices[i].value);
    } else if constexpr (std::is_integral_v<Key>) {
        decltype(+key) number = 0;
        std::from_chars(text.data(), text.data() + text.size(), number);
        key = static_cast<Key>(number);
    } else {
        Binding<Key>::Set(key, text);
        return true;
    }
    vlk_iterator room{};
    return text == SpellKey(key, &room);
}

template <typename Key, typename = void>
inline constexpr bool kIsKey = std::is_enum_v<Key> || std::is_integral_v<Key>;
template <typename Key>
inline constexpr bool kIsKey<Key, std::void_t<decltype(&Binding<Key>::Set)>> = true;

} // namespace detail

/* Any other list, such as a deque, or a sorted set. */
template <typename T> struct AsSequence {
    template <typename> static void Define(detail::Definition &out)
    {
        using Item = typename T::value_type;
        detail::StartIterated<T>(out, VLK_TABLE_LIST);
        out.Name(detail::kHasKeys<T> ? "set" : "list", {Table<Item>()->name});
        out.table.item = detail::ElementTable<Item>;
        out.operations.sorted = detail::kHasKeys<T>;
        out.operations.next = [](const vlk_table *, const void *object, vlk_iterator *at) noexcept {
            return detail::AddressOf(detail::Advance(detail::ObjectAt<T>(object), at));
        };
        out.operations.insert = [](const vlk_table *, void *object, const char *,
                                   void *item) noexcept {
            return detail::Attempt([&] {
                T &list = detail::ObjectAt<T>(object);
                size_t count = list.size();
                auto added = list.insert(list.end(), std::move(detail::ObjectAt<Item>(item)));
                return list.size() > count ? detail::AddressOf(*added) : nullptr;
            });
        };
    }
};

/* A map whose values stay where they are as it grows. Its keys are text, integers or an enum. */
template <typename T> struct AsMap {
    template <typename> static void Define(detail::Definition &out)
    {
        using Key = typename T::key_type;
        static_assert(detail::kIsKey<Key>, "the key of a map must be text, an integer or an enum: "
                                           "use a vector of pairs for any other");
        if constexpr (detail::kIsKey<Key>)
            DefineFor<Key>(out);
    }

  private:
    template <typename Key> static auto Find(T &map, const char *text)
    {
        Key key{};
        return detail::ReadKey(text, key) ? map.find(key) : map.end();
    }

    template <typename Key> static void DefineFor(detail::Definition &out)
    {
        using Item = typename T::mapped_type;
        detail::StartIterated<T>(out, VLK_TABLE_MAP);
        out.Name("map", {Table<Key>()->name, Table<Item>()->name});
        out.table.item = Table<Item>;
        out.operations.unordered = !detail::kIsSorted<T>;
        if constexpr (detail::kReserves<T>) {
            out.operations.reserve = [](const vlk_table *, void *object, size_t count) noexcept {
                return detail::Attempt([&] {
                    detail::ObjectAt<T>(object).reserve(count);
                    return true;
                });
            };
        }
        out.operations.next = [](const vlk_table *, const void *object, vlk_iterator *at) noexcept {
            auto &entry = detail::Advance(detail::ObjectAt<T>(object), at);
            at->key = detail::SpellKey<Key>(entry.first, at);
            return detail::AddressOf(entry.second);
        };
        out.operations.insert = [](const vlk_table *, void *object, const char *text,
                                   void *) noexcept {
            return detail::Attempt([&]() -> void * {
                Key key{};
                if (!detail::ReadKey(text, key))
                    return nullptr;
                auto added = detail::ObjectAt<T>(object).try_emplace(std::move(key));
                return added.second ? detail::AddressOf(added.first->second) : nullptr;
            });
        };
        out.operations.find = [](const vlk_table *, const void *object, const char *text) noexcept {
            T &map = detail::ObjectAt<T>(object);
            auto entry = Find<Key>(map, text);
            return entry == map.end() ? nullptr : detail::AddressOf(entry->second);
        };
        out.operations.erase = [](const vlk_table *, void *object, const char *text) noexcept {
            T &map = detail::ObjectAt<T>(object);
            auto entry = Find<Key>(map, text);
            if (entry != map.end())
                map.erase(entry);
        };
    }
};

} // namespace vlk

#endif
