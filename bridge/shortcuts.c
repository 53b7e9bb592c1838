#include "fc_config.h"

#include "shortcuts.h"

#include "improvement.h"
#include "mem.h"
#include "versions.h"

#define NO_OUTPUT O_LAST

bv_techs techs_consulted;

static struct gated_effect *gates[EFT_COUNT][NO_OUTPUT + 1];

/* Fills `gate`, and returns whether the effect can apply to `output` at all. */
static bool make_gate(struct gated_effect *gate, struct effect *effect, int output)
{
  *gate = (struct gated_effect) {.effect = effect, .building = -1, .wonder = -1};
  requirement_vector_iterate(&effect->reqs, need) {
    const struct universal *source = &need->source;

    if (source->kind == VUT_OTYPE && ((int) source->value.outputtype == output) != need->present) {
      return false;
    }
    if (source->kind == VUT_GOVERNMENT && need->present) {
      gate->government = source->value.govern;
    }
    if (source->kind == VUT_IMPROVEMENT && need->present && !need->survives) {
      if (need->range == REQ_RANGE_CITY) {
        gate->building = improvement_index(source->value.building);
      } else if (need->range == REQ_RANGE_PLAYER || need->range == REQ_RANGE_CONTINENT) {
        gate->wonder = improvement_index(source->value.building);
      }
    }
  } requirement_vector_iterate_end;
  return true;
}

static __attribute__((cold)) struct gated_effect *make_gates(enum effect_type type, int output)
{
  struct gated_effect *first = fc_calloc(effect_list_size(get_effects(type)) + 1, sizeof *first), *next = first;

  effect_list_iterate(get_effects(type), effect) {
    next += make_gate(next, effect, output);
  } effect_list_iterate_end;
  next->effect = NULL;
  return first;
}

const struct gated_effect *gated_effects(enum effect_type type, const struct output_type *output)
{
  int index = output != NULL ? output->index : NO_OUTPUT;

  if (gates[type][index] == NULL) {
    gates[type][index] = make_gates(type, index);
  }
  return gates[type][index];
}

void forget_gated_effects(void)
{
  for (int type = 0; type < EFT_COUNT; type++) {
    for (int output = 0; output <= NO_OUTPUT; output++) {
      FC_FREE(gates[type][output]);
    }
  }
}

/* Made when the first path is sought, by which time the map has its final shape. */
static struct step (*steps)[DIR8_MAGIC_MAX + 1];

static __attribute__((cold)) void make_steps(void)
{
  steps = fc_calloc(MAP_INDEX_SIZE, sizeof *steps);
  ON_MAP(whole_map_iterate, centre) {
    struct step *next = steps[tile_index(centre)];

    ON_MAP(adjc_dir_iterate, centre, neighbour, direction) {
      *next++ = (struct step) {tile_index(neighbour) + 1, direction};
    } adjc_dir_iterate_end;
  } whole_map_iterate_end;
}

const struct step *steps_from(const struct tile *tile)
{
  if (steps == NULL) {
    make_steps();
  }
  return steps[tile_index(tile)];
}
