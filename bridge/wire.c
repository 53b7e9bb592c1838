/* Stands in for Freeciv's socket layer. What the engine writes to a client waits in the arena until Python
 * collects it, so a copy of a game, or a call that fails, sends nothing. */
#include "fc_config.h"

#include "wire.h"

#include <string.h>

#include "mem.h"
#include "netintf.h"
#include "shared.h"

#include "guard.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static struct {
  bool open;
  char *output;
  int size;
} lines[LINES];

static const char *input;
static size_t input_size;

void open_line(int line)
{
  lines[line].open = true;
  lines[line].size = 0;
}

void offer_input(const char *bytes, int size)
{
  input = bytes;
  input_size = size;
}

bool input_remains(void)
{
  return input_size > 0;
}

/* Hands over what has been written to a line. The bytes are valid until the engine is next used. */
CR_EXPORT int cr_collect(int line, const char **bytes, int *size, bool *open)
{
  CR_GUARD();
  *bytes = lines[line].output;
  *size = lines[line].size;
  *open = lines[line].open;
  lines[line].size = 0;
  return 0;
}

int fc_readsocket(int line, void *buffer, size_t size)
{
  size = MIN(size, input_size);
  memcpy(buffer, input, size);
  offer_input(input + size, input_size - size);
  return size;
}

int fc_writesocket(int line, const void *bytes, size_t size)
{
  lines[line].output = fc_realloc(lines[line].output, lines[line].size + size);
  memcpy(lines[line].output + lines[line].size, bytes, size);
  lines[line].size += size;
  return size;
}

/* Freeciv asks only whether it may write, and it always may. */
int fc_select(int count, fd_set *readable, fd_set *writable, fd_set *failed, fc_timeval *timeout)
{
  FD_ZERO(failed);
  return 1;
}

void fc_closesocket(int line)
{
  if (line >= 0 && line < LINES) {
    lines[line].open = false;
  }
}

void fc_nonblock(int line) {}
void fc_shutdown_network(void) {}
