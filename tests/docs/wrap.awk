# Makes a program of an example that has no main. Definitions stay at file scope.
{ lines[NR] = $0 }
/^(\{$|template )/ { in_definition = 1 }
in_definition && /^\}/ { in_definition = 0; outside = NR }
/^#include/ { outside = NR }

END {
    for (i = 1; i <= outside; i++)
        print lines[i]
    print "int main(void) {"
    print "setvbuf(stdout, NULL, _IONBF, 0);"
    print "vlk_error error;"
    print "vlk_doc *const doc = vlk_read_file(\"level.vlk\", NULL, &error);"
    print "{"
    for (; i <= NR; i++)
        print lines[i]
    print "}"
    print "vlk_doc_free(doc);"
    print "return 0; }"
}
