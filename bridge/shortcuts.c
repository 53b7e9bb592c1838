#include "fc_config.h"

#include "shortcuts.h"

#include "improvement.h"
#include "mem.h"
#include "movement.h"
#include "versions.h"

#define NO_OUTPUT O_LAST

bv_techs techs_consulted;

static struct gated_effect *gates[EFT_COUNT][NO_OUTPUT + 1];

/* The fact about a tile that a requirement tests, or 0. */
static uint64_t fact_tested(const struct requirement *need)
{
  const struct universal *source = &need->source;

  if (need->range != REQ_RANGE_TILE) {
    return 0;
  }
  if (source->kind == VUT_EXTRA && extra_index(source->value.extra) < FACT_EXTRAS) {
    return UINT64_C(1) << extra_index(source->value.extra);
  }
  return source->kind == VUT_CITYTILE && source->value.citytile == CITYT_CENTER ? FACT_CENTRE : 0;
}

static void bar_terrains(struct gated_effect *gate, const struct requirement *need)
{
  terrain_type_iterate(terrain) {
    struct tile tile = {.terrain = terrain};

    if (terrain_index(terrain) < 64 && !requirement_holds(&(struct req_context) {.tile = &tile}, need, RPT_CERTAIN)) {
      gate->barred_terrains |= UINT64_C(1) << terrain_index(terrain);
    }
  } terrain_type_iterate_end;
}

/* Narrows the gate by one requirement. Returns whether an open gate proves that the requirement holds. */
static bool narrow(struct gated_effect *gate, const struct requirement *need)
{
  const struct universal *source = &need->source;
  uint64_t fact = fact_tested(need);

  if (fact != 0 && !(gate->tested_facts & fact)) {
    gate->tested_facts |= FACT_TILE | fact;
    gate->wanted_facts |= FACT_TILE | (need->present ? fact : 0);
    return true;
  }
  if (source->kind == VUT_GOVERNMENT && need->present && gate->government == NULL) {
    gate->government = source->value.govern;
    return true;
  }
  if (source->kind == VUT_IMPROVEMENT && need->present && !need->survives) {
    if (need->range == REQ_RANGE_CITY) {
      gate->building = improvement_index(source->value.building);
    } else if (need->range == REQ_RANGE_PLAYER || need->range == REQ_RANGE_CONTINENT) {
      gate->wonder = improvement_index(source->value.building);
    }
  } else if (source->kind == VUT_UCLASS && need->range == REQ_RANGE_LOCAL) {
    uint32_t class = UINT32_C(1) << uclass_index(source->value.uclass);

    gate->barred_classes |= need->present ? ~class : class;
  } else if ((source->kind == VUT_TERRAIN || source->kind == VUT_TERRAINCLASS || source->kind == VUT_TERRFLAG)
             && need->range == REQ_RANGE_TILE) {
    bar_terrains(gate, need);
  }
  return false;
}

static bool applies_to(const struct effect *effect, int output)
{
  requirement_vector_iterate(&effect->reqs, need) {
    if (need->source.kind == VUT_OTYPE && ((int) need->source.value.outputtype == output) != need->present) {
      return false;
    }
  } requirement_vector_iterate_end;
  return true;
}

static __attribute__((cold, noinline)) struct gated_effect *make_gates(enum effect_type type, int output)
{
  struct gated_effect *first = fc_calloc(effect_list_size(get_effects(type)) + 1, sizeof *first), *gate = first;

  effect_list_iterate(get_effects(type), effect) {
    if (applies_to(effect, output)) {
      *gate = (struct gated_effect) {.effect = effect, .building = -1, .wonder = -1};
      requirement_vector_iterate(&effect->reqs, need) {
        if (need->source.kind != VUT_OTYPE && !narrow(gate, need)) {
          requirement_vector_append(&gate->rest, *need);
        }
      } requirement_vector_iterate_end;
      gate++;
    }
  } effect_list_iterate_end;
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
      for (struct gated_effect *gate = gates[type][output]; gate != NULL && gate->effect != NULL; gate++) {
        requirement_vector_free(&gate->rest);
      }
      FC_FREE(gates[type][output]);
    }
  }
}

/* Made when the first path is sought, by which time the map has its final shape. */
static struct step (*steps)[DIR8_MAGIC_MAX + 1];

static __attribute__((cold, noinline)) void make_steps(void)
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

/* Away from the map's edges, the tiles of a square lie at fixed offsets from its centre, for even and for odd rows. */
#define MARGIN 5

static struct square {
  int size, offsets[25];
} squares[3][2];

static void measure_square(struct square *square, const struct tile *centre, int radius)
{
  square->size = 0;
  ON_MAP(square_iterate, centre, radius, tile) {
    square->offsets[square->size++] = tile_index(tile) - tile_index(centre);
  } square_iterate_end;
}

int list_square(const struct tile *centre, int radius, bool empty_too, struct tile *found[25])
{
  int x = index_to_native_pos_x(tile_index(centre)), y = index_to_native_pos_y(tile_index(centre)), count = 0;
  bool inner = x >= MARGIN && x < wld.map.xsize - MARGIN && y >= MARGIN && y < wld.map.ysize - MARGIN;
  struct square at_edge, *square = inner ? &squares[radius][y & 1] : &at_edge;

  if (!inner || square->size == 0) {
    measure_square(square, centre, radius);
  }
  for (int i = 0; i < square->size; i++) {
    found[count] = &wld.map.tiles[tile_index(centre) + square->offsets[i]];
    count += empty_too | (unit_list_size(found[count]->units) > 0);
  }
  return count;
}

/* Whether path-finding cannot tell two types apart. Aircraft, carriers, diplomats and caravans are never alike. */
static bool move_alike(const struct pf_parameter *a, const struct pf_parameter *b)
{
  const struct unit_type *x = a->utype, *y = b->utype;

  return a->move_rate == b->move_rate && a->moves_left_initially == b->moves_left_initially
         && a->get_moves_left_req == NULL && b->get_moves_left_req == NULL
         && a->actions == b->actions && !(a->actions & (PF_AA_DIPLOMAT | PF_AA_TRADE_ROUTE))
         && a->get_action == b->get_action && a->get_zoc == b->get_zoc && utype_class(x) == utype_class(y)
         && x->unknown_move_cost == y->unknown_move_cost && x->transport_capacity == 0 && y->transport_capacity == 0
         && BV_ARE_EQUAL(x->flags, y->flags) && BV_ARE_EQUAL(x->targets, y->targets)
         && BV_ARE_EQUAL(x->embarks, y->embarks) && BV_ARE_EQUAL(x->disembarks, y->disembarks)
         && utype_can_take_over(x) == utype_can_take_over(y) && can_attack_non_native(x) == can_attack_non_native(y)
         && can_attack_from_non_native(x) == can_attack_from_non_native(y);
}

int *journey_turns(struct journeys *journeys, const struct pf_parameter *parameter, bool attack_ends_turn)
{
  struct journey *journey = journeys->known;

  for (; journey < journeys->known + journeys->count; journey++) {
    if (journey->attack_ends_turn == attack_ends_turn && move_alike(&journey->parameter, parameter)) {
      return &journey->turns;
    }
  }
  journeys->count++;
  *journey = (struct journey) {*parameter, attack_ends_turn, JOURNEY_UNKNOWN};
  return &journey->turns;
}
