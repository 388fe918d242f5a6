/* Memory, stack and pages. */
#include "files.h"

#include "support/allocator.h"
#include "tree/image.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* Each step either works or reports that memory ran out. Returns whether all of them worked. */
static bool use_with_little_memory(vlk_buffer file, const vlk_doc *original, test_heap *heap)
{
    vlk_error error;
    vlk_options options = {.allocator = heap_allocator(heap)};
    vlk_doc *doc = vlk_read(file.data, file.size, &options, &error);
    vlk_buffer out = {0};
    bool worked = doc && vlk_write(doc, &out, AS_BINARY, &error);
    cr_assert(!worked || (out.size == file.size && !memcmp(out.data, file.data, out.size)));
    worked = worked && vlk_write(doc, &out, NULL, &error);
    cr_assert(worked ? strstr(out.data, "AAEC") != NULL : error.code == VLK_ERROR_MEMORY);
    vlk_buffer_free(&out);
    if (worked) {
        vlk_value mark = vlk_find_path(vlk_root(doc), "Rows[1][0]");
        worked = vlk_set_blob(vlk_find(vlk_root(doc), "Blob"), "\0\1\2\xFE\xFF", 5) &&
                 vlk_pop(vlk_parent(vlk_push(vlk_find(vlk_root(doc), "Shared"))));
        cr_assert(worked || vlk_doc_error(doc)->code == VLK_ERROR_MEMORY);

        /* A failed edit changed nothing, and can be tried again. */
        heap->fail_at = 0;
        cr_assert(vlk_equal(vlk_root(doc), vlk_root(original)) && vlk_set_int(mark, 9));
        cr_assert_str_eq(vlk_get_text(vlk_find_path(vlk_root(doc), "Rows[1][0]")).data, "9");
    }
    vlk_doc_free(doc);
    return worked;
}

Test(resources, every_allocation_may_fail_in_reading_writing_and_the_first_edit)
{
    vlk_doc *original = vlk_read_file(GOLDEN("standard.vlk"), NULL, NULL);
    /* Enough keys, shapes and spellings that the writer's tables for each must grow. */
    vlk_value shared = vlk_find(vlk_root(original), "Shared");
    vlk_doc *spelled = doc_of_text("[1, 0.5, 0.25, 0.125]");
    for (int i = 0; i < 700; i++) {
        char key[16];
        (void)snprintf(key, sizeof key, "Key%d", i);
        cr_assert(vlk_copy(vlk_pair(vlk_push(shared), key), vlk_root(spelled)));
    }
    vlk_doc_free(spelled);
    vlk_buffer file = {0};
    cr_assert(vlk_write(original, &file, AS_BINARY, NULL));
    size_t failing = 0;
    for (bool worked = false; !worked;) {
        test_heap heap = {.fail_at = ++failing};
        worked = use_with_little_memory(file, original, &heap);
        cr_assert(worked == (heap.failures == 0) && heap.live == 0, "at %zu", failing);
    }
    cr_assert_gt(failing, 20);
    vlk_doc_free(original);
    vlk_buffer_free(&file);
}

Test(resources, a_text_that_cannot_be_cached_is_reported)
{
    vlk_buffer file = binary_of_text("1.5");
    test_heap heap = {.fail_from = 2};
    vlk_options options = {.allocator = heap_allocator(&heap)};
    vlk_doc *doc = vlk_open(file.data, file.size, VLK_VERIFIED, &options, NULL);
    vlk_log log = {0};
    cr_assert_str_eq(vlk_ex_string(vlk_explore(doc, &log), "fallback"), "fallback");
    cr_assert(log.count == 1 && !vlk_doc_error(doc));
    cr_assert_eq(vlk_get_text(vlk_root(doc)).size, 0);
    cr_assert_eq(vlk_doc_error(doc)->code, VLK_ERROR_MEMORY);
    heap.fail_from = 0;
    cr_assert_str_eq(vlk_get_text(vlk_root(doc)).data, "1.5");
    vlk_doc_free(doc);
    cr_assert_eq(heap.live, 0);
    vlk_buffer_free(&file);
}

Test(resources, verifying_many_shapes_borrows_memory_and_gives_it_back)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    for (size_t count = 1; count <= 100; count++)
        vlk_set_array(vlk_push(vlk_root(doc)), VLK_UINT8, (uint8_t[100]){0}, count);
    vlk_buffer file = binary_of_doc(doc);
    for (size_t failing = 1; failing <= 3; failing++) {
        test_heap heap = {.fail_at = failing};
        vlk_options options = {.allocator = heap_allocator(&heap)};
        vlk_error error;
        doc = vlk_open(file.data, file.size, VLK_VERIFIED, &options, &error);
        cr_assert(failing == 3 ? doc != NULL : !doc && error.code == VLK_ERROR_MEMORY);
        cr_assert(!doc || heap.live < heap.peak);
        vlk_doc_free(doc);
        cr_assert_eq(heap.live, 0);
    }
    vlk_buffer_free(&file);
}

/* The writer sizes its tables for a small Value unless it writes the root. */
Test(resources, keys_and_shapes_beyond_the_writers_tables_are_still_stored_once)
{
    vlk_doc *outer = vlk_doc_new(NULL);
    vlk_value part = vlk_push(vlk_root(outer));
    for (int i = 0; i < 2 * 3000; i++) {
        char key[40];
        (void)snprintf(key, sizeof key, "%0*d", 1 + i % 30, i % 3000);
        vlk_set_int(vlk_pair(vlk_push(part), key), i);
    }
    vlk_buffer file = {0};
    cr_assert(vlk_write_value(part, &file, AS_BINARY, NULL));
    vlk_doc *loaded = doc_of_bytes(file.data, file.size);
    cr_assert(vlk_equal(vlk_root(loaded), part));
    cr_assert_eq(loaded->image.shape_count, 3000 + 1);
    cr_assert_eq(loaded->image.spellings - loaded->image.symbols, (1 + 3000) * VLK_SPAN_SIZE);
    vlk_buffer as_root = binary_of_doc(loaded);
    cr_assert(file.size == as_root.size && memcmp(file.data, as_root.data, file.size) == 0);
    vlk_buffer_free(&file);
    vlk_buffer_free(&as_root);
    vlk_doc_free(outer);
}

/* Until the last row, these take eight bytes each. In the file, most take one. */
Test(resources, a_packing_that_is_given_up_does_not_count_against_the_size_limit)
{
    static const char *const firsts[] = {"5000000000", "0.10000000000000001"};
    static const uint8_t row[500] = {0};
    for (size_t i = 0; i < VLK_COUNT_OF(firsts); i++) {
        vlk_doc *doc = vlk_doc_new(NULL);
        vlk_doc *first = doc_of_text(firsts[i]);
        for (int rows = 0; rows < 100; rows++)
            cr_assert(vlk_set_array(vlk_push(vlk_root(doc)), VLK_UINT8, row, sizeof row));
        cr_assert(vlk_copy(vlk_find_path(vlk_root(doc), "[0][0]"), vlk_root(first)) &&
                  vlk_set_null(vlk_find_path(vlk_root(doc), "[99][0]")));
        vlk_buffer file = {0};
        cr_assert(vlk_write(doc, &file, AS_BINARY, NULL));
        vlk_write_options options = {.encoding = VLK_ENCODING_BINARY, .max_size = file.size};
        vlk_error error;
        cr_assert(vlk_write(doc, &file, &options, &error), "%s", error.message);
        cr_assert_eq(file.size, options.max_size);
        options.max_size--;
        cr_assert(!vlk_write(doc, &file, &options, &error) && error.code == VLK_ERROR_TOO_LARGE);
        vlk_buffer_free(&file);
        vlk_doc_free(first);
        vlk_doc_free(doc);
    }
}

/* The mapping starts out unreadable, and each first touch of a page is counted here. */
static volatile sig_atomic_t pages_touched;
static size_t page_size;

static void open_page(int signal, siginfo_t *fault, void *context)
{
    (void)signal, (void)context;
    char *page = (char *)fault->si_addr - (uintptr_t)fault->si_addr % page_size;
    if (mprotect(page, page_size, PROT_READ) != 0)
        _exit(1);
    pages_touched++;
}

static FILE *file_of_100_mb(void)
{
    enum {
        ASSETS = 20000,
        ASSET_SIZE = 5000
    };
    static char filling[ASSET_SIZE];
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int i = 0; i < ASSETS; i++) {
        char key[32];
        (void)snprintf(key, sizeof key, "Asset%d", i);
        vlk_value asset = vlk_pair(vlk_root(doc), key);
        vlk_set_text(vlk_pair(asset, "Source"),
                     (vlk_text){memset(filling, 'x', ASSET_SIZE), ASSET_SIZE});
        vlk_set_array(vlk_pair(asset, "Place"), VLK_FLOAT, (float[]){1, (float)i, 3}, 3);
    }
    FILE *stream = tmpfile();
    cr_assert(stream && vlk_write_stream(doc, stream, AS_BINARY, NULL));
    vlk_doc_free(doc);
    return stream;
}

Test(resources, one_lookup_in_a_trusted_mapped_file_touches_a_few_pages)
{
    FILE *stream = file_of_100_mb();
    size_t size = (size_t)ftell(stream);
    cr_assert_gt(size, 100000000);
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    void *mapped = mmap(NULL, size, PROT_NONE, MAP_PRIVATE, fileno(stream), 0);
    cr_assert(mapped != MAP_FAILED); /* NOLINT(performance-no-int-to-ptr) */
    struct sigaction action = {.sa_sigaction = open_page, .sa_flags = SA_SIGINFO};
    cr_assert(sigaction(SIGSEGV, &action, NULL) == 0 && sigaction(SIGBUS, &action, NULL) == 0);

    vlk_doc *doc = vlk_open(mapped, size, VLK_TRUSTED, NULL, NULL);
    cr_assert_eq(pages_touched, 1);
    float found = vlk_ex_float(vlk_ex_path(vlk_explore(doc, NULL), "Asset12345.Place[1]"), 0);
    cr_assert(found == 12345);
    cr_assert_leq(pages_touched, 14, "%d", (int)pages_touched);
    vlk_doc_free(doc);
    cr_assert(munmap(mapped, size) == 0 && fclose(stream) == 0);
}
