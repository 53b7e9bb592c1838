/* Stands in for the header of this name that Freeciv's configure script writes. */
#ifndef FC__LIBLUA_CONFIG_H
#define FC__LIBLUA_CONFIG_H

/* A script's print() must not reach the console. */
#define lua_writestring(text, length) ((void) (text), (void) (length))
#define lua_writeline() ((void) 0)
#define lua_writestringerror(format, text) ((void) (text))

/* Defined in guard.c, and called from the patched interpreter. */
void spend_lua_steps(unsigned long long steps);

#endif
