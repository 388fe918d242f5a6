/* The output buffer: growing it, starting lines, and recording the first failure. */
#include "base/memory.h"
#include "base/message.h"
#include "tree/path.h"
#include "write/writer.h"

#include <stdarg.h>

void vlk__write_failed(vlk__writer *w, uint64_t ref, vlk_code code, const char *format, ...)
{
    if (w->failed)
        return;
    char reason[VLK_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    vlk__fail_at(w->error, vlk__handle(w->doc, ref), code, reason);
    w->failed = true;
}

void vlk__write_too_deep(vlk__writer *w, uint64_t ref)
{
    vlk__write_failed(w, ref, VLK_ERROR_TOO_DEEP, "containers are nested more than %zu deep",
                      w->max_depth);
}

static void refuse_oversize(vlk__writer *w)
{
    if (w->out->size > w->max_size)
        vlk__write_failed(w, 0, VLK_ERROR_TOO_LARGE, "the text would pass the limit of %zu bytes",
                          w->max_size);
}

bool vlk__grow_output(vlk__writer *w, size_t size)
{
    vlk_buffer *out = w->out;
    out->size = out->data ? vlk__written(w) : 0;
    refuse_oversize(w);
    if (!w->failed && !vlk__buffer_reserve(out, size + VLK_WRITE_SLACK))
        vlk__write_failed(w, 0, VLK_ERROR_MEMORY, "out of memory");
    if (w->failed)
        return false;
    w->at = out->data + out->size;
    w->limit = out->data + out->capacity - VLK_WRITE_SLACK;
    return true;
}

void vlk__end_output(vlk__writer *w)
{
    vlk_buffer *out = w->out;
    vlk__release(&w->doc->allocator, w->source, w->doc->text_size);
    out->size = w->failed ? 0 : vlk__written(w);
    refuse_oversize(w);
    if (w->failed)
        out->size = 0;
    if (out->data)
        out->data[out->size] = '\0';
}

bool vlk__need_source(vlk__writer *w)
{
    if (!w->source && !w->failed) {
        w->source = vlk__allocate(&w->doc->allocator, w->doc->text_size);
        if (w->source)
            vlk__restore_text(w->doc, w->source);
        else
            vlk__write_failed(w, 0, VLK_ERROR_MEMORY, "out of memory");
    }
    return !w->failed;
}

void vlk__end_line(vlk__writer *w)
{
    if (vlk__room(w, 0))
        w->at = vlk__break_line(w->at, w->crlf, 0, ' ');
}

void vlk__new_line(vlk__writer *w)
{
    vlk__indent margin = w->margin;
    size_t base_size = margin.base.end - margin.base.start;
    if (!vlk__room(w, base_size + margin.size))
        return;
    char *end = vlk__break_line(w->at, w->crlf, base_size + margin.size, margin.fill);
    if (base_size > 0)
        memcpy(end - margin.size - base_size, w->source + margin.base.start, base_size);
    w->at = end;
}
