/* A member that counts its constructions and destructions, and notices being moved as bytes. */
#ifndef VLK_TESTS_CPP_COUNTED_HPP
#define VLK_TESTS_CPP_COUNTED_HPP

#include "rig.hpp"

class Counted
{
  public:
    static inline int constructed = 0;
    static inline int destroyed = 0;

    Counted() noexcept : self_(this)
    {
        constructed++;
    }
    Counted(const Counted &other) noexcept : Counted()
    {
        *this = other;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it owns nothing
    Counted &operator=(const Counted &other) noexcept
    {
        Check();
        other.Check();
        mark = other.mark;
        return *this;
    }
    ~Counted()
    {
        Check();
        self_ = nullptr;
        destroyed++;
    }

    static void ExpectBalance()
    {
        cr_expect(constructed > 0 && constructed == destroyed, "%d constructed, %d destroyed",
                  constructed, destroyed);
    }

    int mark = 0;

  private:
    void Check() const
    {
        if (self_ != this)
            std::abort();
    }

    const Counted *self_;
};

/* Checks the balance when the test's other variables have gone. */
struct Balance {
    ~Balance()
    {
        Counted::ExpectBalance();
    }
};

#endif
