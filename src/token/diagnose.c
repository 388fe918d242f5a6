/* Words the error and the hint for an invalid token or byte. */
#include "token/diagnose.h"

#include "base/text.h"
#include "number/number.h"
#include "scan/scan.h"

#include <stdarg.h>
#include <utf8proc.h>

void vlk__describe_fault(vlk__fault *fault, const char *rule, const char *format, ...)
{
    fault->code = VLK_ERROR_SYNTAX;
    fault->rule = rule;
    fault->hint[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->reason, sizeof fault->reason, format, arguments);
    va_end(arguments);
}

void vlk__hint(vlk__fault *fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->hint, sizeof fault->hint, format, arguments);
    va_end(arguments);
}

bool vlk__fail_with_fault(vlk_error *error, const char *file, const vlk__fault *fault)
{
    return vlk__fail_with(error, &(vlk_finding){.code = fault->code,
                                                .file = file,
                                                .position = fault->position,
                                                .reason = fault->reason,
                                                .hint = fault->hint});
}

/* ---- Bytes ---- */

void vlk__diagnose_byte(vlk__fault *fault, char byte)
{
    unsigned code = (unsigned char)byte;
    if (code >= 0x80) {
        vlk__describe_fault(fault, "invalid-utf8",
                            "found byte 0x%02X, which is not valid UTF-8 here", code);
        vlk__hint(fault, "save the file as UTF-8");
    } else if (byte == '\r') {
        vlk__describe_fault(fault, "control-character",
                            "found a carriage return without a line feed");
        vlk__hint(fault, "end lines with LF or CR LF");
    } else if (byte == '\0') {
        vlk__describe_fault(fault, "control-character", "found a NUL byte");
        vlk__hint(fault, "the file may be damaged; in a double-quoted string, write \\u0000");
    } else {
        vlk__describe_fault(fault, "control-character", "found control character U+%04X", code);
        vlk__hint(fault, "remove it or, in a double-quoted string, write \\u%04x", code);
    }
    fault->code = VLK_ERROR_ENCODING;
}

static bool looks_like_utf16(vlk_text text)
{
    if (vlk__text_starts(text, "\xFF\xFE") || vlk__text_starts(text, "\xFE\xFF"))
        return true;
    return text.size >= 4 && !text.data[0] != !text.data[1] && !text.data[0] == !text.data[2] &&
           !text.data[1] == !text.data[3];
}

bool vlk__diagnose_file(vlk__fault *fault, vlk_text text)
{
    if (looks_like_utf16(text)) {
        vlk__describe_fault(fault, "invalid-utf8", "the file is UTF-16");
        vlk__hint(fault, "save it as UTF-8");
    } else if (text.size > 0 && !text.data[0] && !memcmp(text.data, text.data + 1, text.size - 1)) {
        vlk__describe_fault(fault, "control-character", "the file is filled with NUL bytes");
        vlk__hint(fault, "a crash during a save can leave this; restore an earlier copy");
    } else {
        return false;
    }
    fault->code = VLK_ERROR_ENCODING;
    return true;
}

bool vlk__only_bad_byte(vlk__lexeme token)
{
    vlk_text text = vlk__text_between(token.start, token.end);
    size_t bad =
        token.error == VLK_LEX_BAD_WORD ? vlk__find_bad_byte(text.data, text.size) : text.size;
    return bad < text.size && (bad == 0 || vlk__is_bare((vlk_text){text.data, bad}));
}

/* ---- Words ---- */

enum {
    CORRECTED_ROOM = 48
};

static int32_t first_code_point(vlk_text text)
{
    int32_t code_point = -1;
    utf8proc_iterate((const uint8_t *)text.data, text.size < 4 ? (int)text.size : 4, &code_point);
    return code_point;
}

static bool is_curly_quote(int32_t code_point)
{
    return (code_point >= 0x2018 && code_point <= 0x201F) || code_point == 0xAB ||
           code_point == 0xBB;
}

static bool is_ascii_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Respells what other languages allow: True, +1, .5, 5., 1.0f, 1_000, None. Returns whether the
 * result is a bare TrueValue. */
static bool correct_word(vlk_text word, char out[CORRECTED_ROOM])
{
    if (word.size > CORRECTED_ROOM - 4)
        return false;
    size_t size = 0;
    for (size_t i = word.data[0] == '+'; i < word.size && size < CORRECTED_ROOM - 4; i++) {
        char byte = word.data[i];
        if (byte == '.' && (size == 0 || !is_ascii_digit(out[size - 1])))
            out[size++] = '0';
        if (byte != '_')
            out[size++] = (char)(byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte);
        if (byte == '.' && (i + 1 == word.size || !is_ascii_digit(word.data[i + 1])))
            out[size++] = '0';
    }
    out[size] = '\0';
    size_t unsuffixed = size;
    while (unsuffixed > 0 && strchr("fulL;", out[unsuffixed - 1]))
        unsuffixed--;
    if (!vlk__is_bare((vlk_text){out, size}) && vlk__is_number((vlk_text){out, unsuffixed}))
        out[unsuffixed] = '\0';

    static const char synonyms[][2][10] = {{"none", "null"},
                                           {"nil", "null"},
                                           {"nullptr", "null"},
                                           {"infinity", "inf"},
                                           {"-infinity", "-inf"}};
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (strcmp(out, synonyms[i][0]) == 0)
            memcpy(out, synonyms[i][1], sizeof synonyms[i][1]);
    return vlk__is_bare(vlk__text(out));
}

static void diagnose_word(vlk__fault *fault, vlk_text word)
{
    vlk__snippet_text shown = vlk__snippet(word);
    char corrected[CORRECTED_ROOM];
    if (is_curly_quote(first_code_point(word))) {
        vlk__describe_fault(fault, "curly-quotes", "found a curly quote in %s", shown.string);
        vlk__hint(fault, "put a string in straight quotes: \"text\"");
    } else if (vlk__is_bare(word)) {
        vlk__describe_fault(fault, "bad-value", "found a bracket right after %s", shown.string);
        vlk__hint(fault, "put a comma between values");
    } else if (correct_word(word, corrected)) {
        vlk__describe_fault(fault, "bad-value", "found %s, which is not a value as it is spelled",
                            shown.string);
        vlk__hint(fault, "write %s", corrected);
    } else if (word.size == 1 && strchr(";=()/*\\", word.data[0])) {
        vlk__describe_fault(fault, "bad-value", "found a stray %s", shown.string);
        vlk__hint(fault, word.data[0] == '/' ? "a comment starts with //" : "remove it");
    } else {
        vlk__describe_fault(fault, "unquoted-text",
                            "found %s, which is not a number, true, false or null", shown.string);
        vlk__hint(fault, "put text in quotes: \"%s\"", shown.string);
    }
}

/* ---- Tokens ---- */

static void diagnose_escape(vlk__fault *fault, vlk__lexeme token)
{
    const char *end = token.blame + (token.end - token.blame >= 2 ? 2 : 1);
    while (end < token.end && vlk__is_continuation(*end))
        end++;
    vlk__snippet_text shown = vlk__snippet(vlk__text_between(token.blame, end));
    vlk__describe_fault(fault, "bad-escape", "found %s, which is not an escape", shown.string);
    if (*token.start == '\'')
        vlk__hint(fault, "single quotes have only \\' and \\\\; write \\\\ for a backslash");
    else if (end[-1] == 'u')
        vlk__hint(fault, "\\u needs four hex digits; write \\\\ for a backslash");
    else
        vlk__hint(fault, "write \\\\ for a backslash, or use / in a path");
}

static void diagnose_odd_space(vlk__fault *fault, vlk_text text)
{
    int32_t code_point = first_code_point(text);
    const char *name = "an invisible character";
    if (code_point == 0xA0 || code_point == 0x202F)
        name = "a no-break space";
    else if (code_point == 0xFEFF)
        name = "a byte order mark";
    else if (utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS)
        name = "an unusual space";
    vlk__describe_fault(fault, "odd-space", "found %s (U+%04X)", name, (unsigned)code_point);
    vlk__hint(fault, "replace it with a plain space");
}

static void diagnose_unclosed_string(vlk__fault *fault, vlk_text text)
{
    vlk_text ending = text.size > 3 ? (vlk_text){text.data + text.size - 3, 3} : VLK_LITERAL("   ");
    vlk__describe_fault(fault, "unclosed-string", "this string is never closed");
    if (ending.data[1] == '\\' && ending.data[2] == text.data[0])
        vlk__hint(fault, "the backslash escapes its last quote; write \\\\ for a backslash");
    else if (is_curly_quote(first_code_point(ending)))
        vlk__hint(fault, "a curly quote does not end it; write %c", text.data[0]);
    else if (text.data[0] == '"')
        vlk__hint(fault, "end it with \" on this line; \\n is a line break");
    else
        vlk__hint(fault, "end it with '");
}

void vlk__diagnose_token(vlk__fault *fault, vlk__lexeme token)
{
    vlk_text text = vlk__text_between(token.start, token.end);
    switch (token.error) {
    case VLK_LEX_UNCLOSED_STRING:
        diagnose_unclosed_string(fault, text);
        break;
    case VLK_LEX_BAD_ESCAPE:
        diagnose_escape(fault, token);
        break;
    case VLK_LEX_LONE_SURROGATE:
        vlk__describe_fault(fault, "bad-escape", "found %.6s, a surrogate without its other half",
                            token.blame);
        vlk__hint(fault, "write the character itself, or both halves: \\ud83d\\ude00");
        break;
    case VLK_LEX_UNCLOSED_KEY:
        vlk__describe_fault(fault, "unclosed-key", "this key is never closed");
        if (text.size > 1)
            vlk__hint(fault, "end it with a colon: %s:", vlk__snippet(text).string);
        else
            vlk__hint(fault, "remove this colon, or write a key as :Name:");
        break;
    case VLK_LEX_EMPTY_KEY:
        vlk__describe_fault(fault, "empty-key", "found ::, a key with nothing in it");
        vlk__hint(fault, "write :Name: or, for the empty key, :\"\":");
        break;
    case VLK_LEX_UNCLOSED_COMMENT:
        vlk__describe_fault(fault, "unclosed-comment", "this comment is never closed");
        vlk__hint(fault, "end it with */");
        break;
    case VLK_LEX_HASH_COMMENT:
        vlk__describe_fault(fault, "hash-comment", "found #, which does not start a comment");
        vlk__hint(fault, "start a comment with //, and put text such as \"#FF8800\" in quotes");
        break;
    case VLK_LEX_ODD_SPACE:
        diagnose_odd_space(fault, text);
        break;
    case VLK_LEX_CONFLICT:
        vlk__describe_fault(fault, "merge-conflict", "found a git conflict marker");
        vlk__hint(fault, "resolve the conflict, and remove the marker lines");
        break;
    case VLK_LEX_OK:
    case VLK_LEX_BAD_WORD:
        diagnose_word(fault, text);
        break;
    }
}
