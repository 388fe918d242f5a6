/* Prints findings as JSON, GitHub workflow commands or SARIF. */
#include "tools/report/machine_report.h"

#include "base/text.h"
#include "os/path.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"

#include <stdlib.h>
#include <utf8proc.h>
#include <valkor/json.h>

enum {
    SENTENCE_ROOM = 2048,
    MOST_SARIF_RESULTS = 25000 /* GitHub refuses a whole log that has more in one run */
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
static void print_as_utf8(tool_printer *printer, const char *string)
{
    for (const char *end = string + strlen(string); string < end;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)string, end - string, &point);
        if (size > 0)
            print_bytes(printer, (vlk_text){string, (size_t)size});
        else
            print_escaped(printer, (vlk_text){string, 1});
        string += size > 0 ? size : 1;
    }
}

static void print_json_string(tool_printer *printer, const char *string)
{
    tool_printer valid = {0};
    vlk_buffer json = {0};
    print_as_utf8(&valid, string);
    vlk_doc *doc = must_have(vlk_doc_new(NULL));
    if (!valid.out_of_memory && vlk_set_text(vlk_root(doc), text_of(&valid.text)) &&
        vlk_write_json(vlk_root(doc), &json, NULL, NULL))
        print_bytes(printer, (vlk_text){json.data, json.size - strlen("\n")});
    else
        printer->out_of_memory = true;
    vlk_doc_free(doc);
    vlk_buffer_free(&json);
    vlk_buffer_free(&valid.text);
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

void print_workflow_command(tool_printer *printer, const vlk_finding *finding)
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

static void print_sarif_start(tool_output *output, size_t left_out)
{
    tool_printer *out = &output->out;
    print_format(out,
                 "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                 "schemas/sarif-schema-2.1.0.json\",\n"
                 " \"version\": \"2.1.0\",\n"
                 " \"runs\": [{\n"
                 "  \"tool\": {\"driver\": {\"name\": \"vlkcheck\", \"version\": \"%s\"}},\n"
                 "  \"invocations\": [{\"executionSuccessful\": %s",
                 vlk_version(), output->status != STATUS_TROUBLE ? "true" : "false");
    if (left_out > 0) {
        char notice[160];
        (void)snprintf(notice, sizeof notice,
                       "GitHub takes at most %d results, so the report leaves out %zu, warnings "
                       "first; --format json has them all",
                       MOST_SARIF_RESULTS, left_out);
        print_format(out,
                     ", \"toolExecutionNotifications\": [{\"level\": \"warning\", "
                     "\"message\": {\"text\": \"%s\"}}]",
                     notice);
        print_format(&output->err, "%s: warning: %s\n", tool_name(), notice);
    }
    print_string(out, "}],\n  \"columnKind\": \"unicodeCodePoints\",\n  \"results\": ");
}

/* ---- Whole reports -------------------------------------------------------------------------- */

void machine_report_add(report_entries *entries, report_format format, const vlk_finding *finding)
{
    if (format == REPORT_JSON)
        print_json_entry(&entries->lines, finding);
    else
        print_sarif_result(&entries->lines, finding);
    print_string(&entries->lines, "\n");
    must_append(&entries->severities, &(unsigned char){(unsigned char)finding->severity}, 1);
}

/* Works out how many entries of each severity fit in `limit`, errors first. Returns how many do
 * not fit. */
static size_t share_out(const report_entries *entries, size_t count, size_t limit, size_t room[2])
{
    size_t total = 0;
    size_t errors = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < entries[i].severities.size; j++, total++)
            errors += entries[i].severities.data[j] == VLK_SEVERITY_ERROR;
    room[VLK_SEVERITY_ERROR] = errors < limit ? errors : limit;
    room[VLK_SEVERITY_WARNING] = limit - room[VLK_SEVERITY_ERROR];
    return total > limit ? total - limit : 0;
}

static void print_entries(tool_printer *out, const report_entries *entries, size_t room[2],
                          bool *any)
{
    const char *line = entries->lines.text.data;
    out->out_of_memory = out->out_of_memory || entries->lines.out_of_memory;
    for (size_t i = 0; i < entries->severities.size && !out->out_of_memory; i++) {
        size_t size = strcspn(line, "\n");
        size_t *left = &room[(unsigned char)entries->severities.data[i]];
        if (*left > 0) {
            print_string(out, *any ? ",\n" : "\n");
            print_contents(out, (vlk_text){line, size});
            *any = true;
            --*left;
        }
        line += size + 1;
    }
}

void machine_report_join(tool_output *output, report_format format, report_entries *entries,
                         size_t count)
{
    tool_printer *out = &output->out;
    size_t room[2];
    size_t left_out =
        share_out(entries, count, format == REPORT_SARIF ? MOST_SARIF_RESULTS : SIZE_MAX, room);
    if (format == REPORT_SARIF)
        print_sarif_start(output, left_out);
    print_string(out, "[");
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        print_entries(out, &entries[i], room, &any);
        vlk_buffer_free(&entries[i].lines.text);
        vlk_buffer_free(&entries[i].severities);
    }
    print_string(out, any ? "\n]" : "]");
    print_string(out, format == REPORT_SARIF ? "}]}\n" : "\n");
}
