/* Entry points for a game under way. */
#include "fc_config.h"

#include <sys/mman.h>

#include "registry.h"

#include "game.h"

#include "plrhand.h"
#include "script_server.h"

#include "guard.h"
#include "sandbox.h"
#include "server.h"
#include "versions.h"

/* Mirrored by Status in library.py. */
struct status {
  int turn, over, won, lost, score, opponent_score, rank, continents;
};

static int settled_continents(const struct player *player)
{
  int count = 0;

  city_list_iterate(player->cities, city) {
    city_list_iterate(player->cities, first) {
      if (tile_continent(first->tile) == tile_continent(city->tile)) {
        count += first == city;
        break;
      }
    } city_list_iterate_end;
  } city_list_iterate_end;
  return count;
}

CR_EXPORT int cr_status(struct status *status)
{
  CR_GUARD();
  bool rivals = false, conquered = true;

  *status = (struct status) {.turn = game.info.turn, .over = game_is_over(), .score = our_seat->score.game};
  status->rank = 1;
  status->continents = settled_continents(our_seat);
  players_iterate(player) {
    if (player != our_seat && !is_barbarian(player) && !players_on_same_team(player, our_seat)) {
      status->opponent_score = MAX(status->opponent_score, player->score.game);
      status->rank += player->score.game > status->score;
      rivals = true;
      conquered &= !player->is_alive || player_status_check(player, PSTATUS_SURRENDER);
    }
  } players_iterate_end;
  status->lost = !our_seat->is_alive;
  status->won = !status->lost && our_seat->is_winner && rivals && conquered;
  return 0;
}

CR_EXPORT int cr_reseed(uint32_t seed)
{
  CR_GUARD();
  reseed(seed);
  return 0;
}

CR_EXPORT int cr_play_turn(void)
{
  CR_GUARD();
  play_turn();
  return 0;
}

CR_EXPORT int cr_run_lua(const char *code)
{
  CR_GUARD();
  if (!script_server_do_string(NULL, code)) {
    fail("%s", first_complaint());
  }
  return 0;
}

/* A file in memory for cr_save, or -1 with errno set. Some builds of Python cannot make one. */
CR_EXPORT int cr_scratch_file(void)
{
  return memfd_create("save", MFD_CLOEXEC);
}

/* Writes an uncompressed save to a descriptor. Saving reorders some of the engine's lists. */
CR_EXPORT int cr_save(int descriptor)
{
  CR_GUARD();
  struct section_file *file = secfile_new(TRUE);

  savegame_save(file, "User request", FALSE);
  allow_one_write(descriptor);
  if (!sg_success || !secfile_save(file, "save", 0, FZ_PLAIN)) {
    fail("cannot save the game: %s", first_complaint());
  }
  secfile_destroy(file);
  return 0;
}
