#include "fc_config.h"

#include "actions.h"
#include "combat.h"
#include "movement.h"

#include "hand_gen.h"
#include "unithand.h"

#include "versions.h"

bv_extras remembered_extras(const struct player_tile *memory)
{
  return memory->extras;
}

enum unit_activity activity_on(const struct tile *tile, enum unit_activity activity)
{
  (void) tile;
  return activity;
}

enum unit_activity ordered_activity(const struct unit *unit)
{
  return unit->activity == ACTIVITY_FORTIFIED ? ACTIVITY_FORTIFYING : unit->activity;
}

bool could_do_at(const struct unit *unit, enum unit_activity activity, struct extra_type *product, struct tile *tile)
{
  return can_unit_do_activity_targeted_at(unit, activity, product, tile);
}

bool could_found_at(const struct unit *unit, const struct tile *tile)
{
  return city_can_be_built_here(tile, unit);
}

bool can_step_to(const struct unit *unit, const struct tile *tile)
{
  return unit_move_to_tile_test(unit, ACTIVITY_IDLE, unit_tile(unit), tile, FALSE, NULL, FALSE) == MR_OK;
}

bool can_found_here(const struct unit *unit)
{
  return is_action_enabled_unit_on_tile(ACTION_FOUND_CITY, unit, unit_tile(unit));
}

action_id attack_on(struct unit *unit, struct tile *tile)
{
  return is_action_enabled_unit_on_units(ACTION_ATTACK, unit, tile) ? ACTION_ATTACK : ACTION_NONE;
}

action_id conquest_of(struct unit *unit, struct city *city)
{
  return is_action_enabled_unit_on_city(ACTION_CONQUER_CITY, unit, city) ? ACTION_CONQUER_CITY : ACTION_NONE;
}

double chance_against(struct unit *unit, struct tile *tile, action_id attack)
{
  (void) attack;
  return unit_win_chance(unit, get_defender(unit, tile));
}

void set_activity(struct unit *unit, enum unit_activity activity, struct extra_type *product)
{
  handle_unit_change_activity(unit_owner(unit), unit->id, activity, product != NULL ? extra_number(product) : EXTRA_NONE);
}

void start_auto_settling(struct unit *unit)
{
  handle_unit_autosettlers(unit_owner(unit), unit->id);
}

void board(struct unit *unit, struct unit *ship)
{
  handle_unit_load(unit_owner(unit), unit->id, ship->id, tile_index(unit_tile(unit)));
}

bool step_to(struct unit *unit, struct tile *tile)
{
  return unit_move_handling(unit, tile, FALSE, TRUE, NULL);
}
