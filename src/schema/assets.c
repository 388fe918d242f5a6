/* Validates the `file` type: the path must be portable, and the file must exist. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "os/path.h"
#include "schema/validator.h"

bool vlk__asset_path(const vlk__schema_type *type, vlk_text folder, vlk_text given,
                     vlk_buffer *path)
{
    const char *until = type->as.file.until;
    const char *cut = until && until[0] ? strstr(given.data, until) : NULL;
    if (cut)
        given = vlk__text_between(given.data, cut);
    if (type->as.file.folder)
        folder = vlk__text(type->as.file.folder);
    vlk_text ending = vlk__text(type->as.file.append);
    path->size = 0;
    return vlk__buffer_append(path, folder.data, folder.size) &&
           vlk__buffer_append(path, given.data, given.size) &&
           vlk__buffer_append(path, ending.data, ending.size + 1);
}

/* Returns true when memory runs out, which has a finding of its own. */
static bool asset_exists(vlk__validator *validator)
{
    vlk__schema_arena *arena = &validator->arena;
    vlk_text path = vlk__text(validator->path.data);
    const vlk__map_entry *known = vlk__schema_arena_find(arena, &validator->path, path);
    if (known)
        return known->value.number;
    vlk__map_entry *entry =
        vlk__schema_arena_insert(arena, &validator->path, vlk__schema_copy_text(arena, path));
    if (arena->out_of_memory)
        return true;
    const vlk_validate_options *options = &validator->options;
    vlk_code code = VLK_OK;
    if (!options->file_exists)
        code = vlk__os_find_file(path.data, &options->allocator);
    else if (!options->file_exists(options->context, path.data))
        code = VLK_ERROR_MISSING;
    arena->out_of_memory = code == VLK_ERROR_MEMORY;
    entry->value.number = code != VLK_ERROR_MISSING;
    return code != VLK_ERROR_MISSING;
}

/* Such a path works on one machine or system at most, so it is not looked for. */
const char *vlk__asset_path_advice(vlk_text given)
{
    if (vlk__is_absolute_path(given))
        return "write a relative path, which works on every machine";
    if (vlk__text_has(given, '\\'))
        return "write / between folders, which works on every system";
    return vlk__text_has(given, '\0') || given.size == 0 ? "write the path of a file" : NULL;
}

VLK_NOINLINE void vlk__validate_asset(vlk__validator *validator, const vlk__schema_type *type,
                                      const vlk__subject *subject)
{
    if (validator->hooks.types_only)
        return;
    vlk_text given = vlk__subject_text(subject);
    const char *advice = vlk__asset_path_advice(given);
    if (!advice && !vlk__asset_path(type, validator->folder, given, &validator->path)) {
        validator->arena.out_of_memory = true;
        return;
    }
    if ((!advice && asset_exists(validator)) || !vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        return;
    vlk_explorer at = vlk_explore_value(subject->value, validator->log);
    vlk_report_options how = {.rule = "bad-path", .hint = advice, .at_key = subject->is_key};
    if (advice) {
        vlk_ex_report_as(at, &how, "is \"%s\", which is not a portable path",
                         vlk__snippet(given).string);
        return;
    }
    char sought[VLK_HINT_SIZE - 64];
    char hint[VLK_HINT_SIZE];
    vlk__escape(sought, sizeof sought, vlk__text(validator->path.data), true);
    (void)snprintf(hint, sizeof hint, "add %s, or correct the path", sought);
    how.code = VLK_ERROR_MISSING;
    how.rule = "missing-file";
    how.hint = hint;
    vlk_ex_report_as(at, &how, "is \"%s\", but there is no such file", vlk__snippet(given).string);
}
