/* fast_math_reader.c, as compiled with each set of unsafe floating-point flags. */
#ifndef VLK_TESTS_BINARY_FAST_MATH_READER_H
#define VLK_TESTS_BINARY_FAST_MATH_READER_H

#include <valkor/valkor.h>

enum {
    WAYS_TO_READ = 3
};

/* Reads a number in a .vlkb document through the inline headers and, if it is stored as a float,
 * through the library's two shortcuts. A way that does not apply leaves its result untouched. */
typedef void number_reader(vlk_value number, double out[WAYS_TO_READ]);

number_reader read_with_fast_math, read_with_associative;

#endif
