/* Which units could reach a tile within a few turns. One search outwards from the tile serves all units that move
 * alike. It ignores borders and lets any city or unit serve as a bridge, so it never rules out a unit that
 * Freeciv's own search would find. */
#include "fc_config.h"

#include "shortcuts.h"

#include "mem.h"
#include "movement.h"
#include "versions.h"

#define SPECVEC_TAG index
#define SPECVEC_TYPE int
#include "specvec.h"

#define MOST_GAITS 16

/* Units that move alike. Freeciv shares one answer between such units on a tile, so nothing finer may tell them
 * apart here. */
struct gait {
  const struct unit_class *class;
  bool ignores_terrain;
  int rate;
  uint16_t *spare; /* For each tile, the move fragments left over from the limit, or 0 if it is out of reach. */
};

static struct gait gaits[MOST_GAITS];
static int gait_count;
static const struct tile *target;
static int turns_allowed;
static struct index_vector queue;

void watch_approaches(const struct tile *tile, int turns, bool map_is_known)
{
  target = map_is_known ? tile : NULL;
  turns_allowed = turns;
  gait_count = 0;
}

/* No more than Freeciv's path-finding charges any player for this step; or -1 if no unit could leave `from`. */
static int least_cost(const struct unit_type *type, const struct tile *from, const struct tile *to)
{
  if (is_native_tile(type, from)) {
    return to == target ? SINGLE_MOVE : ON_MAP(map_move_cost, NULL, type, from, to);
  }
  return tile_city(from) != NULL || unit_list_size(from->units) > 0 ? MIN(SINGLE_MOVE, MOVE_COST_IGTER) : -1;
}

/* A step costs no more than is left of its turn. Counted that way, a path takes as many turns backwards as forwards. */
static void search(struct gait *gait, const struct unit_type *type)
{
  size_t bytes = MAP_INDEX_SIZE * sizeof *gait->spare;
  uint16_t *spare = gait->spare = memset(fc_realloc(gait->spare, bytes), 0, bytes);

  spare[tile_index(target)] = gait->rate * (turns_allowed + 1);
  index_vector_reserve(&queue, 0);
  index_vector_append(&queue, tile_index(target));
  for (size_t next = 0; next < queue.size; next++) {
    const struct tile *to = &wld.map.tiles[queue.p[next]];
    int left = spare[queue.p[next]], left_of_turn = (left - 1) % gait->rate + 1;

    for (const struct step *step = steps_from(to); step->tile != 0; step++) {
      int from = step->tile - 1;
      int cost = spare[from] < left ? least_cost(type, &wld.map.tiles[from], to) : -1;

      if (cost >= 0 && left - MIN(cost, left_of_turn) > spare[from]) {
        spare[from] = left - MIN(cost, left_of_turn);
        index_vector_append(&queue, from);
      }
    }
  }
}

/* Where roads do not help a unit, its distance can rule it out without a search. */
static bool is_too_far(const struct unit *unit, int rate)
{
  int steps_a_turn = (rate + SINGLE_MOVE - 1) / SINGLE_MOVE;

  return !uclass_has_flag(unit_class_get(unit), UCF_TERRAIN_SPEED)
         && real_map_distance(target, unit_tile(unit)) > (turns_allowed + 1) * steps_a_turn;
}

bool may_reach(const struct unit *unit)
{
  const struct unit_type *type = unit_type_get(unit);
  struct gait wanted = {utype_class(type), utype_has_flag(type, UTYF_IGTER), unit_move_rate(unit), NULL};
  struct gait *gait = gaits;

  if (target == NULL || wanted.rate <= 0 || wanted.rate * (turns_allowed + 1) > UINT16_MAX) {
    return true;
  }
  if (is_too_far(unit, wanted.rate)) {
    return false;
  }
  while (gait < gaits + gait_count
         && (gait->class != wanted.class || gait->ignores_terrain != wanted.ignores_terrain
             || gait->rate != wanted.rate)) {
    gait++;
  }
  if (gait == gaits + MOST_GAITS) {
    return true;
  }
  if (gait == gaits + gait_count) {
    wanted.spare = gait->spare;
    *gait = wanted;
    gait_count++;
    search(gait, type);
  }
  return gait->spare[tile_index(unit_tile(unit))] > 0;
}
