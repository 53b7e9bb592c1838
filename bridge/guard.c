#include "guard.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "liblua_config.h"

#include "signals.h"

/* For each call from Python: about a second of Lua. */
#define LUA_STEP_LIMIT 100000000

jmp_buf guard_landing;

static bool failed;
static char error[1024];
static char complaint[768];
static unsigned long long lua_steps_left;

bool guard_enter(void)
{
  complaint[0] = '\0';
  lua_steps_left = LUA_STEP_LIMIT;
  catch_signals();
  return !failed;
}

void guard_leave(const bool *entered)
{
  (void) entered;
  release_signals();
}

void fail(const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  vsnprintf(error, sizeof error, format, arguments);
  va_end(arguments);
  failed = true;
  _longjmp(guard_landing, 1);
}

void note_complaint(const char *message)
{
  size_t length = strlen(complaint);

  /* One that ends in a colon goes on in the next message. */
  if (length == 0 || complaint[length - 1] == ':') {
    snprintf(complaint + length, sizeof complaint - length, "%s%s", length > 0 ? " " : "", message);
  }
}

const char *first_complaint(void)
{
  return complaint[0] != '\0' ? complaint : "Freeciv gave no reason";
}

void spend_lua_steps(unsigned long long steps)
{
  if (steps > lua_steps_left) {
    fail("a Lua script ran for more than %d steps", LUA_STEP_LIMIT);
  }
  lua_steps_left -= steps;
}

CR_EXPORT const char *cr_error(void)
{
  return error;
}
