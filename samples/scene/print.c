/* An inspector. It knows nothing of the game's types but what their tables say. */
#include "print.h"

typedef struct printer {
    vlk_binder *binder;
    vlk_buffer text;
    vlk_doc *scratch;
} printer;

/* Keys and labels come from files, and the writer escapes them for the terminal. */
static bool print_name(printer *out, const char *name)
{
    vlk_value root = vlk_root(out->scratch);
    if (!vlk_set_string(root, name) || !vlk_write_value(root, &out->text, NULL, NULL))
        return false;
    printf("%.*s", (int)out->text.size - 2, out->text.data + 1);
    return true;
}

static void print_notes(const vlk_field *field)
{
    const vlk_note *range = vlk_field_note(field, VLK_NOTE_RANGE);
    const vlk_note *initial = vlk_field_note(field, VLK_NOTE_DEFAULT);
    const vlk_note *tooltip = vlk_field_note(field, VLK_NOTE_TOOLTIP);
    if (vlk_field_note(field, VLK_NOTE_REQUIRED))
        printf(", required");
    if (range)
        printf(", %g to %g", range->least, range->most);
    if (initial)
        printf(", default %s", initial->text);
    if (field && !vlk_field_is_saved(field))
        printf(", not saved");
    if (tooltip)
        printf("; %s", tooltip->text);
}

static bool unfolds(const vlk_view *view)
{
    bool is_vector = view->table->kind == VLK_TABLE_ARRAY;
    return vlk_view_size(view) > 0 && !is_vector;
}

static bool print_value(printer *out, const vlk_view *view)
{
    if (!view->address) {
        printf(" = null");
        return true;
    }
    if (view->table->kind == VLK_TABLE_PARENT) {
        printf(" = %s", *(void **)view->address ? "the entity above" : "null");
        return true;
    }
    if (!vlk_bind_get(out->binder, view->table, view->address, "", &out->text, NULL))
        return false;
    printf(" = %s", out->text.data);
    return true;
}

static bool print_members(printer *out, const vlk_view *view, int depth)
{
    for (size_t i = 0; i < vlk_view_size(view); i++) {
        vlk_view member = vlk_view_at(view, i);
        if (member.table->kind == VLK_TABLE_TAG)
            continue; /* the type is on the line above */
        printf("%*s", 2 * depth, "");
        if (!member.label)
            printf("[%zu]", i);
        if ((member.label && !print_name(out, member.label)) ||
            (!unfolds(&member) && !print_value(out, &member)))
            return false;
        printf("  (%s", member.table->name);
        print_notes(member.field);
        printf(")\n");
        if (unfolds(&member) && !print_members(out, &member, depth + 1))
            return false;
    }
    return true;
}

bool print_object(vlk_binder *binder, const vlk_table *table, void *object)
{
    printer out = {.binder = binder, .scratch = vlk_doc_new(NULL)};
    vlk_view view = vlk_inspect(table, object);
    bool printed = out.scratch && print_members(&out, &view, 0);
    vlk_doc_free(out.scratch);
    vlk_buffer_free(&out.text);
    return printed && fflush(stdout) == 0;
}
