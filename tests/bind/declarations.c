/* Compiled as C99 and as C++ by compile_checks.sh. It must compile as it is, and must not with any
 * WRONG from 1 to 9, or in C++ to 12. */
#include <valkor/bind.h>

/* clang-format off */
#ifdef __cplusplus
inline namespace game {
#endif

VLK_ARRAY(Pair, float, 2);
VLK_ARRAY(Triple, float, 3);
VLK_LIST(Floats, float);
VLK_LIST(Bools, bool);
VLK_MAP(Pairs, Pair);

#define SIDES(N) N(SIDE_LEFT, "Left") N(SIDE_RIGHT, "Right")
VLK_ENUM(Side, SIDES);
#define LOCKS(N) N(LOCK_X, "X") N(LOCK_Y, "Y")
VLK_FLAGS(Locks, LOCKS);
#define EITHER(C) C(EITHER_PAIR, Pair, pair, "Pair") C(EITHER_TRUTH, bool, truth, "Truth")
VLK_UNION(Either, EITHER);

#define DECLARED(F) F(bool, on, "On", VLK_DEFAULT("true"), VLK_LABEL("On")) F(Side, side, "Side")
VLK_STRUCT(Declared, DECLARED);

typedef struct Existing {
    int32_t count;
    float place[3];
    char *name;
    Floats floats;
    FILE *file;
} Existing;
typedef FILE *Stream;
VLK_OPAQUE(Stream);

#if WRONG == 1
#define EXISTING(F) F(float, count, "Count")
#elif WRONG == 2
#define EXISTING(F) F(uint32_t, count, "Count")
#elif WRONG == 3
#define EXISTING(F) F(Pair, place, "Place")
#elif WRONG == 4
#define EXISTING(F) F(vlk_string, file, "File")
#elif WRONG == 5
#define EXISTING(F) F(Bools, floats, "Floats")
#elif WRONG == 6
#define EXISTING(F) F(int32_t, absent, "Absent")
#else
#define EXISTING(F)                                                                                \
    F(int32_t, count, "Count", VLK_RANGE(0, 9)) F(Triple, place, "Place")                          \
    F(vlk_string, name, "Name") F(Floats, floats, "Floats") F(Stream, file, "File")
#endif
VLK_DESCRIBE(Existing, EXISTING);

typedef struct Tagged {
    uint8_t kind;
    union {
        float real;
        int32_t integer;
    } u;
} Tagged;
#if WRONG == 7
#define TAGGED(C) C(1, int32_t, u.real, "Real")
#else
#define TAGGED(C) C(1, float, u.real, "Real") C(2, int32_t, u.integer, "Whole")
#endif
VLK_DESCRIBE_UNION(Tagged, kind, TAGGED);

typedef struct Point {
    float x, y;
} Point;
#if WRONG == 8
VLK_DESCRIBE_ARRAY(Point, float, 3);
#else
VLK_DESCRIBE_ARRAY(Point, float, 2);
#endif
#if WRONG == 9
typedef double Ticks;
#else
typedef unsigned long long Ticks;
#endif
VLK_DESCRIBE_INTEGER(Ticks);
typedef signed char Tiny;
VLK_DESCRIBE_INTEGER(Tiny);

#define BOUNDED(F)                                                                                 \
    F(Ticks, ticks, "Ticks", VLK_RANGE(SIDE_LEFT, UINT64_MAX - 1)) F(Tiny, tiny, "Tiny")           \
    F(Point, point, "Point", VLK_RANGE(-0.5F, 1e300))
VLK_STRUCT(Bounded, BOUNDED);

#ifdef __cplusplus
struct Moved {
    int size;
#if WRONG >= 10
    Moved(Moved &&other);
#endif
};
#if WRONG == 10
#define MOVED(F) F(int, size, "Size")
VLK_DESCRIBE(Moved, MOVED);
#elif WRONG == 11
VLK_OPAQUE(Moved);
#else
extern const vlk_codec moved_codec;
VLK_CUSTOM(Moved, moved_codec);
#endif
}
#endif
/* clang-format on */

int main(void)
{
    return VLK_TABLE(Declared)->fields[0].type() != VLK_TABLE(bool);
}
