#include "fc_config.h"

#include "actions.h"
#include "combat.h"
#include "government.h"
#include "road.h"

#include "versions.h"

bool requirement_holds(const struct req_context *context, const struct requirement *requirement,
                       enum req_problem_type certainty)
{
  return is_req_active(context->player, NULL, NULL, context->building, context->tile, NULL, context->unittype,
                       context->output, context->specialist, NULL, requirement, certainty);
}

int effects_total(const struct req_context *context, enum effect_type type)
{
  return get_target_bonus_effects(NULL, context->player, NULL, NULL, context->building, context->tile, NULL,
                                  context->unittype, context->output, context->specialist, NULL, type);
}

const struct effect_list *modelled_effects(int effect)
{
#define FREECIV_EFFECT(name) EFT_##name,
  static const enum effect_type types[] = {CR_EFFECT_EACH(FREECIV_EFFECT)};

  return get_effects(types[effect]);
}

const struct terrain *job_result(const struct terrain *terrain, int job)
{
  return job == CR_JOB_IRRIGATE ? terrain->irrigation_result : terrain->mining_result;
}

int job_turns(const struct terrain *terrain, int job)
{
  return job == CR_JOB_IRRIGATE ? terrain->irrigation_time : terrain->mining_time;
}

bool forbids_fortifying(const struct terrain *terrain)
{
  return terrain_has_flag(terrain, TER_NO_FORTIFY);
}

bool needs_bridge_over(const struct extra_type *road, const struct extra_type *other)
{
  return road_has_flag(extra_road_get(road), RF_REQUIRES_BRIDGE) && is_extra_caused_by(other, EC_ROAD)
         && road_has_flag(extra_road_get(other), RF_PREVENTS_OTHER_ROADS);
}

void finish_unit_type(struct cr_rules *rules, struct cr_unit_type *out, const struct unit_type *type)
{
  (void) rules;
  out->tech = type->require_advance != A_NEVER ? advance_index(type->require_advance) : CR_NONE;
  out->government = type->need_government != NULL ? government_index(type->need_government) : CR_NONE;
  out->building = type->need_improvement != NULL ? improvement_index(type->need_improvement) : CR_NONE;
  out->buildable &= type->require_advance != A_NEVER;
  out->fights = type->attack_strength > 0 && utype_can_do_action(type, ACTION_ATTACK);
  out->nuclear = utype_can_do_action(type, ACTION_NUKE);
  out->missile = uclass_has_flag(type->uclass, UCF_MISSILE);
  out->scrap_shields = utype_disband_shields(type);
  out->fortifies = uclass_has_flag(type->uclass, UCF_CAN_FORTIFY) && !utype_has_flag(type, UTYF_CANT_FORTIFY);
  out->one_attack = utype_has_flag(type, UTYF_ONEATTACK);
  out->attacks_from_ship = utype_can_do_act_when_ustate((struct unit_type *) type, ACTION_ATTACK, USP_NATIVE_TILE, FALSE);
  out->enters_huts = type->uclass->hut_behavior == HUT_NORMAL;
  unit_type_iterate(other) {
    out->defence_factor[utype_index(other)] = 100 * (1 + type->cache.defense_mp_bonuses[utype_index(other)])
                                              / (1 + combat_bonus_against(other->bonuses, type, CBONUS_DEFENSE_DIVIDER));
  } unit_type_iterate_end;
}

void finish_settings(struct cr_rules *rules)
{
  rules->slow_landings = game.info.slow_invasions;
}
