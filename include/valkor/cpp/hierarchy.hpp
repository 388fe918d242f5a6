/* Telling the real type of an object from a pointer to its base class, without RTTI and without a
 * member for it: by the pointer to the virtual functions, with which every such object starts. */
#ifndef VALKOR_CPP_HIERARCHY_HPP
#define VALKOR_CPP_HIERARCHY_HPP

#include <valkor/cpp/table.hpp>

#include <memory>
#if defined(__cpp_rtti)
#include <typeinfo>
#endif

namespace vlk::detail
{

/* Objects of such a class, or of any derived from it, have their type's name in the file. */
template <typename T> inline constexpr bool kIsTagged = std::has_virtual_destructor_v<T>;

/* The first of these classes that is tagged, or else `Fallback`. */
template <typename Fallback, typename... Bases> struct FirstTagged {
    using Type = Fallback;
};
template <typename Fallback, typename First, typename... Rest>
struct FirstTagged<Fallback, First, Rest...> {
    using Type =
        std::conditional_t<kIsTagged<First>, First, typename FirstTagged<Fallback, Rest...>::Type>;
};

template <typename... Bases> FirstTagged<void, Bases...> FirstTaggedIn(Description<Bases...>);
template <typename T>
using TaggedBaseOf = typename decltype(FirstTaggedIn(DescriptionOf<T>()))::Type;

/* The topmost tagged class that T is described as being derived from, or else T. */
template <typename T, typename = void> struct Root {
    using Type = T;
};
template <typename T>
struct Root<T, std::enable_if_t<!std::is_void_v<TaggedBaseOf<T>>>> : Root<TaggedBaseOf<T>> {
};

inline const void *VirtualTableOf(const void *object)
{
    const void *pointer = nullptr;
    std::memcpy(&pointer, object, sizeof pointer);
    return pointer;
}

/* A class that can be constructed, in the list of those that share its root. It is there from the
 * start of the program, or of its shared library, to the end. */
struct ConcreteClass {
    vlk_table_getter table;
    void *(*create)();
    const void *(*virtual_table)();
    bool (*is_type_of)(const void *object); /* by RTTI; false without it */
    ConcreteClass **list;
    ConcreteClass *next = nullptr;

    ~ConcreteClass()
    {
        for (ConcreteClass **link = list; *link; link = &(*link)->next) {
            if (*link == this) {
                *link = next;
                break;
            }
        }
    }
};

template <typename RootClass> inline ConcreteClass *concrete_classes = nullptr;

template <typename T> struct Concrete {
    using RootClass = typename Root<T>::Type;

    static void *Create()
    {
        return Attempt([] { return new T(); });
    }
    static const void *VirtualTable()
    {
        static const void *const pointer = VirtualTableOf(std::make_unique<T>().get());
        return pointer;
    }
    static bool IsTypeOf([[maybe_unused]] const void *object)
    {
#if defined(__cpp_rtti)
        const RootClass &root = ObjectAt<RootClass>(object);
        return typeid(root) == typeid(T) && dynamic_cast<const void *>(&root) == object;
#else
        return false;
#endif
    }
};

template <typename T>
inline constexpr bool kIsConcrete = kIsTagged<T> &&std::is_default_constructible_v<T>;

/* Adds T to its list, once. Returns null for a class that belongs in none. */
template <typename T> ConcreteClass *Enlist()
{
    if constexpr (kIsConcrete<T>) {
        using Class = Concrete<T>;
        ConcreteClass *&list = concrete_classes<typename Class::RootClass>;
        static ConcreteClass entry{Table<T>,        Class::Create, Class::VirtualTable,
                                   Class::IsTypeOf, &list,         std::exchange(list, &entry)};
        return &entry;
    } else {
        return nullptr;
    }
}

/* The context of a root's tag. */
struct Hierarchy {
    ConcreteClass *const *classes;
    vlk_field root;
    vlk_table undescribed; /* no binder knows it, so saving it fails rather than lose its members */
};

inline const vlk_table *RealType(const vlk_table *tag, const void *object) noexcept
{
    const Hierarchy &hierarchy = ObjectAt<Hierarchy>(tag->own.context);
    const void *pointer = VirtualTableOf(object);
    if (!pointer)
        return nullptr; /* the defaults of an abstract class */
    const ConcreteClass *found = nullptr;
    for (const ConcreteClass *each = *hierarchy.classes; each; each = each->next) {
        if (each->virtual_table() != pointer)
            continue;
        if (found) /* a linker has folded two classes into one */
            return &hierarchy.undescribed;
        found = each;
    }
    /* Each shared library may have its own copy of the virtual functions. */
    for (const ConcreteClass *each = *hierarchy.classes; each && !found; each = each->next)
        if (each->is_type_of(object))
            found = each;
    return found ? found->table() : &hierarchy.undescribed;
}

template <typename RootClass> const vlk_table *TagTable()
{
    static Hierarchy hierarchy;
    static const Definition definition([](Definition &out) {
        hierarchy.classes = &concrete_classes<RootClass>;
        hierarchy.root.type = Table<RootClass>;
        hierarchy.undescribed.kind = VLK_TABLE_STRUCT;
        hierarchy.undescribed.name = "class without VLK_DERIVED";
        hierarchy.undescribed.size = sizeof(RootClass);
        hierarchy.undescribed.count = 1;
        hierarchy.undescribed.fields = &hierarchy.root;
        out.Start<char>(VLK_TABLE_TAG);
        out.table.name = "tag";
        out.table.own = {&out.operations, &hierarchy};
        out.operations.type_of = RealType;
    });
    return &definition.table;
}

} // namespace vlk::detail

#endif
