/* Paths for our units. Freeciv's own path-finder breaks ties another way than model/paths.py, and a unit must
 * go where the search imagined it going. */
#include "fc_config.h"

#include "mem.h"

#include "map.h"
#include "movement.h"
#include "unit.h"

#include "maphand.h"

#include "exchange.h"
#include "versions.h"

#define UNREACHABLE INT16_MAX

/* A tile as the unit takes it to be. On known land alone, a fogged one is as it was last seen, less any city, and an
 * unknown one has no terrain. */
static struct tile believed(const struct unit *unit, const struct tile *tile, bool known_land)
{
  struct tile copy = *tile;

  if (known_land && !map_is_known_and_seen(tile, unit_owner(unit), V_MAIN)) {
    const struct player_tile *memory = map_get_player_tile(tile, unit_owner(unit));

    copy.terrain = map_is_known(tile, unit_owner(unit)) ? memory->terrain : NULL;
    copy.extras = remembered_extras(memory);
    copy.owner = memory->owner;
    copy.worked = NULL;
  }
  return copy;
}

/* No step takes more than a turn, and none is free. One into or out of the unknown counts as two turns. */
static int step_cost(const struct unit *unit, const struct tile *from, const struct tile *to)
{
  const struct unit_type *type = unit_type_get(unit);

  if (from->terrain == NULL || to->terrain == NULL) {
    return 2 * type->move_rate + 1;
  }
  return MIN(ON_MAP(map_move_cost, NULL, type, from, to), type->move_rate) + 1;
}

/* The cost of reaching the goal from every tile. The caller frees it. */
static int *field(const struct unit *unit, struct tile *goal, bool known_land)
{
  int *costs = fc_malloc(MAP_INDEX_SIZE * sizeof(*costs));
  struct tile_list *queue = tile_list_new();

  for (int i = 0; i < MAP_INDEX_SIZE; i++) {
    costs[i] = UNREACHABLE;
  }
  costs[tile_index(goal)] = 0;
  for (tile_list_append(queue, goal); tile_list_size(queue) > 0; tile_list_pop_front(queue)) {
    struct tile *tile = tile_list_front(queue), to = believed(unit, tile, known_land);

    ON_MAP(adjc_iterate, tile, other) {
      if (costs[tile_index(other)] <= costs[tile_index(tile)]) {
        continue;
      }
      struct tile from = believed(unit, other, known_land);

      if (from.terrain == NULL || ON_MAP(can_exist_at_tile, unit_type_get(unit), &from)) {
        int cost = costs[tile_index(tile)] + step_cost(unit, &from, &to);

        if (cost < costs[tile_index(other)]) {
          costs[tile_index(other)] = cost;
          tile_list_append(queue, other);
        }
      }
    } adjc_iterate_end;
  }
  tile_list_destroy(queue);
  return costs;
}

struct tile *next_tile(const struct unit *unit, struct tile *goal, bool known_land)
{
  struct tile *here = unit_tile(unit), *best = NULL;
  int *costs = field(unit, goal, known_land), best_cost = INT32_MAX;

  for (int direction = 0; direction < 8; direction++) {
    struct tile *tile = is_valid_dir(direction) ? ON_MAP(mapstep, here, direction) : NULL;

    if (tile != NULL && costs[tile_index(tile)] < costs[tile_index(here)]) {
      int cost = costs[tile_index(tile)] + step_cost(unit, here, tile);

      if (cost < best_cost && can_step_to(unit, tile)) {
        best = tile;
        best_cost = cost;
      }
    }
  }
  free(costs);
  return best;
}
