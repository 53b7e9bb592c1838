/* What a ruleset leans on that the model lacks. An effect is reported unless the model applies it or this file
 * excuses it, so one that a later Freeciv adds is reported too. */
#include "fc_config.h"

#include <string.h>

#include "disaster.h"
#include "effects.h"
#include "game.h"

#include "exchange.h"
#include "versions.h"

/* Lists of effects, by Freeciv's names. */

/* The export works these into other fields of Rules and World. */
static const char exported[] = "Building_Buy_Cost_Pct Trade_Revenue_Bonus Have_Embassies " EXPORTED_EFFECTS;

/* These bear only on looks, on the calendar, or on actions that no order and no modelled opponent takes. */
static const char harmless[] =
    "City_Image Visible_Walls Turn_Years Turn_Fragments Slow_Down_Timeline Airlift Heal_Unit_Pct Infra_Points "
    "Illegal_Action_Move_Cost Illegal_Action_HP_Cost Nuke_Proof Nuke_Blast_Radius_1_Sq Migration_Pct";

/* What nearly every ruleset has is reported by topic. */
static const struct {
  const char *topic, *effects;
} common[] = {
  {"pollution", "Pollu_Pop_Pct Pollu_Pop_Pct_2 Pollu_Prod_Pct"},
  {"spying", "Action_Odds_Pct Action_Resist_Pct Spy_Resistant Building_Saboteur_Resistant Incite_Cost_Pct "
             "Unit_Bribe_Cost_Pct Max_Stolen_Gold_Pm Thiefs_Share_Pm Maps_Stolen_Pct Stealings_Ignore Not_Tech_Source"},
  {"uprisings", "Civil_War_Chance Capital_City Inspire_Partisans Retire_Pct"},
  {"the AI's moods", "Gain_AI_Love Casus_Belli_Caught Casus_Belli_Success Casus_Belli_Complete No_Diplomacy Have_Contacts"},
  {"culture", "History Performance National_History National_Performance"},
  {"spaceships", "Enable_Space SS_Structural SS_Component SS_Module"},
  {"wider sight", "City_Vision_Radius_Sq Unit_Vision_Radius_Sq Border_Vision Reveal_Cities Reveal_Map"},
  {"wonders' gifts", "Tech_Parasite Tech_Parasite_Pct_Max Upgrade_Unit"},
  {"famine relief", "Shrink_Food"},
  {"build slots", "City_Build_Slots"},
};

/* The model has these amounts written in, as Freeciv 3.0 has most of them. */
static const struct {
  const char *effect;
  int amount;
} assumed[] = {{"City_Build_Slots", 1}, {"Fortify_Defense_Bonus", 50}, {"Min_HP_Pct", 33}, {"HP_Regen_2", 10}};

static void note(char *lines, size_t size, const char *name)
{
  if (strstr(lines, name) == NULL) {
    cat_snprintf(lines, size, "%s\n", name);
  }
}

void note_unmodelled(struct cr_rules *rules, const char *name)
{
  note(rules->unmodelled, sizeof(rules->unmodelled), name);
}

static void note_common(struct cr_rules *rules, const char *topic)
{
  note(rules->common_gaps, sizeof(rules->common_gaps), topic);
}

static bool lists(const char *list, const char *name)
{
  size_t length = strlen(name);

  for (const char *at = list; (at = strcasestr(at, name)) != NULL; at += length) {
    if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
      return TRUE;
    }
  }
  return FALSE;
}

static bool is_covered(const struct effect *effect)
{
#define SPACED(name) " " #name
  const char *name = effect_type_name(effect->type);

  for (size_t i = 0; i < ARRAY_SIZE(assumed); i++) {
    if (lists(assumed[i].effect, name) && effect->value == assumed[i].amount) {
      return TRUE;
    }
  }
  return effect->value == 0 || lists(CR_EFFECT_EACH(SPACED), name) || lists(exported, name) || lists(harmless, name);
}

static void note_effect(struct cr_rules *rules, const char *name)
{
  for (size_t i = 0; i < ARRAY_SIZE(common); i++) {
    if (lists(common[i].effects, name)) {
      note_common(rules, common[i].topic);
      return;
    }
  }
  note_unmodelled(rules, name);
}

void export_gaps(struct cr_rules *rules)
{
  for (int type = 0; type < EFT_COUNT; type++) {
    effect_list_iterate(get_effects(type), effect) {
      if (!is_covered(effect)) {
        note_effect(rules, effect_type_name(type));
      }
    } effect_list_iterate_end;
  }
  if (game.info.disasters > 0 && game.control.num_disaster_types > 0) {
    note_common(rules, "disasters");
  }
  if (game.server.migration) {
    note_unmodelled(rules, "migration");
  }
  if (terrain_control.pythagorean_diagonal) {
    note_unmodelled(rules, "longer diagonal moves");
  }
  if (game.info.fulltradesize > 1) {
    note_unmodelled(rules, "less trade in small cities");
  }
  if (!game.info.changable_tax) {
    note_unmodelled(rules, "fixed tax rates");
  }
}
