/* Entry points that set a game up. None goes through the server's command parser, so no text from outside can
 * become a command. */
#include "fc_config.h"

#include <stdlib.h>

#include "ioz.h"
#include "registry.h"
#include "shared.h"
#include "string_vector.h"

#include "ai.h"
#include "game.h"
#include "version.h"

#include "plrhand.h"
#include "ruleset.h"
#include "settings.h"
#include "srv_main.h"
#include "stdinhand.h"

#include "guard.h"
#include "server.h"
#include "versions.h"

/* Files are looked for in `ruleset_parent`, if given, and then in `data`. */
CR_EXPORT int cr_boot(const char *data, const char *ruleset_parent, const char *ruleset)
{
  CR_GUARD();
  boot_server();

  struct strvec *folders = (struct strvec *) get_data_dirs();

  strvec_clear(folders);
  if (ruleset_parent != NULL) {
    strvec_append(folders, ruleset_parent);
  }
  strvec_append(folders, data);
  sz_strlcpy(game.server.rulesetdir, ruleset);
  return 0;
}

CR_EXPORT int cr_load_ruleset(void)
{
  CR_GUARD();
  if (!load_named_ruleset()) {
    fail("%s", first_complaint());
  }
  aifill(game.info.aifill);
  return 0;
}

/* Takes the place of cr_load_ruleset, since a save names its own. */
CR_EXPORT int cr_load_save(const char *text, int size)
{
  CR_GUARD();
  struct section_file *file = secfile_from_stream(fz_from_memory((char *) text, size, FALSE), FALSE);

  if (file == NULL) {
    fail("%s", secfile_error());
  }
  sg_success = TRUE;
  savegame_load(file);
  secfile_destroy(file);
  if (!sg_success || game.control.num_unit_types == 0) {
    fail("%s", first_complaint());
  }
  aifill(game.info.aifill);
  return 0;
}

static bool assign(struct setting *setting, const char *value, char *reason, size_t size)
{
  int number;

  switch (setting_type(setting)) {
  case SST_BOOL:
    return setting_bool_set(setting, value, NULL, reason, size);
  case SST_INT:
    return str_to_int(value, &number) && setting_int_set(setting, number, NULL, reason, size);
  case SST_STRING:
    return setting_str_set(setting, value, NULL, reason, size);
  case SST_ENUM:
    return setting_enum_set(setting, value, NULL, reason, size);
  default:
    return setting_bitwise_set(setting, value, NULL, reason, size);
  }
}

CR_EXPORT int cr_set(const char *name, const char *value)
{
  CR_GUARD();
  struct setting *setting = setting_by_name(name);
  char reason[256] = "It takes a number.";

  if (setting == NULL) {
    fail("there is no server setting '%s'", name);
  }
  if (!assign(setting, value, reason, sizeof reason)) {
    fail("cannot set %s to '%s'. %s", name, value, reason);
  }
  setting_changed(setting);
  setting_action(setting);
  return 0;
}

CR_EXPORT int cr_begin(void)
{
  CR_GUARD();
  /* Each of these would wait for a clock or a client that never comes. */
  game.server.unitwaittime = 0;
  game.server.auto_ai_toggle = FALSE;
  game.server.min_players = MIN(game.server.min_players, is_human(our_seat) ? 1 : 0);
  /* Lua can ask for a save, and nothing may run on another thread. */
  game.server.threaded_save = FALSE;

  bool started = start_command(NULL, FALSE, TRUE);

  /* Starting removes the players for whom a scenario has no room. */
  for (int i = 0; i < seat_count; i++) {
    started &= seat_at(i) != NULL;
  }
  if (!started) {
    fail("%s", first_complaint());
  }
  begin_game();
  return 0;
}
