/* An inspector, which serves both the C and the C++ version of this sample. */
#ifndef SCENE_PRINT_H
#define SCENE_PRINT_H

#include <valkor/bind.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Prints every value of the object, as an editor would show it. */
bool print_object(vlk_binder *binder, const vlk_table *table, void *object);

#ifdef __cplusplus
}
#endif

#endif
