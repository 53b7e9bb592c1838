/* The engine's own answers about one step of one unit, to check the fast simulator against. */
#include "fc_config.h"

#include "actions.h"
#include "game.h"
#include "map.h"
#include "movement.h"

#include "guard.h"
#include "versions.h"

/* Fills `answers` with the step's cost, or -1 if it is not legal, and the chance of winning an attack there,
 * or -1 if none can be made. */
CR_EXPORT int cr_probe_step(int unit_id, int tile_index, double answers[2])
{
  CR_GUARD();
  struct unit *unit = game_unit_by_number(unit_id);
  struct tile *tile = ON_MAP(index_to_tile, tile_index);

  if (unit == NULL || tile == NULL) {
    fail("there is no unit %d or no tile %d", unit_id, tile_index);
  }
  action_id attack = unit_list_size(tile->units) > 0 ? attack_on(unit, tile) : ACTION_NONE;

  answers[0] = can_step_to(unit, tile) ? ON_MAP(map_move_cost_unit, unit, tile) : -1;
  answers[1] = attack != ACTION_NONE ? chance_against(unit, tile, attack) : -1;
  return 0;
}
