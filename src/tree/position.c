/* Lines and columns, worked out on demand from the prescan's newline bits and marks. The cost does
 * not depend on how far into the file, or into one enormous line, the offset is. */
#include "base/text.h"
#include "tree/parsed.h"

static size_t newlines_before(const vlk_doc *doc, size_t offset)
{
    size_t mark = offset / VLK_MARK_SPACING;
    size_t count = doc->marks[mark].newlines;
    for (size_t word = mark * (VLK_MARK_SPACING / 64); word < offset / 64; word++)
        count += vlk__count_bits(doc->newlines[word]);
    uint64_t earlier = ((uint64_t)1 << (offset % 64)) - 1;
    return count + vlk__count_bits(doc->newlines[offset / 64] & earlier);
}

static size_t continuations_between(const vlk_doc *doc, size_t start, size_t end)
{
    size_t count = 0;
    for (size_t at = start; at < end; at++)
        count += vlk__is_continuation(doc->text[at]);
    return count;
}

static size_t continuations_before(const vlk_doc *doc, size_t offset)
{
    size_t mark = offset / VLK_MARK_SPACING;
    return doc->marks[mark].continuations +
           continuations_between(doc, mark * VLK_MARK_SPACING, offset);
}

/* `newlines` is the number of them before `offset`, and is not 0. */
static size_t start_of_line(const vlk_doc *doc, size_t offset, size_t newlines)
{
    /* The last of them lies between the last mark that counts fewer and the mark after that. */
    size_t low = 0;
    for (size_t high = offset / VLK_MARK_SPACING + 1; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (doc->marks[middle].newlines < newlines)
            low = middle;
        else
            high = middle;
    }
    size_t start = (low + 1) * VLK_MARK_SPACING < offset ? (low + 1) * VLK_MARK_SPACING : offset;
    while (!vlk__was_newline(doc, start - 1))
        start--;
    return start;
}

vlk_position vlk__position_at(const vlk_doc *doc, size_t offset)
{
    size_t newlines = newlines_before(doc, offset);
    size_t start = doc->has_bom && offset >= 3 ? 3 : 0;
    if (newlines > 0)
        start = start_of_line(doc, offset, newlines);
    size_t continuations =
        offset - start < VLK_MARK_SPACING
            ? continuations_between(doc, start, offset)
            : continuations_before(doc, offset) - continuations_before(doc, start);
    return (vlk_position){(uint32_t)newlines + 1, (uint32_t)(offset - start - continuations) + 1,
                          offset};
}
