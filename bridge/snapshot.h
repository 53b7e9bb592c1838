/* Copies of the engine's whole state: the library's static data and the arena. */
#ifndef CR_SNAPSHOT_H
#define CR_SNAPSHOT_H

#include <stdbool.h>

/* Goes back to the snapshot given to cr_mark. False if there is none, or it cannot be mapped. */
bool restore_mark(void);

#endif
