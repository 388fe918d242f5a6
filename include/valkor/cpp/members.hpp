/* Types for members that the standard library has none for: references, assets, parents, prefabs,
 * maps in the order of the file, components, and C structs that free themselves. */
#ifndef VALKOR_CPP_MEMBERS_HPP
#define VALKOR_CPP_MEMBERS_HPP

#include <valkor/cpp/class_table.hpp>
#include <valkor/cpp/standard.hpp>

namespace vlk
{

namespace detail
{

template <typename T> struct Link {
    T *target = nullptr;

    explicit operator bool() const { return target != nullptr; }
    T *operator->() const { return target; }
    T &operator*() const { return *target; }
};

} // namespace detail

/* `id` and `path` are what is saved, and are empty for none. `target` follows from them. */
template <typename T> struct Ref : detail::Link<T> {
    std::string id;
};
template <typename T> struct Asset : detail::Link<T> {
    std::string path;
};

/* Points to the nearest T that holds the object which this member is in. It is not saved. */
template <typename T> struct Parent : detail::Link<T> {
};

/* Lets a class be an instance of a prefab. */
class Prefab
{
  public:
    Prefab() = default;
    Prefab(const Prefab &other) noexcept : source_(vlk_prefab_retain(other.source_)) {}
    Prefab(Prefab &&other) noexcept : source_(std::exchange(other.source_, nullptr)) {}
    Prefab &operator=(Prefab other) noexcept
    {
        std::swap(source_, other.source_);
        return *this;
    }
    ~Prefab() { vlk_prefab_release(source_); }

    vlk_prefab Handle() const { return source_; }
    /* Null unless the object is an instance. */
    const char *Path() const { return vlk_prefab_path(source_); }

  private:
    vlk_prefab source_ = nullptr;
};

/* A map that keeps the order of the file. */
template <typename T> struct OrderedMap : std::vector<std::pair<std::string, T>> {
    using std::vector<std::pair<std::string, T>>::vector;

    /* Looks at each key in turn. Null if there is none. */
    const T *Find(std::string_view key) const
    {
        for (const auto &entry : *this)
            if (entry.first == key)
                return std::addressof(entry.second);
        return nullptr;
    }
    T *Find(std::string_view key) { return const_cast<T *>(std::as_const(*this).Find(key)); }
};

/* At most one object of each class derived from Base, under the name of that class: an entity's
 * components, for example. */
template <typename Base> struct Mixed : std::vector<std::unique_ptr<Base>> {
    /* The first that is a T, or is derived from one; or null. */
    template <typename T> T *Find() const
    {
        for (const std::unique_ptr<Base> &item : *this)
            if (item &&
                vlk_table_is(
                    vlk_inspect(Table<std::unique_ptr<Base>>(), detail::AddressOf(item)).table,
                    Table<T>()))
                return static_cast<T *>(item.get());
        return nullptr;
    }
};

/* A C struct that frees what it owns. That must come from malloc: if the binder has another
 * allocator, call its Free first. */
template <typename T> struct Owned : T {
    Owned() : T() {}
    Owned(Owned &&other) noexcept : T(std::exchange<T>(other, T())) {}
    Owned &operator=(Owned &&other) noexcept
    {
        std::swap<T>(*this, other);
        return *this;
    }
    ~Owned() { vlk_bind_release(nullptr, Table<T>(), static_cast<T *>(this)); }
};

using Blob = Owned<vlk_blob>;
using Properties = Owned<vlk_properties>;
using Unknown = Owned<vlk_unknown>;

/* ---- Their bindings ---- */

namespace detail
{

template <typename T, std::string T::*Name> void StartLink(Definition &out, vlk_table_kind kind)
{
    out.StartManaged<T>(kind);
    out.table.offset = OffsetIn<T>(&T::target);
    out.operations.get_text = [](const vlk_table *, const void *object) noexcept {
        const std::string &name = ObjectAt<T>(object).*Name;
        return vlk_text{name.empty() ? nullptr : name.c_str(), name.size()};
    };
    out.operations.set_text = [](const vlk_table *, void *object, vlk_text text) noexcept {
        return Attempt([&] {
            (ObjectAt<T>(object).*Name).assign(text.data ? text.data : "", text.size);
            return true;
        });
    };
}

} // namespace detail

template <typename T> struct Binding<Ref<T>> {
    template <typename> static void Define(detail::Definition &out)
    {
        detail::StartLink<Ref<T>, &Ref<T>::id>(out, VLK_TABLE_REFERENCE);
        out.Name("reference", {Table<std::remove_const_t<T>>()->name});
        out.table.item = Table<std::remove_const_t<T>>;
    }
};

template <typename T> struct Binding<Asset<T>> {
    template <typename> static void Define(detail::Definition &out)
    {
        detail::StartLink<Asset<T>, &Asset<T>::path>(out, VLK_TABLE_ASSET);
        out.table.name = "asset";
    }
};

template <typename T> struct Binding<Parent<T>> {
    template <typename> static void Define(detail::Definition &out)
    {
        out.Start<Parent<T>>(VLK_TABLE_PARENT);
        out.table.name = "parent";
        out.table.item = Table<std::remove_const_t<T>>;
    }
};

template <typename T> struct Binding<OrderedMap<T>> : AsList<OrderedMap<T>> {
    template <typename Self> static void Define(detail::Definition &out)
    {
        using Entry = std::pair<std::string, T>;
        AsList<OrderedMap<T>>::template DefineRow<Self>(out, VLK_TABLE_MAP);
        out.Name("map", {"string", Table<T>()->name});
        out.table.item = detail::ElementTable<T>;
        out.table.offset = detail::OffsetIn<Entry>(&Entry::second);
        out.table.stride = sizeof(Entry);
        out.operations.element_start = Table<std::string>;
    }
};

template <typename Base> struct Binding<Mixed<Base>> : AsList<Mixed<Base>> {
    template <typename Self> static void Define(detail::Definition &out)
    {
        static_assert(detail::kIsTagged<Base>, "the base in vlk::Mixed needs a virtual destructor");
        AsList<Mixed<Base>>::template DefineRow<Self>(out, VLK_TABLE_MIXED);
        out.Name("mixed", {Table<Base>()->name});
        out.table.item = Table<Base>;
        out.operations.element_start = Table<std::unique_ptr<Base>>;
    }
};

/* These have the layout of C types, and are left empty by the binder when it frees them. */
inline detail::Description<> vlk_describe(vlk_described<Prefab>)
{
    return {vlk_builtin_table(VLK_TABLE_PREFAB)};
}

template <typename T> detail::Description<> vlk_describe(vlk_described<Owned<T>>)
{
    return {Table<T>()};
}

} // namespace vlk

inline vlk::detail::Description<> vlk_describe(vlk_described<vlk_blob>)
{
    return {vlk_builtin_table(VLK_TABLE_BLOB)};
}

inline vlk::detail::Description<> vlk_describe(vlk_described<vlk_properties>)
{
    return {vlk_builtin_table(VLK_TABLE_MAP)};
}

inline vlk::detail::Description<> vlk_describe(vlk_described<vlk_unknown>)
{
    return {vlk_builtin_table(VLK_TABLE_CUSTOM)};
}

#endif
