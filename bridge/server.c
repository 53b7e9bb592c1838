#include "fc_config.h"

#include "exchange.h"
#include "server.h"

#include "continent.h"
#include "mapgen.h"

/* The steps of a turn are static functions, so their file is compiled as part of this one. */
#define map_fractal_generate draw_map
#define init_character_encodings(encoding, transliterate) /* It would print a warning. */
#include "srv_main.c"

#include "versions.h"

/* srv_prepare(), less the network, the command line and the loading of a game. */
void boot_server(void)
{
  con_log_init(NULL, LOG_ERROR, -1);
  srv_init();
  advisors_init();
  init_connections();
  settings_init(TRUE);
  stdinhand_init();
  edithand_init();
  voting_init();
  diplhand_init();
  server_game_init(FALSE);
  mapimg_init(mapimg_server_tile_known, mapimg_server_tile_terrain, mapimg_server_tile_owner,
              mapimg_server_tile_city, mapimg_server_tile_unit, mapimg_server_plrcolor_count,
              mapimg_server_plrcolor_get);
}

static bool any_seat(bool (*test)(const struct player *))
{
  for (int i = 0; i < seat_count; i++) {
    if (test(seat_at(i))) {
      return true;
    }
  }
  return false;
}

static bool is_alive(const struct player *player)
{
  return player->is_alive;
}

static bool has_the_phase(const struct player *player)
{
  return player->is_alive && is_player_phase(player, game.info.phase);
}

bool game_is_over(void)
{
  return server_state() == S_S_OVER || !any_seat(is_alive);
}

void reseed(uint32_t seed)
{
  fc_srand(seed);
  srand(seed);
}

/* From here on, the order of events is that of srv_running(). */
static void finish_phase(void)
{
  call_ai_refresh();
  script_server_signal_emit("pulse");
  end_phase();
  game.info.phase++;
}

static void finish_turn(void)
{
  end_turn();
  if (server_state() == S_S_OVER || check_for_game_over()) {
    set_server_state(S_S_OVER);
    players_iterate(player) {
      calc_civ_score(player);
    } players_iterate_end;
  } else {
    begin_turn(TRUE);
  }
}

/* `is_new` is false in the first phase after loading, whose opening moves were made before the save. */
static void play_to_our_phase(bool is_new)
{
  for (; server_state() == S_S_RUNNING; is_new = true) {
    if (game.info.phase >= game.server.num_phases) {
      finish_turn();
      continue;
    }
    begin_phase(is_new);
    if (any_seat(has_the_phase) || !any_seat(is_alive)) {
      return;
    }
    finish_phase();
  }
}

void begin_game(void)
{
  bool is_new = game.info.is_new_game;

  srv_ready();
  game.info.is_new_game = FALSE;
  begin_turn(is_new);
  play_to_our_phase(is_new);
}

void play_turn(void)
{
  if (!game_is_over()) {
    finish_phase();
    play_to_our_phase(true);
  }
  for (int i = guest_count; i < seat_count && !game_is_over(); i++) {
    if (!is_ai(seat_at(i))) {
      place_citizens(seat_at(i));
    }
  }
}
