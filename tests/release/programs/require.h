/* The one assertion of these programs. They are compiled against the headers of every release, so
 * they may use only what the first release has. */
#ifndef VLK_RELEASE_REQUIRE_H
#define VLK_RELEASE_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(1)))

#endif
