/* The one block of memory that all of the engine's allocation comes from. */
#ifndef CR_ARENA_H
#define CR_ARENA_H

#include <stdbool.h>
#include <stddef.h>

bool arena_reserve(void);
char *arena_start(void);
size_t arena_capacity(void);
size_t arena_used(void);

/* Never reuse the memory handed out so far, so that later changes lie close together. */
void arena_seal(void);

/* After a restore, tells AddressSanitizer which bytes are in use. Sealed blocks change only with the base. */
void arena_poison(bool new_base);

#endif
