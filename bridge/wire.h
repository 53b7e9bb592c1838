/* What the engine has in place of sockets: numbered lines, whose bytes Python carries. */
#ifndef CR_WIRE_H
#define CR_WIRE_H

#include <stdbool.h>

/* Mirrored by LINES in hosted.py. */
#define LINES 8

/* Opens a line, which Freeciv then takes for a socket's descriptor. */
void open_line(int line);

/* The bytes that the next reads of any line will get. */
void offer_input(const char *bytes, int size);
bool input_remains(void);

#endif
