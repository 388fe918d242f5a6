/* Making the table of a class, from what its declaration lists. */
#ifndef VALKOR_CPP_CLASS_TABLE_HPP
#define VALKOR_CPP_CLASS_TABLE_HPP

#include <valkor/cpp/hierarchy.hpp>

namespace vlk::detail
{

struct ClassNames {
    const char *spelling;
    const char *name = nullptr;
    const char *tag_key = "Type";
};

/* One word of a declaration: a member's name starts its field, and its key and notes follow. */
struct Word {
    enum Kind {
        kMember,
        kKey,
        kNote
    };

    constexpr Word(Kind which, const char *text) : kind(which), note{VLK_NOTE_END, text, 0, 0, 0, 0}
    {
    }
    constexpr Word(const char *key) : Word(kKey, key) {}
    constexpr Word(vlk_note_kind which, const char *text, double least, double most,
                   uint64_t exact_least, uint64_t exact_most)
        : kind(kNote), note{which, text, least, most, exact_least, exact_most}
    {
    }

    Kind kind;
    vlk_note note;
};

/* A member or a base class. */
struct Part {
    vlk_table_getter type;
    size_t offset;
};

/* A pointer to a member is its offset, in every ABI; offsetof cannot take one, nor a private name.
 * The cast is of the one kind that also reaches a private base. It refuses a virtual one. */
template <typename T, typename Member, typename Owner> size_t OffsetIn(Member Owner::*member)
{
    auto own = (Member T::*)member;
    std::conditional_t<sizeof own == sizeof(size_t), size_t, uint32_t> offset = 0;
    std::memcpy(&offset, &own, sizeof offset);
    return offset;
}

template <typename T, typename Member, typename Owner> Part MemberPart(Member Owner::*member)
{
    static_assert(!std::is_const_v<Member>, "a const member cannot be loaded: leave it out");
    return {Table<Member>, OffsetIn<T>(member)};
}

template <typename T, typename Base> Part BasePart()
{
    static_assert(std::is_base_of_v<Base, T>, "VLK_DERIVED names a class that is not a base");
    char Base::*first_byte = nullptr;
    std::memset(&first_byte, 0, sizeof first_byte);
    return {Table<Base>, OffsetIn<T>(first_byte)};
}

/* The binder needs an object of every class for its defaults. One that cannot be constructed, such
 * as an abstract base, is stood in for by its described members alone. */
inline void ConstructMembers(const vlk_table *table, void *memory) noexcept
{
    std::memset(memory, 0, table->size);
    for (const vlk_field *field = table->fields; field < table->fields + table->count; field++) {
        const vlk_table *type = vlk_field_type(field);
        if (type->own.operations && type->own.operations->construct)
            type->own.operations->construct(type, static_cast<char *>(memory) + field->offset);
    }
}

inline void DestroyMembers(const vlk_table *table, void *object) noexcept
{
    for (const vlk_field *field = table->fields + table->count; field-- != table->fields;) {
        const vlk_table *type = vlk_field_type(field);
        if (IsManaged(type))
            type->own.operations->destroy(type, static_cast<char *>(object) + field->offset);
    }
}

/* Lists the fields of a base as the derived class's own, and returns their number. `out` may be
 * null. A tag, the one field without notes, is left out: it works only at the start of an object.
 */
inline size_t Flatten(const vlk_table *base, size_t offset, vlk_field *out)
{
    size_t count = 0;
    for (const vlk_field *field = base->fields; field < base->fields + base->count; field++) {
        if (!field->key) {
            count += Flatten(vlk_field_type(field), offset, out ? out + count : nullptr);
        } else if (field->notes || vlk_field_type(field)->kind != VLK_TABLE_TAG) {
            if (out)
                out[count] = {field->key, field->type, offset + field->offset, field->notes};
            count++;
        }
    }
    return count;
}

/* What a declaration lists. The bases and members end in a Part without a type. */
struct ClassParts {
    ClassNames names;
    const Part *bases;
    vlk_table_getter tagged_base; /* or null */
    vlk_table_getter tag;         /* null unless this is the root of a hierarchy */
    const Part *members;
    const Word *words;
    size_t word_count;
};

/* The binder's base is at the start of the object. Any other is flattened. */
inline const Part *PrimaryBase(const ClassParts &parts)
{
    for (const Part *base = parts.bases; base->type; base++)
        if (base->offset == 0 && (!parts.tagged_base || base->type == parts.tagged_base))
            return base;
    return nullptr;
}

/* `fields` has room for a base, a tag and the members; `notes` for one more than the words. */
inline void DefineFields(vlk_table &table, const ClassParts &parts, vlk_field *fields,
                         size_t field_room, vlk_note *notes)
{
    table.name = parts.names.name ? parts.names.name : parts.names.spelling;
    const Part *primary = PrimaryBase(parts);
    size_t flattened = 0;
    for (const Part *base = parts.bases; base->type; base++)
        flattened += base == primary ? 0 : Flatten(base->type(), 0, nullptr);
    if (flattened > 0) /* these last as long as the program */
        fields = new (std::nothrow) vlk_field[field_room + flattened];
    table.fields = fields;
    if (!fields) {
        table.size = 0; /* which the binder refuses */
        return;
    }
    if (primary)
        *fields++ = {nullptr, primary->type, 0, nullptr};
    if (parts.tag)
        *fields++ = {parts.names.tag_key, parts.tag, 0, nullptr};
    for (const Part *base = parts.bases; base->type; base++)
        fields += base == primary ? 0 : Flatten(base->type(), base->offset, fields);

    const Part *member = parts.members;
    for (const Word *word = parts.words; word < parts.words + parts.word_count; word++) {
        if (word->kind == Word::kMember) {
            notes++; /* past the end of the last member's */
            *fields++ = {word->note.text, member->type, member->offset, notes};
            member++;
        } else if (word->kind == Word::kKey) {
            fields[-1].key = word->note.text;
        } else {
            *notes++ = word->note;
        }
    }
    table.count = static_cast<size_t>(fields - table.fields);
}

inline bool HasManagedField(const vlk_table &table)
{
    for (const vlk_field *field = table.fields; field < table.fields + table.count; field++)
        if (IsManaged(vlk_field_type(field)))
            return true;
    return false;
}

/* The tables of members may lead back to this one, so they are asked for only if the class is
 * trivially copyable, and thus holds no container. The last of the words is only their end. */
template <typename T, typename... Bases, size_t Words, typename... Members>
void DefineClass(Definition &out, Description<Bases...>, ClassNames names, bool positional,
                 const Word (&words)[Words], Members... pointers)
{
    static vlk_field fields[2 + sizeof...(Members)];
    static vlk_note notes[Words];
    const Part bases[] = {BasePart<T, Bases>()..., Part{}};
    const Part members[] = {MemberPart<T>(pointers)..., Part{}};
    ClassParts parts{names, bases, nullptr, nullptr, members, words, Words - 1};
    using TaggedBase = typename FirstTagged<void, Bases...>::Type;
    if constexpr (!std::is_void_v<TaggedBase>)
        parts.tagged_base = Table<TaggedBase>;
    else if constexpr (kIsTagged<T> && !std::is_final_v<T>)
        parts.tag = TagTable<T>;

    out.Start<T>(VLK_TABLE_STRUCT);
    DefineFields(out.table, parts, fields, std::size(fields), notes);
    out.table.own = {&out.operations, Enlist<T>()};
    out.operations.positional = positional;
    if constexpr (std::is_default_constructible_v<T>) {
        out.operations.construct = Construct<T>;
        if constexpr (kSurelyMoves<T>)
            out.operations.swap = Swap<T>;
        if (!std::is_trivially_copyable_v<T> || HasManagedField(out.table))
            out.operations.destroy = Destroy<T>;
    } else {
        out.operations.construct = ConstructMembers;
        out.operations.destroy = DestroyMembers;
    }
}

} // namespace vlk::detail

#endif
