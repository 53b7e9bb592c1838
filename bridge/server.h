/* Freeciv's main loop, cut where it waits for input. */
#ifndef CR_SERVER_H
#define CR_SERVER_H

#include <stdint.h>

#include "seats.h"

/* Freeciv clears this when loading or saving fails, but declares it in no header. */
extern bool sg_success;

/* Readies the server, with no ruleset loaded. */
void boot_server(void);

/* Makes the map if there is none, and plays up to the first move of a seat. */
void begin_game(void);

/* Ends the seats' move, and plays up to their next or to the end of the game. */
void play_turn(void);

/* Whether Freeciv has ended the game, or no seat is alive. */
bool game_is_over(void);
void reseed(uint32_t seed);

#endif
