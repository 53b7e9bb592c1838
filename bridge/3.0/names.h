/* Freeciv 3.0 under the bridge's names, which are 3.2's where it has one. */
#include "savegame.h"

/* Calls a function, or opens a loop, to which later versions pass the map first. */
#define ON_MAP(function, ...) function(__VA_ARGS__)

#define AI_LEVEL_RESTRICTED AI_LEVEL_HANDICAPPED
#define REQ_RANGE_TILE REQ_RANGE_LOCAL
#define is_about_extras(kind) \
  ((kind) == VUT_EXTRA || (kind) == VUT_EXTRAFLAG || (kind) == VUT_ROADFLAG || (kind) == VUT_BASEFLAG)

/* The effects that rules.c works into other fields. */
#define EXPORTED_EFFECTS ""

struct req_context {
  const struct player *player;
  const struct tile *tile;
  const struct unit_type *unittype;
  const struct impr_type *building;
  const struct output_type *output;
  const struct specialist *specialist;
};

#define main_map_allocate map_allocate
#define main_map_free map_free
#define impr_base_build_shield_cost impr_build_shield_cost
#define utype_build_shield_cost_base utype_build_shield_cost
#define base_raise_chance raise_chance
#define ACTION_DISBAND_UNIT_RECOVER ACTION_RECYCLE_UNIT

#define load_named_ruleset() load_rulesets(NULL, FALSE, NULL, TRUE, FALSE)
#define wraps(axis) current_topo_has_flag(TF_WRAP##axis)
#define is_automatic(unit) ((unit)->ai_controlled)
#define birth_turn_of(unit) ((unit)->server.birth_turn)
#define had_a_city(player) ((player)->server.got_first_city)
#define switches_for_free(research) ((research)->got_tech)
