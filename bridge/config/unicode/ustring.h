/* Stands in for the four ICU functions with which Freeciv copies and compares names. Text stays UTF-8
 * throughout, so case is ignored for ASCII letters only. */
#ifndef CR_USTRING_H
#define CR_USTRING_H

#include <string.h>

typedef unsigned char UChar;
typedef enum { U_ZERO_ERROR, U_BUFFER_OVERFLOW_ERROR } UErrorCode;

/* Copies as many whole characters as fit, and reports the length of all of `from`. */
static inline void copy_utf8(void *to, int capacity, int *length, const void *from, UErrorCode *error)
{
  const UChar *text = from;
  int kept = *length = strlen(from);

  if (kept > capacity) {
    *error = U_BUFFER_OVERFLOW_ERROR;
    for (kept = capacity; kept > 0 && (text[kept] & 0xC0) == 0x80; kept--) {
    }
  }
  memcpy(to, from, kept);
  ((UChar *) to)[kept] = '\0';
}

#define u_strFromUTF8(to, capacity, length, from, size, error) copy_utf8(to, capacity, length, from, error)
#define u_strFromUTF8Lenient u_strFromUTF8
#define u_strToUTF8 u_strFromUTF8

static inline int folded(const UChar *text, int length, int at)
{
  int letter = at == length ? 0 : text[at];

  return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

/* A length of -1 means up to the terminator. */
static inline int u_strCaseCompare(const UChar *a, int a_length, const UChar *b, int b_length, int options,
                                   UErrorCode *error)
{
  for (int at = 0;; at++) {
    int left = folded(a, a_length, at), right = folded(b, b_length, at);

    if (left != right || left == 0) {
      return left - right;
    }
  }
}

#endif
