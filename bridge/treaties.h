#ifndef CR_TREATIES_H
#define CR_TREATIES_H

#include "player.h"

/* If a guest has accepted a treaty with our seat, signs it or ends the meeting, and says why. */
void answer_treaty(struct player *guest);

/* Whether one player's offer to another stands: of a ceasefire if they are at war, and of peace under a ceasefire. */
bool offers_next_pact(struct player *from, struct player *to);

/* Accepts the other's offer of a ceasefire or of peace, or else makes that offer. False if they cannot meet. */
bool seek_pact(struct player *seat, struct player *other, bool peace);

#endif
