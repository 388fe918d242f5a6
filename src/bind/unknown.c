/* Keeping the Value of an unknown type as text, and saving it back. */
#include "bind/unknown.h"

#include "bind/load.h"

/* ---- The field alone, which the inspector can show but not set ---- */

static bool refuse_unknown(vlk_explorer from, void *object, const vlk_allocator *allocator)
{
    (void)from, (void)object, (void)allocator;
    return false;
}

static bool show_unknown(vlk_value to, const void *object)
{
    const vlk_unknown *kept = object;
    return kept->text ? vlk_set_string(to, kept->text) : vlk_set_null(to);
}

static void release_unknown(void *object, const vlk_allocator *allocator)
{
    const vlk_unknown *kept = object;
    vlk__delete_string(allocator, kept->type);
    vlk__delete_string(allocator, kept->text);
}

static bool copy_unknown(void *to, const void *from, const vlk_allocator *allocator)
{
    const vlk_table *string = VLK_TABLE(vlk_string);
    const vlk_unknown *kept = from;
    vlk_unknown *copy = to;
    if (vlk__store_text(allocator, string, &copy->type, vlk__text_at(string, &kept->type)) &&
        vlk__store_text(allocator, string, &copy->text, vlk__text_at(string, &kept->text)))
        return true;
    release_unknown(copy, allocator);
    return false;
}

static bool same_unknowns(const void *a, const void *b)
{
    const vlk_unknown *left = a;
    const vlk_unknown *right = b;
    return vlk_bind_equal(VLK_TABLE(vlk_string), &left->type, &right->type) &&
           vlk_bind_equal(VLK_TABLE(vlk_string), &left->text, &right->text);
}

const vlk_codec vlk__unknown_codec = {refuse_unknown, show_unknown,    copy_unknown,
                                      same_unknowns,  release_unknown, {0}};

/* ---- The struct ---- */

void vlk__load_unknown(vlk__bind_context *context, const vlk__type_info *type, char *object,
                       vlk_value from)
{
    const vlk_table *string = VLK_TABLE(vlk_string);
    vlk_unknown *kept = (void *)(object + type->unknown->offset);
    vlk_text name = context->unknown_name;
    context->unknown_name = (vlk_text){NULL, 0};
    vlk_buffer text = {.allocator = *context->allocator};
    vlk_write_options options = {.max_depth = context->binder->options.max_depth};
    vlk_error error;
    /* A copy has one way to quote, so that the text is the same after a save and another load. */
    vlk_doc *copy = vlk_doc_new(&(vlk_options){.allocator = *context->allocator});
    bool is_copied = copy && vlk_copy(vlk_root(copy), from);
    if (is_copied && !vlk_write_value(vlk_root(copy), &text, &options, &error))
        vlk__bind_forward_at(context, from, &error, "unknown-type");
    else if (!is_copied ||
             (name.data && !vlk__store_text(context->allocator, string, &kept->type, name)) ||
             !vlk__store_text(context->allocator, string, &kept->text, vlk__text(text.data)))
        vlk__bind_out_of_memory(context, from);
    vlk_buffer_free(&text);
    vlk_doc_free(copy);

    /* References to it must go on working. */
    vlk_value id = type->id ? vlk__pair_of_field(from, type->id) : VLK_NO_VALUE;
    if (vlk_valid(id))
        vlk__load_field(context, type, type->id, object, id, false);
}

void vlk__save_unknown(vlk__bind_context *context, const vlk__type_info *type, const char *object,
                       vlk_value to)
{
    const vlk_unknown *kept = (const void *)(object + type->unknown->offset);
    vlk_doc *doc = vlk__read_fragment(context, kept->text ? kept->text : "{}", type->table->name);
    if (doc && !vlk_equal(to, vlk_root(doc)))
        vlk_copy(to, vlk_root(doc));
    vlk_doc_free(doc);
}
