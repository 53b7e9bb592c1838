/* Freeciv's state to and from the records that Python declares. */
#ifndef CR_EXCHANGE_H
#define CR_EXCHANGE_H

#include "fc_types.h"

#include "records.h"

struct player;
struct requirement;
struct requirement_vector;
struct tile;
struct unit;

void check_ruleset_fits(void);
void export_rules(struct cr_rules *rules);
void export_world(struct cr_world *world, struct player *seat);
void export_known_world(struct cr_world *world, struct player *seat);

/* Gives the orders, moves every unit that has one, and places the citizens. */
void apply_orders(struct cr_orders *orders, struct player *seat);

/* Places each city's citizens by its focus. */
void place_citizens(struct player *seat);

/* export_effects.c */
void export_effects(struct cr_rules *rules);
struct cr_span export_requirements(struct cr_rules *rules, const struct requirement_vector *requirements);
bool is_modelled(const struct requirement *requirement);
void export_facts(bool *facts, const struct player *player);
void note_acting_techs(struct cr_rules *rules, struct cr_span requirements);

/* gaps.c */
void export_gaps(struct cr_rules *rules);
void note_unmodelled(struct cr_rules *rules, const char *name);

/* extras.c: an extra's row in Rules, and its bit, which is 0 past the word's end. */
struct tile_extras {
  int64_t bits;
  int further;
};

int extra_row(const struct extra_type *extra);
int64_t extra_bit(const struct extra_type *extra);
bool lacks_needed_bit(const struct extra_type *extra);
struct tile_extras export_extras(bv_extras extras);

/* export_map.c */
void export_map(struct cr_map *map);
void tiles_near(const struct tile *centre, struct tile *near[CR_NEAR]);

/* standing.c: the order that a unit is walking to carry out, or a city's focus, by id. */
struct cr_order standing_order(int id);
void set_standing_order(int id, int action, int target);
void keep_to_known_land(int id);

/* unit_orders.c */
struct cr_order current_order(const struct unit *unit);
bool give_unit_order(struct unit *unit, const struct cr_order *order);
void carry_out(struct player *seat, int unit_id);

/* walk.c: the next tile on a unit's way to a goal, or NULL if it can get no nearer. */
struct tile *next_tile(const struct unit *unit, struct tile *goal, bool known_land);

#endif
