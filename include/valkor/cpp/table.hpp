/* Finding the vlk_table of a C++ type, and what all such tables are made of. */
#ifndef VALKOR_CPP_TABLE_HPP
#define VALKOR_CPP_TABLE_HPP

#include <valkor/operations.h>
#include <valkor/valkor.hpp>

#include <cstring>
#include <new>

/* The argument by which a declaration such as VLK_CLASS is found. It is outside any namespace, so
 * that lookup searches the global namespace as well as that of T. */
template <typename T> struct vlk_described {
};

namespace vlk
{

/* Specialise this for a container or a maths type, and derive it from one of adapters.hpp. */
template <typename T, typename = void> struct Binding;

/* For any call of the C interface that takes a table. It lives as long as the program. */
template <typename T> const vlk_table *Table();

namespace detail
{

/* What a declaration gives. Its type names the base classes. */
template <typename... Bases> struct Description {
    const vlk_table *table;
};

template <typename T> using DescriptionOf = decltype(vlk_describe(vlk_described<T>()));

template <typename T, typename = void> inline constexpr bool kIsDescribed = false;
template <typename T> inline constexpr bool kIsDescribed<T, std::void_t<DescriptionOf<T>>> = true;

/* No exception may pass through the binder, which is C. One is turned into a failure where the
 * binder can take that, and ends the program anywhere else. */
template <typename Action> auto Attempt(Action action) noexcept -> decltype(action())
{
#if defined(__cpp_exceptions)
    try {
        return action();
    } catch (...) {
        return {};
    }
#else
    return action();
#endif
}

/* The binder walks an object in the same way to read it and to change it. */
template <typename T> T &ObjectAt(const void *address)
{
    return *static_cast<T *>(const_cast<void *>(address));
}

template <typename T> void *AddressOf(const T &object)
{
    return const_cast<char *>(&reinterpret_cast<const char &>(object));
}

template <typename T> void Construct(const vlk_table *, void *memory) noexcept
{
    if constexpr (std::is_array_v<T>) {
        for (auto &item : ObjectAt<T>(memory))
            Construct<std::remove_extent_t<T>>(nullptr, AddressOf(item));
    } else {
        ::new (memory) T();
    }
}

template <typename T> void Destroy(const vlk_table *, void *object) noexcept
{
    if constexpr (std::is_array_v<T>) {
        for (auto &item : ObjectAt<T>(object))
            Destroy<std::remove_extent_t<T>>(nullptr, AddressOf(item));
    } else {
        ObjectAt<T>(object).T::~T();
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): a move that throws ends the program
template <typename T> void Swap(const vlk_table *, void *a, void *b) noexcept
{
    if (a == b)
        return;
    T first(std::move(ObjectAt<T>(a)));
    if constexpr (std::is_move_assignable_v<T>) {
        ObjectAt<T>(a) = std::move(ObjectAt<T>(b));
        ObjectAt<T>(b) = std::move(first);
    } else {
        Destroy<T>(nullptr, a);
        ::new (a) T(std::move(ObjectAt<T>(b)));
        Destroy<T>(nullptr, b);
        ::new (b) T(std::move(first));
    }
}

/* A class that holds a vector of unique_ptr, and declares a destructor, claims to be movable though
 * that does not compile. Only a move that cannot throw is sure to be there. */
template <typename T>
inline constexpr bool kSurelyMoves =
    std::is_nothrow_move_constructible_v<T> &&std::is_nothrow_move_assignable_v<T>;

inline bool IsManaged(const vlk_table *table)
{
    return table->own.operations && table->own.operations->destroy;
}

/* A table with all that it points to. It has no destructor, so that a binder may outlive main. */
struct Definition {
    vlk_table table{};
    vlk_operations operations{};
    char name[96]{};

    template <typename Fill> explicit Definition(Fill fill) { fill(*this); }
    Definition(const Definition &) = delete;

    template <typename T> void Start(vlk_table_kind kind)
    {
        table.kind = kind;
        table.size = sizeof(T);
        if constexpr (alignof(T) > 8) { /* which is all that a vlk_allocator promises */
            table.own.operations = &operations;
            operations.alignment = alignof(T);
        }
    }

    template <typename T> void StartManaged(vlk_table_kind kind)
    {
        Start<T>(kind);
        table.own.operations = &operations;
        operations.construct = Construct<T>;
        operations.destroy = Destroy<T>;
        operations.swap = Swap<T>;
    }

    /* Makes a name such as "map<string, Lamp>". Tables are told apart by name, so one that is too
     * long ends in a hash of the whole. */
    void Name(const char *outer, std::initializer_list<const char *> inner)
    {
        size_t size = 0;
        uint64_t hash = 0;
        auto append = [&](const char *text) {
            for (; *text; text++, size++) {
                hash = (hash ^ static_cast<unsigned char>(*text)) * 0x100000001B3U;
                if (size < sizeof name - 1)
                    name[size] = *text;
            }
        };
        append(outer);
        append("<");
        for (const char *const &part : inner) {
            append(&part == inner.begin() ? "" : ", ");
            append(part);
        }
        append(">");
        if (size >= sizeof name)
            (void)std::snprintf(name + sizeof name - 20, 20, "...%016llx",
                                static_cast<unsigned long long>(hash));
        table.name = name;
    }
};

/* `name` may be null, for the one that the adapter gives. */
template <typename T, typename Adapter> const vlk_table *Adapt(const char *name)
{
    static const Definition definition([name](Definition &out) {
        Adapter::template Define<Adapter>(out);
        if (name)
            out.table.name = name;
    });
    return &definition.table;
}

/* An element that changes its place must take along the members that are not described. Its
 * container moves it anyway, so here that is sure to compile. */
template <typename T> const vlk_table *ElementTable()
{
    if constexpr (kIsDescribed<T> && !kSurelyMoves<T> && std::is_move_constructible_v<T>) {
        static const Definition definition([](Definition &out) {
            out.table = *Table<T>();
            if (!IsManaged(&out.table))
                return;
            out.operations = *out.table.own.operations;
            out.operations.swap = Swap<T>;
            out.table.own.operations = &out.operations;
        });
        return &definition.table;
    } else {
        return Table<T>();
    }
}

/* The table of a type that has only a Converter. */
template <typename T, typename Convert = Converter<T>> struct Converted {
    template <typename> static void Define(Definition &out)
    {
        out.StartManaged<T>(VLK_TABLE_CUSTOM);
        out.table.name = "custom";
        out.operations.load = Load;
        out.operations.save = Save;
        out.operations.copy = Copy;
        out.operations.equal = Equal;
    }

    static bool Load(const vlk_table *, vlk_explorer from, void *object,
                     const vlk_allocator *) noexcept
    {
        return Attempt([&]() -> bool { return Convert::Read(from, ObjectAt<T>(object)); });
    }
    static bool Save(const vlk_table *, vlk_value to, const void *object) noexcept
    {
        return Attempt([&]() -> bool { return Convert::Write(to, ObjectAt<T>(object)); });
    }
    static bool Copy(const vlk_table *, void *to, const void *from, const vlk_allocator *) noexcept
    {
        if constexpr (IsCopyable<T>::value && std::is_move_assignable_v<T>) {
            return Attempt([&] {
                ObjectAt<T>(to) = T(ObjectAt<const T>(from));
                return true;
            });
        } else {
            Document text;
            return Save(nullptr, text.Root().Handle(), from) &&
                   Load(nullptr, text.Explore().Handle(), to, nullptr);
        }
    }
    /* Two objects are equal if they are saved alike. */
    static bool Equal(const vlk_table *, const void *a, const void *b) noexcept
    {
        Document first;
        Document second;
        return Save(nullptr, first.Root().Handle(), a) &&
               Save(nullptr, second.Root().Handle(), b) && first.Root().Equals(second.Root());
    }
};

} // namespace detail

template <typename T> const vlk_table *Table()
{
    if constexpr (detail::kIsDescribed<T>) {
        return vlk_describe(vlk_described<T>()).table;
    } else if constexpr (std::is_arithmetic_v<T>) {
        return vlk_scalar_table(detail::TypeOf<T>());
    } else if constexpr (detail::kIsComplete<Binding<T>>) {
        return detail::Adapt<T, Binding<T>>(nullptr);
    } else if constexpr (std::is_pointer_v<T> || std::is_same_v<T, std::string_view>) {
        static_assert(detail::kNever<T>, "a bound member must own its value: use std::string, "
                                         "std::unique_ptr, vlk::Ref, vlk::Asset or vlk::Parent");
        return nullptr;
    } else if constexpr (detail::kIsComplete<Converter<T>>) {
        return detail::Adapt<T, detail::Converted<T>>(nullptr);
    } else if constexpr (std::is_enum_v<T>) {
        static_assert(detail::kNever<T>,
                      "this enum is not described: add VLK_ENUM_CLASS(Type, names...) beside it");
        return nullptr;
    } else {
        static_assert(detail::kNever<T>,
                      "this type is not described: add VLK_CLASS(Type, members...) beside it, "
                      "or for a container a vlk::Binding");
        return nullptr;
    }
}

} // namespace vlk

#endif
