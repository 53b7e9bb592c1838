#ifndef CR_TREATIES_H
#define CR_TREATIES_H

#include "player.h"

/* If a guest has accepted a treaty with our seat, signs it or ends the meeting, and says why. */
void answer_treaty(struct player *guest);

#endif
