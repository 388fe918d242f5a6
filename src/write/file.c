/* Writing a document to a file, and refusing to replace one that someone else has changed. */
#include "base/memory.h"
#include "base/message.h"
#include "hash/hash.h"
#include "os/os.h"
#include "os/wait.h"
#include "tree/parsed.h"

enum {
    /* Besides the one that it was read from. Each save may compare its file with all of these. */
    MOST_FILES_REMEMBERED = 64
};

typedef struct file_save {
    vlk_doc *doc;
    const char *path;
    bool is_own;            /* the document was read from this file */
    vlk__saved_file *saved; /* for any other, taken out of the document's list for now */
    bool was_saved;         /* or else `saved` is new */
} file_save;

static uint64_t contents_hash(const void *data, size_t size)
{
    return vlk__hash(0x243F6A8885A308D3U, (vlk_text){data, size});
}

/* Of what the document's own file held when it was read or last saved. */
static bool own_file_hash(const vlk_doc *doc, uint64_t *hash)
{
    if (doc->saved || doc->image.bytes) {
        *hash = doc->saved ? doc->saved_hash : contents_hash(doc->image.bytes, doc->image.size);
        return true;
    }
    char *text = vlk__allocate(&doc->allocator, doc->text_size);
    if (!text)
        return false;
    vlk__restore_text(doc, text);
    *hash = contents_hash(text, doc->text_size);
    vlk__release(&doc->allocator, text, doc->text_size);
    return true;
}

/* Compares contents, since timestamps can be too coarse, and change when nothing else does. */
static bool file_is_unchanged(void *context, vlk_error *error)
{
    const file_save *save = context;
    const char *name = save->was_saved ? save->path : save->doc->name;
    uint64_t expected = save->was_saved ? save->saved->hash : 0;
    if (!save->was_saved && !own_file_hash(save->doc, &expected))
        return vlk__fail_memory(error, name);
    vlk_buffer contents = {.allocator = save->doc->allocator};
    vlk__input_options input = {.name = name, .max_size = VLK_LARGEST_SIZE};
    if (!vlk__os_read_regular_file(save->path, &input, &contents, error))
        return false;
    bool unchanged = contents_hash(contents.data, contents.size) == expected;
    vlk_buffer_free(&contents);
    return unchanged || vlk__fail(error, VLK_ERROR_CHANGED, name,
                                  "the file changed after it was %s, so it was not replaced",
                                  save->was_saved ? "saved" : "read");
}

/* ---- The files that a document knows. Threads may save one document to several at once. ---- */

static bool is_known_file(const file_save *save, const char *known, const char *full_path)
{
    return strcmp(known, full_path) == 0 ||
           vlk__os_same_file(known, save->path, &save->doc->allocator);
}

static vlk__saved_file *take_saved_file(const file_save *save, const char *full_path)
{
    vlk__os_lock(&save->doc->saved_files_lock);
    vlk__saved_file **link = &save->doc->saved_files;
    while (*link && !is_known_file(save, (*link)->full_path, full_path))
        link = &(*link)->next;
    vlk__saved_file *found = *link;
    if (found)
        *link = found->next;
    vlk__os_unlock(&save->doc->saved_files_lock);
    return found;
}

static void remember_saved_file(vlk_doc *doc, vlk__saved_file *file)
{
    vlk__os_lock(&doc->saved_files_lock);
    file->next = doc->saved_files;
    doc->saved_files = file;
    for (size_t count = 1; file->next && count < MOST_FILES_REMEMBERED; count++)
        file = file->next;
    vlk__free_saved_files(doc, file->next);
    file->next = NULL;
    vlk__os_unlock(&doc->saved_files_lock);
}

/* Gets all the memory that remembering the file takes, as a save cannot fail once it is done. */
static bool identify_target(file_save *save)
{
    vlk_doc *doc = save->doc;
    vlk_buffer full = {.allocator = doc->allocator};
    bool done = vlk__os_full_path(save->path, &full);
    save->is_own = done && doc->full_path && is_known_file(save, doc->full_path, full.data);
    if (done && !save->is_own) {
        save->saved = take_saved_file(save, full.data);
        save->was_saved = save->saved != NULL;
    }
    if (done && !save->is_own && !save->saved) {
        save->saved = vlk__allocate(&doc->allocator, sizeof *save->saved + full.size + 1);
        done = save->saved != NULL;
        if (done) {
            save->saved->next = NULL;
            memcpy(save->saved->full_path, full.data, full.size + 1);
        }
    }
    vlk_buffer_free(&full);
    return done;
}

static bool replace_with(file_save *save, vlk_text text, bool refuse_changed, vlk_error *error)
{
    vlk_doc *doc = save->doc;
    if (!identify_target(save))
        return vlk__fail_memory(error, save->path);
    /* After a change of the current folder, the path that was read may lead to a stranger. */
    bool is_known =
        save->is_own || save->was_saved || (doc->full_path && strcmp(doc->path, save->path) == 0);
    vlk__save_guard guard = {file_is_unchanged, save};
    bool done = vlk__os_replace_file(save->path, text, refuse_changed && is_known ? &guard : NULL,
                                     &doc->allocator, error);
    if (done && save->is_own) {
        doc->saved = true;
        doc->saved_hash = contents_hash(text.data, text.size);
    } else if (done) {
        save->saved->hash = contents_hash(text.data, text.size);
    }
    if (save->saved && (done || save->was_saved))
        remember_saved_file(doc, save->saved);
    else
        vlk__free_saved_files(doc, save->saved);
    return done;
}

static bool names_binary_file(const char *path)
{
    static const char extension[] = ".vlkb";
    size_t size = strlen(path);
    bool matches = size >= sizeof extension - 1;
    for (size_t i = 1; matches && i < sizeof extension; i++) {
        char wanted = extension[sizeof extension - 1 - i];
        matches = path[size - i] == wanted || (wanted != '.' && path[size - i] == (wanted ^ 0x20));
    }
    return matches;
}

bool vlk_write_file(vlk_doc *doc, const char *path, const vlk_write_options *options,
                    vlk_error *error)
{
    if (!path)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the file to write is NULL");
    vlk_write_options given = options ? *options : (vlk_write_options){0};
    if (given.encoding == VLK_ENCODING_DEFAULT && names_binary_file(path))
        given.encoding = VLK_ENCODING_BINARY;
    vlk_buffer text = {0};
    file_save save = {.doc = doc, .path = path};
    bool done = vlk_write(doc, &text, &given, error) &&
                replace_with(&save, (vlk_text){text.data, text.size}, given.refuse_changed, error);
    vlk_buffer_free(&text);
    return done;
}
