/* Valkor for C++17: a thin layer over valkor.h, whose rules all hold here. It throws nothing of its
 * own, and works without exceptions and RTTI. Handle() leads to the rest of the C interface. */
#ifndef VALKOR_VALKOR_HPP
#define VALKOR_VALKOR_HPP

#include <valkor/valkor.h>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace vlk
{

/* The hook for a type of your own. Specialise it with either or both of:
 *
 *     static bool Write(Value to, const T &from);
 *     static bool Read(Explorer from, T &to);
 */
template <typename T, typename = void> struct Converter;

namespace detail
{

inline std::string_view View(vlk_text text)
{
    return {text.data, text.size};
}

inline vlk_text Text(std::string_view view)
{
    return {view.data() ? view.data() : "", view.size()};
}

/* Goes by index, so the container may be edited on the way. */
template <typename Container> class Iterator
{
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Container;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Container;

    Iterator(Container container, size_t index) : container_(container), index_(index) {}

    Container operator*() const { return container_[index_]; }
    bool operator==(const Iterator &other) const { return index_ == other.index_; }
    bool operator!=(const Iterator &other) const { return index_ != other.index_; }
    Iterator &operator++()
    {
        index_++;
        return *this;
    }
    // NOLINTNEXTLINE(cert-dcl21-cpp): the standard iterator concepts refuse a const result
    Iterator operator++(int) { return {container_, index_++}; }

  private:
    Container container_;
    size_t index_;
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

    Explorer operator()(const char *key) const { return vlk_ex_key(handle_, key); }
    Explorer operator()(const std::string &key) const { return (*this)(key.c_str()); }
    Explorer operator[](size_t index) const { return vlk_ex_at(handle_, index); }
    Explorer Path(const char *path) const { return vlk_ex_path(handle_, path); }
    /* Optional steps: what is absent is not logged. */
    Explorer Try(const char *key) const { return vlk_ex_try(handle_, key); }
    Explorer Try(const std::string &key) const { return Try(key.c_str()); }
    Explorer TryAt(size_t index) const { return vlk_ex_try_at(handle_, index); }
    Explorer TryPath(const char *path) const { return vlk_ex_try_path(handle_, path); }

    vlk_form Form() const { return vlk_ex_form(handle_); }
    std::string_view Key() const { return detail::View(vlk_ex_name(handle_)); }
    bool IsNull() const { return vlk_ex_null(handle_); }
    size_t Size() const { return vlk_ex_size(handle_); }

    detail::Iterator<Explorer> begin() const { return {*this, 0}; }
    detail::Iterator<Explorer> end() const { return {*this, Size()}; }

    /* A failure leaves `out` as it was. What a Converter does not read keeps its value too. */
    template <typename T> bool Read(T &out) const
    {
        T result = out;
        if (!Valid() || !Converter<T>::Read(*this, result))
            return false;
        out = std::move(result);
        return true;
    }
    template <typename T> T As(T fallback = T()) const
    {
        Read(fallback);
        return fallback;
    }

    void Report(const char *reason) const { vlk_ex_report(handle_, "%s", reason); }

  private:
    vlk_explorer handle_{};
};

/* A handle for editing. A failed edit is remembered by the document, and stops its save. */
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
        Copy(from);
        return *this;
    }
    template <typename T> Value &operator=(const T &from) &
    {
        Set(from);
        return *this;
    }
    template <typename T> Value &operator=(const T &from) &&
    {
        Set(from);
        return *this;
    }
    template <typename T> bool Set(const T &from) const { return Converter<T>::Write(*this, from); }
    bool Copy(Value from) const { return vlk_copy(handle_, from.handle_); }

    vlk_value Handle() const { return handle_; }
    bool Valid() const { return vlk_valid(handle_); }
    Explorer Explore(vlk_log *log = nullptr) const { return vlk_explore_value(handle_, log); }

    /* Finds the Pair, or adds it. The other steps never add. */
    Value operator()(std::string_view key) const
    {
        return vlk_pair_text(handle_, detail::Text(key));
    }
    Value Find(std::string_view key) const { return vlk_find_text(handle_, detail::Text(key)); }
    Value Path(const char *path) const { return vlk_find_path(handle_, path); }
    Value operator[](size_t index) const { return vlk_at(handle_, index); }

    /* Makes this nested arrays of these sizes. Elements that are there already, and fit, stay. */
    Value operator[](std::initializer_list<size_t> sizes) const
    {
        return Shape(sizes.begin(), sizes.size()) ? *this : Value({handle_.doc, 0});
    }

    vlk_form Form() const { return vlk_form_of(handle_); }
    std::string_view Key() const { return detail::View(vlk_name(handle_)); }
    size_t Size() const { return vlk_size(handle_); }

    detail::Iterator<Value> begin() const { return {*this, 0}; }
    detail::Iterator<Value> end() const { return {*this, Size()}; }

    Value Push() const { return vlk_push(handle_); }
    bool Remove() const { return vlk_remove(handle_); }
    bool Reset() const { return vlk_reset(handle_); }
    bool SetComment(const char *text, vlk_comment_place place = VLK_COMMENT_ABOVE) const
    {
        return vlk_set_comment(handle_, place, text);
    }

  private:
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
        struct Buffer : vlk_buffer {
            ~Buffer() { vlk_buffer_free(this); }
        } buffer{};
        bool written = vlk_write(doc_, &buffer, options, error);
        if (written)
            out.assign(buffer.data, buffer.size);
        return written;
    }

  private:
    vlk_doc *doc_;
};

/* ---- The types that need no hook ------------------------------------------------------------ */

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

/* Reading as text has no result of its own to check, and logs whatever is not a TrueValue. */
inline bool ReadText(Explorer from, std::string_view &to)
{
    to = View(vlk_ex_text(from.Handle()));
    return from.Form() == VLK_TRUE_VALUE;
}

/* Whether it is a ValueArray of `count`. If not, the library says why in its usual words. */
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

template <typename T, typename List> bool WriteList(Value to, const List &from)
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

template <typename T, typename List> bool ReadList(Explorer from, List &to)
{
    if constexpr (kInBulk<T>) {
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
        to = vlk_ex_string(from.Handle(), nullptr);
        return to != nullptr;
    }
};

template <> struct Converter<char *> : Converter<const char *> {
};

template <typename T, size_t N> struct Converter<T[N]> {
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
        to.resize(vlk_size(vlk_ex_value(from.Handle())));
        return detail::ReadList<T>(from, to);
    }
};

} // namespace vlk

#endif
