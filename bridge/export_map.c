/* The shape of the map. */
#include "fc_config.h"

#include "game.h"
#include "map.h"

#include "exchange.h"
#include "guard.h"
#include "versions.h"

#define REACH 4

struct offset {
  int dx, dy, sq;
};

/* The nearest offsets first. They depend on the map's topology, which a game never changes. */
static const struct offset *offsets(void)
{
  static struct offset sorted[(2 * REACH + 1) * (2 * REACH + 1)];
  static int count;

  for (int sq = 0; count < CR_NEAR; sq++) {
    for (int dy = -REACH; dy <= REACH; dy++) {
      for (int dx = -REACH; dx <= REACH; dx++) {
        if (map_vector_to_sq_distance(dx, dy) == sq) {
          sorted[count++] = (struct offset) {dx, dy, sq};
        }
      }
    }
  }
  return sorted;
}

void tiles_near(const struct tile *centre, struct tile *near[CR_NEAR])
{
  const struct offset *offset = offsets();
  int x, y;

  index_to_map_pos(&x, &y, tile_index(centre));
  for (int i = 0; i < CR_NEAR; i++) {
    near[i] = ON_MAP(map_pos_to_tile, x + offset[i].dx, y + offset[i].dy);
  }
}

static int index_of(const struct tile *tile)
{
  return tile != NULL ? tile_index(tile) : CR_NONE;
}

void export_map(struct cr_map *map)
{
  if (MAP_INDEX_SIZE > CR_MAX_TILES) {
    fail("the map has %d tiles, and the limit is %d", MAP_INDEX_SIZE, CR_MAX_TILES);
  }
  map->width = wld.map.xsize;
  map->height = wld.map.ysize;
  map->tile_count = MAP_INDEX_SIZE;
  map->wraps_x = wraps(X);
  map->wraps_y = wraps(Y);
  map->isometric = current_topo_has_flag(TF_ISO);
  map->skewed = MAP_IS_ISOMETRIC;
  map->hexagonal = current_topo_has_flag(TF_HEX);
  for (int direction = 0; direction < 8; direction++) {
    map->cardinal[direction] = is_cardinal_dir(direction);
  }
  for (int i = 0; i < CR_NEAR; i++) {
    map->near_sq[i] = offsets()[i].sq;
    map->near_distance[i] = map_vector_to_real_distance(offsets()[i].dx, offsets()[i].dy);
    /* The model keeps a city's tiles as the bits of one word. */
    if (map->near_sq[i] <= game.info.init_city_radius_sq && i < 61) {
      map->city_tiles = i + 1;
    }
  }
  ON_MAP(whole_map_iterate, tile) {
    struct cr_place *place = &map->places[tile_index(tile)];
    struct tile *near[CR_NEAR];

    place->x = index_to_native_pos_x(tile_index(tile));
    place->y = index_to_native_pos_y(tile_index(tile));
    for (int direction = 0; direction < 8; direction++) {
      place->neighbours[direction] = index_of(is_valid_dir(direction) ? ON_MAP(mapstep, tile, direction) : NULL);
    }
    tiles_near(tile, near);
    for (int i = 0; i < CR_NEAR; i++) {
      place->near[i] = index_of(near[i]);
    }
  } whole_map_iterate_end;
}
