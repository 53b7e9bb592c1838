/* Crashes and Ctrl-C, for as long as an entry point runs. At other times the process has its own handlers. */
#ifndef CR_SIGNALS_H
#define CR_SIGNALS_H

#include <stdbool.h>

void catch_signals(void);
void release_signals(void);

/* Whether Ctrl-C has made an entry point fail since the last restore. */
bool stopped_by_ctrl_c(void);

#endif
