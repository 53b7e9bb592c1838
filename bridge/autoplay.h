#ifndef CR_AUTOPLAY_H
#define CR_AUTOPLAY_H

#include "exchange.h"

/* Whether the orders leave the seat to the built-in AI, at Hard. It then plays until other orders come. */
bool autoplays(struct cr_orders *orders, struct player *seat);

#endif
