/* The ruleset and the server's settings, as Rules. */
#include "fc_config.h"

#include <math.h>

#include "actions.h"
#include "combat.h"
#include "effects.h"
#include "game.h"
#include "government.h"
#include "map.h"
#include "movement.h"
#include "road.h"
#include "traderoutes.h"

#include "exchange.h"
#include "guard.h"
#include "versions.h"

static int terrain_or_none(const struct terrain *terrain)
{
  return terrain != NULL ? terrain_index(terrain) : CR_NONE;
}

static int unit_with_role(int role)
{
  return num_role_units(role) > 0 ? utype_index(get_role_unit(role, 0)) : CR_NONE;
}

static void export_terrain(struct cr_terrain *out, const struct terrain *terrain)
{
  *out = (struct cr_terrain) {
    .ocean = is_ocean(terrain),
    .no_cities = terrain_has_flag(terrain, TER_NO_CITIES),
    .no_zoc = terrain_has_flag(terrain, TER_NO_ZOC),
    .no_fortify = forbids_fortifying(terrain),
    .unsafe_coast = terrain_has_flag(terrain, TER_UNSAFE_COAST),
    .move_cost = terrain->movement_cost,
    .defence_percent = terrain->defense_bonus,
    .irrigation_food = terrain->irrigation_food_incr,
    .mining_shields = terrain->mining_shield_incr,
    .job_result = {
      terrain_or_none(job_result(terrain, CR_JOB_IRRIGATE)), terrain_or_none(job_result(terrain, CR_JOB_MINE)),
      terrain->road_time > 0 ? terrain_index(terrain) : CR_NONE,
      terrain->transform_result != terrain ? terrain_or_none(terrain->transform_result) : CR_NONE,
    },
    .job_turns = {
      job_turns(terrain, CR_JOB_IRRIGATE), job_turns(terrain, CR_JOB_MINE), terrain->road_time, terrain->transform_time,
    },
  };
  sz_strlcpy(out->name, terrain_rule_name(terrain));
  sz_strlcpy(out->title, terrain_name_translation(terrain));
  for (int output = 0; output < 3; output++) {
    out->output[output] = terrain->output[output];
    out->road_percent[output] = terrain->road_output_incr_pct[output];
  }
}

static void export_road(struct cr_rules *rules, struct cr_extra *out, const struct road_type *road)
{
  for (int output = 0; output < 3; output++) {
    out->road_output[output] = road->tile_incr_const[output];
    out->road_increment[output] = road->tile_incr[output];
    out->road_bonus[output] = road->tile_bonus[output];
  }
  out->move_cost = road->move_cost;
  out->cardinal_only = road->move_mode != RMM_FAST_ALWAYS;
  extra_type_list_iterate(road->integrators, other) {
    out->joins |= extra_bit(other);
  } extra_type_list_iterate_end;
  extra_type_iterate(other) {
    out->needs_bridge_over |= needs_bridge_over(road->self, other) ? extra_bit(other) : 0;
  } extra_type_iterate_end;
  rules->roads |= road_provides_move_bonus(road) ? extra_bit(road->self) : 0;
  rules->restricted_roads |= game.info.restrictinfra && !road_has_flag(road, RF_UNRESTRICTED_INFRA) ? extra_bit(road->self) : 0;
  rules->rivers |= road_has_flag(road, RF_RIVER) ? extra_bit(road->self) : 0;
}

static void export_extra(struct cr_rules *rules, struct extra_type *extra)
{
  static const enum extra_cause causes[] = {EC_IRRIGATION, EC_MINE, EC_ROAD};
  static const enum unit_activity activities[] = {ACTIVITY_IRRIGATE, ACTIVITY_MINE, ACTIVITY_GEN_ROAD};
  struct cr_extra *out = &rules->extras[extra_row(extra)];

  if (lacks_needed_bit(extra)) {
    note_unmodelled(rules, "some of its many roads, bases and improvements");
  }
  sz_strlcpy(out->name, extra_rule_name(extra));
  sz_strlcpy(out->title, extra_name_translation(extra));
  out->requirements = export_requirements(rules, &extra->reqs);
  out->defence_percent = extra->defense_bonus;
  extra_type_iterate(other) {
    out->conflicts |= can_extras_coexist(extra, other) ? 0 : extra_bit(other);
  } extra_type_iterate_end;
  for (int job = 0; job <= CR_JOB_ROAD; job++) {
    if (extra->buildable && is_extra_caused_by(extra, causes[job])) {
      rules->job_extras[job] |= extra_bit(extra);
      terrain_type_iterate(terrain) {
        out->turns[terrain_index(terrain)] = terrain_extra_build_time(terrain, activities[job], extra);
      } terrain_type_iterate_end;
    }
  }
  if (is_extra_caused_by(extra, EC_RESOURCE)) {
    rules->resources |= extra_bit(extra);
    for (int output = 0; output < 3; output++) {
      out->output[output] = extra->data.resource->output[output];
    }
  }
  if (is_extra_caused_by(extra, EC_ROAD)) {
    export_road(rules, out, extra_road_get(extra));
  }
  rules->huts |= is_extra_caused_by(extra, EC_HUT) ? extra_bit(extra) : 0;
  rules->shelters |= extra_has_flag(extra, EF_NO_STACK_DEATH) ? extra_bit(extra) : 0;
  rules->always_in_cities |= extra_has_flag(extra, EF_ALWAYS_ON_CITY_CENTER) ? extra_bit(extra) : 0;
  rules->free_in_cities |= rules->always_in_cities | (extra_has_flag(extra, EF_AUTO_ON_CITY_CENTER) ? extra_bit(extra) : 0);
}

static int gait_of(const struct unit_type *type)
{
  unit_type_iterate(other) {
    if (other->uclass == type->uclass && other->move_rate == type->move_rate
        && utype_has_flag(other, UTYF_IGTER) == utype_has_flag(type, UTYF_IGTER)
        && utype_has_flag(other, UTYF_COAST_STRICT) == utype_has_flag(type, UTYF_COAST_STRICT)) {
      return utype_index(other);
    }
  } unit_type_iterate_end;
  return utype_index(type);
}

static bool gains_moves(const struct unit_type *type)
{
  effect_list_iterate(get_effects(EFT_MOVE_BONUS), effect) {
    bool possible = TRUE;

    requirement_vector_iterate(&effect->reqs, requirement) {
      possible &= requirement_holds(&(struct req_context) {.unittype = type}, requirement, RPT_POSSIBLE);
    } requirement_vector_iterate_end;
    if (possible) {
      return TRUE;
    }
  } effect_list_iterate_end;
  return FALSE;
}

static void export_unit_type(struct cr_rules *rules, struct cr_unit_type *out, struct unit_type *type)
{
  struct unit_class *class = utype_class(type);
  bool military = !utype_has_flag(type, UTYF_CIVILIAN);

  *out = (struct cr_unit_type) {
    .cost = utype_build_shield_cost_base(type),
    .citizens = type->pop_cost,
    .attack = type->attack_strength,
    .defence = type->defense_strength,
    .hp = type->hp,
    .firepower = type->firepower,
    .moves = type->move_rate,
    .min_moves = class->min_speed,
    .capacity = type->transport_capacity,
    .vision_sq = type->vision_radius_sq,
    .unhappiness = type->happy_cost,
    .city_size = type->city_size,
    .fuel = type->fuel,
    .obsoleted_by = type->obsoleted_by != NULL ? utype_index(type->obsoleted_by) : CR_NONE,
    .gait = gait_of(type),
    .veteran_levels = utype_has_flag(type, UTYF_NO_VETERAN) ? 1 : utype_veteran_levels(type),
    .buildable = !utype_has_flag(type, UTYF_NOBUILD) && !utype_has_flag(type, UTYF_BARBARIAN_ONLY)
                 && !(utype_has_flag(type, UTYF_NEWCITY_GAMES_ONLY) && game.scenario.prevent_new_cities),
    .military = military,
    .conquers = military && utype_can_do_action(type, ACTION_CONQUER_CITY),
    .founds = utype_can_do_action(type, ACTION_FOUND_CITY) && !game.scenario.prevent_new_cities,
    .joins = type->pop_cost > 0 && utype_can_do_action(type, ACTION_JOIN_CITY),
    .helps_wonders = utype_can_do_action(type, ACTION_HELP_WONDER),
    .trades = utype_can_do_action(type, ACTION_TRADE_ROUTE),
    .opens_embassies = utype_can_do_action(type, ACTION_ESTABLISH_EMBASSY)
                       || utype_can_do_action(type, ACTION_ESTABLISH_EMBASSY_STAY),
    .survives_embassy = utype_can_do_action(type, ACTION_ESTABLISH_EMBASSY),
    .works = utype_has_flag(type, UTYF_SETTLERS),
    .explores = utype_has_role(type, L_EXPLORER),
    .defender = utype_has_role(type, L_DEFEND_OK) || utype_has_role(type, L_DEFEND_GOOD),
    .flies = type->fuel > 0 || class->hp_loss_pct > 0,
    .refuels_at_coast = utype_has_flag(type, UTYF_COAST),
    .unique = utype_has_flag(type, UTYF_UNIQUE),
    .homeless = utype_has_flag(type, UTYF_NOHOME),
    .fanatic = utype_has_flag(type, UTYF_FANATIC),
    .field_unit = utype_has_flag(type, UTYF_FIELDUNIT),
    .occupies = military && !uclass_has_flag(class, UCF_DOESNT_OCCUPY_TILE),
    .exerts_zoc = !utype_has_flag(type, UTYF_NOZOC),
    .ignores_zoc = unit_type_really_ignores_zoc(type),
    .ignores_terrain = utype_has_flag(type, UTYF_IGTER),
    .terrain_slows = uclass_has_flag(class, UCF_TERRAIN_SPEED),
    .terrain_defends = uclass_has_flag(class, UCF_TERRAIN_DEFENSE),
    .damage_slows = uclass_has_flag(class, UCF_DAMAGE_SLOWS),
    .gains_moves = gains_moves(type),
    .hugs_coast = utype_has_flag(type, UTYF_COAST_STRICT),
    .kills_citizens = uclass_has_flag(class, UCF_KILLCITIZEN),
    .attacks_non_native = can_attack_non_native(type),
    .city_buster = utype_has_flag(type, UTYF_CITYBUSTER),
    .bad_at_walls = utype_has_flag(type, UTYF_BADWALLATTACKER),
    .bad_in_city = utype_has_flag(type, UTYF_BADCITYDEFENDER),
  };
  sz_strlcpy(out->name, utype_rule_name(type));
  sz_strlcpy(out->title, utype_name_translation(type));
  for (int output = 0; output < CR_OUTPUTS; output++) {
    out->upkeep[output] = type->upkeep[output];
  }
  for (int level = 0; level < utype_veteran_levels(type); level++) {
    out->veteran_power[level] = utype_veteran_level(type, level)->power_fact;
    out->veteran_moves[level] = utype_veteran_level(type, level)->move_bonus;
    out->veteran_chance[level] = utype_veteran_level(type, level)->base_raise_chance;
  }
  out->sails = TRUE;
  terrain_type_iterate(terrain) {
    out->native[terrain_index(terrain)] = is_native_to_class(class, terrain, NULL);
    out->sails &= is_ocean(terrain) || !out->native[terrain_index(terrain)];
  } terrain_type_iterate_end;
  extra_type_iterate(extra) {
    if (is_native_extra_to_uclass(extra, class)) {
      out->useful_extras |= extra_bit(extra);
      out->native_extras |= extra_has_flag(extra, EF_NATIVE_TILE) ? extra_bit(extra) : 0;
      out->refuel_extras |= extra_has_flag(extra, EF_REFUEL) ? extra_bit(extra) : 0;
    }
  } extra_type_iterate_end;
  unit_type_iterate(other) {
    int index = utype_index(other);

    out->carries[index] = can_unit_type_transport(type, other->uclass);
    out->reaches[index] = !uclass_has_flag(other->uclass, UCF_UNREACHABLE)
                          || BV_ISSET(type->targets, uclass_index(other->uclass));
  } unit_type_iterate_end;
  finish_unit_type(rules, out, type);
}

static void export_building(struct cr_rules *rules, struct impr_type *building)
{
  struct cr_building *out = &rules->buildings[improvement_index(building)];
  const struct universal product = {.kind = VUT_IMPROVEMENT, .value.building = building};

  *out = (struct cr_building) {
    .cost = impr_base_build_shield_cost(building),
    .upkeep = is_wonder(building) ? 0 : building->upkeep,
    .buy_percent = improvement_has_flag(building, IF_GOLD) ? 0
                   : 100 + effects_total(&(struct req_context) {.building = building}, EFT_IMPR_BUY_COST_PCT),
    .wonder = is_wonder(building),
    .great_wonder = is_great_wonder(building),
    .takes_help = city_production_gets_caravan_shields(&product),
    .coinage = improvement_has_flag(building, IF_GOLD),
    .palace = improvement_has_flag(building, IF_SAVE_SMALL_WONDER),
    .special = !valid_improvement(building)
               || (is_special_improvement(building) && !improvement_has_flag(building, IF_GOLD)),
    .requirements = export_requirements(rules, &building->reqs),
  };
  out->obsolete_when = export_requirements(rules, &building->obsolete_by);
  note_acting_techs(rules, out->obsolete_when);
  sz_strlcpy(out->name, improvement_rule_name(building));
  sz_strlcpy(out->title, improvement_name_translation(building));
}

static void export_tech(struct cr_tech *out, int index)
{
  struct advance *tech = advance_by_number(index);

  sz_strlcpy(out->name, advance_rule_name(tech));
  sz_strlcpy(out->title, advance_name_translation(tech));
  out->valid = index != A_NONE && valid_advance(tech) != NULL;
  if (out->valid) {
    out->cost = tech->cost;
    out->bridges = advance_has_flag(index, TF_BRIDGE);
    for (int parent = 0; parent < AR_SIZE; parent++) {
      out->parents[parent] = advance_required(index, parent);
    }
  }
}

static void export_routes(struct cr_rules *rules)
{
  static const enum trade_route_type types[][2] = {
    [CR_PARTNER_OWN] = {TRT_NATIONAL, TRT_NATIONAL_IC}, [CR_PARTNER_FOREIGN] = {TRT_IN, TRT_IN_IC},
    [CR_PARTNER_ALLY] = {TRT_ALLY, TRT_ALLY_IC}, [CR_PARTNER_ENEMY] = {TRT_ENEMY, TRT_ENEMY_IC},
  };

  rules->route_min_distance = game.info.trademindist;
  rules->route_relative_percent = game.info.trade_world_rel_pct;
  for (size_t partner = 0; partner < ARRAY_SIZE(types); partner++) {
    for (int overseas = 0; overseas < 2; overseas++) {
      const struct trade_route_settings *terms = trade_route_settings_by_type(types[partner][overseas]);

      rules->routes[partner][overseas] = (struct cr_route) {
        .percent = terms->trade_pct,
        .pays_gold = terms->bonus_type == TBONUS_GOLD || terms->bonus_type == TBONUS_BOTH,
        .pays_bulbs = terms->bonus_type == TBONUS_SCIENCE || terms->bonus_type == TBONUS_BOTH,
      };
    }
  }
}

static void export_research(struct cr_rules *rules)
{
  static const int leakages[] = {
    [TECH_LEAKAGE_NONE] = CR_LEAKAGE_NOBODY, [TECH_LEAKAGE_EMBASSIES] = CR_LEAKAGE_EMBASSIES,
    [TECH_LEAKAGE_PLAYERS] = CR_LEAKAGE_EVERYBODY, [TECH_LEAKAGE_NO_BARBS] = CR_LEAKAGE_CIVILISED,
  };

  rules->tech_penalty = game.server.techpenalty;
  rules->science_box = game.info.sciencebox;
  rules->base_tech_cost = game.info.base_tech_cost;
  rules->cost_by_count = game.info.tech_cost_style == TECH_COST_CIV1CIV2;
  rules->leakage = leakages[game.info.tech_leakage];
  rules->debt_percent = game.info.techloss_forgiveness;
  rules->refund_percent = game.server.techloss_restore;
  rules->leak_percent = game.info.tech_leak_pct;
  rules->tech_upkeep_divider = game.info.tech_upkeep_style != TECH_UPKEEP_NONE ? game.info.tech_upkeep_divider : 0;
  rules->tech_upkeep_per_city = game.info.tech_upkeep_style == TECH_UPKEEP_PER_CITY;
}

/* The part of city_illness_calc() that depends on size alone. */
static int illness_at(int size)
{
  int excess = game.info.illness_on ? MAX(size - game.info.illness_min_size, 0) : 0;

  return MIN((1 - exp(-excess / 10.0)) * 10 * game.info.illness_base_factor, INT16_MAX);
}

static void export_settings(struct cr_rules *rules)
{
  rules->anarchy = government_index(game.government_during_revolution);
  rules->single_move = SINGLE_MOVE;
  rules->ignoring_terrain_cost = MOVE_COST_IGTER;
  rules->tired_attack = game.info.tired_attack;
  rules->kill_stack = game.info.killstack;
  rules->kill_citizen = game.info.killcitizen;
  rules->happy_borders = game.info.borders != BORDERS_DISABLED && game.info.happyborders != HB_DISABLED;
  rules->angry_citizens = game.info.angrycitizen;
  rules->barbarians = game.server.barbarianrate != BARBS_DISABLED;
  rules->cities_reveal = game.server.vision_reveal_tiles;
  rules->save_palace = game.server.savepalace;
  rules->food_per_citizen = game.info.food_cost;
  rules->happy_cost = MAX(game.info.happy_cost, 1);
  rules->celebrate_size = game.info.celebratesize;
  rules->rapture_delay = game.info.rapturedelay;
  rules->city_spacing = game.info.citymindist;
  rules->border_sq = game.info.borders != BORDERS_DISABLED ? game.info.border_city_radius_sq : 0;
  rules->raze_percent = game.server.razechance;
  rules->nation_pays_units = game.info.gold_upkeep_style != GOLD_UPKEEP_CITY;
  rules->treaties = game.info.diplomacy == DIPLO_FOR_ALL || game.info.diplomacy == DIPLO_NO_AIS;
  rules->contact_turns = game.server.contactturns;
  rules->join_limit = game.info.add_to_size_limit;
  rules->upgrade_veteran_loss = game.server.upgrade_veteran_loss;
  rules->revolution_turns = game.server.revolution_length;
  rules->random_revolution = game.info.revolentype == REVOLEN_RANDOM || game.info.revolentype == REVOLEN_RANDQUICK;
  rules->worker = unit_with_role(UTYF_SETTLERS);
  rules->hut_unit = unit_with_role(L_HUT);
  rules->barbarian_unit = unit_with_role(L_BARBARIAN);
  for (int output = 0; output < 3; output++) {
    rules->centre_output[output] = game.info.min_city_center_output[output];
  }
  for (int size = 0; size <= MAX_CITY_SIZE; size++) {
    rules->granary[size] = city_granary_size(size);
    rules->illness[size] = illness_at(size);
  }
}

void check_ruleset_fits(void)
{
  const struct {
    const char *what;
    int count, limit;
  } tables[] = {
    {"extras", extra_count(), CR_MAX_EXTRAS},
    {"governments", government_count(), CR_MAX_GOVERNMENTS},
    {"techs", advance_count(), CR_MAX_TYPES},
    {"unit types", utype_count(), CR_MAX_TYPES},
  };

  for (size_t i = 0; i < ARRAY_SIZE(tables); i++) {
    if (tables[i].count > tables[i].limit) {
      fail("the ruleset has %d %s, and the limit is %d", tables[i].count, tables[i].what, tables[i].limit);
    }
  }
}

/* Takes a zeroed record. */
void export_rules(struct cr_rules *rules)
{
  check_ruleset_fits();
  rules->terrain_count = terrain_count();
  rules->extra_count = extra_count();
  rules->unit_type_count = utype_count();
  rules->building_count = improvement_count();
  rules->tech_count = advance_count();
  rules->government_count = government_count();
  export_settings(rules);
  export_research(rules);
  export_routes(rules);
  finish_settings(rules);
  export_effects(rules);
  export_gaps(rules);
  export_map(&rules->map);
  terrain_type_iterate(terrain) {
    export_terrain(&rules->terrains[terrain_index(terrain)], terrain);
  } terrain_type_iterate_end;
  extra_type_iterate(extra) {
    export_extra(rules, extra);
  } extra_type_iterate_end;
  unit_type_iterate(type) {
    export_unit_type(rules, &rules->unit_types[utype_index(type)], type);
  } unit_type_iterate_end;
  improvement_iterate(building) {
    export_building(rules, building);
  } improvement_iterate_end;
  for (int tech = 0; tech < advance_count(); tech++) {
    export_tech(&rules->techs[tech], tech);
  }
  governments_iterate(government) {
    struct cr_government *out = &rules->governments[government_index(government)];

    sz_strlcpy(out->name, government_rule_name(government));
    sz_strlcpy(out->title, government_name_translation(government));
    out->requirements = export_requirements(rules, &government->reqs);
  } governments_iterate_end;
}
