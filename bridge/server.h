/* Freeciv's main loop, cut where it waits for input. */
#ifndef CR_SERVER_H
#define CR_SERVER_H

#include <stdint.h>

#include "player.h"

/* The player whose orders come from Python. */
extern struct player *our_seat;

/* Freeciv clears this when loading or saving fails, but declares it in no header. */
extern bool sg_success;

/* Readies the server, with no ruleset loaded. */
void boot_server(void);

/* Makes the map if there is none, and plays up to our first move. */
void begin_game(void);

/* Ends our move, and plays up to our next or to the end of the game. */
void play_turn(void);

bool game_is_over(void);
void reseed(uint32_t seed);

#endif
