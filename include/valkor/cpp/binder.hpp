/* vlk::Binder, which owns a vlk_binder; and the binder that `=` and As make for themselves. */
#ifndef VALKOR_CPP_BINDER_HPP
#define VALKOR_CPP_BINDER_HPP

#include <valkor/cpp/hierarchy.hpp>
#include <valkor/schema.h>

namespace vlk
{

/* Each call is that of bind.h with the same name. If there was no memory for the binder, all of
 * them fail and log. */
class Binder
{
  public:
    Binder() : binder_(vlk_binder_new(nullptr)) {}
    explicit Binder(const vlk_binder_options &options) : binder_(vlk_binder_new(&options)) {}
    Binder(Binder &&other) noexcept : binder_(std::exchange(other.binder_, nullptr)) {}
    Binder &operator=(Binder &&other) noexcept
    {
        vlk_binder_free(std::exchange(binder_, std::exchange(other.binder_, nullptr)));
        return *this;
    }
    ~Binder() { vlk_binder_free(binder_); }

    vlk_binder *Handle() const { return binder_; }
    bool Valid() const { return binder_ != nullptr; }

    template <typename... T> bool Register(vlk_log *log = nullptr)
    {
        static_assert((std::is_default_constructible_v<T> && ...),
                      "a registered class needs a public default constructor, and cannot be "
                      "abstract: register the classes that are derived from it");
        return (vlk_bind_register(binder_, Table<T>(), log) && ...);
    }

    template <typename T> [[nodiscard]] bool Load(T &object, Document &doc, vlk_log *log = nullptr)
    {
        return vlk_bind_load(binder_, Table<T>(), detail::AddressOf(object), doc.Handle(), log);
    }
    template <typename T> [[nodiscard]] bool Load(T &object, Explorer from)
    {
        return vlk_bind_load_value(binder_, Table<T>(), detail::AddressOf(object), from.Handle());
    }
    template <typename T>
    [[nodiscard]] bool Save(const T &object, Document &doc, vlk_log *log = nullptr)
    {
        return vlk_bind_save(binder_, Table<T>(), detail::AddressOf(object), doc.Handle(), log);
    }
    template <typename T> [[nodiscard]] bool Save(const T &object, Value to, vlk_log *log = nullptr)
    {
        return vlk_bind_save_value(binder_, Table<T>(), detail::AddressOf(object), to.Handle(),
                                   log);
    }
    /* `doc` may be null. */
    template <typename T>
    [[nodiscard]] bool SaveFile(const T &object, Document *doc, const char *path,
                                const vlk_write_options *options = nullptr, vlk_log *log = nullptr)
    {
        return vlk_bind_save_file(binder_, Table<T>(), detail::AddressOf(object),
                                  doc ? doc->Handle() : nullptr, path, options, log);
    }

    template <typename T> bool Init(T &object, vlk_log *log = nullptr)
    {
        Free(object);
        return vlk_bind_init(binder_, Table<T>(), detail::AddressOf(object), log);
    }
    /* Needed only for members of C types, as the others free themselves. */
    template <typename T> void Free(T &object) const
    {
        vlk_bind_free(binder_, Table<T>(), detail::AddressOf(object));
    }
    template <typename T> bool Copy(T &to, const T &from, vlk_log *log = nullptr)
    {
        return vlk_bind_copy(binder_, Table<T>(), detail::AddressOf(to), detail::AddressOf(from),
                             log);
    }
    template <typename T> bool Link(T &object, vlk_log *log = nullptr)
    {
        return vlk_bind_link(binder_, Table<T>(), detail::AddressOf(object), log);
    }

    /* The document is not Valid() after a failure. */
    template <typename T> Document ExportSchema(vlk_log *log = nullptr)
    {
        return Document(vlk_schema_export(binder_, Table<T>(), log));
    }

    /* ---- The inspector ---- */

    template <typename T>
    bool Get(const T &object, const char *path, std::string &text, vlk_log *log = nullptr)
    {
        detail::Buffer buffer{};
        return vlk_bind_get(binder_, Table<T>(), detail::AddressOf(object), path, &buffer, log) &&
               buffer.CopyTo(text);
    }
    template <typename T>
    bool Set(T &object, const char *path, const char *text, vlk_log *log = nullptr)
    {
        return vlk_bind_set(binder_, Table<T>(), detail::AddressOf(object), path, text, log);
    }
    template <typename T>
    bool Insert(T &object, const char *path, const char *text, vlk_log *log = nullptr)
    {
        return vlk_bind_insert(binder_, Table<T>(), detail::AddressOf(object), path, text, log);
    }
    template <typename T> bool Remove(T &object, const char *path, vlk_log *log = nullptr)
    {
        return vlk_bind_remove(binder_, Table<T>(), detail::AddressOf(object), path, log);
    }
    template <typename T>
    bool Move(T &object, const char *path, size_t index, vlk_log *log = nullptr)
    {
        return vlk_bind_move(binder_, Table<T>(), detail::AddressOf(object), path, index, log);
    }
    template <typename T>
    bool Rename(T &object, const char *path, const char *key, vlk_log *log = nullptr)
    {
        return vlk_bind_rename(binder_, Table<T>(), detail::AddressOf(object), path, key, log);
    }

  private:
    vlk_binder *binder_;
};

/* Compares what is saved. */
template <typename T> bool Equal(const T &a, const T &b)
{
    return vlk_bind_equal(Table<T>(), detail::AddressOf(a), detail::AddressOf(b));
}

template <typename T> vlk_view Inspect(T &object)
{
    return vlk_inspect(Table<T>(), detail::AddressOf(object));
}

namespace detail
{

/* Registers every described class that a file for this table could name. */
inline bool RegisterDerived(vlk_binder *binder, const vlk_table *table,
                            std::vector<const vlk_table *> &seen, vlk_log *log)
{
    if (!table || table->kind == VLK_TABLE_SCALAR)
        return true;
    for (const vlk_table *other : seen)
        if (other == table)
            return true;
    seen.push_back(table);
    bool done = RegisterDerived(binder, vlk_table_item(table), seen, log);
    for (size_t i = 0; table->kind == VLK_TABLE_STRUCT && i < table->count; i++)
        done = done && RegisterDerived(binder, vlk_field_type(&table->fields[i]), seen, log);
    for (size_t i = 0; table->kind == VLK_TABLE_UNION && i < table->count; i++)
        done = done && RegisterDerived(binder, vlk_choice_type(&table->choices[i]), seen, log);
    if (!table->own.operations || table->own.operations->type_of != RealType)
        return done;
    const ConcreteClass *each = *ObjectAt<Hierarchy>(table->own.context).classes;
    for (; done && each; each = each->next)
        done = vlk_bind_register(binder, each->table(), log) &&
               RegisterDerived(binder, each->table(), seen, log);
    return done;
}

inline bool RegisterDerived(const Binder &binder, const vlk_table *table, vlk_log *log)
{
    std::vector<const vlk_table *> seen;
    return RegisterDerived(binder.Handle(), table, seen, log);
}

/* Vectors of numbers are read and written so often that they should not pay for a binder. */
inline bool IsNumberArray(const vlk_table *table)
{
    return table->kind == VLK_TABLE_ARRAY && vlk_table_item(table)->kind == VLK_TABLE_SCALAR;
}

/* A binder that threads may share, as its one table is registered; or null. It is never freed. */
inline vlk_binder *NewLastingBinder(const vlk_table *table)
{
    vlk_log silence{};
    vlk_binder *binder = vlk_binder_new(nullptr);
    if (vlk_bind_register(binder, table, &silence))
        return binder;
    vlk_binder_free(binder);
    return nullptr;
}

/* Making a binder costs far more than reading a small object. But a binder holds objects for its
 * defaults, so one is kept only where no destructor would be waiting to run. */
template <typename T> vlk_binder *LastingBinder()
{
    if constexpr (std::is_trivially_destructible_v<T>) {
        static vlk_binder *const binder =
            IsNumberArray(Table<T>()) ? nullptr : NewLastingBinder(Table<T>());
        return binder;
    } else {
        return nullptr;
    }
}

inline bool ReadByTable(vlk_binder *lasting, vlk_explorer from, const vlk_table *table,
                        void *object)
{
    if (IsNumberArray(table))
        return vlk_ex_array(from, vlk_table_item(table)->scalar, object, table->count);
    if (lasting)
        return vlk_bind_load_value(lasting, table, object, from);
    Binder binder;
    return RegisterDerived(binder, table, from.log) &&
           vlk_bind_load_value(binder.Handle(), table, object, from);
}

/* A failed edit is remembered by its document, and not logged. */
inline bool WriteByTable(vlk_binder *lasting, vlk_value to, const vlk_table *table,
                         const void *object)
{
    if (IsNumberArray(table))
        return vlk_set_array(to, vlk_table_item(table)->scalar, object, table->count);
    vlk_log log{};
    log.context = &to;
    log.callback = [](void *context, const vlk_finding *finding) {
        if (finding->severity != VLK_SEVERITY_ERROR)
            return;
        char reason[sizeof vlk_error::message];
        (void)std::snprintf(reason, sizeof reason, "cannot be assigned: %s%s%s", finding->path,
                            *finding->path ? " " : "", finding->reason);
        vlk_fail_edit(ObjectAt<vlk_value>(context), reason);
    };
    if (lasting)
        return vlk_bind_save_value(lasting, table, object, to, &log);
    Binder binder;
    return RegisterDerived(binder, table, &log) &&
           vlk_bind_save_value(binder.Handle(), table, object, to, &log);
}

template <typename T> struct ByTable {
    static bool Write(Value to, const T &from)
    {
        return WriteByTable(LastingBinder<T>(), to.Handle(), Table<T>(), AddressOf(from));
    }
    static bool Read(Explorer from, T &to)
    {
        return ReadByTable(LastingBinder<T>(), from.Handle(), Table<T>(), AddressOf(to));
    }
};

} // namespace detail

} // namespace vlk

#endif
