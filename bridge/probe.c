/* The engine's own answers about one step of one unit, to check the fast simulator against. */
#include "fc_config.h"

#include "actions.h"
#include "combat.h"
#include "game.h"
#include "map.h"
#include "movement.h"

#include "guard.h"

/* Fills `answers` with the step's cost, or -1 if it is not legal, and the chance of winning an attack there,
 * or -1 if none can be made. */
CR_EXPORT int cr_probe_step(int unit_id, int tile_index, double answers[2])
{
  CR_GUARD();
  struct unit *unit = game_unit_by_number(unit_id);
  struct tile *tile = index_to_tile(tile_index);

  if (unit == NULL || tile == NULL) {
    fail("there is no unit %d or no tile %d", unit_id, tile_index);
  }
  answers[0] = unit_move_to_tile_test(unit, ACTIVITY_IDLE, unit_tile(unit), tile, FALSE, NULL, FALSE) == MR_OK
               ? map_move_cost_unit(unit, tile) : -1;
  answers[1] = unit_list_size(tile->units) > 0 && is_action_enabled_unit_on_units(ACTION_ATTACK, unit, tile)
               ? unit_win_chance(unit, get_defender(unit, tile)) : -1;
  return 0;
}
