/* With -DMISTAKE=N, each mistake must give one error, with the words in its comment. Without it,
 * this compiles. */
#if MISTAKE == 1
#include <valkor/valkor.hpp>
#else
#include <valkor/bind.hpp>
#endif

struct Plain {
    int number;
};
enum class Colour {
    Red
};

#if MISTAKE == 1 // include <valkor/bind.hpp>
void assign(vlk::Value to)
{
    to = Plain();
}
#elif MISTAKE == 2 // add VLK_CLASS(Type, members...)
auto read(vlk::Explorer from)
{
    return from.As<std::vector<std::optional<Plain>>>();
}
#elif MISTAKE == 3 // add VLK_ENUM_CLASS(Type, names...)
struct Holder {
    Colour colour;
};
VLK_CLASS(Holder, colour);
const vlk_table *table = vlk::Table<Holder>();
#elif MISTAKE == 4 // in its namespace or the global one
namespace elsewhere
{
VLK_CLASS(Plain, number);
}
#elif MISTAKE == 5 // a const member cannot be loaded
struct Fixed {
    const int number = 1;
};
VLK_CLASS(Fixed, number);
const vlk_table *table = vlk::Table<Fixed>();
#endif
