/* Much that 3.0 fixes in its code, or states as a flag, is an action or an effect in a 3.2 ruleset. The model's
 * tables have 3.0's shape, so this reads the flags back out. */
#include "fc_config.h"

#include "mem.h"

#include "actions.h"
#include "combat.h"
#include "government.h"
#include "movement.h"

#include "exchange.h"
#include "seats.h"
#include "versions.h"

bool requirement_holds(const struct req_context *context, const struct requirement *requirement,
                       enum req_problem_type certainty)
{
  return is_req_active(context, NULL, requirement, certainty);
}

int effects_total(const struct req_context *context, enum effect_type type)
{
  return get_target_bonus_effects(NULL, context, NULL, type);
}

static struct effect *add_copy(struct effect_list *list, const struct effect *effect)
{
  struct effect *copy = fc_malloc(sizeof *copy);

  *copy = *effect;
  requirement_vector_init(&copy->reqs);
  effect_list_append(list, copy);
  return copy;
}

/* The model waives a government's penalty in a celebrating city by itself. */
static bool is_implied(const struct effect *effect, const struct requirement *need)
{
  return effect->type == EFT_OUTPUT_PENALTY_TILE && need->source.kind == VUT_CITYSTATUS
         && need->source.value.citystatus == CITYS_CELEBRATION && !need->present;
}

/* Appends `flag` as that `chosen` is there and no building before it with the flag is; with no `chosen`, as that
 * none with the flag is. */
static void append_buildings(struct effect *effect, const struct requirement *flag, const struct impr_type *chosen)
{
  improvement_iterate(building) {
    if (improvement_has_flag(building, flag->source.value.impr_flag)) {
      struct requirement need = *flag;

      need.source = (struct universal) {.kind = VUT_IMPROVEMENT, .value.building = building};
      need.present = building == chosen;
      requirement_vector_append(&effect->reqs, need);
      if (need.present) {
        return;
      }
    }
  } improvement_iterate_end;
}

static bool wants_flag(const struct requirement *need)
{
  return need->source.kind == VUT_IMPR_FLAG && need->range >= REQ_RANGE_CITY;
}

static void add_case(struct effect_list *list, const struct effect *effect, const struct requirement *flag,
                     const struct impr_type *chosen)
{
  struct effect *copy = add_copy(list, effect);

  requirement_vector_iterate(&effect->reqs, need) {
    if (need == flag || (wants_flag(need) && !need->present)) {
      append_buildings(copy, need, need == flag ? chosen : NULL);
    } else if (!is_implied(effect, need)) {
      requirement_vector_append(&copy->reqs, *need);
    }
  } requirement_vector_iterate_end;
}

/* An effect that needs any building with a flag becomes one for each such building. */
static void add_effect(struct effect_list *list, const struct effect *effect)
{
  requirement_vector_iterate(&effect->reqs, need) {
    if (wants_flag(need) && need->present) {
      improvement_iterate(building) {
        if (improvement_has_flag(building, need->source.value.impr_flag)) {
          add_case(list, effect, need, building);
        }
      } improvement_iterate_end;
      return;
    }
  } requirement_vector_iterate_end;
  add_case(list, effect, NULL, NULL);
}

static void append_modelled(struct effect *effect, const struct requirement_vector *needs)
{
  requirement_vector_iterate(needs, need) {
    if (is_modelled(need)) {
      requirement_vector_append(&effect->reqs, *need);
    }
  } requirement_vector_iterate_end;
}

/* What an enabler asks that the model cannot tell, such as that the unit has moves left, counts as met. */
static void add_permits(struct effect_list *list, action_id action)
{
  action_enabler_list_iterate(action_enablers_for_action(action), enabler) {
    struct effect *permit = add_copy(list, &(struct effect) {.type = EFT_COUNT, .value = 1});

    append_modelled(permit, &enabler->actor_reqs);
    append_modelled(permit, &enabler->target_reqs);
  } action_enabler_list_iterate_end;
}

/* The model's last effects permit jobs, which here are actions. */
#define FIRST_PERMIT CR_EFFECT_IRRIG_POSSIBLE
#define EFT_IRRIG_POSSIBLE ACTION_IRRIGATE
#define EFT_IRRIG_TF_POSSIBLE ACTION_CULTIVATE
#define EFT_MINING_POSSIBLE ACTION_MINE
#define EFT_MINING_TF_POSSIBLE ACTION_PLANT
#define EFT_TRANSFORM_POSSIBLE ACTION_TRANSFORM_TERRAIN

const struct effect_list *modelled_effects(int effect)
{
#define FREECIV_EFFECT(name) EFT_##name,
  static const int sources[] = {CR_EFFECT_EACH(FREECIV_EFFECT)};
  static struct effect_list *lists[ARRAY_SIZE(sources)];

  if (lists[effect] == NULL) {
    lists[effect] = effect_list_new();
    if (effect >= FIRST_PERMIT) {
      add_permits(lists[effect], sources[effect]);
    } else {
      effect_list_iterate(get_effects(sources[effect]), original) {
        add_effect(lists[effect], original);
      } effect_list_iterate_end;
    }
  }
  return lists[effect];
}

/* Where a terrain can be both improved and changed, an order improves it. */
const struct terrain *job_result(const struct terrain *terrain, int job)
{
  if (job == CR_JOB_IRRIGATE) {
    return terrain->irrigation_time > 0 ? terrain : terrain->cultivate_result;
  }
  return terrain->mining_time > 0 ? terrain : terrain->plant_result;
}

int job_turns(const struct terrain *terrain, int job)
{
  if (job == CR_JOB_IRRIGATE) {
    return terrain->irrigation_time > 0 ? terrain->irrigation_time : terrain->cultivate_time;
  }
  return terrain->mining_time > 0 ? terrain->mining_time : terrain->plant_time;
}

bool forbids_fortifying(const struct terrain *terrain)
{
  enum terrain_flag_id flag = terrain_flag_id_by_name("NoFortify", fc_strcasecmp);

  return terrain_flag_id_is_valid(flag) && terrain_has_flag(terrain, flag);
}

bool needs_bridge_over(const struct extra_type *road, const struct extra_type *other)
{
  return BV_ISSET(road->bridged_over, extra_index(other));
}

static void export_build_requirements(struct cr_rules *rules, struct cr_unit_type *out, const struct unit_type *type)
{
  out->tech = A_NONE;
  out->government = out->building = CR_NONE;
  requirement_vector_iterate(&type->build_reqs, need) {
    int kind = need->present ? need->source.kind : VUT_NONE, number = universal_number(&need->source);

    if (kind == VUT_ADVANCE && out->tech == A_NONE) {
      out->tech = number;
    } else if (kind == VUT_GOVERNMENT) {
      out->government = number;
    } else if (kind == VUT_IMPROVEMENT && need->range == REQ_RANGE_CITY && out->building == CR_NONE) {
      out->building = number;
    } else {
      note_unmodelled(rules, "further requirements for building units");
    }
  } requirement_vector_iterate_end;
}

/* Under some governments, civ2civ3 turns a unit's upkeep in shields into gold. That is an upkeep in gold like any
 * other if it comes to the same under every government that charges gold. */
static int gold_upkeep(const struct unit_type *type)
{
  struct player ruler = *our_seat;
  int upkeep = -1;

  governments_iterate(government) {
    ruler.government = government;
    int factor = get_player_output_bonus(&ruler, get_output_type(O_GOLD), EFT_UPKEEP_FACTOR);

    if (factor > 0) {
      int here = utype_upkeep_cost(type, &ruler, O_GOLD) / factor;

      if (upkeep >= 0 && here != upkeep) {
        return type->upkeep[O_GOLD];
      }
      upkeep = here;
    }
  } governments_iterate_end;
  return upkeep >= 0 ? upkeep : type->upkeep[O_GOLD];
}

void finish_unit_type(struct cr_rules *rules, struct cr_unit_type *out, const struct unit_type *type)
{
  const struct req_context attacking = {.unittype = type, .action = action_by_number(ACTION_ATTACK)};

  export_build_requirements(rules, out, type);
  out->upkeep[O_GOLD] = gold_upkeep(type);
  out->fights = type->attack_strength > 0 && utype_can_do_action_result(type, ACTRES_ATTACK);
  out->nuclear = utype_can_do_action_result(type, ACTRES_NUKE) || utype_can_do_action_result(type, ACTRES_NUKE_UNITS);
  out->missile = utype_can_do_action(type, ACTION_SUICIDE_ATTACK);
  out->scrap_shields = unit_shield_value(NULL, type, action_by_number(ACTION_UPGRADE_UNIT));
  out->fortifies = utype_can_do_action_result(type, ACTRES_FORTIFY);
  out->one_attack = effects_total(&attacking, EFT_ACTION_SUCCESS_MOVE_COST) >= MAX_MOVE_FRAGS;
  out->attacks_from_ship = utype_can_do_action_result_when_ustate(type, ACTRES_ATTACK, USP_NATIVE_TILE, FALSE);
  out->enters_huts = utype_can_do_action_result(type, ACTRES_HUT_ENTER);
  unit_type_iterate(other) {
    int divider = 100 + combat_bonus_against(other->bonuses, type, CBONUS_DEFENSE_DIVIDER_PCT)
                  + 100 * combat_bonus_against(other->bonuses, type, CBONUS_DEFENSE_DIVIDER);

    out->defence_factor[utype_index(other)] = 100 * (100 + type->cache.defense_mp_bonuses_pct[utype_index(other)])
                                              / MAX(divider, 1);
  } unit_type_iterate_end;
}

void finish_settings(struct cr_rules *rules)
{
  effect_list_iterate(get_effects(EFT_ACTION_SUCCESS_MOVE_COST), effect) {
    requirement_vector_iterate(&effect->reqs, need) {
      rules->slow_landings |= effect->value >= MAX_MOVE_FRAGS && need->present && need->source.kind == VUT_ACTION
                              && action_has_result(need->source.value.action, ACTRES_TRANSPORT_DISEMBARK);
    } requirement_vector_iterate_end;
  } effect_list_iterate_end;
  if (game.info.granularity != 1) {
    note_unmodelled(rules, "output in fractions");
  }
}
