/* A crash makes the entry point fail like any fatal error, and the next restore undoes its damage.
 *
 * Ctrl-C may come while the C library holds a lock, so its handler cannot jump out. It forbids all access to the
 * arena instead, and the engine's next use of its memory is a crash. */
#include "signals.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "arena.h"
#include "guard.h"

#ifdef CR_SANITIZE
static const int crashes[] = {SIGABRT}; /* The sanitizer reports the others, with a stack trace. */
#else
static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
#endif
#define CRASHES (sizeof crashes / sizeof *crashes)

/* No snapshot holds this, since it is not static data. */
static _Thread_local bool heeds_ctrl_c;

static pthread_t engine_thread;
static struct sigaction usual[NSIG];
static stack_t usual_stack;
static char spare_stack[1 << 16]; /* For when the crash is an overflow of the stack. */
static volatile sig_atomic_t interrupted, stopped;

static void pass_on(int number)
{
  sigaction(number, &usual[number], NULL);
  raise(number);
}

static void on_crash(int number, siginfo_t *info, void *context)
{
  bool sent_from_outside = info->si_code <= 0 && info->si_pid != getpid();

  (void) context;
  if (sent_from_outside || !pthread_equal(pthread_self(), engine_thread)) {
    pass_on(number);
  } else if (interrupted) {
    stopped = true;
    fail("interrupted");
  } else {
    fail("the game crashes Freeciv (%s), as a damaged save or ruleset can", strsignal(number));
  }
}

/* Any thread may be given the signal. */
static void on_ctrl_c(int number)
{
  if (!pthread_equal(pthread_self(), engine_thread)) {
    pthread_kill(engine_thread, number);
    return;
  }
  interrupted = true;
  mprotect(arena_start(), arena_capacity(), PROT_NONE);
  pass_on(number);
}

void catch_signals(void)
{
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};

  engine_thread = pthread_self();
  sigaltstack(&(stack_t) {.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &usual_stack);
  for (size_t i = 0; i < CRASHES; i++) {
    sigaction(crashes[i], &action, &usual[crashes[i]]);
  }
  if (heeds_ctrl_c) {
    /* A signal could come before one call had stored the handler that it replaced. */
    sigaction(SIGINT, NULL, &usual[SIGINT]);
    sigaction(SIGINT, &(struct sigaction) {.sa_handler = on_ctrl_c, .sa_flags = SA_RESTART}, NULL);
  }
}

void release_signals(void)
{
  if (heeds_ctrl_c) {
    sigaction(SIGINT, &usual[SIGINT], NULL);
  }
  if (interrupted) {
    interrupted = false;
    mprotect(arena_start(), arena_capacity(), PROT_READ | PROT_WRITE);
  }
  for (size_t i = 0; i < CRASHES; i++) {
    sigaction(crashes[i], &usual[crashes[i]], NULL);
  }
  sigaltstack(&usual_stack, NULL);
}

bool stopped_by_ctrl_c(void)
{
  return stopped;
}

/* Says whether Ctrl-C is to abandon this thread's calls. The process's own handler runs in either case. */
CR_EXPORT void cr_heed_ctrl_c(bool heed)
{
  heeds_ctrl_c = heed;
}
