/* Put before each file, this makes Clang take the branches that are meant for MSVC, and refuse GNU
 * extensions. MinGW's own headers need those, so they are all read first. So are the macros of
 * windows.h, such as `near` and `small`, as they would be in an engine's unity build. */
#ifndef VLK_CROSS_LIKE_MSVC_H
#define VLK_CROSS_LIKE_MSVC_H

#include <windows.h>

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <immintrin.h>
#include <intrin.h>
#include <inttypes.h>
#include <io.h>
#include <limits.h>
#include <math.h>
#include <process.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>
#include <wchar.h>

#undef __GNUC__
#undef __clang__
#undef __MINGW32__
#undef __SIZEOF_INT128__
#undef __BYTE_ORDER__
#undef __SSE2__
#undef __x86_64__
#undef __forceinline
#define _MSC_VER 1930
/* Clang has an intrin.h of its own for MSVC, which clashes with the one read above. */
#define __INTRIN_H

#pragma GCC poison __attribute__ __int128 __extension__ __typeof__ ssize_t strcasecmp strncasecmp

#endif
