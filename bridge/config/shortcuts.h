/* What the patches for speed share with the bridge. None of it changes a game. */
#ifndef CR_SHORTCUTS_H
#define CR_SHORTCUTS_H

#include "city.h"
#include "effects.h"
#include "game.h"
#include "map.h"
#include "player.h"

/* An effect, with those of its requirements that can be tested without a call. */
struct gated_effect {
  struct effect *effect;               /* NULL ends an array. */
  const struct government *government; /* The player's, or NULL. */
  int building;                        /* One in the city, or -1. */
  int wonder;                          /* One of the player's, or -1. */
};

/* The effects of a type that can apply to `output`, which may be NULL, in the ruleset's order. */
const struct gated_effect *gated_effects(enum effect_type type, const struct output_type *output);

/* To be called whenever an effect is added, changed or removed. */
void forget_gated_effects(void);

/* False only if the effect certainly does not apply. */
static inline bool gate_is_open(const struct gated_effect *gate, const struct player *player,
                                const struct city *city)
{
  return (gate->building < 0 || (city != NULL && city->built[gate->building].turn > I_NEVER))
         && (gate->government == NULL || (player != NULL && player->government == gate->government))
         && (gate->wonder < 0 || (player != NULL && WONDER_BUILT(player->wonders[gate->wonder])));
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

#endif
