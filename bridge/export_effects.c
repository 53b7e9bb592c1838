/* The ruleset's effects and requirements, reduced to the few kinds that the model evaluates. */
#include "fc_config.h"

#include <string.h>

#include "effects.h"
#include "game.h"
#include "government.h"
#include "map.h"
#include "specialist.h"

#include "exchange.h"
#include "guard.h"
#include "versions.h"

#define ONE(name) +1
enum { MODELLED_EFFECTS = CR_EFFECT_EACH(ONE) };

static int requirement_count, set_count;

/* Facts: requirements on a player or the world that the model does not follow, answered at each export. */

static struct requirement facts[CR_MAX_FACTS];
static int fact_count = -1;

static bool is_fact(const struct requirement *requirement)
{
  enum universals_n kind = requirement->source.kind;

  return requirement->range >= REQ_RANGE_PLAYER && kind != VUT_ADVANCE && kind != VUT_GOVERNMENT
         && kind != VUT_IMPROVEMENT;
}

static int fact_index(const struct requirement *requirement)
{
  struct requirement fact = *requirement;

  fact.present = TRUE;
  for (int i = 0; i < fact_count; i++) {
    if (are_requirements_equal(&facts[i], &fact)) {
      return i;
    }
  }
  if (fact_count == CR_MAX_FACTS) {
    fail("the ruleset asks more than %d different things about a player", CR_MAX_FACTS);
  }
  facts[fact_count] = fact;
  return fact_count++;
}

static void number_facts_in(const struct requirement_vector *requirements)
{
  requirement_vector_iterate(requirements, requirement) {
    if (is_fact(requirement)) {
      fact_index(requirement);
    }
  } requirement_vector_iterate_end;
}

static void number_facts(void)
{
  if (fact_count >= 0) {
    return;
  }
  fact_count = 0;
  for (int i = 0; i < MODELLED_EFFECTS; i++) {
    effect_list_iterate(modelled_effects(i), effect) {
      number_facts_in(&effect->reqs);
    } effect_list_iterate_end;
  }
  improvement_iterate(building) {
    number_facts_in(&building->reqs);
    number_facts_in(&building->obsolete_by);
  } improvement_iterate_end;
  extra_type_iterate(extra) {
    number_facts_in(&extra->reqs);
  } extra_type_iterate_end;
  governments_iterate(government) {
    number_facts_in(&government->reqs);
  } governments_iterate_end;
}

void export_facts(bool *answers, const struct player *player)
{
  number_facts();
  for (int i = 0; i < fact_count; i++) {
    answers[i] = requirement_holds(&(struct req_context) {.player = player}, &facts[i], RPT_CERTAIN);
  }
}

/* Sets: every unit type, terrain or extra that would meet a requirement by itself. */

static bool member_meets(const struct requirement *requirement, int need, int member)
{
  struct requirement local = *requirement;
  struct tile tile = {.index = TILE_INDEX_NONE, .terrain = terrain_by_number(need == CR_NEED_TERRAIN_SET ? member : 0)};

  local.present = TRUE;
  local.range = need == CR_NEED_UNIT_SET ? REQ_RANGE_LOCAL : REQ_RANGE_TILE;
  if (need == CR_NEED_EXTRA_SET) {
    BV_SET(tile.extras, member);
  }
  struct req_context context = {.tile = &tile, .unittype = need == CR_NEED_UNIT_SET ? utype_by_number(member) : NULL};

  return requirement_holds(&context, &local, RPT_CERTAIN);
}

static int set_index(struct cr_rules *rules, const struct requirement *requirement, int need)
{
  int count = need == CR_NEED_UNIT_SET ? utype_count() : need == CR_NEED_EXTRA_SET ? extra_count() : terrain_count();
  bool members[CR_MAX_EXTRAS] = {0};

  for (int member = 0; member < count; member++) {
    members[need == CR_NEED_EXTRA_SET ? extra_row(extra_by_number(member)) : member] =
        member_meets(requirement, need, member);
  }
  for (int i = 0; i < set_count; i++) {
    if (memcmp(rules->sets[i], members, sizeof(members)) == 0) {
      return i;
    }
  }
  if (set_count == CR_MAX_SETS) {
    fail("the ruleset has more than %d different requirements on units and tiles", CR_MAX_SETS);
  }
  memcpy(rules->sets[set_count], members, sizeof(members));
  return set_count++;
}

static int need_of(const struct requirement *requirement)
{
  enum req_range range = requirement->range;

  if (is_fact(requirement)) {
    return CR_NEED_FACT;
  }
  if (is_about_extras(requirement->source.kind)) {
    return range >= REQ_RANGE_TILE && range <= REQ_RANGE_ADJACENT ? CR_NEED_EXTRA_SET : CR_NEED_UNKNOWN;
  }
  switch (requirement->source.kind) {
  case VUT_GOVERNMENT:
    return CR_NEED_GOVERNMENT;
  case VUT_ADVANCE:
    return range == REQ_RANGE_WORLD ? CR_NEED_WORLD_TECH : CR_NEED_TECH;
  case VUT_IMPROVEMENT:
    return range == REQ_RANGE_WORLD ? CR_NEED_WORLD_WONDER
           : range >= REQ_RANGE_CONTINENT ? CR_NEED_WONDER
           : range >= REQ_RANGE_CITY ? CR_NEED_BUILDING : CR_NEED_UNKNOWN;
  case VUT_MINSIZE:
    return CR_NEED_MIN_SIZE;
  case VUT_UTYPE: case VUT_UTFLAG: case VUT_UCLASS: case VUT_UCFLAG:
    return CR_NEED_UNIT_SET;
  case VUT_TERRAIN: case VUT_TERRAINCLASS: case VUT_TERRAINALTER: case VUT_TERRFLAG:
    return range <= REQ_RANGE_ADJACENT ? CR_NEED_TERRAIN_SET : CR_NEED_UNKNOWN;
  case VUT_CITYTILE:
    return range == REQ_RANGE_TILE && requirement->source.value.citytile == CITYT_CENTER
           ? CR_NEED_CITY_CENTRE : CR_NEED_UNKNOWN;
  default:
    return CR_NEED_UNKNOWN;
  }
}

bool is_modelled(const struct requirement *requirement)
{
  return need_of(requirement) != CR_NEED_UNKNOWN;
}

/* Output and specialist are settled here, so the model never asks about them. */
static bool is_settled(const struct requirement *requirement)
{
  return requirement->source.kind == VUT_OTYPE || requirement->source.kind == VUT_SPECIALIST;
}

struct cr_span export_requirements(struct cr_rules *rules, const struct requirement_vector *requirements)
{
  int first = requirement_count;

  requirement_vector_iterate(requirements, requirement) {
    int need = need_of(requirement), value = universal_number(&requirement->source);

    if (is_settled(requirement)) {
      continue;
    }
    if (requirement_count == CR_MAX_REQUIREMENTS) {
      fail("the ruleset has more than %d requirements", CR_MAX_REQUIREMENTS);
    }
    if (need == CR_NEED_FACT) {
      value = fact_index(requirement);
    } else if (need == CR_NEED_UNIT_SET || need == CR_NEED_TERRAIN_SET || need == CR_NEED_EXTRA_SET) {
      value = set_index(rules, requirement, need);
    }
    rules->size_matters |= need == CR_NEED_MIN_SIZE;
    rules->requirements[requirement_count++] = (struct cr_requirement) {
      .need = need, .present = requirement->present, .value = value,
      .reach = requirement->range == REQ_RANGE_ADJACENT ? CR_REACH_ADJACENT
               : requirement->range == REQ_RANGE_CADJACENT ? CR_REACH_CARDINAL : CR_REACH_LOCAL,
    };
  } requirement_vector_iterate_end;
  return (struct cr_span) {first, requirement_count};
}

static bool applies_to(const struct effect *effect, int output)
{
  struct req_context context = {.output = get_output_type(output), .specialist = specialist_by_number(DEFAULT_SPECIALIST)};

  requirement_vector_iterate(&effect->reqs, requirement) {
    if (is_settled(requirement) && !requirement_holds(&context, requirement, RPT_CERTAIN)) {
      return FALSE;
    }
  } requirement_vector_iterate_end;
  return TRUE;
}

void note_acting_techs(struct cr_rules *rules, struct cr_span requirements)
{
  for (int i = requirements.first; i < requirements.end; i++) {
    if (rules->requirements[i].need == CR_NEED_TECH || rules->requirements[i].need == CR_NEED_WORLD_TECH) {
      rules->techs[rules->requirements[i].value].acts = TRUE;
    }
  }
}

static void warn_of_gaps(struct cr_rules *rules, const struct effect *effect)
{
  if (effect->multiplier != NULL) {
    note_unmodelled(rules, "policy multipliers");
  }
  requirement_vector_iterate(&effect->reqs, requirement) {
    if (!is_settled(requirement) && !is_modelled(requirement)) {
      char name[128];

      fc_snprintf(name, sizeof(name), "%s requirements on %s", universal_type_rule_name(&requirement->source),
                  effect_type_name(effect->type));
      note_unmodelled(rules, name);
    }
  } requirement_vector_iterate_end;
}

void export_effects(struct cr_rules *rules)
{
  int count = 0;

  number_facts();
  requirement_count = set_count = 0;
  for (int type = 0; type < MODELLED_EFFECTS; type++) {
    for (int output = 0; output < CR_OUTPUTS; output++) {
      rules->effects[type][output].first = count;
      effect_list_iterate(modelled_effects(type), effect) {
        warn_of_gaps(rules, effect);
        if (applies_to(effect, output)) {
          if (count == CR_MAX_EFFECTS) {
            fail("the ruleset has more than %d effects", CR_MAX_EFFECTS / CR_OUTPUTS);
          }
          rules->bonuses[count++] = (struct cr_bonus) {effect->value, export_requirements(rules, &effect->reqs)};
        }
      } effect_list_iterate_end;
      rules->effects[type][output].end = count;
    }
  }
  note_acting_techs(rules, (struct cr_span) {0, requirement_count});
}
