/* Freeciv 3.2 under the bridge's names. */
#include "savemain.h"

/* Calls a function, or opens a loop, that takes the map first. */
#define ON_MAP(function, ...) function(&wld.map, __VA_ARGS__)

#define is_about_extras(kind) ((kind) == VUT_EXTRA || (kind) == VUT_EXTRAFLAG || (kind) == VUT_ROADFLAG)

/* The effects that rules.c works into other fields. */
#define EXPORTED_EFFECTS "Action_Success_Actor_Move_Cost Shield2Gold_Factor Unit_Shield_Value_Pct"

/* Steps of the server's start that this version does not have. */
#define advisors_init()
#define diplhand_init()

#define load_named_ruleset()                                            \
  (sz_strlcpy(game.server.orig_game_version, freeciv_datafile_version()), \
   load_rulesets(NULL, NULL, FALSE, NULL, TRUE, FALSE, TRUE))
#define wraps(axis) current_wrap_has_flag(WRAP_##axis)
#define is_automatic(unit) ((unit)->ssa_controller != SSA_NONE)
#define birth_turn_of(unit) ((unit)->birth_turn)
#define had_a_city(player) player_has_flag(player, PLRF_FIRST_CITY)
#define switches_for_free(research) ((research)->free_bulbs >= (research)->bulbs_researched)
