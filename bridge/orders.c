/* A turn's Orders, given through the handlers that a client's packets reach. */
#include "fc_config.h"

#include <stdlib.h>

#include "game.h"
#include "government.h"
#include "research.h"

#include "hand_gen.h"

#include "exchange.h"
#include "treaties.h"

static bool sell(struct player *seat, struct city *city, int product)
{
  if (product < CR_FIRST_BUILDING || product >= CR_FIRST_BUILDING + improvement_count() || city->did_sell) {
    return FALSE;
  }
  handle_city_sell(seat, city->id, product - CR_FIRST_BUILDING);
  return city->did_sell;
}

static bool give_city_order(struct player *seat, struct city *city, const struct cr_order *order)
{
  if (order->action == CR_ACTION_BUILD) {
    bool is_unit = order->target < CR_FIRST_BUILDING;
    int index = is_unit ? order->target : order->target - CR_FIRST_BUILDING;

    if (index < 0 || index >= (is_unit ? utype_count() : improvement_count())) {
      return FALSE;
    }
    struct universal product = universal_by_number(is_unit ? VUT_UTYPE : VUT_IMPROVEMENT, index);

    handle_city_change(seat, city->id, product.kind, index);
    return are_universals_equal(&city->production, &product);
  }
  if (order->action == CR_ACTION_BUY) {
    handle_city_buy(seat, city->id);
    return city->did_buy;
  }
  if (order->action == CR_ACTION_SELL) {
    return sell(seat, city, order->target);
  }
  if (order->target < O_FOOD || order->target > O_TRADE) {
    return FALSE;
  }
  set_standing_order(city->id, CR_ACTION_FOCUS, order->target);
  return TRUE;
}

static struct player *player_named_by(const struct cr_order *order)
{
  return order->target >= 0 && order->target < player_slot_count() ? player_by_number(order->target) : NULL;
}

static bool declare_war(struct player *seat, struct player *other)
{
  if (other == NULL || pplayers_allied(seat, other) || pplayer_can_cancel_treaty(seat, other) != DIPL_OK) {
    return FALSE;
  }
  handle_diplomacy_cancel_pact(seat, player_number(other), CLAUSE_CEASEFIRE);
  return pplayers_at_war(seat, other);
}

static bool give_order(struct player *seat, const struct cr_order *order)
{
  int target = order->target;

  if (CR_IN_FOR_A_UNIT(order->action)) {
    struct unit *unit = player_unit_by_number(seat, order->actor);

    return unit != NULL && give_unit_order(unit, order);
  }
  switch (order->action) {
  case CR_ACTION_CONTINUE:
    return TRUE;
  case CR_ACTION_BUILD: case CR_ACTION_BUY: case CR_ACTION_FOCUS: case CR_ACTION_SELL:
    return player_city_by_number(seat, order->actor) != NULL
           && give_city_order(seat, player_city_by_number(seat, order->actor), order);
  case CR_ACTION_RESEARCH:
    if (target <= A_NONE || target >= advance_count()
        || research_invention_state(research_get(seat), target) != TECH_PREREQS_KNOWN) {
      return FALSE;
    }
    handle_player_research(seat, target);
    return TRUE;
  case CR_ACTION_REVOLUTION:
    if (target < 0 || target >= government_count() || !can_change_to_government(seat, government_by_number(target))) {
      return FALSE;
    }
    handle_player_change_government(seat, target);
    return TRUE;
  case CR_ACTION_RATES:
    if (target < 0 || target > 100 || order->detail < 0 || order->detail > 100) {
      return FALSE;
    }
    handle_player_rates(seat, target, order->detail, 100 - target - order->detail);
    return seat->economic.tax == target && seat->economic.luxury == order->detail;
  case CR_ACTION_DECLARE_WAR:
    return declare_war(seat, player_named_by(order));
  case CR_ACTION_CEASEFIRE: case CR_ACTION_PEACE:
    return player_named_by(order) != NULL && seek_pact(seat, player_named_by(order), order->action == CR_ACTION_PEACE);
  default:
    return FALSE;
  }
}

static int ascending(const void *first, const void *second)
{
  return *(const int *) first - *(const int *) second;
}

static void give_orders(struct cr_orders *orders, struct player *seat, bool treaties)
{
  for (int i = 0; i < MIN(orders->count, CR_MAX_ORDERS); i++) {
    if (CR_IN_TREATIES(orders->given[i].action) == treaties) {
      orders->refused += !give_order(seat, &orders->given[i]);
    }
  }
}

void apply_orders(struct cr_orders *orders, struct player *seat)
{
  int count = 0, ids[unit_list_size(seat->units) + 1];

  orders->refused = 0;
  give_orders(orders, seat, FALSE);
  unit_list_iterate(seat->units, unit) {
    ids[count++] = unit->id;
  } unit_list_iterate_end;
  qsort(ids, count, sizeof(*ids), ascending);
  for (int i = 0; i < count; i++) {
    carry_out(seat, ids[i]);
  }
  /* A move can make the contact that a treaty needs. */
  give_orders(orders, seat, TRUE);
  place_citizens(seat);
}
