/* Our seat's answer to a treaty that a person offers. It goes by the agent's own orders, and by nothing hidden. */
#include "fc_config.h"

#include "treaties.h"

#include "diptreaty.h"
#include "game.h"
#include "map.h"

#include "diplhand.h"
#include "hand_gen.h"
#include "notify.h"

#include "exchange.h"
#include "seats.h"
#include "versions.h"

static bool is_held_by(const struct tile *tile, const struct player *guest)
{
  if (tile_city(tile) != NULL) {
    return city_owner(tile_city(tile)) == guest;
  }
  unit_list_iterate(tile->units, unit) {
    if (unit_owner(unit) == guest && can_player_see_unit(our_seat, unit)) {
      return true;
    }
  } unit_list_iterate_end;
  return false;
}

static bool is_attacking(struct player *guest)
{
  unit_list_iterate(our_seat->units, unit) {
    struct cr_order order = standing_order(unit->id);

    if ((order.action == CR_ACTION_CHASE && player_unit_by_number(guest, order.target) != NULL)
        || (order.action == CR_ACTION_ATTACK && is_held_by(ON_MAP(index_to_tile, order.target), guest))) {
      return true;
    }
  } unit_list_iterate_end;
  return false;
}

/* NULL if there is none. */
static const char *objection(const struct Clause *clause, struct player *guest)
{
  switch (clause->type) {
  case CLAUSE_CEASEFIRE: case CLAUSE_PEACE:
    return is_attacking(guest) ? "our army is marching on you" : NULL;
  case CLAUSE_ALLIANCE:
    return "we make no alliances";
  case CLAUSE_EMBASSY:
    return NULL;
  default:
    return clause->from == guest ? NULL : "we give nothing but an embassy";
  }
}

void answer_treaty(struct player *guest)
{
  const struct Treaty *treaty = find_treaty(guest, our_seat);

  if (treaty == NULL || !(treaty->plr0 == guest ? treaty->accept0 : treaty->accept1)) {
    return;
  }
  clause_list_iterate(treaty->clauses, clause) {
    const char *reason = objection(clause, guest);

    if (reason != NULL) {
      notify_player(guest, NULL, E_DIPLOMACY, ftc_chat_private, "%s declines: %s.", player_name(our_seat), reason);
      handle_diplomacy_cancel_meeting_req(our_seat, player_number(guest));
      return;
    }
  } clause_list_iterate_end;
  handle_diplomacy_accept_treaty_req(our_seat, player_number(guest));
}
