#include "fc_config.h"

#include "continent.h"

#include "game.h"
#include "map.h"

#include "maphand.h"
#include "mapgen.h"
#include "mapgen_utils.h"

#include "guard.h"
#include "versions.h"

#define ATTEMPTS 2000

static struct {
  int fewest_tiles, most_tiles, nearest, farthest;
} wanted;

/* Asks for a continent of so many tiles, on which the start positions lie so many moves apart. */
CR_EXPORT int cr_want_continent(int fewest_tiles, int most_tiles, int nearest, int farthest)
{
  wanted.fewest_tiles = fewest_tiles;
  wanted.most_tiles = most_tiles;
  wanted.nearest = nearest;
  wanted.farthest = farthest;
  return 0;
}

static bool touches_edge(Continent_id continent)
{
  ON_MAP(whole_map_iterate, tile) {
    if (tile_continent(tile) == continent && is_singular_tile(tile, 1)) {
      return true;
    }
  } whole_map_iterate_end;
  return false;
}

/* The number of a continent that will do, or 0. Those at the map's edge are the polar ice. */
static Continent_id choose_continent(void)
{
  for (Continent_id continent = 1; continent <= wld.map.num_continents; continent++) {
    int size = get_continent_size(continent);

    if (size >= wanted.fewest_tiles && size <= wanted.most_tiles && !touches_edge(continent)) {
      return continent;
    }
  }
  return 0;
}

/* Sinks all other land, and strips the map of resources, huts and start positions. */
static void keep_only(Continent_id continent)
{
  ON_MAP(whole_map_iterate, tile) {
    Continent_id here = tile_continent(tile);

    map_startpos_remove(tile);
    tile_set_resource(tile, NULL);
    if (here != continent && (here > 0 || get_lake_surrounders(here) != continent)) {
      BV_CLR_ALL(tile->extras);
      tile_set_terrain(tile, pick_ocean(TERRAIN_OCEAN_DEPTH_MAXIMUM, FALSE));
    }
    extra_type_by_cause_iterate(EC_HUT, hut) {
      tile_remove_extra(tile, hut);
    } extra_type_by_cause_iterate_end;
  } whole_map_iterate_end;
  smooth_water_depth();
  wld.map.server.have_resources = FALSE;
  wld.map.server.have_huts = FALSE;
}

/* Freeciv adds resources, huts and start positions to a bare map if it takes it for a scenario's. */
static bool furnish(struct unit_type *first_unit)
{
  enum map_generator generator = wld.map.server.generator;

  wld.map.server.generator = MAPGEN_SCENARIO;
  bool furnished = map_fractal_generate(FALSE, first_unit);

  wld.map.server.generator = generator;
  return furnished;
}

static bool starts_are_apart(void)
{
  int least = FC_INFINITY;

  map_startpos_iterate(one) {
    map_startpos_iterate(other) {
      if (one != other) {
        least = MIN(least, real_map_distance(startpos_tile(one), startpos_tile(other)));
      }
    } map_startpos_iterate_end;
  } map_startpos_iterate_end;
  return least >= wanted.nearest && least <= wanted.farthest;
}

bool draw_map(bool autosize, struct unit_type *first_unit)
{
  if (wanted.most_tiles == 0) {
    return map_fractal_generate(autosize, first_unit);
  }
  enum map_startpos placement = wld.map.server.startpos;

  /* Each attempt takes its map seed from the game's dice. */
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    Continent_id continent = map_fractal_generate(autosize, first_unit) ? choose_continent() : 0;

    wld.map.server.startpos = placement;
    if (continent != 0) {
      keep_only(continent);
      if (furnish(first_unit) && starts_are_apart()) {
        return true;
      }
    }
    wld.map.server.startpos = placement;
    wld.map.server.have_resources = FALSE;
    main_map_free();
    main_map_allocate();
  }
  fail("these rules and settings give no continent of %d to %d tiles", wanted.fewest_tiles, wanted.most_tiles);
}
