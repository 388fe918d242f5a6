/* Arithmetic on the large integers of big.h. */
#include "number/big.h"

void vlk__big_set(vlk__big *big, uint64_t number)
{
    for (big->count = 0; number != 0; number >>= 32)
        big->limb[big->count++] = (uint32_t)number;
}

void vlk__big_multiply_add(vlk__big *big, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;
    for (size_t i = 0; i < big->count; i++) {
        carry += (uint64_t)big->limb[i] * factor;
        big->limb[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry != 0)
        big->limb[big->count++] = (uint32_t)carry;
}

void vlk__big_scale(vlk__big *big, unsigned twos, unsigned fives)
{
    const uint32_t five_to_13 = 1220703125;
    for (; fives >= 13; fives -= 13)
        vlk__big_multiply_add(big, five_to_13, 0);
    uint32_t rest = 1;
    for (; fives > 0; fives--)
        rest *= 5;
    vlk__big_multiply_add(big, rest, 0);

    for (; twos >= 31; twos -= 31)
        vlk__big_multiply_add(big, UINT32_C(1) << 31, 0);
    vlk__big_multiply_add(big, UINT32_C(1) << twos, 0);
}

uint32_t vlk__big_divide(vlk__big *big, uint32_t divisor)
{
    uint64_t remainder = 0;
    for (size_t i = big->count; i-- > 0;) {
        uint64_t part = remainder << 32 | big->limb[i];
        big->limb[i] = (uint32_t)(part / divisor);
        remainder = part % divisor;
    }
    if (big->count > 0 && big->limb[big->count - 1] == 0)
        big->count--;
    return (uint32_t)remainder;
}

int vlk__big_compare(const vlk__big *a, const vlk__big *b)
{
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    for (size_t i = a->count; i-- > 0;) {
        if (a->limb[i] != b->limb[i])
            return a->limb[i] < b->limb[i] ? -1 : 1;
    }
    return 0;
}
