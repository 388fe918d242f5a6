/* resave IN OUT: reads a file and saves it, unedited, under another name. */
#include <valkor/valkor.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    vlk_error error;
    vlk_doc *doc = vlk_read_file(argv[1], NULL, &error);
    bool saved = doc && vlk_write_file(doc, argv[2], NULL, &error);
    if (!saved)
        fprintf(stderr, "%s\n", error.message);
    vlk_doc_free(doc);
    return saved ? 0 : 1;
}
