/* The game's state, as a World: whole, or as one player knows it. */
#include "fc_config.h"

#include <math.h>
#include <stdlib.h>

#include "diptreaty.h"
#include "game.h"
#include "government.h"
#include "map.h"
#include "movement.h"
#include "nation.h"
#include "research.h"
#include "traderoutes.h"
#include "vision.h"

#include "handicaps.h"
#include "maphand.h"
#include "score.h"
#include "srv_main.h"

#include "exchange.h"
#include "guard.h"
#include "treaties.h"
#include "versions.h"

#define MOST_HP 1000

/* Freeciv loads any number from a save. Compiled code would use these as indices or as counts of rounds. */
static int within(const char *what, int value, int least, int most)
{
  if (value < least || value > most) {
    fail("%s is %d, and must be from %d to %d", what, value, least, most);
  }
  return value;
}

/* Cities and units both begin with their id. */
static int by_id(const void *first, const void *second)
{
  return *(const int32_t *) first - *(const int32_t *) second;
}

static int city_row(const struct cr_world *world, int32_t id)
{
  const struct cr_city *city = bsearch(&id, world->cities, world->status.city_count, sizeof(*city), by_id);

  return city != NULL ? city - world->cities : CR_NONE;
}

static int unit_row(const struct cr_world *world, int32_t id)
{
  const struct cr_unit *unit = bsearch(&id, world->units, world->status.unit_count, sizeof(*unit), by_id);

  return unit != NULL ? unit - world->units : CR_NONE;
}

static int skill_of(const struct player *player)
{
  switch (player->ai_common.skill_level) {
  case AI_LEVEL_RESTRICTED: case AI_LEVEL_NOVICE:
    return CR_SKILL_NOVICE;
  case AI_LEVEL_EASY:
    return CR_SKILL_EASY;
  case AI_LEVEL_HARD:
    return CR_SKILL_HARD;
  case AI_LEVEL_CHEATING:
    return CR_SKILL_CHEATING;
  default:
    return CR_SKILL_NORMAL;
  }
}

/* The turn on which a count of turns runs out. The turn of first contact is not counted. */
static int end_of(const struct player_diplstate *state, int turns)
{
  return MIN(game.info.turn + turns + (state->first_contact_turn == game.info.turn), INT16_MAX);
}

static void export_relation(struct cr_player *out, struct player *player, struct player *other)
{
  const struct player_diplstate *state = player_diplstate_get(player, other);
  int index = player_index(other);
  int64_t bit = (int64_t) 1 << index;

  out->allies |= pplayers_allied(player, other) ? bit : 0;
  if (other == player) {
    return;
  }
  out->enemies |= pplayers_at_war(player, other) ? bit : 0;
  out->at_peace |= players_non_invade(player, other) ? bit : 0;
  out->met |= state->type != DS_NO_CONTACT ? bit : 0;
  out->in_contact |= could_meet_with_player(player, other) ? bit : 0;
  out->offers |= offers_next_pact(other, player) ? bit : 0;
  out->embassies |= player_has_embassy(player, other) ? bit : 0;
  out->met_on[index] = state->type != DS_NO_CONTACT ? CLIP(0, state->first_contact_turn, INT16_MAX) : 0;
  out->contact_ends[index] = state->contact_turns_left > 0 ? end_of(state, state->contact_turns_left) : 0;
  out->ceasefire_ends[index] = state->type == DS_CEASEFIRE ? end_of(state, state->turns_left) : 0;
  out->armistice_ends[index] = state->type == DS_ARMISTICE ? end_of(state, state->turns_left) : 0;
}

static void export_player(struct cr_player *out, struct player *player)
{
  const struct research *research = research_get(player);
  struct government *next = player->target_government != NULL ? player->target_government : player->government;

  *out = (struct cr_player) {
    .alive = player->is_alive,
    .barbarian = is_barbarian(player),
    .instant_revolution = is_ai(player) && !has_handicap(player, H_REVOLUTION),
    .skill = skill_of(player),
    .gold = player->economic.gold,
    .tax = player->economic.tax,
    .luxury = player->economic.luxury,
    .government = government_index(player->government),
    .next_government = government_index(next),
    .revolution_ends = player->revolution_finishes,
    .researching = research->researching < advance_count() ? research->researching : CR_NONE,
    .bulbs = research->bulbs_researched,
    .free_switch = switches_for_free(research),
    .science_cost = is_ai(player) ? player->ai_common.science_cost : 100,
    .tech_upkeep = player_tech_upkeep(player),
    .route_reward = exp2(get_player_bonus(player, EFT_TRADE_REVENUE_BONUS) / 1000.0),
    .tech_count = research->techs_researched - 1,
    .units_built = player->score.units_built,
    .units_killed = player->score.units_killed,
    .other_score = player->score.culture / 50,
    .had_city = had_a_city(player),
  };
  sz_strlcpy(out->name, player_name(player));
  for (int tech = 0; tech < advance_count(); tech++) {
    out->techs[tech] = research_invention_state(research, tech) == TECH_KNOWN;
  }
  export_facts(out->facts, player);
  players_iterate(other) {
    export_relation(out, player, other);
  } players_iterate_end;
}

/* Not even an embassy shows whom else a player can meet, what it has been offered, or since when it has known whom. */
static void hide_meetings(struct cr_player *out, int seat)
{
  out->in_contact &= (int64_t) 1 << seat;
  out->offers &= (int64_t) 1 << seat;
  for (int other = 0; other < CR_MAX_PLAYERS; other++) {
    out->met_on[other] = other == seat ? out->met_on[other] : 0;
    out->contact_ends[other] = other == seat ? out->contact_ends[other] : 0;
  }
}

/* Without an embassy, a player knows of another only who it is and how the two stand. */
static void hide_player(struct cr_player *out, struct player *player, struct player *seat)
{
  int64_t own = (int64_t) 1 << player_index(player), ours = (int64_t) 1 << player_index(seat);
  int government = government_index(init_government_of_nation(nation_of_player(player)));
  struct cr_player known = {
    .alive = out->alive,
    .barbarian = out->barbarian,
    .instant_revolution = out->instant_revolution,
    .skill = out->skill,
    .government = government,
    .next_government = government,
    .researching = CR_NONE,
    .science_cost = out->science_cost,
    .enemies = (out->enemies & ours) | (INT64_MAX & ~own & ~ours),
    .allies = (out->allies & ours) | own,
    .at_peace = out->at_peace & ours,
    .met = out->met & ours,
    .in_contact = out->in_contact & ours,
    .offers = out->offers & ours,
    .embassies = player_has_real_embassy(player, seat) ? ours : 0,
    .techs[A_NONE] = true,
  };

  known.met_on[player_index(seat)] = out->met_on[player_index(seat)];
  known.contact_ends[player_index(seat)] = out->contact_ends[player_index(seat)];
  known.ceasefire_ends[player_index(seat)] = out->ceasefire_ends[player_index(seat)];
  known.armistice_ends[player_index(seat)] = out->armistice_ends[player_index(seat)];
  sz_strlcpy(known.name, out->name);
  export_facts(known.facts, seat);
  *out = known;
}

static int product_of(const struct universal *product)
{
  return product->kind == VUT_UTYPE ? utype_index(product->value.utype)
         : product->kind == VUT_IMPROVEMENT ? CR_FIRST_BUILDING + improvement_index(product->value.building) : CR_NONE;
}

static void export_city(struct cr_city *out, const struct city *city)
{
  *out = (struct cr_city) {
    .id = city->id,
    .owner = player_index(city_owner(city)),
    .tile = tile_index(city_tile(city)),
    .citizens = city_size_get(city),
    .food_stock = city->food_stock,
    .shield_stock = city->shield_stock,
    .product = product_of(&city->production),
    .focus = standing_order(city->id).target,
    .founded = city->turn_founded,
    .last_built = city->turn_last_built,
    .last_product = product_of(&city->changed_from),
    .last_stock = city->before_change_shields,
    .last_surplus = city->last_turns_shield_surplus,
    .scrap_shields = city->disbanded_shields,
    .bought = city->did_buy,
    .sold = city->did_sell,
    .was_happy = city->was_happy,
    .disorder = city->anarchy,
    .rapture = city->rapture,
    .last_plague = city->turn_plague,
    .occupied = unit_list_size(city_tile(city)->units) > 0,
  };
  sz_strlcpy(out->name, city_name_get(city));
  for (int output = 0; output < CR_OUTPUTS; output++) {
    out->surplus[output] = city->surplus[output];
  }
  trade_routes_iterate(city, route) {
    out->route_trade += route->value;
    if (out->route_count < CR_MAX_ROUTES) {
      out->partners[out->route_count++] = route->partner;
    }
  } trade_routes_iterate_end;
  improvement_iterate(building) {
    out->buildings[improvement_index(building)] = city_has_building(city, building);
  } improvement_iterate_end;
}

/* A foreign city, as it looked when last seen. */
static void export_site(struct cr_city *out, const struct vision_site *site)
{
  *out = (struct cr_city) {
    .id = site->identity,
    .owner = player_index(site->owner),
    .tile = tile_index(site->location),
    .citizens = MAX(site->size, 1),
    .product = CR_NONE,
    .last_built = CR_NONE,
    .last_product = CR_NONE,
    .last_plague = CR_NONE,
    .occupied = site->occupied,
  };
  sz_strlcpy(out->name, site->name);
  improvement_iterate(building) {
    out->buildings[improvement_index(building)] = BV_ISSET(site->improvements, improvement_index(building));
  } improvement_iterate_end;
}

/* Leaves ids in `home` and `ship`, since the rows are not sorted yet. */
static void export_unit(struct cr_unit *out, const struct unit *unit)
{
  struct cr_order order = current_order(unit);
  bool working = CR_IN_JOBS(order.action) && order.target == tile_index(unit_tile(unit));
  bool automatic = unit_has_type_flag(unit, UTYF_SETTLERS)
                   && (is_ai(unit_owner(unit)) ? working : is_automatic(unit) && order.action != CR_ACTION_EXPLORE);

  *out = (struct cr_unit) {
    .id = unit->id,
    .owner = player_index(unit_owner(unit)),
    .type = utype_index(unit_type_get(unit)),
    .tile = tile_index(unit_tile(unit)),
    .home = unit->homecity,
    .hp = within("a unit's health", unit->hp, 0, MOST_HP),
    .moves = within("a unit's movement", unit->moves_left, -MAX_MOVE_FRAGS, MAX_MOVE_FRAGS),
    .veteran = within("a unit's veteran level", unit->veteran, 0, CR_MAX_VETERAN_LEVELS - 1),
    .born = birth_turn_of(unit),
    .fuel = unit_type_get(unit)->fuel > 0 ? unit->fuel : 0,
    .ship = unit_transported(unit) ? unit_transport_get(unit)->id : 0,
    .action = automatic ? CR_ACTION_AUTO_SETTLE : order.action,
    .target = order.target,
    .progress = working ? unit->activity_count : 0,
    .fortified = unit->activity == ACTIVITY_FORTIFIED,
    .moved = unit->moved,
    .job = automatic && working ? order.action : CR_ACTION_IDLE,
  };
}

static void hide_unit(struct cr_unit *out)
{
  *out = (struct cr_unit) {
    .id = out->id,
    .owner = out->owner,
    .type = out->type,
    .tile = out->tile,
    .hp = out->hp,
    .veteran = out->veteran,
    .fuel = utype_by_number(out->type)->fuel,
    .action = out->fortified ? CR_ACTION_FORTIFY : CR_ACTION_IDLE,
    .target = out->tile,
    .fortified = out->fortified,
  };
}

static void export_tile(struct cr_world *world, const struct tile *tile, const struct player *seat, bool fair)
{
  struct cr_tile *out = &world->tiles[tile_index(tile)];
  const struct player_tile *memory = map_get_player_tile(tile, seat);
  bool known = map_is_known(tile, seat), seen = map_is_known_and_seen(tile, seat, V_MAIN), clear = seen || !fair;
  const struct terrain *terrain = clear ? tile_terrain(tile) : known ? memory->terrain : NULL;
  const struct player *owner = clear || !game.server.foggedborders ? tile_owner(tile) : memory->owner;

  *out = (struct cr_tile) {.owner = CR_NONE, .city = CR_NONE, .worked_by = CR_NONE};
  if (terrain == NULL) {
    return;
  }
  out->known = known;
  out->seen = seen;
  out->last_seen = seen ? game.info.turn : known ? memory->last_updated : 0;
  out->terrain = terrain_index(terrain);
  /* Continents' numbers would tell how the unknown land joins up. */
  out->continent = !fair ? tile_continent(tile) : is_ocean(terrain) ? -1 : 1;
  out->owner = owner != NULL ? player_index(owner) : CR_NONE;
  out->worked_by = clear && tile_worked(tile) != NULL ? city_row(world, tile_worked(tile)->id) : CR_NONE;

  struct tile_extras extras = export_extras(clear ? tile->extras : remembered_extras(memory));

  out->extras = extras.bits;
  out->further_extra = extras.further;
}

static void check_room(bool fits)
{
  if (!fits) {
    fail("the game is past the limit of %d players, %d cities or %d units", CR_MAX_PLAYERS, CR_MAX_CITIES, CR_MAX_UNITS);
  }
}

static void note_id(struct cr_world *world, int id)
{
  int next = within("a city's or unit's id", id, 1, IDENTITY_NUMBER_SIZE) + 1;

  world->status.next_id = MAX(world->status.next_id, next);
}

static struct cr_city *new_city(struct cr_world *world, int id)
{
  check_room(world->status.city_count < CR_MAX_CITIES);
  note_id(world, id);
  return &world->cities[world->status.city_count++];
}

static struct cr_unit *new_unit(struct cr_world *world, int id)
{
  check_room(world->status.unit_count < CR_MAX_UNITS);
  note_id(world, id);
  return &world->units[world->status.unit_count++];
}

static void export_empire(struct cr_world *world, struct player *player, struct player *seat, bool hidden)
{
  check_room(player_index(player) < CR_MAX_PLAYERS);
  while (world->status.player_count <= player_index(player)) {
    world->players[world->status.player_count++] = (struct cr_player) {.alive = false};
  }
  export_player(&world->players[player_index(player)], player);
  if (!hidden) {
    city_list_iterate(player->cities, city) {
      export_city(new_city(world, city->id), city);
    } city_list_iterate_end;
  } else if (player_has_embassy(seat, player)) {
    hide_meetings(&world->players[player_index(player)], player_index(seat));
  } else {
    hide_player(&world->players[player_index(player)], player, seat);
  }
  unit_list_iterate(player->units, unit) {
    if (!hidden || can_player_see_unit(seat, unit)) {
      struct cr_unit *out = new_unit(world, unit->id);

      export_unit(out, unit);
      if (hidden) {
        hide_unit(out);
      }
    }
  } unit_list_iterate_end;
}

static void export_sites(struct cr_world *world, const struct player *seat)
{
  ON_MAP(whole_map_iterate, tile) {
    const struct vision_site *site = map_is_known(tile, seat) ? map_get_player_site(tile, seat) : NULL;

    if (site != NULL && site->identity > IDENTITY_NUMBER_ZERO && site->owner != NULL && site->owner != seat
        && site->owner->is_alive) {
      export_site(new_city(world, site->identity), site);
    }
  } whole_map_iterate_end;
}

/* The techs that the seat knows somebody to have: those of the players whose research it can see, and any that has
 * made obsolete a building which it could otherwise build or use. */
static void export_known_techs(struct cr_world *world, const struct player *seat)
{
  for (int player = 0; player < world->status.player_count; player++) {
    for (int tech = 0; tech < advance_count(); tech++) {
      world->status.techs[tech] |= world->players[player].techs[tech];
    }
  }
  improvement_iterate(building) {
    bool owned = is_wonder(building) && wonder_is_built(seat, building);

    if (!owned && !can_player_build_improvement_direct(seat, building)) {
      continue;
    }
    requirement_vector_iterate(&building->obsolete_by, cause) {
      if (cause->source.kind == VUT_ADVANCE && cause->range == REQ_RANGE_WORLD) {
        int tech = advance_index(cause->source.value.advance);

        world->status.techs[tech] |= game.info.global_advances[tech];
      }
    } requirement_vector_iterate_end;
  } improvement_iterate_end;
}

static void export_view(struct cr_world *world, struct player *seat, bool fair)
{
  struct cr_status *status = &world->status;

  check_ruleset_fits();
  if (MAP_INDEX_SIZE > CR_MAX_TILES) {
    fail("the game has %d tiles, and the limit is %d", MAP_INDEX_SIZE, CR_MAX_TILES);
  }
  int turn = within("the turn", game.info.turn, 0, GAME_MAX_END_TURN + 1);

  *status = (struct cr_status) {.turn = turn, .seat = player_index(seat), .fair = fair};
  players_iterate(player) {
    export_empire(world, player, seat, fair && player != seat);
  } players_iterate_end;
  if (fair) {
    export_sites(world, seat);
  }
  qsort(world->cities, status->city_count, sizeof(struct cr_city), by_id);
  qsort(world->units, status->unit_count, sizeof(struct cr_unit), by_id);
  for (int i = 0; i < status->unit_count; i++) {
    world->units[i].home = city_row(world, world->units[i].home);
    world->units[i].ship = unit_row(world, world->units[i].ship);
  }
  ON_MAP(whole_map_iterate, tile) {
    export_tile(world, tile, seat, fair);
  } whole_map_iterate_end;
  for (int i = 0; i < status->city_count; i++) {
    world->tiles[world->cities[i].tile].city = world->tiles[world->cities[i].tile].worked_by = i;
  }
  if (fair) {
    export_known_techs(world, seat);
  } else {
    for (int tech = 0; tech < advance_count(); tech++) {
      status->techs[tech] = game.info.global_advances[tech];
    }
  }
  improvement_iterate(building) {
    status->wonders[improvement_index(building)] = is_great_wonder(building) && !great_wonder_is_available(building);
  } improvement_iterate_end;
}

void export_world(struct cr_world *world, struct player *seat)
{
  export_view(world, seat, false);
}

void export_known_world(struct cr_world *world, struct player *seat)
{
  export_view(world, seat, true);
}
