/* What the patches for speed share with the bridge. None of it changes a game. */
#ifndef CR_SHORTCUTS_H
#define CR_SHORTCUTS_H

#include <endian.h>
#include <stdint.h>

#include "city.h"
#include "effects.h"
#include "game.h"
#include "map.h"
#include "path_finding.h"
#include "player.h"

/* What a tile is like, as bits: its first extras, whether it is the city's centre, and that it exists. */
#define FACT_EXTRAS 62
#define FACT_CENTRE (UINT64_C(1) << 62)
#define FACT_TILE (UINT64_C(1) << 63)

static inline uint64_t tile_facts(const struct tile *tile, const struct city *city)
{
  uint64_t extras;

  if (tile == NULL) {
    return 0;
  }
  bool centre = city != NULL ? is_city_center(city, tile) : tile_city(tile) != NULL;

  memcpy(&extras, tile->extras.vec, sizeof extras);
  return (le64toh(extras) & (FACT_CENTRE - 1)) | (centre ? FACT_CENTRE : 0) | FACT_TILE;
}

/* An effect, with those of its requirements that can be tested without a call. */
struct gated_effect {
  struct effect *effect;               /* NULL ends an array. */
  const struct government *government; /* The player's, or NULL. */
  short building;                      /* One in the city, or -1. */
  short wonder;                        /* One of the player's, or -1. */
  uint32_t barred_classes;             /* By a unit class's index. */
  uint64_t barred_terrains;            /* By a terrain's index, for the first 64. */
  uint64_t tested_facts, wanted_facts;
  struct requirement_vector rest; /* What is still to be tested once the gate is open. */
};

/* The effects of a type that can apply to `output`, which may be NULL, in the ruleset's order. */
const struct gated_effect *gated_effects(enum effect_type type, const struct output_type *output);

/* To be called whenever an effect is added, changed or removed. */
void forget_gated_effects(void);

/* False only if the effect certainly does not apply. */
static inline bool gate_is_open(const struct gated_effect *gate, const struct player *player,
                                const struct city *city, const struct tile *tile, const struct unit_type *type)
{
  return (gate->building < 0 || (city != NULL && city->built[gate->building].turn > I_NEVER))
         && (gate->government == NULL || (player != NULL && player->government == gate->government))
         && (gate->wonder < 0 || (player != NULL && WONDER_BUILT(player->wonders[gate->wonder])))
         && (gate->tested_facts == 0 || (tile_facts(tile, city) & gate->tested_facts) == gate->wanted_facts)
         && (gate->barred_terrains == 0 || tile == NULL || tile->terrain == NULL || tile->terrain->item_number >= 64
             || !(gate->barred_terrains >> tile->terrain->item_number & 1))
         && (gate->barred_classes == 0 || type == NULL || !(gate->barred_classes >> type->uclass->item_number & 1));
}

/* Gains every tech that a requirement asks about. A calculation that never asked about a tech gives the same
 * result once that tech is known. */
extern bv_techs techs_consulted;

/* A step to an adjacent tile. Freeciv allows no map near 2^24 tiles. */
struct step {
  unsigned int tile : 24; /* Its index plus one; 0 ends an array. */
  unsigned int direction : 8;
};

const struct step *steps_from(const struct tile *tile);

/* adjc_dir_iterate(), from a table. */
#define neighbours_iterate(centre, neighbour, dir)                              \
  for (const struct step *step = steps_from(centre); step->tile != 0; step++) { \
    struct tile *neighbour = &wld.map.tiles[step->tile - 1];                    \
    enum direction8 dir = step->direction;
#define neighbours_iterate_end }

/* Lists the tiles that square_iterate() visits, for a radius of 1 or 2; without `empty_too`, only those that hold
 * units. Returns their number. */
int list_square(const struct tile *centre, int radius, bool empty_too, struct tile *found[25]);

#define near_tiles_iterate(centre, radius, empty_too, near)                              \
  struct tile *near##_list[25];                                                          \
  for (int i = 0, n = list_square(centre, radius, empty_too, near##_list); i < n; i++) { \
    struct tile *near = near##_list[i];
#define near_tiles_iterate_end }

/* The turns that types of unit take over one journey. Start with `count` at 0. */
struct journeys {
  int count;
  struct journey {
    struct pf_parameter parameter;
    bool attack_ends_turn;
    int turns; /* -1 if there is no way, or JOURNEY_UNKNOWN. */
  } known[U_LAST];
};

#define JOURNEY_UNKNOWN (-2)

/* The turns that a type which moves just as this one took, or a new place for the caller to put them. */
int *journey_turns(struct journeys *journeys, const struct pf_parameter *parameter, bool attack_ends_turn);

/* Begins a series of calls to may_reach(), during which the map and the units stay as they are. */
void watch_approaches(const struct tile *target, int turns, bool map_is_known);

/* False only if a reverse map with that target and limit certainly has no position for the unit. */
bool may_reach(const struct unit *unit);

#endif
