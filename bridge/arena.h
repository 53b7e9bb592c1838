/* The one block of memory that all of the engine's allocation comes from. */
#ifndef CR_ARENA_H
#define CR_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#define ARENA_CAPACITY ((size_t) 768 << 20)

bool arena_reserve(void);
char *arena_start(void);
size_t arena_used(void);

/* Never reuse the memory handed out so far, so that later changes lie close together. */
void arena_seal(void);

#endif
