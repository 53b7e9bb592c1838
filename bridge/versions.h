/* All that differs between Freeciv's versions. Each version's folder has `names.h`, for what is only spelt another
 * way, and defines the functions below. Nothing else in the bridge asks which version it is built for. */
#ifndef CR_VERSIONS_H
#define CR_VERSIONS_H

#include "effects.h"
#include "game.h"
#include "map.h"
#include "unit.h"

#include "maphand.h"

#include "names.h"
#include "records.h"

/* rules.c */

bool requirement_holds(const struct req_context *context, const struct requirement *requirement,
                       enum req_problem_type certainty);
int effects_total(const struct req_context *context, enum effect_type type);

/* The effects that stand for one of the model's, which is a CR_EFFECT. */
const struct effect_list *modelled_effects(int effect);

/* The terrain that irrigating or mining leaves, or NULL if it cannot be done, and the turns that it takes. */
const struct terrain *job_result(const struct terrain *terrain, int job);
int job_turns(const struct terrain *terrain, int job);

bool forbids_fortifying(const struct terrain *terrain);
bool needs_bridge_over(const struct extra_type *road, const struct extra_type *other);

/* Each fills the fields that export_rules.c leaves out. */
void finish_unit_type(struct cr_rules *rules, struct cr_unit_type *out, const struct unit_type *type);
void finish_settings(struct cr_rules *rules);

/* moves.c */

bv_extras remembered_extras(const struct player_tile *memory);

/* The activity that a unit would do for an order's `activity` on a tile, and the other way round. */
enum unit_activity activity_on(const struct tile *tile, enum unit_activity activity);
enum unit_activity ordered_activity(const struct unit *unit);

/* Whether the unit could do this if it stood on the tile. */
bool could_do_at(const struct unit *unit, enum unit_activity activity, struct extra_type *product, struct tile *tile);
bool could_found_at(const struct unit *unit, const struct tile *tile);

bool can_step_to(const struct unit *unit, const struct tile *tile);
bool can_found_here(const struct unit *unit);

/* The action by which a unit can now attack a tile's units, or take an empty city; else ACTION_NONE. */
action_id attack_on(struct unit *unit, struct tile *tile);
action_id conquest_of(struct unit *unit, struct city *city);
double chance_against(struct unit *unit, struct tile *tile, action_id attack);

/* Any activity but exploring takes a unit out of the server's control. */
void set_activity(struct unit *unit, enum unit_activity activity, struct extra_type *product);
void start_auto_settling(struct unit *unit);
void board(struct unit *unit, struct unit *ship);
bool step_to(struct unit *unit, struct tile *tile);

#endif
