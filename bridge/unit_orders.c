/* Our units' orders, carried out through the handlers that a client's packets reach. model/obeying.py is the
 * fast simulator's counterpart. */
#include "fc_config.h"

#include "actions.h"
#include "game.h"
#include "map.h"
#include "movement.h"

#include "citytools.h"
#include "maphand.h"
#include "unithand.h"
#include "unittools.h"

#include "exchange.h"
#include "versions.h"

static const enum unit_activity activities[] = {
  [CR_ACTION_FORTIFY] = ACTIVITY_FORTIFYING, [CR_ACTION_SENTRY] = ACTIVITY_SENTRY,
  [CR_ACTION_IRRIGATE] = ACTIVITY_IRRIGATE, [CR_ACTION_MINE] = ACTIVITY_MINE, [CR_ACTION_ROAD] = ACTIVITY_GEN_ROAD,
  [CR_ACTION_TRANSFORM] = ACTIVITY_TRANSFORM, [CR_ACTION_EXPLORE] = ACTIVITY_EXPLORE,
};

struct cr_order current_order(const struct unit *unit)
{
  struct cr_order order = standing_order(unit->id);
  enum unit_activity activity = ordered_activity(unit);

  if (order.action == CR_ACTION_IDLE) {
    order.target = tile_index(unit_tile(unit));
    for (int action = 0; action < (int) ARRAY_SIZE(activities); action++) {
      order.action = CR_IN_ACTIVITIES(action) && activities[action] == activity ? action : order.action;
    }
  }
  return order;
}

/* The extra that a job would build; NULL for any other activity. */
static struct extra_type *product_of(struct unit *unit, int action, struct tile *tile)
{
  struct terrain *terrain = tile_terrain(tile);
  bool builds = action == CR_ACTION_ROAD
                || (action == CR_ACTION_IRRIGATE && job_result(terrain, CR_JOB_IRRIGATE) == terrain)
                || (action == CR_ACTION_MINE && job_result(terrain, CR_JOB_MINE) == terrain);

  return builds ? next_extra_for_tile(tile, activity_to_extra_cause(activities[action]), unit_owner(unit), unit) : NULL;
}

/* Whether the unit must act without knowing what is on a tile. */
static bool is_fogged(const struct unit *unit, const struct cr_order *order, const struct tile *tile)
{
  return order->detail == CR_KNOWN_LAND && !map_is_known_and_seen(tile, unit_owner(unit), V_MAIN);
}

static struct tile *goal_of(const struct unit *unit, const struct cr_order *order)
{
  if (order->action == CR_ACTION_CHASE || order->action == CR_ACTION_BOARD) {
    struct unit *other = game_unit_by_number(order->target);
    bool lost = other == NULL || (order->detail == CR_KNOWN_LAND && !can_player_see_unit(unit_owner(unit), other));

    return lost ? NULL : unit_tile(other);
  }
  struct tile *tile = ON_MAP(index_to_tile, order->target);
  bool abandoned = tile != NULL && order->action == CR_ACTION_ATTACK && !is_fogged(unit, order, tile)
                   && !is_enemy_city_tile(tile, unit_owner(unit)) && !is_enemy_unit_tile(tile, unit_owner(unit));

  return abandoned ? NULL : tile;
}

static bool perform(struct unit *unit, int target, const char *name, action_id action)
{
  return unit_perform_action(unit_owner(unit), unit->id, target, NO_TARGET, name, action, ACT_REQ_PLAYER);
}

/* Freeciv's action for an order that is done to a city. */
static action_id action_on_city(const struct unit *unit, int action)
{
  static const action_id actions[] = {
    [CR_ACTION_DISBAND] = ACTION_DISBAND_UNIT_RECOVER, [CR_ACTION_UPGRADE] = ACTION_UPGRADE_UNIT,
    [CR_ACTION_REHOME] = ACTION_HOME_CITY, [CR_ACTION_JOIN] = ACTION_JOIN_CITY,
    [CR_ACTION_HELP_WONDER] = ACTION_HELP_WONDER, [CR_ACTION_TRADE_ROUTE] = ACTION_TRADE_ROUTE,
    [CR_ACTION_EMBASSY] = ACTION_ESTABLISH_EMBASSY_STAY,
  };

  return action == CR_ACTION_EMBASSY && unit_can_do_action(unit, ACTION_ESTABLISH_EMBASSY) ? ACTION_ESTABLISH_EMBASSY
                                                                                           : actions[action];
}

static bool can_do_to(const struct unit *unit, int action, const struct city *city)
{
  return city != NULL && ON_MAP(is_action_enabled_unit_on_city, action_on_city(unit, action), unit, city)
         && (action != CR_ACTION_EMBASSY || !player_has_real_embassy(unit_owner(unit), city_owner(city)));
}

static bool do_to(struct unit *unit, int action, const struct city *city)
{
  return can_do_to(unit, action, city) && perform(unit, city->id, "", action_on_city(unit, action));
}

/* A unit that is disbanded in a city gives it shields, if it can use any. */
static bool do_at_once(struct unit *unit, int action)
{
  const struct city *city = tile_city(unit_tile(unit));

  if (action == CR_ACTION_DISBAND && !can_do_to(unit, action, city)) {
    return ON_MAP(is_action_enabled_unit_on_self, ACTION_DISBAND_UNIT, unit)
           && perform(unit, unit->id, "", ACTION_DISBAND_UNIT);
  }
  return do_to(unit, action, city);
}

/* On known land alone, a refusal must not tell what is inside a foreign city. */
static bool could_visit(const struct unit *unit, const struct cr_order *order, struct tile *goal)
{
  const struct city *city = tile_city(goal);
  struct unit there = *unit;

  if (is_fogged(unit, order, goal)
      || (order->detail == CR_KNOWN_LAND && city != NULL && city_owner(city) != unit_owner(unit))) {
    return unit_can_do_action(unit, action_on_city(unit, order->action));
  }
  there.tile = goal;
  there.transporter = NULL;
  there.moves_left = SINGLE_MOVE;
  return can_do_to(&there, order->action, city);
}

/* Whether the unit could do this if it were at its goal now. */
static bool is_legal(struct unit *unit, const struct cr_order *order)
{
  struct tile *goal = goal_of(unit, order);

  if (CR_IN_AT_A_CITY(order->action)) {
    return goal != NULL && could_visit(unit, order, goal);
  }
  switch (order->action) {
  case CR_ACTION_IDLE:
    return TRUE;
  case CR_ACTION_EXPLORE:
    return ON_MAP(can_unit_do_activity, unit, ACTIVITY_EXPLORE);
  case CR_ACTION_AUTO_SETTLE:
    return can_unit_do_autosettlers(unit);
  case CR_ACTION_GO:
    return goal != NULL;
  case CR_ACTION_ATTACK: case CR_ACTION_CHASE:
    return goal != NULL && (is_attack_unit(unit) || unit_can_do_action(unit, ACTION_CONQUER_CITY));
  case CR_ACTION_BOARD:
    return goal != NULL && can_unit_transport(game_unit_by_number(order->target), unit);
  case CR_ACTION_FOUND:
    return goal != NULL && unit_can_do_action(unit, ACTION_FOUND_CITY)
           && (is_fogged(unit, order, goal) || could_found_at(unit, goal));
  case CR_ACTION_FORTIFY:
    return goal != NULL
           && (unit->activity == ACTIVITY_FORTIFIED || is_fogged(unit, order, goal)
               || could_do_at(unit, ACTIVITY_FORTIFYING, NULL, goal));
  default:
    return goal != NULL
           && (is_fogged(unit, order, goal)
               || could_do_at(unit, activity_on(goal, activities[order->action]),
                              product_of(unit, order->action, goal), goal));
  }
}

bool give_unit_order(struct unit *unit, const struct cr_order *order)
{
  struct cr_order current = current_order(unit);
  bool unchanged = order->action == CR_ACTION_AUTO_SETTLE ? is_automatic(unit) && current.action != CR_ACTION_EXPLORE
                   : order->action == current.action && order->target == current.target && !is_automatic(unit);

  if (CR_IN_AT_ONCE(order->action)) {
    return do_at_once(unit, order->action);
  }
  if (unchanged) {
    return TRUE;
  }
  if (!is_legal(unit, order)) {
    return FALSE;
  }
  if (unit_has_orders(unit)) {
    free_unit_orders(unit);
  }
  set_activity(unit, ACTIVITY_IDLE, NULL);
  set_standing_order(unit->id, order->action, order->action == CR_ACTION_EXPLORE || order->action == CR_ACTION_AUTO_SETTLE
                                              ? 0 : order->target);
  if (order->detail == CR_KNOWN_LAND) {
    keep_to_known_land(unit->id);
  }
  return TRUE;
}

static void arrive(struct unit *unit, const struct cr_order *order)
{
  struct tile *tile = unit_tile(unit);

  if (order->action == CR_ACTION_FOUND && unit->moves_left == 0) {
    return;
  }
  set_standing_order(unit->id, CR_ACTION_IDLE, 0);
  if (order->action == CR_ACTION_FOUND) {
    if (can_found_here(unit)) {
      perform(unit, tile_index(tile), city_name_suggestion(unit_owner(unit), tile), ACTION_FOUND_CITY);
    }
  } else if (order->action == CR_ACTION_BOARD) {
    board(unit, game_unit_by_number(order->target));
  } else if (order->action == CR_ACTION_AUTO_SETTLE) {
    start_auto_settling(unit);
  } else if (CR_IN_ACTIVITIES(order->action)) {
    set_activity(unit, activity_on(tile, activities[order->action]), product_of(unit, order->action, tile));
  }
}

/* One blow at a neighbouring tile, or the walk into it if it is an empty city. */
static void strike(struct unit *unit, struct tile *tile)
{
  int id = unit->id;
  bool empty = unit_list_size(tile->units) == 0;
  action_id action = empty ? conquest_of(unit, tile_city(tile)) : attack_on(unit, tile);

  set_standing_order(id, CR_ACTION_IDLE, 0);
  if (action != ACTION_NONE && empty) {
    perform(unit, tile_city(tile)->id, "", action);
  } else if (action != ACTION_NONE) {
    perform(unit, tile_index(tile), "", action);
    if (unit_is_alive(id) && tile_city(tile) != NULL && unit_list_size(tile->units) == 0) {
      set_standing_order(id, CR_ACTION_ATTACK, tile_index(tile));
    }
  }
}

void carry_out(struct player *seat, int unit_id)
{
  for (struct unit *unit; (unit = player_unit_by_number(seat, unit_id)) != NULL;) {
    struct cr_order order = standing_order(unit_id);
    bool automatic = order.action == CR_ACTION_EXPLORE || order.action == CR_ACTION_AUTO_SETTLE;
    bool attacking = order.action == CR_ACTION_ATTACK || order.action == CR_ACTION_CHASE;
    struct tile *goal = automatic ? unit_tile(unit) : goal_of(unit, &order), *next;

    if (order.action == CR_ACTION_IDLE) {
      return;
    }
    if (CR_IN_AT_A_CITY(order.action) && real_map_distance(goal, unit_tile(unit)) <= 1) {
      if (unit->moves_left > 0) {
        set_standing_order(unit_id, CR_ACTION_IDLE, 0);
        do_to(unit, order.action, tile_city(goal));
      }
      return;
    }
    if (goal == unit_tile(unit)) {
      arrive(unit, &order);
      return;
    }
    if (unit->moves_left == 0) {
      return;
    }
    /* Cargo is put on sentry duty whenever its ship moves. */
    set_activity(unit, ACTIVITY_IDLE, NULL);
    if (goal != NULL && attacking && is_tiles_adjacent(unit_tile(unit), goal)) {
      strike(unit, goal);
    } else if (goal == NULL || (next = next_tile(unit, goal, order.detail == CR_KNOWN_LAND)) == NULL
               || !step_to(unit, next)) {
      set_standing_order(unit_id, CR_ACTION_IDLE, 0);
    }
  }
}
