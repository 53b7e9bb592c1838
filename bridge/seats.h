/* The seats: players whom the built-in AI does not play. An ordinary game has one. */
#ifndef CR_SEATS_H
#define CR_SEATS_H

#include "player.h"

/* The seat that orders, exports and the status are for. */
extern struct player *our_seat;

/* People play so many of the first seats through clients. Python gives the orders of all the others. */
extern int guest_count;

/* The user name of the agent's seat in a hosted game, and so in its saves. Freeciv lets nobody log in under it. */
#define AGENT_USER_NAME "<civreader>"

extern int seat_count;

/* In the order in which they were taken. NULL if the player has been removed. */
struct player *seat_at(int index);

#endif
