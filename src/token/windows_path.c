/* Recognises a Windows path whose backslashes read as escapes. */
#include "token/windows_path.h"

#include "base/text.h"

enum {
    LONGEST_PATH_SPELLING = 1024,
    LONGEST_EXTENSION = 6
};

static bool is_path_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static bool is_path_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool starts_with_drive(vlk_text text)
{
    return text.size > 2 && is_path_letter(text.data[0]) && text.data[1] == ':' &&
           (text.data[2] == '\\' || text.data[2] == '/');
}

/* .\here, ..\above, \\server and %APPDATA%\game */
static bool starts_like_path(vlk_text text)
{
    if (vlk__text_starts(text, ".\\") || vlk__text_starts(text, "..\\") ||
        vlk__text_starts(text, "\\\\"))
        return true;
    size_t end = 1;
    while (end < text.size &&
           ((text.data[end] >= 'A' && text.data[end] <= 'Z') || text.data[end] == '_'))
        end++;
    return text.data[0] == '%' && end > 3 &&
           vlk__text_starts((vlk_text){text.data + end, text.size - end}, "%\\");
}

static bool ends_with_extension(vlk_text text)
{
    size_t start = text.size;
    while (start > 0 &&
           (is_path_letter(text.data[start - 1]) || is_path_digit(text.data[start - 1])))
        start--;
    vlk_text extension = {text.data + start, text.size - start};
    if (start < 2 || text.data[start - 1] != '.' || text.data[start - 2] == '.' ||
        extension.size == 0 || extension.size > LONGEST_EXTENSION)
        return false;
    return is_path_letter(extension.data[0]) && !vlk__text_is(extension, "com") &&
           !vlk__text_is(extension, "org") && !vlk__text_is(extension, "net");
}

static bool could_be_path(vlk_text text)
{
    for (size_t i = starts_with_drive(text) ? 2 : 0; i < text.size; i++) {
        if (vlk__text_has(VLK_LITERAL("\"*:<>?|"), text.data[i]))
            return false;
    }
    return true;
}

/* After a real line break or tab a new word begins, often with a capital, a digit or a space. After
 * an accidental one, a folder's name goes on. */
static const char *find_swallowed_letter(vlk_text text)
{
    for (size_t i = 0; i + 2 < text.size; i++) {
        if (text.data[i] != '\\')
            continue;
        char next = text.data[i + 2];
        if (vlk__text_has(VLK_LITERAL("bfnrt"), text.data[i + 1]) &&
            ((next >= 'a' && next <= 'z') || next == '_' || next == '.'))
            return text.data + i;
        i++;
    }
    return NULL;
}

const char *vlk__find_path_escape(vlk_text spelling)
{
    if (spelling.size < 3 || spelling.size > LONGEST_PATH_SPELLING)
        return NULL;
    bool rooted = starts_with_drive(spelling) || starts_like_path(spelling);
    if (!rooted && !ends_with_extension(spelling))
        return NULL;
    const char *escape = could_be_path(spelling) ? find_swallowed_letter(spelling) : NULL;
    if (!escape || rooted)
        return escape;
    /* Not a sentence that ends in a file's name, and not a list of files. */
    bool is_one_name = !vlk__text_has(spelling, ' ') &&
                       !ends_with_extension(vlk__text_between(spelling.data, escape));
    return is_one_name ? escape : NULL;
}
