/* Stands in for the three files of Freeciv that face outwards: the console, the web client and the source of
 * random seeds. */
#include "fc_config.h"

#include <stdarg.h>
#include <stdio.h>

#include "log.h"

#include "console.h"
#include "netfile.h"
#include "randseed.h"

#include "guard.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static void log_complaint(enum log_level level, bool from_where, const char *where, const char *message)
{
  if (level <= LOG_ERROR) {
    note_complaint(message);
  }
}

void con_log_init(const char *file, enum log_level level, int fatal_assertions)
{
  log_init(NULL, LOG_ERROR, NULL, NULL, -1);
  log_set_pre_callback(log_complaint);
}

void con_puts(enum rfc_status status, const char *message)
{
  if (status == C_FAIL || status == C_SYNTAX || status == C_WARNING) {
    note_complaint(message);
  }
}

void con_write(enum rfc_status status, const char *format, ...)
{
  char message[512];
  va_list arguments;

  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  con_puts(status, message);
}

void con_log_close(void) {}
void con_flush(void) {}
void con_set_style(bool numbered) {}
bool con_get_style(void) { return false; }

struct netfile_post *netfile_start_post(void) { return NULL; }
void netfile_add_form_str(struct netfile_post *post, const char *name, const char *value) {}
void netfile_add_form_int(struct netfile_post *post, const char *name, const int value) {}
void netfile_close_post(struct netfile_post *post) {}
void netfile_free(void) {}

bool netfile_send_post(const char *url, struct netfile_post *post, FILE *reply,
                       struct netfile_write_cb_data *reply_data, const char *address)
{
  return false;
}

/* Only a scenario with no dice of its own, loaded with no seed, is played from this one. */
randseed generate_game_seed(void) { return 1; }

/* Later versions call this on quitting. Their file of signal handlers is left out. */
void signal_timer_free(void) {}
