/* What an instruction set provides: a few functions of one block of text. The loops in prescan.h
 * and runs.h take them as constant arguments, so the compiler inlines them and each scanner
 * gets loops of its own from the one source. */
#ifndef VLK_SCAN_KERNELS_H
#define VLK_SCAN_KERNELS_H

#include "scan/lanes.h"
#include "scan/scan.h"

#include <string.h>

/* GCC for Windows misaligns 32-byte vectors on the stack, and Clang in MSVC's guise declares the
 * intrinsics only when a compiler flag asks for them. */
#if defined(VLK_SSE2) &&                                                                           \
    (defined(__GNUC__) ? defined(__clang__) || !defined(_WIN32) : !defined(__clang__))
#define VLK_AVX2 1
#endif
#if defined(VLK_AVX2) && defined(__GNUC__) && defined(__x86_64__)
#define VLK_AVX512 1
#endif

/* LLVM 18 to 21 have 512-bit vectors as a feature apart from AVX-512, which zig cc and -mno-evex512
 * turn off, so a function must ask for it. Every other version ignores a target attribute that
 * names it. Apple's Clang 17 is the first of its own numbering that is built on one of these. */
#if defined(__clang__) && __clang_major__ <= 21 &&                                                 \
    (__clang_major__ >= 18 || (defined(__apple_build_version__) && __clang_major__ == 17))
#define VLK_AVX512_BASE "avx512f,evex512"
#else
#define VLK_AVX512_BASE "avx512f"
#endif

/* GCC can refuse to force a function inline through its address, but inlines these unasked. */
#if defined(__clang__)
#define VLK_KERNEL VLK_INLINE
#else
#define VLK_KERNEL static inline
#endif

enum {
    VLK_BLOCK = 64,
    /* Whether a byte may stand where it does in UTF-8 depends on this many bytes before it. */
    VLK_LOOKBEHIND = 3
};

/* In a mask, bit i stands for byte i. */
typedef struct vlk__block {
    uint64_t newlines;
    uint64_t returns; /* empty unless CR is allowed */
    uint32_t newline_count;
    uint32_t controls;  /* not 0 if a byte below 0x20 is not tab, LF or an allowed CR */
    uint32_t non_ascii; /* not 0 if a byte is above 0x7F */
} vlk__block;

typedef struct vlk__utf8_block {
    uint32_t faults; /* not 0 if a byte cannot follow those before it */
    uint32_t continuations;
} vlk__utf8_block;

/* Copies a block, perhaps onto itself, and describes it. */
typedef vlk__block vlk__copy_kernel(const char *from, char *to, bool allow_cr);

/* Reads VLK_LOOKBEHIND bytes before the block. A character that is cut short is a fault of the
 * byte after it, which may be in the next block. */
typedef vlk__utf8_block vlk__utf8_kernel(const char *at);

/* The mask of `quote`, backslash and bytes below 0x20, over the width that it is passed with. */
typedef uint64_t vlk__stop_kernel(const char *at, char quote);

/* Each returns NULL if this build or this processor cannot run it. */
const vlk__scanner *vlk__avx512_scanner(void);
const vlk__scanner *vlk__avx2_scanner(void);
const vlk__scanner *vlk__sse2_scanner(void);
const vlk__scanner *vlk__neon_scanner(void);
const vlk__scanner *vlk__portable_scanner(void);

/* The last bytes of a text, too few for a block, where a kernel can read them. */
typedef struct vlk__short_block {
    char bytes[VLK_LANES + VLK_BLOCK];
} vlk__short_block;

/* Returns the block. Spaces follow the text: they are harmless, yet show up a character or a
 * CR LF that the end cuts short. */
VLK_INLINE char *vlk__fill_block(vlk__short_block *room, const char *at, size_t size, size_t behind)
{
    char *block = room->bytes + VLK_LANES;
    memset(room->bytes, ' ', sizeof room->bytes);
    if (size + behind > 0)
        memcpy(block - behind, at - behind, size + behind);
    return block;
}

#endif
