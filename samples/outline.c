/* Walks a file whose shape it does not know, and lists each container by line and path. */
#include <valkor/valkor.h>

static void outline(vlk_value value)
{
    vlk_form form = vlk_form_of(value);
    if (form == VLK_TRUE_VALUE)
        return;

    char path[256];
    vlk_path(value, path, sizeof path);
    printf("%4u  %s  %s: %zu\n", (unsigned)vlk_locate(value).line, path,
           form == VLK_VALUE_ARRAY ? "Values" : "Pairs", vlk_size(value));

    for (size_t i = 0; i < vlk_size(value); i++)
        outline(vlk_at(value, i));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: sample-outline FILE\n", stderr);
        return 2;
    }

    vlk_error error;
    vlk_doc *doc = vlk_read_file(argv[1], NULL, &error);
    if (!doc) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    outline(vlk_root(doc));
    vlk_doc_free(doc);
    return 0;
}
