/* How Python calls in, and how a fatal error gets back out. */
#ifndef CR_GUARD_H
#define CR_GUARD_H

#include <setjmp.h>
#include <stdbool.h>

#define CR_EXPORT __attribute__((visibility("default")))

/* Opens an entry point that returns 0 on success. If the engine fails or crashes, the entry point returns 1,
 * cr_error() says why, and every guarded call fails until a snapshot is restored. Guards do not nest. */
#define CR_GUARD()                                                          \
  const bool entered __attribute__((cleanup(guard_leave))) = guard_enter(); \
  do {                                                                      \
    if (!entered) {                                                         \
      return 1;                                                             \
    }                                                                       \
    if (_setjmp(guard_landing) != 0) {                                      \
      return 1;                                                             \
    }                                                                       \
  } while (0)

extern jmp_buf guard_landing;
bool guard_enter(void);
void guard_leave(const bool *entered);

/* Abandons the current entry point. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Keeps the first complaint of the current entry point, which is the likeliest cause of a later failure. */
void note_complaint(const char *message);
const char *first_complaint(void);

#endif
