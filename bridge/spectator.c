/* What a replay shows and a World does not hold: battles, and what each player sees and remembers. None of it
 * changes a game. The structures are mirrored in replay/spectator.py. */
#include "fc_config.h"

#include "mem.h"
#include "rgbcolor.h"

#include "ai.h"
#include "game.h"
#include "map.h"
#include "nation.h"
#include "vision.h"

#include "maphand.h"

#include "exchange.h"
#include "guard.h"
#include "versions.h"

enum { UNKNOWN, REMEMBERED, SEEN };

struct look {
  int64_t extras;
  int32_t further_extra, sight, terrain, owner, city_owner, city_id, citizens;
  char city_name[84];
};

struct battle {
  int32_t tile, loser, unit_type, winner_tile, winner;
};

struct standing {
  int32_t score;
  char nation[48];
};

struct art {
  int32_t colour;
  char tag[48], other_tag[48];
};

static struct battle *battles;
static int battle_count;

static int index_of(const struct player *player)
{
  return player != NULL ? player_index(player) : CR_NONE;
}

/* Combat turns the two units to face each other, and leaves the loser without hit points. A helicopter that runs
 * out of them has no one facing it. */
static void note_battle(struct unit *loser)
{
  struct tile *faced = loser->hp <= 0 && is_valid_dir(loser->facing) ? ON_MAP(mapstep, unit_tile(loser), loser->facing) : NULL;

  if (faced == NULL) {
    return;
  }
  unit_list_iterate(faced->units, winner) {
    if (winner->facing == opposite_direction(loser->facing) && pplayers_at_war(unit_owner(winner), unit_owner(loser))) {
      battles = fc_realloc(battles, (battle_count + 1) * sizeof(*battles));
      battles[battle_count++] = (struct battle) {
        .tile = tile_index(unit_tile(loser)),
        .loser = player_index(unit_owner(loser)),
        .unit_type = utype_index(unit_type_get(loser)),
        .winner_tile = tile_index(faced),
        .winner = player_index(unit_owner(winner)),
      };
      return;
    }
  } unit_list_iterate_end;
}

/* Logs battles from now on, through a hook that the built-in AI leaves unused. */
CR_EXPORT int cr_log_battles(void)
{
  CR_GUARD();
  get_ai_type(0)->funcs.unit_destroyed = note_battle;
  return 0;
}

/* The log is valid until the engine is next used. */
CR_EXPORT int cr_battles(const struct battle **log, int *count)
{
  CR_GUARD();
  *log = battles;
  *count = battle_count;
  return 0;
}

static struct look look_of(int sight, const struct terrain *terrain, bv_extras extras, const struct player *owner)
{
  struct tile_extras kept = export_extras(extras);

  return (struct look) {
    .extras = kept.bits,
    .further_extra = kept.further,
    .sight = sight,
    .terrain = terrain_index(terrain),
    .owner = index_of(owner),
  };
}

static struct look true_look(const struct tile *tile)
{
  struct look look = look_of(SEEN, tile_terrain(tile), tile->extras, tile_owner(tile));
  const struct city *city = tile_city(tile);

  if (city != NULL) {
    look.city_owner = index_of(city_owner(city));
    look.city_id = city->id;
    look.citizens = city_size_get(city);
    sz_strlcpy(look.city_name, city_name_get(city));
  }
  return look;
}

/* A tile that is unknown or in sight needs nothing but that said of it. */
static struct look players_look(const struct tile *tile, const struct player *player)
{
  const struct player_tile *memory = map_get_player_tile(tile, player);

  if (map_is_known_and_seen(tile, player, V_MAIN)) {
    return (struct look) {.sight = SEEN};
  }
  if (!map_is_known(tile, player) || memory->terrain == NULL) {
    return (struct look) {.sight = UNKNOWN};
  }
  struct look look = look_of(REMEMBERED, memory->terrain, remembered_extras(memory),
                             game.server.foggedborders ? memory->owner : tile_owner(tile));

  if (memory->site != NULL && memory->site->owner != NULL) {
    look.city_owner = index_of(memory->site->owner);
    look.city_id = memory->site->identity;
    look.citizens = memory->site->size;
    sz_strlcpy(look.city_name, memory->site->name);
  }
  return look;
}

/* Every tile as a player has it, or as it is if there is no such player. */
CR_EXPORT int cr_looks(int viewer, struct look *looks)
{
  CR_GUARD();
  const struct player *player = player_by_number(viewer);

  ON_MAP(whole_map_iterate, tile) {
    looks[tile_index(tile)] = player != NULL ? players_look(tile, player) : true_look(tile);
  } whole_map_iterate_end;
  return 0;
}

/* For each unit of the present world, a bit for each player who can see it. */
CR_EXPORT int cr_watchers(const struct cr_world *world, int64_t *watchers)
{
  CR_GUARD();
  for (int row = 0; row < world->status.unit_count; row++) {
    const struct unit *unit = game_unit_by_number(world->units[row].id);

    players_iterate(player) {
      watchers[row] |= (int64_t) can_player_see_unit(player, unit) << player_index(player);
    } players_iterate_end;
  }
  return 0;
}

/* A row for each of the present world's players. */
CR_EXPORT int cr_standings(struct standing *standings)
{
  CR_GUARD();
  players_iterate(player) {
    standings[player_index(player)].score = player->score.game;
    sz_strlcpy(standings[player_index(player)].nation, nation_plural_for_player(player));
  } players_iterate_end;
  return 0;
}

/* How the ruleset asks for each terrain to be drawn. */
CR_EXPORT int cr_terrain_art(struct art *arts)
{
  CR_GUARD();
  terrain_type_iterate(terrain) {
    struct art *art = &arts[terrain_index(terrain)];

    art->colour = terrain->rgb->r << 16 | terrain->rgb->g << 8 | terrain->rgb->b;
    sz_strlcpy(art->tag, terrain->graphic_str);
    sz_strlcpy(art->other_tag, terrain->graphic_alt);
  } terrain_type_iterate_end;
  return 0;
}
