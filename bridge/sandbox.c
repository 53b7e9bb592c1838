/* The linker sends these C library calls here. The engine cannot end the process, write files of its own
 * choosing, start threads, read the environment or tell the time. */
#include "sandbox.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "guard.h"

static int writable = -1;
static unsigned int lua_dice;

FILE *__real_fopen(const char *path, const char *mode);

void allow_one_write(int file)
{
  writable = file;
}

FILE *__wrap_fopen(const char *path, const char *mode)
{
  struct stat status;

  if (strpbrk(mode, "wa+") == NULL) {
    /* A pipe or a device could block, or never end. */
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
      return __real_fopen(path, mode);
    }
  } else if (writable >= 0) {
    int file = dup(writable);

    writable = -1;
    return fdopen(file, mode);
  }
  errno = EACCES;
  return NULL;
}

int __wrap_mkdir(const char *path, mode_t mode)
{
  (void) path, (void) mode;
  errno = EACCES;
  return -1;
}

_Noreturn int __wrap_pthread_create(void)
{
  fail("a script asked for a save on another thread");
}

_Noreturn void __wrap_exit(int status)
{
  (void) status;
  fail("%s", first_complaint());
}

_Noreturn void __wrap_abort(void)
{
  fail("%s", first_complaint());
}

char *__wrap_getenv(const char *name)
{
  (void) name;
  return NULL;
}

time_t __wrap_time(time_t *now)
{
  if (now != NULL) {
    *now = 0;
  }
  return 0;
}

clock_t __wrap_clock(void)
{
  return 0;
}

/* Lua's math.random: its state must be in the snapshots too. */
int __wrap_rand(void)
{
  return rand_r(&lua_dice);
}

void __wrap_srand(unsigned int seed)
{
  lua_dice = seed;
}
