/* Our citizens' places, by the rule of model/citizens.py. Freeciv's own governor solves for the best
 * arrangement, which no fast model could follow. */
#include "fc_config.h"

#include "game.h"
#include "map.h"
#include "specialist.h"

#include "cityturn.h"
#include "hand_gen.h"

#include "exchange.h"

struct offer {
  struct tile *tile;
  int output[3];
  bool taken;
};

static struct offer *best_offer(struct offer *offers, int count, int focus)
{
  static const int weights[3][3] = CR_FOCUS_WEIGHTS;
  struct offer *best = NULL;
  int best_value = -1;

  for (struct offer *offer = offers + 1; offer < offers + count; offer++) {
    int value = 0;

    for (int output = 0; output < 3; output++) {
      value += weights[focus][output] * offer->output[output];
    }
    if (!offer->taken && value > best_value) {
      best = offer;
      best_value = value;
    }
  }
  return best;
}

/* The first offer is the city's centre. */
static void choose(const struct city *city, struct offer *offers, int count, int workers)
{
  int food = offers[0].output[O_FOOD], shields = offers[0].output[O_SHIELD];
  int eaten = city->usage[O_FOOD] - game.info.food_cost * workers;

  for (int i = 1; i < count; i++) {
    offers[i].taken = FALSE;
  }
  for (int placed = 0; placed < MIN(workers, count - 1); placed++) {
    struct offer *offer = best_offer(offers, count, standing_order(city->id).target);

    eaten += game.info.food_cost;
    if (food + offer->output[O_FOOD] < eaten) {
      offer = best_offer(offers, count, O_FOOD);
    } else if (shields + offer->output[O_SHIELD] < city->usage[O_SHIELD]) {
      offer = best_offer(offers, count, O_SHIELD);
    }
    offer->taken = TRUE;
    food += offer->output[O_FOOD];
    shields += offer->output[O_SHIELD];
  }
}

static void arrange(struct player *seat, struct city *city)
{
  struct tile *near[CR_NEAR];
  struct offer offers[CR_NEAR];
  int count = 0;

  city_refresh(city);
  tiles_near(city_tile(city), near);
  for (int i = 0; i < CR_NEAR; i++) {
    if (i == 0 || city_can_work_tile(city, near[i])) {
      offers[count].tile = near[i];
      for (int output = 0; output < 3; output++) {
        offers[count].output[output] = city_tile_output(city, near[i], base_city_celebrating(city), output);
      }
      count++;
    }
  }
  specialist_type_iterate(kind) {
    for (int left = kind != DEFAULT_SPECIALIST ? city->specialists[kind] : 0; left > 0; left--) {
      handle_city_change_specialist(seat, city->id, kind, DEFAULT_SPECIALIST);
    }
  } specialist_type_iterate_end;
  for (int workers = city_size_get(city); workers >= 0; workers--) {
    choose(city, offers, count, workers);
    for (int i = 1; i < count; i++) {
      if (!offers[i].taken && tile_worked(offers[i].tile) == city) {
        handle_city_make_specialist(seat, city->id, tile_index(offers[i].tile));
      }
    }
    for (int i = 1; i < count; i++) {
      if (offers[i].taken) {
        handle_city_make_worker(seat, city->id, tile_index(offers[i].tile));
      }
    }
    if (!city_unhappy(city)) {
      break;
    }
  }
}

void place_citizens(struct player *seat)
{
  /* Oldest first, as in the model: the order decides who gets a tile that two cities want. */
  for (int last = 0, left = city_list_size(seat->cities); left > 0; left--) {
    struct city *next = NULL;

    city_list_iterate(seat->cities, city) {
      next = city->id > last && (next == NULL || city->id < next->id) ? city : next;
    } city_list_iterate_end;
    last = next->id;
    arrange(seat, next);
  }
}
