/* Lends our seat to the built-in AI in the middle of a game, as the server's command aitoggle would. */
#include "fc_config.h"

#include "autoplay.h"

#include "ai.h"
#include "player.h"

#include "plrhand.h"

/* Mirrored in engine/access.py. */
#define AUTOPLAY 1000

static bv_player lent;

bool autoplays(struct cr_orders *orders, struct player *seat)
{
  bool wanted = orders->count == 1 && orders->given[0].action == AUTOPLAY;

  if (wanted && is_human(seat)) {
    BV_SET(lent, player_index(seat));
    player_set_to_ai_mode(seat, AI_LEVEL_HARD);
    /* In later turns it moves as the turn begins, like the other players that it has. */
    CALL_PLR_AI_FUNC(first_activities, seat, seat);
  } else if (!wanted && BV_ISSET(lent, player_index(seat))) {
    BV_CLR(lent, player_index(seat));
    player_set_under_human_control(seat);
  }
  orders->refused = 0;
  return wanted;
}
