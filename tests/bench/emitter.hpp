// Writes one stream of data as standard Valkor, Varkor-style Valkor or JSON, line for line alike.
// It shares no code with the library, so a fault in the library's writer cannot shape the input.
#ifndef VLK_BENCH_EMITTER_HPP
#define VLK_BENCH_EMITTER_HPP

#include "bench.hpp"

#include <charconv>
#include <string_view>

struct Layout {
    const char *indent = "  ", *eol = "\n";
    bool comments = false; // one above each Pair, where the syntax has them
};

class Emitter
{
  public:
    Emitter(Syntax chosen_syntax, Layout chosen_layout)
        : syntax(chosen_syntax), layout(chosen_layout)
    {
    }

    template <typename Body> void pairs(Body body)
    {
        open('{', false);
        body();
        close('}');
    }

    template <typename Item> void array(size_t count, bool one_line, Item item)
    {
        open('[', one_line);
        for (size_t i = 0; i < count; i++) {
            if (i > 0)
                text += one_line ? ", " : ",";
            begin_item();
            item(i);
        }
        if (count > 0 && !one_line && syntax == Syntax::standard)
            text += ',';
        close(']');
    }

    void write_key(std::string_view name)
    {
        bool json = syntax == Syntax::json;
        if (json && levels.back().filled)
            text += ',';
        if (layout.comments && !json) {
            begin_item();
            text.append("// Ask the level's owner before changing ").append(name);
        }
        begin_item();
        text.append(json ? "\"" : ":").append(name).append(json ? "\": " : ": ");
    }

    void string(std::string_view content)
    {
        char quote = syntax == Syntax::varkor ? '\'' : '"';
        text += quote;
        for (char c : content) {
            if (c == quote || c == '\\')
                text += '\\';
            text += c;
        }
        text += quote;
    }

    void integer(size_t value)
    {
        number(std::to_string(value));
    }

    void real(double value, int digits)
    {
        char room[32];
        auto end = std::to_chars(room, std::end(room), value, std::chars_format::general, digits);
        std::string spelling(room, end.ptr);
        number(spelling.find_first_of(".e") == std::string::npos ? spelling + ".0" : spelling);
    }

    Input finish()
    {
        if (syntax != Syntax::varkor)
            text += layout.eol;
        return Input(std::move(text));
    }

  private:
    struct Level {
        bool one_line, filled;
    };

    void number(const std::string &spelling)
    {
        if (syntax == Syntax::varkor)
            string(spelling);
        else
            text += spelling;
    }

    void new_line()
    {
        text += layout.eol;
        for (size_t i = 0; i < levels.size(); i++)
            text += layout.indent;
    }

    void begin_item()
    {
        levels.back().filled = true;
        if (!levels.back().one_line)
            new_line();
    }

    void open(char bracket, bool one_line)
    {
        text += bracket;
        levels.push_back({one_line, false});
    }

    void close(char bracket)
    {
        Level level = levels.back();
        levels.pop_back();
        if (level.filled && !level.one_line)
            new_line();
        text += bracket;
    }

    Syntax syntax;
    Layout layout;
    std::vector<Level> levels;
    std::string text;
};

#endif
