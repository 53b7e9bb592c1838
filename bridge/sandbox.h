/* What the engine may do to the process around it. */
#ifndef CR_SANDBOX_H
#define CR_SANDBOX_H

/* The next file that the engine opens for writing, whatever its name, is this descriptor. */
void allow_one_write(int file);

#endif
