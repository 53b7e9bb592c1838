#include "fc_config.h"

#include "seats.h"

#include "game.h"

#include "plrhand.h"
#include "stdinhand.h"

#include "difficulty.h"

#include "guard.h"

struct player *our_seat;
int seat_count, guest_count;

static int numbers[MAX_NUM_PLAYER_SLOTS];

struct player *seat_at(int index)
{
  return player_by_number(numbers[index]);
}

static bool is_seat(const struct player *player)
{
  for (int i = 0; i < seat_count; i++) {
    if (seat_at(i) == player) {
      return true;
    }
  }
  return false;
}

static bool is_vacant(const struct player *player)
{
  return player->is_alive && !is_barbarian(player) && !is_seat(player);
}

static _Noreturn void fail_for_seat(const char *name)
{
  char names[512] = "";

  if (seat_count > 0) {
    fail("it has too few living players");
  }
  players_iterate(player) {
    if (is_vacant(player)) {
      cat_snprintf(names, sizeof names, "%s%s", names[0] != '\0' ? ", " : "", player_name(player));
    }
  } players_iterate_end;
  if (name == NULL || names[0] == '\0') {
    fail("it has no living player");
  }
  fail("it has no living player '%s': choose from %s", name, names);
}

/* A person's seat is taken first, then the agent's of a hosted game, and last one of the built-in AI's. */
static int preference(const struct player *player)
{
  return is_ai(player) ? 0 : strcmp(player->username, AGENT_USER_NAME) == 0 ? 1 : 2;
}

/* The player called `name`; with no name, the first of those most preferred. */
static struct player *find_vacant(const char *name)
{
  struct player *found = NULL;

  players_iterate(player) {
    if (is_vacant(player)
        && (name != NULL ? fc_strcasecmp(name, player_name(player)) == 0
                         : found == NULL || preference(player) > preference(found))) {
      found = player;
    }
  } players_iterate_end;
  if (found == NULL) {
    fail_for_seat(name);
  }
  return found;
}

/* Takes `count` seats, of which `name` picks the first, and gives every other player to the built-in AI; with
 * `autoplay`, the seats too. `name` and `level` may be NULL. */
CR_EXPORT int cr_take_seats(int count, const char *name, const char *level, int autoplay)
{
  CR_GUARD();
  for (seat_count = 0; seat_count < count; seat_count++) {
    numbers[seat_count] = player_number(find_vacant(seat_count == 0 ? name : NULL));
  }
  our_seat = seat_at(0);
  if (level != NULL) {
    game.info.skill_level = ai_level_by_name(level, fc_strcasecmp);
  }
  players_iterate(player) {
    if (is_human(player) != (is_seat(player) && !autoplay)) {
      toggle_ai_player_direct(NULL, player);
    }
    if (level != NULL && !is_barbarian(player)) {
      set_ai_level_directer(player, game.info.skill_level);
    }
  } players_iterate_end;
  return 0;
}

/* Makes another of the seats ours. */
CR_EXPORT int cr_sit(int index)
{
  CR_GUARD();
  if (index < 0 || index >= seat_count) {
    fail("there is no seat %d", index);
  }
  our_seat = seat_at(index);
  return 0;
}
