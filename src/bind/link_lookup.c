/* Indexing the ids that were gathered, and finding the one that each reference names. */
#include "base/message.h"
#include "bind/linker.h"
#include "number/number.h"
#include "tree/source.h"
#include "unicode/suggest.h"

enum {
    /* Past this many ids, a suggestion for each of many errors would take quadratic time. */
    MAX_SUGGESTED_IDS = 512
};

static vlk_text name_of_id(const vlk__linked_id *id)
{
    return vlk__text(id->name ? id->name : id->digits);
}

static VLK_COLD void report_second_id(vlk__linker *links, const vlk__linked_id *id,
                                      const vlk__linked_id *first)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__source source = vlk__source_of(first->at, false);
    uint32_t line = source.position.line;
    if (line > 0 && source.file && source.file != vlk__source_of(id->at, false).file)
        (void)snprintf(hint, sizeof hint, "the first is on line %lu of %s", (unsigned long)line,
                       vlk__snippet(vlk__text(source.file)).string);
    else if (line > 0)
        (void)snprintf(hint, sizeof hint, "the first is on line %lu", (unsigned long)line);
    vlk__bind_report(links->context, id->at, VLK_BIND_DUPLICATE_ID, hint, "%s the id \"%s\" again",
                     vlk_valid(id->at) ? "uses" : "an object uses",
                     vlk__snippet(name_of_id(id)).string);
}

static const vlk__linked_id *id_in_scope(const vlk__linker *links, const void *scope, vlk_text name)
{
    const vlk__linked_id *id = vlk__map_get(&links->by_name, scope, name);
    if (!id && links->rest)
        id = vlk__map_get(&links->rest->added, scope, name);
    return id || !links->rest ? id : vlk__map_get(&links->rest->by_name, scope, name);
}

void vlk__index_ids(vlk__linker *links)
{
    vlk__linked_id *ids = (void *)links->ids.data;
    for (size_t i = 0; i < links->ids.size / sizeof *ids && !links->context->halted; i++) {
        vlk__linked_id *id = &ids[i];
        void **place =
            vlk__map_put(&links->by_name, links->context->allocator, id->scope, name_of_id(id));
        const vlk__linked_id *first = place ? *place : NULL;
        if (!first && links->rest && id->scope == links->shared_scope)
            first = id_in_scope(links, id->scope, name_of_id(id));
        if (!place)
            vlk__bind_out_of_memory(links->context, VLK_NO_VALUE);
        else if (first && first->object == id->object)
            continue;
        else if (first &&
                 (vlk__text_is(name_of_id(id), ".") || !(first->inherited || id->inherited)))
            report_second_id(links, id, first);
        else if (!first || !id->inherited || first->inherited) {
            id->ambiguous = first && id->inherited;
            *place = id;
        }
    }
}

/* An integer id is found by any spelling of its number, such as 0x10 for 16. */
static const vlk__linked_id *id_named(const vlk__linker *links, const void *scope, vlk_text name)
{
    const vlk__linked_id *id = id_in_scope(links, scope, name);
    if (id)
        return id;
    char digits[VLK_NUMBER_ROOM];
    uint64_t magnitude = 0;
    int64_t negative = 0;
    size_t size = 0;
    if (vlk__read_uint64(name, &magnitude) == VLK_OK)
        size = vlk__print_uint64(magnitude, digits);
    else if (vlk__read_int64(name, &negative) == VLK_OK)
        size = vlk__print_int64(negative, digits);
    else
        return NULL;
    id = id_in_scope(links, scope, (vlk_text){digits, size});
    return id && !id->name ? id : NULL;
}

static const vlk__linked_id *take_id_step(const vlk__linker *links, const void *scope,
                                          vlk_text step, vlk__id_search *search)
{
    const vlk__linked_id *id = id_named(links, scope, step);
    if (id && id->object == search->sought && vlk__text_is(name_of_id(id), search->name))
        search->mention = step;
    return id;
}

/* "door/hinge" is the id "hinge" in the instance "door". */
static const vlk__linked_id *id_below(const vlk__linker *links, const void *scope, vlk_text path,
                                      vlk__id_search *search)
{
    for (size_t steps = 0; scope && steps <= links->context->binder->options.max_depth; steps++) {
        const vlk__linked_id *id = take_id_step(links, scope, path, search);
        const char *slash = memchr(path.data, '/', path.size);
        if (id || !slash)
            return id;
        id = take_id_step(links, scope, vlk__text_between(path.data, slash), search);
        if (!id || id->ambiguous)
            return id;
        search->entered = id;
        scope = slash == path.data + 1 && *path.data == '.' ? scope : id->leads_to;
        path = vlk__text_between(slash + 1, path.data + path.size);
    }
    return NULL;
}

const vlk__linked_id *vlk__id_of_reference(const vlk__linker *links,
                                           const vlk__linked_pointer *pointer,
                                           vlk__id_search *search)
{
    bool from_top = pointer->name[0] == '/';
    vlk_text path = vlk__text(pointer->name + from_top);
    const void *scope = from_top ? links->root_scope : pointer->scope;
    while (scope) {
        const vlk__linked_id *id = id_below(links, scope, path, search);
        if (id || search->entered)
            return id;
        const vlk__linked_id *root = id_in_scope(links, scope, VLK_LITERAL("."));
        scope = root ? root->leads_to : NULL;
    }
    return NULL;
}

static VLK_COLD void report_reference(vlk__linker *links, const vlk__linked_pointer *pointer,
                                      const vlk__linked_id *id)
{
    char hint[VLK_HINT_SIZE] = "";
    const char *subject = vlk_valid(pointer->at) ? "refers" : "a reference leads";
    vlk__snippet_text name = vlk__snippet(vlk__text(pointer->name));
    if (id && id->ambiguous) {
        vlk__bind_report(links->context, pointer->at, VLK_BIND_DUPLICATE_ID,
                         "give each an id of its own",
                         "%s to \"%s\", which several instances are called", subject, name.string);
        return;
    }
    if (id) {
        vlk__bind_report(links->context, pointer->at, VLK_BIND_WRONG_TARGET, NULL,
                         "%s to \"%s\", which is of type %s, not %s", subject, name.string,
                         id->table->name, vlk_table_item(pointer->table)->name);
        return;
    }
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk__text(pointer->name));
    const vlk__linked_id *ids = (void *)links->ids.data;
    for (size_t i = 0; i < links->ids.size / sizeof *ids && i < MAX_SUGGESTED_IDS; i++)
        if ((ids[i].scope == pointer->scope || ids[i].scope == links->context->binder) &&
            !vlk__text_is(name_of_id(&ids[i]), "."))
            vlk__suggest_offer(&suggestion, name_of_id(&ids[i]));
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?",
                       vlk__snippet(suggestion.best).string);
    vlk__bind_report(links->context, pointer->at, VLK_BIND_DANGLING, hint,
                     "%s to \"%s\", and nothing has that id", subject, name.string);
}

/* Asks the program for the target, if the reference names another file. */
static bool leads_to_other_file(const vlk__linker *links, vlk__linked_pointer *pointer)
{
    const vlk_binder_options *options = &links->context->binder->options;
    const char *mark = strchr(pointer->name, '#');
    if (!options->find_reference || !mark || mark == pointer->name || !mark[1])
        return false;
    if (links->mode == VLK_LINK_BIND || links->mode == VLK_LINK_BIND_COPY)
        pointer->target = options->find_reference(options->context, vlk_table_item(pointer->table),
                                                  vlk__text_between(pointer->name, mark), mark + 1);
    return true;
}

static void look_up_reference(vlk__linker *links, vlk__linked_pointer *pointer, bool had_errors)
{
    if (links->mode == VLK_LINK_CHECK_PREFAB && pointer->name[0] == '/')
        return;
    vlk__id_search search = {0};
    const vlk__linked_id *id = vlk__id_of_reference(links, pointer, &search);
    /* An instance whose prefab did not load has no children, which has been reported already. */
    bool follows_from_error = had_errors && !id && search.entered && !search.entered->leads_to;
    if (id && !id->ambiguous && vlk_table_is(id->table, vlk_table_item(pointer->table)))
        pointer->target = id->object;
    else if (!id && leads_to_other_file(links, pointer))
        return;
    else if (links->mode == VLK_LINK_BIND_COPY)
        pointer->target = vlk__pointer_at(pointer->place);
    else if (links->is_quiet)
        links->unbound++;
    else if (!follows_from_error)
        report_reference(links, pointer, id);
}

void vlk__look_up_references(vlk__linker *links, bool had_errors)
{
    vlk__linked_pointer *pointers = (void *)links->pointers.data;
    for (size_t i = 0; i < links->pointers.size / sizeof *pointers && !links->context->halted; i++)
        if (pointers[i].name)
            look_up_reference(links, &pointers[i], had_errors);
}
