/* The pass that warns of a number such as 1,000 in a list, where it is read as two.
 *
 * Lists such as [255,128,100] are common and right, so there has to be more evidence: a group that
 * starts with 0, or other commas in the same list that have a space after them. */
#include "check/checker.h"
#include "read/thousands.h"
#include "scan/lanes.h"
#include "tree/parsed.h"

static const vlk__rule separator_rule = {"thousands-separator", VLK_PASS_NUMBERS, VLK_ERROR_CONTENT,
                                         VLK_SEVERITY_WARNING};

/* How a list is written, apart from the numbers in question. */
typedef struct list_manner {
    bool has_tight_comma, has_spaced_comma;
    bool has_leading_zero; /* as in a table that is padded with zeros */
} list_manner;

static bool has_leading_zero(const vlk_doc *doc, uint32_t element)
{
    if (vlk__parsed_kind(doc, element) != VLK_KIND_BARE)
        return false;
    vlk_text text = vlk__parsed_text(doc, element);
    return text.size > 1 && text.data[0] == '0' && text.data[1] >= '0' && text.data[1] <= '9';
}

static VLK_NOINLINE list_manner manner_of_list(const vlk__checker *checker, uint32_t array)
{
    const vlk_doc *doc = checker->doc;
    list_manner manner = {false, false, false};
    for (size_t i = 0, count = vlk__parsed_count(doc, array); i < count;) {
        size_t groups = vlk__grouped_number_at(doc, array, i).groups;
        manner.has_leading_zero |= has_leading_zero(doc, vlk__parsed_child(doc, array, i));
        i += groups > 0 ? groups : 1;
        if (i == count)
            break;
        size_t end = vlk__value_span(doc, vlk__parsed_child(doc, array, i - 1)).end;
        size_t next = vlk__value_span(doc, vlk__parsed_child(doc, array, i)).start;
        manner.has_tight_comma |= next == end + 1;
        manner.has_spaced_comma |= next == end + 2 && checker->text.data[end + 1] == ' ';
    }
    return manner;
}

/* Returns how many elements it has dealt with. */
static VLK_NOINLINE size_t check_grouped_number(vlk__checker *checker, uint32_t array, size_t index,
                                                list_manner manner)
{
    vlk__grouped_number number = vlk__grouped_number_at(checker->doc, array, index);
    if (number.size == 0)
        return 1;
    bool stands_out = number.has_zero_group ? !manner.has_leading_zero
                                            : manner.has_spaced_comma && !manner.has_tight_comma &&
                                                  number.first_group < 3;
    size_t offset =
        vlk__value_span(checker->doc, vlk__parsed_child(checker->doc, array, index)).start;
    if (stands_out && !vlk__checker_line_is_faulty(checker, offset)) {
        char hint[VLK_HINT_SIZE];
        (void)snprintf(
            hint, sizeof hint,
            "a number has no thousands separator; write %s, or put a space after the comma",
            number.digits);
        vlk__checker_report(checker, &separator_rule, offset, hint, "%.*s is read as %zu numbers",
                            (int)number.size, checker->text.data + offset, number.groups);
    }
    return number.groups;
}

static void check_numbers_in(vlk__checker *checker, uint32_t container)
{
    const vlk_doc *doc = checker->doc;
    bool is_list = vlk__parsed_kind(doc, container) == VLK_KIND_VALUES;
    list_manner manner = is_list ? manner_of_list(checker, container) : (list_manner){0};
    for (size_t i = 0; i < vlk__parsed_count(doc, container);) {
        uint32_t child = vlk__parsed_child(doc, container, i);
        if (!vlk__is_scalar(vlk__parsed_kind(doc, child)))
            check_numbers_in(checker, child);
        i += is_list ? check_grouped_number(checker, container, i, manner) : 1;
    }
}

VLK_INLINE uint32_t digits_in_lanes(const char *at)
{
    return vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at), '0', '9'));
}

/* Whether three digits follow a comma anywhere. Formatted text seldom has that, and then the tree
 * need not be walked. */
static bool may_have_separator(vlk_text text)
{
    size_t at = 0;
    for (; text.size - at >= VLK_LANES + 3; at += VLK_LANES - 3) {
        uint32_t digits = digits_in_lanes(text.data + at + 1);
        uint32_t commas = vlk__lanes_bits(vlk__lanes_equal(vlk__lanes_load(text.data + at), ','));
        if (commas & digits & digits >> 1 & digits >> 2)
            return true;
    }
    for (; at + 3 < text.size; at++)
        if (text.data[at] == ',' && text.data[at + 1] >= '0' && text.data[at + 1] <= '9')
            return true;
    return false;
}

void vlk__check_numbers(vlk__checker *checker)
{
    uint32_t root = checker->doc->parsed_root;
    if (!vlk__is_scalar(vlk__parsed_kind(checker->doc, root)) &&
        vlk__checker_wants(checker, &separator_rule) && may_have_separator(checker->text))
        check_numbers_in(checker, root);
}
