#include "tools/report/machine_report.h"

#include "base/message.h"
#include "base/text.h"
#include "os/path.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    SENTENCE_ROOM = 2048
};

const char *const report_format_names[] = {"text", "json", "github", "sarif", NULL};

static const char *severity_word(const vlk_finding *finding)
{
    return finding->severity == VLK_SEVERITY_WARNING ? "warning" : "error";
}

/* The path, the reason and the hint, for formats that have one message. */
static void compose_sentence(char out[SENTENCE_ROOM], const vlk_finding *finding)
{
    bool hinted = finding->hint[0] != '\0';
    (void)snprintf(out, SENTENCE_ROOM, "%s%s%s%s%s%s", finding->path, finding->path[0] ? " " : "",
                   finding->reason, hinted ? " (" : "", finding->hint, hinted ? ")" : "");
}

/* The way to a file from `base`, if it is in there; or else the name as it was given. */
static char *name_from(const char *base, const char *file)
{
    char *real_base = system_real_path(base);
    char *real_file = system_real_path(file);
    char *inside = real_base ? path_join(real_base, "") : NULL;
    bool is_inside = inside && real_file && strncmp(real_file, inside, strlen(inside)) == 0;
    char *name = path_copy(is_inside ? real_file + strlen(inside) : file);
    free(inside);
    free(real_file);
    free(real_base);
    return name;
}

/* ---- JSON ----------------------------------------------------------------------------------- */

/* JSON cannot hold a byte that is not UTF-8, so that is spelled as in messages. */
static void print_json_string(tool_printer *printer, const char *string)
{
    print_string(printer, "\"");
    for (const char *end = string + strlen(string); *string;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t read =
            utf8proc_iterate((const utf8proc_uint8_t *)string, end - string, &point);
        size_t size = read > 0 ? (size_t)read : 1;
        if (read <= 0)
            print_format(printer, "\\\\x%02X", (unsigned char)*string);
        else if (point == '"' || point == '\\')
            print_format(printer, "\\%c", (char)point);
        else if (point < ' ' || (point <= 0xFFFF && vlk__is_unprintable(point)))
            print_format(printer, "\\u%04X", (unsigned)point);
        else
            print_bytes(printer, (vlk_text){string, size});
        string += size;
    }
    print_string(printer, "\"");
}

static void print_json_member(tool_printer *printer, const char *name, const char *string)
{
    print_format(printer, ", \"%s\": ", name);
    print_json_string(printer, string);
}

static void print_json_entry(tool_printer *printer, const vlk_finding *finding)
{
    print_string(printer, "  {\"file\": ");
    print_json_string(printer, finding->file);
    if (finding->position.line > 0)
        print_format(printer, ", \"line\": %lu, \"column\": %lu",
                     (unsigned long)finding->position.line,
                     (unsigned long)finding->position.column);
    else
        print_string(printer, ", \"line\": null, \"column\": null");
    print_json_member(printer, "severity", severity_word(finding));
    print_json_member(printer, "rule", finding->rule);
    print_json_member(printer, "path", finding->path);
    print_json_member(printer, "message", finding->reason);
    print_json_member(printer, "suggestion", finding->hint);
    print_string(printer, "}");
}

/* ---- GitHub --------------------------------------------------------------------------------- */

/* The runner decodes these and no others, so what else is unprintable is spelled out. */
static void print_command_part(tool_printer *printer, const char *string, const char *encoded)
{
    while (*string) {
        size_t plain = strcspn(string, encoded);
        print_escaped(printer, (vlk_text){string, plain});
        string += plain;
        if (*string)
            print_format(printer, "%%%02X", (unsigned char)*string++);
    }
}

static void print_workflow_command(tool_printer *printer, const vlk_finding *finding)
{
    static const char in_message[] = "%\r\n";
    static const char in_property[] = "%\r\n:,";
    const char *workspace = getenv("GITHUB_WORKSPACE");
    char *file = name_from(workspace && workspace[0] ? workspace : ".", finding->file);
    print_format(printer, "::%s file=", severity_word(finding));
    print_command_part(printer, file, in_property);
    free(file);
    if (finding->position.line > 0)
        print_format(printer, ",line=%lu,col=%lu", (unsigned long)finding->position.line,
                     (unsigned long)finding->position.column);
    print_string(printer, ",title=");
    print_command_part(printer, finding->rule, in_property);
    print_string(printer, "::");
    char sentence[SENTENCE_ROOM];
    compose_sentence(sentence, finding);
    print_command_part(printer, sentence, in_message);
    print_string(printer, "\n");
}

/* ---- SARIF ---------------------------------------------------------------------------------- */

/* Braces mark placeholders, and are doubled (3.11.5). `[text](target)` is a link (3.11.6), so a
 * message with one has its brackets and backslashes escaped. */
static void print_sarif_message(tool_printer *printer, const vlk_finding *finding)
{
    char sentence[SENTENCE_ROOM];
    char escaped[2 * SENTENCE_ROOM];
    compose_sentence(sentence, finding);
    bool reads_as_link = strstr(sentence, "](") != NULL;
    size_t size = 0;
    for (const char *at = sentence; *at; at++) {
        if (*at == '{' || *at == '}')
            escaped[size++] = *at;
        else if (reads_as_link && strchr("[]\\", *at))
            escaped[size++] = '\\';
        escaped[size++] = *at;
    }
    escaped[size] = '\0';
    print_json_string(printer, escaped);
}

static bool is_unreserved_in_uri(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || strchr("-._~/", byte);
}

static void print_artifact_location(tool_printer *printer, const char *file)
{
    char *name = name_from(".", file);
    const char *at = name;
    bool absolute = vlk__is_absolute_path(vlk__text(name));
    print_string(printer, absolute ? "{\"uri\": \"file://" : "{\"uri\": \"");
    if (absolute && *at != '/') {
        print_format(printer, "/%c:", *at);
        at += 2;
    }
    for (; *at; at++)
        print_format(printer, is_unreserved_in_uri(*at) ? "%c" : "%%%02X", (unsigned char)*at);
    print_string(printer, absolute ? "\"}" : "\", \"uriBaseId\": \"%SRCROOT%\"}");
    free(name);
}

static void print_sarif_result(tool_printer *printer, const vlk_finding *finding)
{
    print_string(printer, "    {\"ruleId\": ");
    print_json_string(printer, finding->rule);
    print_json_member(printer, "level", severity_word(finding));
    print_string(printer, ", \"message\": {\"text\": ");
    print_sarif_message(printer, finding);
    print_string(printer, "}, \"locations\": [{\"physicalLocation\": {\"artifactLocation\": ");
    print_artifact_location(printer, finding->file);
    if (finding->position.line > 0)
        print_format(printer, ", \"region\": {\"startLine\": %lu, \"startColumn\": %lu}",
                     (unsigned long)finding->position.line,
                     (unsigned long)finding->position.column);
    print_string(printer, "}");
    if (finding->path[0]) {
        print_string(printer, ", \"logicalLocations\": [{\"fullyQualifiedName\": ");
        print_json_string(printer, finding->path);
        print_string(printer, "}]");
    }
    print_string(printer, "}]}");
}

static void print_sarif_start(tool_printer *printer, bool complete)
{
    print_format(printer,
                 "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                 "schemas/sarif-schema-2.1.0.json\",\n"
                 " \"version\": \"2.1.0\",\n"
                 " \"runs\": [{\n"
                 "  \"tool\": {\"driver\": {\"name\": \"vlkcheck\", \"version\": \"%s\"}},\n"
                 "  \"invocations\": [{\"executionSuccessful\": %s}],\n"
                 "  \"columnKind\": \"unicodeCodePoints\",\n"
                 "  \"results\": ",
                 vlk_version(), complete ? "true" : "false");
}

/* ---- Whole reports -------------------------------------------------------------------------- */

void machine_report_finding(tool_printer *printer, report_format format, const vlk_finding *finding)
{
    if (format == REPORT_GITHUB) {
        print_workflow_command(printer, finding);
        return;
    }
    if (printer->text.size > 0)
        print_string(printer, ",\n");
    if (format == REPORT_JSON)
        print_json_entry(printer, finding);
    else
        print_sarif_result(printer, finding);
}

void machine_report_join(tool_output *output, report_format format, tool_printer *entries,
                         size_t count)
{
    tool_printer *out = &output->out;
    if (format == REPORT_SARIF)
        print_sarif_start(out, output->status != STATUS_TROUBLE);
    print_string(out, "[");
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        out->out_of_memory = out->out_of_memory || entries[i].out_of_memory;
        if (entries[i].text.size > 0) {
            print_string(out, any ? ",\n" : "\n");
            print_bytes(out, (vlk_text){entries[i].text.data, entries[i].text.size});
            any = true;
        }
        vlk_buffer_free(&entries[i].text);
    }
    print_string(out, any ? "\n]" : "]");
    print_string(out, format == REPORT_SARIF ? "}]}\n" : "\n");
}
