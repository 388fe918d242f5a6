/* The declarations that describe a class or an enum. Each goes after its type, in the namespace of
 * that type or in the global one. A type with a comma in it needs an alias. */
#ifndef VALKOR_CPP_DESCRIBE_HPP
#define VALKOR_CPP_DESCRIBE_HPP

#include <valkor/cpp/class_table.hpp>
#include <valkor/cpp/standard.hpp>

/* clang-format off */

/* VLK_CLASS(Type, members...), with up to 64 members, which may be private.
 *
 * A member is its name, which is then its key; or (name, "Key", notes...), where the key may be
 * left out and the notes are those of bind.h. In place of the type, (Type, "Name") gives it another
 * name in files, and (Type, "Name", "Key") also renames the :Type: of a base class. */
#define VLK_CLASS(...) VLK__CLASS(false, (), __VA_ARGS__, VLK__BLANKS)
/* VLK_DERIVED(Type, Base, members...), or with (First, Second) for several bases. */
#define VLK_DERIVED(Type, ...) VLK__DERIVED(Type, __VA_ARGS__, VLK__BLANKS)
/* As VLK_CLASS, for one that is written as a list of its members. */
#define VLK_TUPLE(...) VLK__CLASS(true, (), __VA_ARGS__, VLK__BLANKS)

/* Up to 64 constants, each its name or (name, "Name"). Flags are written as a list of names. */
#define VLK_ENUM_CLASS(Type, ...) VLK__ENUM(VLK_TABLE_ENUM, Type, __VA_ARGS__, VLK__BLANKS)
#define VLK_FLAGS_CLASS(Type, ...) VLK__ENUM(VLK_TABLE_FLAGS, Type, __VA_ARGS__, VLK__BLANKS)

/* Names the cases of a std::variant, all but a std::monostate. */
#define VLK_VARIANT(Type, ...)                                                                     \
    VLK__DESCRIBE(Type, static const char *const vlk__names[] = {__VA_ARGS__};                     \
                  return {::vlk::detail::NamedVariant<Type>(#Type, vlk__names)};)
/* Binds a type through an adapter, and under its own name. */
#define VLK_AS(Type, ...)                                                                          \
    VLK__DESCRIBE(Type, return {::vlk::detail::Adapt<Type, __VA_ARGS__>(#Type)};)

/* Lets C++ use a struct or an enum that bind.h declared, and lets bind.h use a C++ type. */
#define VLK_FROM_C(Type) VLK__DESCRIBE(Type, return {VLK_TABLE(Type)};)
#define VLK_TO_C(Type) VLK__ALIAS(Type, ::vlk::Table<Type>())

/* ---- The workings of the macros above ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): these take types and names. */
#define VLK__DESCRIBE(Type, ...)                                                                   \
    [[maybe_unused]] inline ::vlk::detail::Description<> vlk_describe(::vlk_described<Type>)       \
    { __VA_ARGS__ }                                                                                \
    VLK__IS_FOUND(Type)
#define VLK__IS_FOUND(Type)                                                                        \
    static_assert(::vlk::detail::kIsDescribed<Type>,                                               \
                  "describe " #Type " before its first use, in its namespace or the global one")

#define VLK__ENUM(kind, Type, ...)                                                                 \
    VLK__DESCRIBE(Type, static const vlk_choice vlk__choices[] = {                                 \
                            VLK__EACH(VLK__ENUMERATOR, Type, __VA_ARGS__)};                        \
                  return {::vlk::detail::EnumTable<Type>(kind, #Type, vlk__choices)};)
#define VLK__ENUMERATOR(Type, name, ...)                                                           \
    {::vlk::detail::LastName({#name, __VA_ARGS__}), static_cast<int64_t>(Type::name), nullptr, 0,  \
     nullptr},

#define VLK__DERIVED(Type, bases, ...) VLK__CLASS(false, bases, Type, __VA_ARGS__)
#define VLK__CLASS(positional, bases, head, ...)                                                   \
    VLK__CLASS_OF(VLK__HEAD(VLK__ITEMS(head), ), (VLK__NAMES(VLK__ITEMS(head), )),                 \
                  VLK__JOIN(vlk_members_, __LINE__), positional, bases, __VA_ARGS__)
#define VLK__NAMES(...) VLK__NAMES_OF(__VA_ARGS__)
#define VLK__NAMES_OF(Type, ...) #Type, __VA_ARGS__
/* An explicit instantiation may name private members. It hands them to the friend that it defines,
 * which is compiled only where it is used. */
#define VLK__CLASS_OF(Type, names, Access, positional, bases, ...)                                 \
    [[maybe_unused]] inline ::vlk::detail::Description<VLK__ITEMS(bases)>                          \
    vlk_describe(::vlk_described<Type>);                                                           \
    template <typename, auto...> struct Access;                                                    \
    template <auto... vlk__members> struct Access<Type, vlk__members...> {                         \
        using vlk__result = ::vlk::detail::Description<VLK__ITEMS(bases)>;                         \
        friend vlk__result vlk_describe(::vlk_described<Type>) {                                   \
            static const ::vlk::detail::Definition vlk__definition([](auto &vlk__out) {            \
                const ::vlk::detail::Word vlk__words[] = {                                         \
                    VLK__EACH(VLK__WORDS, Type, __VA_ARGS__) ""};                                  \
                ::vlk::detail::DefineClass<Type>(vlk__out, vlk__result{}, {VLK__ITEMS(names)},     \
                                                 positional, vlk__words, vlk__members...);         \
            });                                                                                    \
            return {&vlk__definition.table};                                                       \
        }                                                                                          \
        [[maybe_unused]] static inline const ::vlk::detail::Enlisted<Type> vlk__enlisted{};        \
    };                                                                                             \
    template struct Access<Type VLK__EACH(VLK__POINTER, Type, __VA_ARGS__)>;                       \
    VLK__IS_FOUND(Type)
#define VLK__WORDS(Type, name, ...) {::vlk::detail::Word::kMember, #name}, __VA_ARGS__
#define VLK__POINTER(Type, name, ...) , &Type::name

/* VLK__ITEMS takes the parentheses off its argument, if it has any. */
#define VLK__ITEMS(x) VLK__SECOND(VLK__IF_PARENTHESES x, VLK__AS_IS, ~)(x)
#define VLK__IF_PARENTHESES(...) ~, VLK__INSIDE
#define VLK__INSIDE(x) VLK__AS_IS x
#define VLK__AS_IS(...) __VA_ARGS__
#define VLK__NOTHING(...)
#define VLK__HEAD(...) VLK__FIRST(__VA_ARGS__)
#define VLK__SECOND(...) VLK__SECOND_OF(__VA_ARGS__)
#define VLK__SECOND_OF(first, second, ...) second
#define VLK__JOIN(a, b) VLK__JOIN_NOW(a, b)
#define VLK__JOIN_NOW(a, b) a##b

/* VLK__EACH gives F(Type, name, the rest,) for each argument that is not blank. Its arguments end
 * in VLK__BLANKS, so that there are always enough. */
#define VLK__BLANKS ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
#define VLK__EACH(F, T, ...) VLK__FROM_1(F, T, __VA_ARGS__)
#define VLK__FROM_1(F, T, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                     \
    VLK__8(F, T, a, b, c, d, e, f, g, h) VLK__8(F, T, i, j, k, l, m, n, o, p)                      \
    VLK__FROM_17(F, T, __VA_ARGS__)
#define VLK__FROM_17(F, T, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                    \
    VLK__8(F, T, a, b, c, d, e, f, g, h) VLK__8(F, T, i, j, k, l, m, n, o, p)                      \
    VLK__FROM_33(F, T, __VA_ARGS__)
#define VLK__FROM_33(F, T, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                    \
    VLK__8(F, T, a, b, c, d, e, f, g, h) VLK__8(F, T, i, j, k, l, m, n, o, p)                      \
    VLK__FROM_49(F, T, __VA_ARGS__)
#define VLK__FROM_49(F, T, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, extra, ...)             \
    VLK__8(F, T, a, b, c, d, e, f, g, h) VLK__8(F, T, i, j, k, l, m, n, o, p)                      \
    VLK__1(VLK__TOO_MANY, T, extra)
#define VLK__TOO_MANY(...) ::vlk::a_declaration_lists_64_names_at_most
#define VLK__8(F, T, a, b, c, d, e, f, g, h)                                                       \
    VLK__1(F, T, a) VLK__1(F, T, b) VLK__1(F, T, c) VLK__1(F, T, d)                                \
    VLK__1(F, T, e) VLK__1(F, T, f) VLK__1(F, T, g) VLK__1(F, T, h)
#define VLK__1(F, T, x) VLK__SPLIT(F, T, VLK__ITEMS(x), )
#define VLK__SPLIT(...) VLK__UNLESS_BLANK(__VA_ARGS__)
#define VLK__UNLESS_BLANK(F, T, name, ...) VLK__SECOND(VLK__BLANK_##name, F, ~)(T, name, __VA_ARGS__)
#define VLK__BLANK_ ~, VLK__NOTHING
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format on */

namespace vlk::detail
{

/* One of these is made for each described class as the program starts. */
template <typename T, bool = kIsTagged<T>> struct Enlisted {
};
template <typename T> struct Enlisted<T, true> {
    Enlisted() { Enlist<T>(); }
};

constexpr const char *LastName(std::initializer_list<const char *> names)
{
    return names.end()[-1];
}

template <typename T, size_t Count>
const vlk_table *EnumTable(vlk_table_kind kind, const char *name, const vlk_choice (&names)[Count])
{
    static const Definition definition([&](Definition &out) {
        out.Start<T>(kind);
        out.table.scalar = TypeOf<std::make_unsigned_t<T>>();
        out.table.name = name;
        out.table.count = Count;
        out.table.choices = names;
    });
    return &definition.table;
}

} // namespace vlk::detail

#endif
