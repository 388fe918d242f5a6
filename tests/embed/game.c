/* What each way of embedding builds: a program that loads a level. */
#include <valkor/valkor.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    vlk_error error;
    vlk_doc *doc = vlk_read_file(argv[1], NULL, &error);
    if (!doc) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    vlk_explorer level = vlk_explore(doc, NULL);
    printf("%s %zu %g %s\n", vlk_ex_string(vlk_ex_key(level, "Name"), ""),
           vlk_ex_size(vlk_ex_key(level, "Entities")),
           vlk_ex_double(vlk_ex_key(level, "Gravity"), 0), vlk_version());
    vlk_doc_free(doc);
    return 0;
}
