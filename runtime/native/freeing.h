/* Freeing a program of any depth on a stack of any size. */

#ifndef STUBGEN_FREEING_H
#define STUBGEN_FREEING_H

#include "core.h"

/* Free the nodes of `type` here from now on. They hold nothing but their fields. */
void take_over_freeing(PyTypeObject *type);

#endif
