/* Asks the C library for POSIX and for large files. This works only ahead of every system header,
 * so the files that include it come first in sources.txt, and it is the first thing they include.
 */
#ifndef VLK_OS_FEATURE_MACROS_H
#define VLK_OS_FEATURE_MACROS_H

#ifndef _WIN32
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#endif
#ifndef _DARWIN_C_SOURCE
#define _DARWIN_C_SOURCE 1
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
/* Without this, a 32-bit stat fails on a file dated after 2038. */
#if !defined(_TIME_BITS) && _FILE_OFFSET_BITS == 64
#define _TIME_BITS 64
#endif
#endif

#endif
