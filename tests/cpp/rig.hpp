/* What the tests of the C++ headers share. */
#ifndef VLK_TESTS_CPP_RIG_HPP
#define VLK_TESTS_CPP_RIG_HPP

#include <valkor/valkor.hpp>

#include <criterion/criterion.h>

struct Log : vlk_log {
    std::string text;

    Log() : vlk_log{}
    {
        context = this;
        callback = [](void *self, const vlk_finding *finding) {
            static_cast<Log *>(self)->text +=
                std::string(finding->path) + " " + finding->reason + "\n";
        };
    }
};

inline void expect(const std::string &actual, const char *wanted)
{
    cr_expect(actual == wanted, "got\n%s\nand not\n%s", actual.c_str(), wanted);
}

inline std::string text_of(const vlk::Document &doc)
{
    std::string text;
    vlk_error error;
    return doc.Write(text, &error) ? text : error.message;
}

inline void expect_part(const std::string &actual, const char *part)
{
    cr_expect(actual.find(part) != actual.npos, "got\n%s\nwithout\n%s", actual.c_str(), part);
}

inline vlk::Document parsed(std::string_view text)
{
    vlk_error error;
    vlk::Document doc = vlk::Document::Read(text, &error);
    cr_assert(doc.Valid(), "%s", error.message);
    return doc;
}

inline std::string on_one_line(std::string text)
{
    for (size_t start = 0; (start = text.find('\n')) != text.npos;) {
        size_t end = text.find_first_not_of(' ', start + 1);
        bool opens = text[start - 1] == '{' || text[start - 1] == '[';
        bool closes = text[end] == '}' || text[end] == ']';
        start -= closes && text[start - 1] == ',';
        text.replace(start, end - start, opens || closes ? "" : " ");
    }
    return text;
}

/* The text on one line, or the error. */
template <typename T> std::string written(const T &object)
{
    vlk::Document doc;
    doc.Root() = object;
    std::string text;
    if (doc.Error())
        return doc.Error()->message;
    cr_assert(doc.Root().Write(text));
    return on_one_line(text);
}

template <typename T> T read_as(std::string_view text)
{
    Log log;
    vlk::Document doc = parsed(text);
    T object = doc.Explore(&log).As<T>();
    expect(log.text, "");
    return object;
}

template <typename T> std::string errors_as(std::string_view text)
{
    Log log;
    vlk::Document doc = parsed(text);
    T object{};
    cr_expect_not(doc.Explore(&log).Read(object));
    return log.text;
}

template <typename T> void round_trips(const char *text)
{
    expect(written(read_as<T>(text)), text);
}

#endif
