#include "fc_config.h"

#include <string.h>

#include "actions.h"
#include "combat.h"
#include "movement.h"

#include "hand_gen.h"
#include "unithand.h"

#include "versions.h"

bv_extras remembered_extras(const struct player_tile *memory)
{
  bv_extras extras = {0};

  memcpy(extras.vec, memory->extras.vec, _BV_BYTES(memory->extras.bits));
  return extras;
}

/* Irrigating or mining that changes the terrain is an activity of its own here. */
enum unit_activity activity_on(const struct tile *tile, enum unit_activity activity)
{
  const struct terrain *terrain = tile_terrain(tile);

  return activity == ACTIVITY_IRRIGATE && job_result(terrain, CR_JOB_IRRIGATE) != terrain ? ACTIVITY_CULTIVATE
         : activity == ACTIVITY_MINE && job_result(terrain, CR_JOB_MINE) != terrain ? ACTIVITY_PLANT : activity;
}

enum unit_activity ordered_activity(const struct unit *unit)
{
  switch (unit->activity) {
  case ACTIVITY_FORTIFIED:
    return ACTIVITY_FORTIFYING;
  case ACTIVITY_CULTIVATE:
    return ACTIVITY_IRRIGATE;
  case ACTIVITY_PLANT:
    return ACTIVITY_MINE;
  default:
    return unit->activity;
  }
}

/* Freeciv answers only for the tile that a unit is on. */
bool could_do_at(const struct unit *unit, enum unit_activity activity, struct extra_type *product, struct tile *tile)
{
  struct unit there = *unit;

  there.tile = tile;
  return (product != NULL || !activity_requires_target(activity))
         && can_unit_do_activity_targeted_at(&wld.map, &there, activity, product, tile);
}

bool could_found_at(const struct unit *unit, const struct tile *tile)
{
  return city_can_be_built_here(&wld.map, tile, unit, FALSE);
}

bool can_step_to(const struct unit *unit, const struct tile *tile)
{
  return unit_move_to_tile_test(&wld.map, unit, ACTIVITY_IDLE, unit_tile(unit), tile, FALSE, TRUE, NULL, FALSE) == MR_OK;
}

bool can_found_here(const struct unit *unit)
{
  return is_action_enabled_unit_on_tile(&wld.map, ACTION_FOUND_CITY, unit, unit_tile(unit), NULL);
}

action_id attack_on(struct unit *unit, struct tile *tile)
{
  action_id ransom = select_actres_action_unit_on_stack(&wld.map, ACTRES_COLLECT_RANSOM, unit, tile);

  return ransom != ACTION_NONE ? ransom : (action_id) select_actres_action_unit_on_stack(&wld.map, ACTRES_ATTACK, unit, tile);
}

action_id conquest_of(struct unit *unit, struct city *city)
{
  return select_actres_action_unit_on_city(&wld.map, ACTRES_CONQUER_CITY, unit, city);
}

double chance_against(struct unit *unit, struct tile *tile, action_id attack)
{
  const struct action *action = action_by_number(attack);

  return unit_win_chance(&wld.map, unit, get_defender(&wld.map, unit, tile, action), action);
}

void set_activity(struct unit *unit, enum unit_activity activity, struct extra_type *product)
{
  struct player *owner = unit_owner(unit);

  if (activity == ACTIVITY_EXPLORE) {
    handle_unit_server_side_agent_set(owner, unit->id, SSA_AUTOEXPLORE);
    return;
  }
  if (is_automatic(unit)) {
    handle_unit_server_side_agent_set(owner, unit->id, SSA_NONE);
  }
  handle_unit_change_activity(owner, unit->id, activity, product != NULL ? extra_number(product) : EXTRA_NONE);
}

void start_auto_settling(struct unit *unit)
{
  handle_unit_server_side_agent_set(unit_owner(unit), unit->id, SSA_AUTOSETTLER);
}

void board(struct unit *unit, struct unit *ship)
{
  action_by_result_iterate(action, ACTRES_TRANSPORT_BOARD) {
    if (is_action_enabled_unit_on_unit(&wld.map, action->id, unit, ship)) {
      unit_perform_action(unit_owner(unit), unit->id, ship->id, NO_TARGET, "", action->id, ACT_REQ_PLAYER);
      return;
    }
  } action_by_result_iterate_end;
}

bool step_to(struct unit *unit, struct tile *tile)
{
  return unit_move_handling(unit, tile, TRUE);
}
