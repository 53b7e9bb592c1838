/* The pacts that a seat seeks, and its answer to a treaty that a person offers. That answer goes by the agent's own
 * orders, and by nothing hidden. */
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

static bool has_accepted(const struct Treaty *treaty, const struct player *player)
{
  return treaty != NULL && (treaty->plr0 == player ? treaty->accept0 : treaty->accept1);
}

/* A meeting stays open until one side ends it, however long the two have been out of contact. */
static bool offers(struct player *from, struct player *to, enum clause_type pact)
{
  const struct Treaty *treaty = find_treaty(from, to);

  return has_accepted(treaty, from) && clause_list_size(treaty->clauses) == 1
         && clause_list_front(treaty->clauses)->type == pact;
}

bool offers_next_pact(struct player *from, struct player *to)
{
  enum diplstate_type state = player_diplstate_get(from, to)->type;

  return (state == DS_WAR && offers(from, to, CLAUSE_CEASEFIRE)) || (state == DS_CEASEFIRE && offers(from, to, CLAUSE_PEACE));
}

bool seek_pact(struct player *seat, struct player *other, bool peace)
{
  enum clause_type pact = peace ? CLAUSE_PEACE : CLAUSE_CEASEFIRE;
  int number = player_number(other);

  if (offers(other, seat, pact)) {
    handle_diplomacy_accept_treaty_req(seat, number);
    return true;
  }
  if (!could_meet_with_player(seat, other)) {
    return false;
  }
  /* Our offer would replace theirs, or what a person is still drawing up. */
  if (offers_next_pact(other, seat) || (other->is_connected && find_treaty(seat, other) != NULL)
      || pplayer_can_make_treaty(seat, other, peace ? DS_PEACE : DS_CEASEFIRE) != DIPL_OK) {
    return true;
  }
  handle_diplomacy_cancel_meeting_req(seat, number);
  handle_diplomacy_init_meeting_req(seat, number);
  handle_diplomacy_create_clause_req(seat, number, player_number(seat), pact, 0);
  /* The built-in AI answers at once or never. */
  if (is_ai(other) && !offers(other, seat, pact)) {
    handle_diplomacy_cancel_meeting_req(seat, number);
  } else {
    handle_diplomacy_accept_treaty_req(seat, number);
  }
  return true;
}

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

  if (!has_accepted(treaty, guest)) {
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
