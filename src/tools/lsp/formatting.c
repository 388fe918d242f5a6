/* What vlkfmt would do, as a TextEdit. */
#include "base/message.h"
#include "base/text.h"
#include "tools/lsp/features.h"

/* A position cannot lie inside a character, nor between CR and LF. */
static bool can_cut(vlk_text text, size_t offset)
{
    if (offset == 0 || offset == text.size)
        return true;
    return !vlk__is_continuation(text.data[offset]) && text.data[offset - 1] != '\r';
}

/* Leaves out what is the same at both ends, so that marks and folds there stay put. */
void put_text_edit(feature_request *request, vlk_text now, vlk_value edit)
{
    vlk_text old = request->text;
    size_t shorter = old.size < now.size ? old.size : now.size;
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && old.data[head] == now.data[head])
        head++;
    while (!can_cut(old, head) || !can_cut(now, head))
        head--;
    while (head + tail < shorter && old.data[old.size - 1 - tail] == now.data[now.size - 1 - tail])
        tail++;
    while (!can_cut(old, old.size - tail) || !can_cut(now, now.size - tail))
        tail--;
    cursor_put_range(&request->cursor, head, old.size - tail, vlk_pair(edit, "range"));
    vlk_set_text(vlk_pair(edit, "newText"), (vlk_text){now.data + head, now.size - head - tail});
}

bool provide_formatting(feature_request *request)
{
    const document_config *config = request->config;
    if (config->project->broken)
        return vlk__fail(&request->error, VLK_ERROR_CONTENT, NULL,
                         "nothing is formatted while the project's .valkor file has a mistake");
    /* A syntax error is already underlined, and needs no second message on every save. */
    vlk_doc *doc = vlk_read(request->text.data, request->text.size,
                            &(vlk_options){.name = config->real_path}, NULL);
    if (!doc)
        return true;

    vlk_write_options layout = config->project->layout;
    layout.format = true;
    layout.eol = VLK_EOL_DEFAULT; /* an edit cannot change what an editor saves lines with */
    vlk_buffer formatted = {0};
    bool written = vlk_write(doc, &formatted, &layout, &request->error);
    start_array(request->result);
    if (written && !vlk__text_equal(request->text, text_of(&formatted)))
        put_text_edit(request, text_of(&formatted), vlk_push(request->result));
    vlk_buffer_free(&formatted);
    vlk_doc_free(doc);
    return written;
}
