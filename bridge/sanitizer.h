/* What `make sanitize` changes in the two files that manage the engine's memory. AddressSanitizer takes the arena
 * for one block that is all in use, unless it is told otherwise. */
#ifndef CR_SANITIZER_H
#define CR_SANITIZER_H

#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef CR_SANITIZE
#include <sanitizer/asan_interface.h>

#define SANITIZING true
#define unpoison __asan_unpoison_memory_region

/* Whole pages take in the gaps between blocks and between variables, which the C library's functions would report. */
static inline void copy_page(char *to, const char *from, size_t size)
{
  for (size_t i = 0; i < size / 8; i++) {
    ((volatile uint64_t *) to)[i] = ((const uint64_t *) from)[i];
  }
}

static inline int compare_pages(const char *one, const char *other, size_t size)
{
  for (size_t i = 0; i < size / 8; i++) {
    if (((const uint64_t *) one)[i] != ((const uint64_t *) other)[i]) {
      return 1;
    }
  }
  return 0;
}

#define write_pages(file, from, size) syscall(SYS_write, file, from, size)
#else
#define SANITIZING false
#define unpoison(address, size) ((void) 0)
#define copy_page memcpy
#define compare_pages memcmp
#define write_pages write
#endif

#endif
