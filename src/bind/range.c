/* Checking numbers against the range of a field, and printing that range. */
#include "bind/range.h"

#include <float.h>
#include <math.h>

static bool is_real_type(vlk_type type)
{
    return type == VLK_FLOAT || type == VLK_DOUBLE;
}

/* So that a float which was written as 0.1 lies within a range that ends at 0.1. */
static double real_bound(vlk_type type, double bound)
{
    return type == VLK_FLOAT && bound >= -FLT_MAX && bound <= FLT_MAX ? (float)bound : bound;
}

/* Rounds towards `inwards`, which is 1 or -1. Returns false if no 64-bit integer lies that way. */
static bool integer_bound(double bound, uint64_t exact, int inwards, vlk__integer *out)
{
    const double beyond = 18446744073709551616.0;
    if (exact) {
        *out = (vlk__integer){exact, bound < 0};
        return true;
    }
    if (bound >= beyond || bound < -beyond / 2) {
        *out = (vlk__integer){bound < 0 ? (uint64_t)INT64_MIN : UINT64_MAX, bound < 0};
        return bound * inwards < 0;
    }
    uint64_t bits = bound < 0 ? (uint64_t)(int64_t)bound : (uint64_t)bound;
    double cut = bound < 0 ? (double)(int64_t)bound : (double)bits;
    if ((bound - cut) * inwards > 0)
        bits += (uint64_t)inwards;
    *out = (vlk__integer){bits, bound < 0 && bits != 0};
    return true;
}

/* Returns false if the range holds no integer of the type. */
static bool integer_bounds(const vlk_note *range, vlk_type type, vlk__integer *least,
                           vlk__integer *most)
{
    if (!integer_bound(range->least, range->exact_least, 1, least) ||
        !integer_bound(range->most, range->exact_most, -1, most))
        return false;
    bool is_signed = type <= VLK_INT64;
    vlk__integer largest = {UINT64_MAX >> (64 - 8 * vlk__scalar_size(type) + is_signed), false};
    vlk__integer smallest = {is_signed ? ~largest.bits : 0, is_signed};
    *least = vlk__integer_below(*least, smallest) ? smallest : *least;
    *most = vlk__integer_below(largest, *most) ? largest : *most;
    return !vlk__integer_below(*most, *least);
}

bool vlk__range_is_empty(const vlk_note *range, vlk_type type)
{
    vlk__integer least;
    vlk__integer most;
    if (isnan(range->least) || isnan(range->most) || range->least > range->most)
        return true;
    return !is_real_type(type) && !integer_bounds(range, type, &least, &most);
}

bool vlk__within(const vlk_note *range, vlk_type type, const void *place)
{
    if (is_real_type(type)) {
        double number = vlk__real_at(type, place);
        return number >= real_bound(type, range->least) && number <= real_bound(type, range->most);
    }
    vlk__integer number = vlk__integer_at(type, place);
    vlk__integer least;
    vlk__integer most;
    return integer_bounds(range, type, &least, &most) && !vlk__integer_below(number, least) &&
           !vlk__integer_below(most, number);
}

static void spell_real_bound(vlk_type type, double bound, char out[VLK_NUMBER_ROOM])
{
    if (type == VLK_FLOAT && fabs(bound) <= FLT_MAX)
        vlk__print_float((float)bound, out);
    else
        vlk__print_double(type == VLK_FLOAT ? bound * HUGE_VAL : bound, out);
}

vlk__range_ends vlk__spell_range(const vlk_note *range, vlk_type type)
{
    vlk__range_ends ends = {"", ""};
    vlk__integer least;
    vlk__integer most;
    if (is_real_type(type)) {
        spell_real_bound(type, range->least, ends.least);
        spell_real_bound(type, range->most, ends.most);
    } else if (integer_bounds(range, type, &least, &most)) {
        vlk__spell_integer(least, ends.least);
        vlk__spell_integer(most, ends.most);
    }
    return ends;
}
