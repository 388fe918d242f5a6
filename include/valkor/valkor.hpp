/* Valkor for C++17: a thin layer over valkor.h, whose rules all hold here. It throws nothing of its
 * own, and works without exceptions and RTTI. Handle() leads to the rest of the C interface.
 * Binding classes is in bind.hpp. */
#ifndef VALKOR_VALKOR_HPP
#define VALKOR_VALKOR_HPP

#include <valkor/valkor.h>

#include <array>
#include <cstddef>
#include <cstdio>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace vlk
{

/* For a type that is converted by code rather than described, specialise this with either or both
 * of:
 *
 *     static bool Write(Value to, const T &from);
 *     static bool Read(Explorer from, T &to);
 */
template <typename T, typename = void> struct Converter;

namespace detail
{

template <typename T> inline constexpr bool kNever = false;
template <typename T, typename = void> inline constexpr bool kIsComplete = false;
template <typename T> inline constexpr bool kIsComplete<T, std::void_t<decltype(sizeof(T))>> = true;

/* A type without a Converter goes through its table, once bind.hpp has defined this. */
template <typename T> struct ByTable;

template <typename T> struct Undescribed {
    static bool Refuse()
    {
        static_assert(kNever<T>, "this type is not described: include <valkor/bind.hpp>, and for a "
                                 "class add VLK_CLASS(Type, members...) beside it");
        return false;
    }
    template <typename To> static bool Write(const To &, const T &) { return Refuse(); }
    template <typename From> static bool Read(const From &, T &) { return Refuse(); }
};

template <typename T> inline constexpr bool kHasConverter = kIsComplete<Converter<T>>;
template <typename T>
using TableConverter = std::conditional_t<kIsComplete<ByTable<T>>, ByTable<T>, Undescribed<T>>;
template <typename T>
using ConverterOf = std::conditional_t<kHasConverter<T>, Converter<T>, TableConverter<T>>;

struct Buffer : vlk_buffer {
    ~Buffer() { vlk_buffer_free(this); }
    bool CopyTo(std::string &out) const
    {
        out.assign(data, size);
        return true;
    }
};

/* A key for a call that takes a C string. */
struct CString {
    CString(const char *key) : text(key) {}
    CString(std::nullptr_t) {}
    CString(std::string_view key) : copy(key), text(copy.c_str()) {}
    CString(const std::string &key) : text(key.c_str()) {}
    CString(const CString &) = delete;

    std::string copy;
    const char *text = nullptr;
};

/* Calls a function that fills its output as snprintf does. */
template <typename Fill> std::string Filled(Fill fill)
{
    std::string text(fill(nullptr, 0), '\0');
    fill(text.data(), text.size() + 1);
    return text;
}

/* `{}` counts as an empty container of both kinds. */
inline bool HasForm(vlk_form found, vlk_form wanted)
{
    return found == wanted || (found == VLK_NO_FORM && wanted != VLK_TRUE_VALUE);
}

inline std::string PathOf(vlk_value value)
{
    return Filled([value](char *out, size_t capacity) { return vlk_path(value, out, capacity); });
}

inline std::string_view StringView(vlk_text text)
{
    return {text.data, text.size};
}

inline vlk_text Text(std::string_view view)
{
    return {view.data() ? view.data() : "", view.size()};
}

#if defined(__cpp_lib_char8_t)
inline std::string_view StringView(std::u8string_view text)
{
    return {reinterpret_cast<const char *>(text.data()), text.size()};
}
#endif

/* The standard containers claim to be copyable whatever they hold. */
template <typename T> struct IsCopyable : std::is_copy_constructible<T> {
};
template <typename T, size_t N> struct IsCopyable<std::array<T, N>> : IsCopyable<T> {
};
template <typename T, typename A> struct IsCopyable<std::vector<T, A>> : IsCopyable<T> {
};

/* What to read into, so that a failure leaves `out` alone. */
template <typename T> T ReadTarget(const T &out)
{
    if constexpr (IsCopyable<T>::value)
        return out;
    else
        return T();
}

template <typename T, typename A> std::vector<T, A> ReadTarget(const std::vector<T, A> &out)
{
    return std::vector<T, A>(out.get_allocator());
}

/* A cursor, so the container may be edited on the way. It gives at most as many items as there were
 * at the start, so a loop that appends comes to an end. */
template <typename Container> class Iterator
{
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Container;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Container;

    /* The end of any container. */
    Iterator() = default;
    explicit Iterator(vlk_explorer container)
        : cursor_(vlk_ex_items(container)), left_(vlk_size(vlk_ex_value(container)))
    {
        Step();
    }

    Container operator*() const
    {
        if constexpr (std::is_constructible_v<Container, vlk_explorer>)
            return item_;
        else
            return vlk_ex_value(item_);
    }
    bool operator==(const Iterator &other) const { return left_ == other.left_; }
    bool operator!=(const Iterator &other) const { return left_ != other.left_; }
    Iterator &operator++()
    {
        left_--;
        Step();
        return *this;
    }
    // NOLINTNEXTLINE(cert-dcl21-cpp): the standard iterator concepts refuse a const result
    Iterator operator++(int)
    {
        Iterator before = *this;
        ++*this;
        return before;
    }

  private:
    void Step()
    {
        if (left_ > 0 && !vlk_ex_next(&cursor_, &item_))
            left_ = 0;
    }

    vlk_cursor cursor_ = {};
    vlk_explorer item_ = {};
    size_t left_ = 0; /* counting the current item */
};

} // namespace detail

/* A handle for loading. It never changes the document, and a failed chain logs once. */
class Explorer
{
  public:
    Explorer() = default;
    Explorer(vlk_explorer handle) : handle_(handle) {}

    vlk_explorer Handle() const { return handle_; }
    bool Valid() const { return vlk_ex_valid(handle_); }
    bool Is(vlk_form form) const { return Valid() && detail::HasForm(Form(), form); }

    Explorer operator()(const char *key) const { return vlk_ex_key(handle_, key); }
    Explorer operator()(const std::string &key) const { return (*this)(key.c_str()); }
    /* An element or a Pair, whose Key() then tells which. */
    Explorer operator[](size_t index) const { return vlk_ex_at(handle_, index); }
    Explorer Path(const char *path) const { return vlk_ex_path(handle_, path); }
    /* Optional steps: what is absent is not logged. */
    Explorer Try(const char *key) const { return vlk_ex_try(handle_, key); }
    Explorer Try(const std::string &key) const { return Try(key.c_str()); }
#if defined(__cpp_lib_char8_t)
    Explorer operator()(const std::u8string &key) const
    {
        return (*this)(detail::StringView(key).data());
    }
    Explorer Try(const std::u8string &key) const
    {
        return Try(detail::StringView(key).data());
    }
#endif
    Explorer TryAt(size_t index) const
    {
        return vlk_ex_try_at(handle_, index);
    }
    Explorer TryPath(const char *path) const
    {
        return vlk_ex_try_path(handle_, path);
    }

    vlk_form Form() const
    {
        return vlk_ex_form(handle_);
    }
    std::string_view Key() const
    {
        return detail::StringView(vlk_ex_name(handle_));
    }
    /* Where this is, as in "{}{Entities}[2]". */
    std::string Path() const
    {
        return detail::PathOf(vlk_ex_value(handle_));
    }
    bool IsNull() const
    {
        return vlk_ex_null(handle_);
    }
    size_t Size() const
    {
        return vlk_ex_size(handle_);
    }

    detail::Iterator<Explorer> begin() const
    {
        return detail::Iterator<Explorer>(handle_);
    }
    detail::Iterator<Explorer> end() const
    {
        return {};
    }

    /* A failure leaves `out` as it was. What a Converter does not read keeps its value too, or gets
     * its default if the type cannot be copied. */
    template <typename T> bool Read(T &out) const
    {
        if constexpr (detail::kHasConverter<T>) {
            T result = detail::ReadTarget(out);
            if (!Valid() || !Converter<T>::Read(*this, result))
                return false;
            out = std::move(result);
            return true;
        } else {
            return Valid() && detail::TableConverter<T>::Read(*this, out);
        }
    }
    template <typename T> T As() const
    {
        if constexpr (detail::kHasConverter<T>) {
            T result = T();
            if (Valid() && Converter<T>::Read(*this, result))
                return result;
            return T();
        } else {
            return InPlace<T>();
        }
    }
    template <typename T> T As(T fallback) const
    {
        Read(fallback);
        return fallback;
    }

    void Report(const char *reason) const
    {
        vlk_ex_report(handle_, "%s", reason);
    }

  private:
    /* With one return, compilers build the result in its place, so that pointers to it hold. */
    template <typename T> T InPlace() const
    {
        T result = T();
        Read(result);
        return result;
    }

    vlk_explorer handle_{};
};

/* A handle for editing. A failed edit is remembered by the document, and stops its save. A default
 * Value has no document, so an assignment to it is reported on stderr. */
class Value
{
  public:
    Value() = default;
    Value(vlk_value handle) : handle_(handle) {}
    Value(const Value &) = default;

    /* Assigning a Value to a variable makes that another handle to it. Assigning it to a step, as
     * in `root("A") = root("B")`, copies it. */
    Value &operator=(const Value &) & = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): vlk_copy allows it
    Value &operator=(const Value &from) &&
    {
        Check(Copy(from));
        return *this;
    }
    template <typename T> Value &operator=(const T &from) &
    {
        Check(Set(from));
        return *this;
    }
    template <typename T> Value &operator=(const T &from) &&
    {
        Check(Set(from));
        return *this;
    }
    /* A Converter that refuses makes this return false, and makes `=` stop the save. */
    template <typename T> bool Set(const T &from) const
    {
        return detail::ConverterOf<T>::Write(*this, from);
    }
    bool Copy(Value from) const { return vlk_copy(handle_, from.handle_); }
    /* Makes this equal to `from` with the fewest edits, so that comments and layout stay. */
    bool Update(Value from, const vlk_update_options *options = nullptr,
                vlk_error *error = nullptr) const
    {
        return vlk_update(handle_, from.handle_, options, error);
    }

    /* These are the Explorer's, and log to stderr. An invalid Value fails silently. */
    template <typename T> bool Read(T &out) const { return Valid() && Explore().Read(out); }
    template <typename T> T As() const { return (Valid() ? Explore() : Explorer()).As<T>(); }
    template <typename T> T As(T fallback) const
    {
        Read(fallback);
        return fallback;
    }
    /* Formats this Value alone. */
    [[nodiscard]] bool Write(std::string &out, vlk_error *error = nullptr,
                             const vlk_write_options *options = nullptr) const
    {
        detail::Buffer buffer{};
        return vlk_write_value(handle_, &buffer, options, error) && buffer.CopyTo(out);
    }

    vlk_value Handle() const { return handle_; }
    bool Valid() const { return vlk_valid(handle_); }
    bool Is(vlk_form form) const { return Valid() && detail::HasForm(Form(), form); }
    bool Equals(Value other) const { return vlk_equal(handle_, other.handle_); }
    bool Same(Value other) const { return vlk_same(handle_, other.handle_); }
    Explorer Explore(vlk_log *log = nullptr) const { return vlk_explore_value(handle_, log); }

    /* Finds the Pair, or adds it. The other steps never add. */
    Value operator()(std::string_view key) const
    {
        return vlk_pair_text(handle_, detail::Text(key));
    }
    Value Find(std::string_view key) const { return vlk_find_text(handle_, detail::Text(key)); }
    /* These let a null key, as in `value(0)`, fail like any other mistake. */
    Value operator()(const char *key) const { return vlk_pair(handle_, key); }
    Value Find(const char *key) const { return vlk_find(handle_, key); }
#if defined(__cpp_lib_char8_t)
    Value operator()(std::u8string_view key) const
    {
        return (*this)(detail::StringView(key));
    }
    Value Find(std::u8string_view key) const
    {
        return Find(detail::StringView(key));
    }
#endif
    Value Path(const char *path) const
    {
        return vlk_find_path(handle_, path);
    }
    /* An element or a Pair, whose Key() then tells which. */
    Value operator[](size_t index) const
    {
        return vlk_at(handle_, index);
    }

    /* Makes this nested arrays of these sizes. Elements that are there already, and fit, stay. */
    Value operator[](std::initializer_list<size_t> sizes) const
    {
        return Shape(sizes.begin(), sizes.size()) ? *this : Value({handle_.doc, 0});
    }

    vlk_form Form() const
    {
        return vlk_form_of(handle_);
    }
    std::string_view Key() const
    {
        return detail::StringView(vlk_name(handle_));
    }
    size_t Size() const
    {
        return vlk_size(handle_);
    }
    bool IsNull() const
    {
        return vlk_is_null(handle_);
    }
    Value Parent() const
    {
        return vlk_parent(handle_);
    }
    size_t Index() const
    {
        return vlk_index(handle_);
    }
    /* Where this is, as in "{}{Entities}[2]". */
    std::string Path() const
    {
        return detail::PathOf(handle_);
    }
    vlk_position Locate() const
    {
        return vlk_locate(handle_);
    }

    detail::Iterator<Value> begin() const
    {
        /* A handle logs nothing, and has no items unless it is a container. */
        return Size() > 0 ? detail::Iterator<Value>(vlk_explore_value(handle_, nullptr)) : end();
    }
    detail::Iterator<Value> end() const
    {
        return {};
    }

    Value Push() const
    {
        return vlk_push(handle_);
    }
    template <typename T> Value Push(const T &from) const
    {
        return Push() = from;
    }
    /* Adds an element, or with a key a Pair, that will have this index. */
    Value Insert(size_t index) const
    {
        return vlk_insert(handle_, index, nullptr);
    }
    Value Insert(size_t index, detail::CString key) const
    {
        return vlk_insert(handle_, index, key.text);
    }
    bool Resize(size_t count) const
    {
        return vlk_resize(handle_, count);
    }
    bool Pop() const
    {
        return vlk_pop(handle_);
    }
    bool Remove() const
    {
        return vlk_remove(handle_);
    }
    /* False, but no failed edit, if there is no such Pair. */
    bool RemoveKey(detail::CString key) const
    {
        return vlk_remove_key(handle_, key.text);
    }
    bool Rename(detail::CString key) const
    {
        return vlk_rename(handle_, key.text);
    }
    /* Moves this Value, with its comments, to that index of a container in its document. */
    bool Move(Value container, size_t index, detail::CString key = nullptr) const
    {
        return vlk_move(handle_, container.handle_, index, key.text);
    }
    /* Resets a Value of another form. An empty list is then written as `[]`. */
    Value Ensure(vlk_form form) const
    {
        if (!detail::HasForm(Form(), form))
            Reset();
        if (form == VLK_VALUE_ARRAY && Form() == VLK_NO_FORM)
            Resize(0);
        return *this;
    }
    bool Reset() const
    {
        return vlk_reset(handle_);
    }
    std::string Comment(vlk_comment_place place = VLK_COMMENT_ABOVE) const
    {
        return detail::Filled([this, place](char *out, size_t capacity) {
            return vlk_get_comment(handle_, place, out, capacity);
        });
    }
    bool SetComment(const char *text, vlk_comment_place place = VLK_COMMENT_ABOVE) const
    {
        return vlk_set_comment(handle_, place, text);
    }
    bool SetComment(const std::string &text, vlk_comment_place place = VLK_COMMENT_ABOVE) const
    {
        return SetComment(text.c_str(), place);
    }

  private:
    /* An assignment has no result, so its failure must show some other way. */
    void Check(bool assigned) const
    {
        if (!handle_.doc)
            (void)std::fputs("error: an assignment is lost, as the vlk::Value has no document\n",
                             stderr);
        else if (!assigned)
            vlk_fail_edit(handle_, "was assigned something that its vlk::Converter cannot write");
    }

    bool Shape(const size_t *sizes, size_t dimensions) const
    {
        if (dimensions == 0 || Size() == 0)
            return vlk_shape(handle_, dimensions, sizes);
        bool done = vlk_resize(handle_, *sizes);
        for (size_t i = 0; done && dimensions > 1 && i < *sizes; i++)
            done = (*this)[i].Shape(sizes + 1, dimensions - 1);
        return done;
    }

    vlk_value handle_{};
};

/* Owns a document. Handles into it stay valid when it is moved, and must not outlive it. */
class Document
{
  public:
    Document() : doc_(vlk_doc_new(nullptr)) {}
    explicit Document(vlk_doc *owned) : doc_(owned) {}
    Document(Document &&other) noexcept : doc_(other.Release()) {}
    Document &operator=(Document &&other) noexcept
    {
        vlk_doc_free(std::exchange(doc_, other.Release()));
        return *this;
    }
    ~Document() { vlk_doc_free(doc_); }

    /* After a failure the document is not Valid(), and nor is any handle from it. */
    static Document Read(std::string_view text, vlk_error *error = nullptr,
                         const vlk_options *options = nullptr)
    {
        return Document(vlk_read(detail::Text(text).data, text.size(), options, error));
    }
    static Document ReadFile(const char *path, vlk_error *error = nullptr,
                             const vlk_options *options = nullptr)
    {
        return Document(vlk_read_file(path, options, error));
    }

    vlk_doc *Handle() const { return doc_; }
    vlk_doc *Release() { return std::exchange(doc_, nullptr); }
    bool Valid() const { return doc_ != nullptr; }

    Value Root() & { return vlk_root(doc_); }
    Explorer Explore(vlk_log *log = nullptr) const & { return vlk_explore(doc_, log); }
    Explorer Explore(vlk_log *log = nullptr) const && = delete;

    /* The first edit that failed, or null. */
    const vlk_error *Error() const { return vlk_doc_error(doc_); }
    void ClearError() { vlk_doc_clear_error(doc_); }

    [[nodiscard]] bool WriteFile(const char *path, vlk_error *error = nullptr,
                                 const vlk_write_options *options = nullptr)
    {
        return vlk_write_file(doc_, path, options, error);
    }
    [[nodiscard]] bool Write(std::string &out, vlk_error *error = nullptr,
                             const vlk_write_options *options = nullptr) const
    {
        detail::Buffer buffer{};
        return vlk_write(doc_, &buffer, options, error) && buffer.CopyTo(out);
    }

  private:
    vlk_doc *doc_;
};

/* ---- Built-in converters ----------------------------------------------------------------------
 */

namespace detail
{

template <typename T> constexpr vlk_type TypeOf()
{
    static_assert(sizeof(T) <= 8, "Valkor has no number this wide");
    if (std::is_same_v<T, bool>)
        return VLK_BOOL;
    if (std::is_floating_point_v<T>)
        return sizeof(T) == sizeof(float) ? VLK_FLOAT : VLK_DOUBLE;
    switch (sizeof(T)) {
    case 1:
        return std::is_signed_v<T> ? VLK_INT8 : VLK_UINT8;
    case 2:
        return std::is_signed_v<T> ? VLK_INT16 : VLK_UINT16;
    case 4:
        return std::is_signed_v<T> ? VLK_INT32 : VLK_UINT32;
    default:
        return std::is_signed_v<T> ? VLK_INT64 : VLK_UINT64;
    }
}

/* vlk_ex_text has no result of its own to check, and logs for a container. */
inline bool ReadText(Explorer from, std::string_view &to)
{
    if (from.IsNull()) {
        vlk_report_options how{};
        how.code = VLK_ERROR_TYPE;
        how.rule = "wrong-type";
        vlk_ex_report_as(from.Handle(), &how, "is null, not text");
        return false;
    }
    to = StringView(vlk_ex_text(from.Handle()));
    return from.Form() == VLK_TRUE_VALUE;
}

/* Whether it is a list of `count`. If not, the library says why in its usual words. */
inline bool ExpectArray(Explorer from, size_t count)
{
    vlk_form form = from.Form();
    if ((form == VLK_VALUE_ARRAY || form == VLK_NO_FORM) && from.Size() == count)
        return true;
    bool unwritten = false;
    return vlk_ex_array(from.Handle(), VLK_BOOL, &unwritten, count);
}

/* Numbers go in one call, except for bools, which a std::vector packs into bits. */
template <typename T> constexpr bool kInBulk = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <typename T, typename List> bool WriteByIndex(Value to, const List &from)
{
    if constexpr (kInBulk<T>) {
        return vlk_set_array(to.Handle(), TypeOf<T>(), std::data(from), std::size(from));
    } else {
        bool done = vlk_resize(to.Handle(), std::size(from));
        for (size_t i = 0; done && i < std::size(from); i++)
            done = Converter<T>::Write(to[i], from[i]);
        return done;
    }
}

/* First each element moves to the index of the item that it now is, with its comments and unknown
 * fields. Then the items are written over them, which keeps every spelling that still holds. */
template <typename T, typename List> bool UpdateList(Value to, const List &from)
{
    size_t count = std::size(from);
    bool goes_by_place = kInBulk<T> && to.Size() == count;
    if (to.Form() != VLK_VALUE_ARRAY || to.Size() == 0 || count == 0 || goes_by_place)
        return WriteByIndex<T>(to, from);
    Document items;
    if (!items.Valid())
        return vlk_fail_edit(to.Handle(), "out of memory");
    bool written = WriteByIndex<T>(items.Root(), from);
    if (items.Error())
        return vlk_fail_edit(to.Handle(), items.Error()->message);
    vlk_update_options how{};
    how.keep_missing = how.arrange_only = true;
    return written && vlk_update(to.Handle(), items.Root().Handle(), &how, nullptr) &&
           WriteByIndex<T>(to, from);
}

template <typename T, typename List> bool WriteList(Value to, const List &from)
{
    if constexpr (kHasConverter<T>)
        return UpdateList<T>(to, from);
    else
        return TableConverter<List>::Write(to, from);
}

template <typename T, typename List> bool ReadList(Explorer from, List &to)
{
    if constexpr (!kHasConverter<T>) {
        return TableConverter<List>::Read(from, to);
    } else if constexpr (kInBulk<T>) {
        return vlk_ex_array(from.Handle(), TypeOf<T>(), to.data(), to.size());
    } else {
        if (!ExpectArray(from, to.size()))
            return false;
        bool done = true; /* goes on after a bad element, so that all of them are logged */
        for (size_t i = 0; i < to.size(); i++) {
            T element = std::move(to[i]);
            done = Converter<T>::Read(from[i], element) && done;
            to[i] = std::move(element);
        }
        return done;
    }
}

} // namespace detail

template <typename T> struct Converter<T, std::enable_if_t<std::is_arithmetic_v<T>>> {
    static bool Write(Value to, T from) { return vlk_set(to.Handle(), detail::TypeOf<T>(), &from); }
    static bool Read(Explorer from, T &to)
    {
        return vlk_ex_get(from.Handle(), detail::TypeOf<T>(), &to);
    }
};

template <> struct Converter<std::nullptr_t> {
    static bool Write(Value to, std::nullptr_t) { return vlk_set_null(to.Handle()); }
};

/* What is read points into the document, here and for `const char *`. */
template <> struct Converter<std::string_view> {
    static bool Write(Value to, std::string_view from)
    {
        return vlk_set_text(to.Handle(), detail::Text(from));
    }
    static bool Read(Explorer from, std::string_view &to) { return detail::ReadText(from, to); }
};

template <> struct Converter<std::string> : Converter<std::string_view> {
    static bool Read(Explorer from, std::string &to)
    {
        std::string_view text;
        bool done = detail::ReadText(from, text);
        to = text;
        return done;
    }
};

template <> struct Converter<const char *> {
    static bool Write(Value to, const char *from) { return vlk_set_string(to.Handle(), from); }
    static bool Read(Explorer from, const char *&to)
    {
        std::string_view text;
        bool done = detail::ReadText(from, text);
        to = done ? text.data() : nullptr;
        return done;
    }
};

template <> struct Converter<char *> : Converter<const char *> {
};

#if defined(__cpp_lib_char8_t)
template <> struct Converter<std::u8string_view> {
    static bool Write(Value to, std::u8string_view from)
    {
        return to.Set(detail::StringView(from));
    }
};

template <> struct Converter<std::u8string> : Converter<std::u8string_view> {
    static bool Read(Explorer from, std::u8string &to)
    {
        std::string_view text;
        bool done = detail::ReadText(from, text);
        to.assign(text.begin(), text.end());
        return done;
    }
};

template <> struct Converter<const char8_t *> {
    static bool Write(Value to, const char8_t *from)
    {
        return to.Set(reinterpret_cast<const char *>(from));
    }
};

template <> struct Converter<char8_t *> : Converter<const char8_t *> {
};

template <size_t N> struct Converter<char8_t[N]> {
    static bool Write(Value to, const char8_t (&from)[N])
    {
        std::u8string_view text(from, N);
        return to.Set(text.substr(0, text.find(u8'\0')));
    }
};
#endif

template <typename T, size_t N> struct Converter<T[N]> {
    static_assert(!std::is_same_v<T, wchar_t> && !std::is_same_v<T, char16_t> &&
                      !std::is_same_v<T, char32_t>,
                  "text in Valkor is UTF-8: convert a wide string first");

    static bool Write(Value to, const T (&from)[N])
    {
        if constexpr (std::is_same_v<T, char>) {
            std::string_view text(from, N); /* a full buffer may lack its NUL */
            return to.Set(text.substr(0, text.find('\0')));
        } else {
            return detail::WriteList<T>(to, from);
        }
    }
};

template <typename T, size_t N> struct Converter<std::array<T, N>> {
    static bool Write(Value to, const std::array<T, N> &from)
    {
        return detail::WriteList<T>(to, from);
    }
    static bool Read(Explorer from, std::array<T, N> &to) { return detail::ReadList<T>(from, to); }
};

template <typename T, typename Allocator> struct Converter<std::vector<T, Allocator>> {
    static bool Write(Value to, const std::vector<T, Allocator> &from)
    {
        return detail::WriteList<T>(to, from);
    }
    static bool Read(Explorer from, std::vector<T, Allocator> &to)
    {
        to.clear();
        if constexpr (detail::kHasConverter<T>)
            to.resize(vlk_size(vlk_ex_value(from.Handle())));
        return detail::ReadList<T>(from, to);
    }
};

} // namespace vlk

#endif
