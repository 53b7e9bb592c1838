/* The linker sends the engine's malloc and its kin here. Blocks come in size classes, each with a list of
 * freed blocks. The lists are static data, so they are part of every snapshot. */
#include "arena.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "guard.h"
#include "sanitizer.h"

#define MOST_MEGABYTES 768
#define ALIGNMENT 16
#define EXACT_CLASSES 64
#define CLASSES (EXACT_CLASSES + 4 * 32)

struct block {
  size_t size; /* With this header; a multiple of ALIGNMENT. */
#ifdef CR_SANITIZE
  size_t in_use, margin[3];
#endif
  union {
    struct block *next_free;
    char payload[sizeof(void *)];
  };
};

#define HEADER offsetof(struct block, payload)
#define FIRST_BLOCK (ALIGNMENT - HEADER % ALIGNMENT)

static char *start;
static size_t capacity;
static size_t used = FIRST_BLOCK, sealed = FIRST_BLOCK;
static struct block *free_blocks[CLASSES];

/* Address space costs nothing unless it is capped, as by `ulimit -v`. Then the arena takes an eighth of it. */
bool arena_reserve(void)
{
  struct rlimit cap = {.rlim_cur = RLIM_INFINITY};

  getrlimit(RLIMIT_AS, &cap);
  rlim_t share = cap.rlim_cur / 8 >> 20;

  capacity = (size_t) (share < MOST_MEGABYTES ? share : MOST_MEGABYTES) << 20;
  start = mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start != MAP_FAILED;
}

char *arena_start(void)
{
  return start;
}

size_t arena_capacity(void)
{
  return capacity;
}

size_t arena_used(void)
{
  return used;
}

void arena_seal(void)
{
  sealed = used;
  memset(free_blocks, 0, sizeof free_blocks);
}

#ifdef CR_SANITIZE
/* The payload of a block, of which only the first `bytes` may now be touched. */
static void *expose(struct block *block, size_t bytes)
{
  block->in_use = bytes;
  __asan_poison_memory_region(block, block->size);
  unpoison(block->payload, bytes);
  return block->payload;
}

void arena_poison(bool new_base)
{
  for (char *next = start + (new_base ? FIRST_BLOCK : sealed); next < start + used;) {
    struct block *block = (struct block *) next;

    expose(block, block->in_use);
    next += block->size;
  }
}
#else
static inline void *expose(struct block *block, size_t bytes)
{
  (void) bytes;
  return block->payload;
}

void arena_poison(bool new_base)
{
  (void) new_base;
}
#endif

/* Rounds `size` up to its class: every multiple of 16 up to a kilobyte, then four classes to each doubling. */
static inline int size_class(size_t *size)
{
  if (*size <= EXACT_CLASSES * ALIGNMENT) {
    *size = (*size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return *size / ALIGNMENT - 1;
  }
  int shift = 61 - __builtin_clzll(*size - 1);
  size_t quarters = ((*size - 1) >> shift) + 1;

  *size = quarters << shift;
  return EXACT_CLASSES + 4 * (shift - 8) + quarters - 5;
}

static inline struct block *block_of(void *memory)
{
  return (struct block *) ((char *) memory - HEADER);
}

static _Noreturn void exhausted(void)
{
  fail("the game needs more than %zu MB of memory", capacity >> 20);
}

void *__wrap_malloc(size_t wanted)
{
  if (wanted > capacity) {
    exhausted();
  }
  size_t size = wanted + HEADER;
  struct block **list = &free_blocks[size_class(&size)];
  struct block *block = *list;

  if (block != NULL) {
    *list = block->next_free;
    return expose(block, wanted);
  }
  if (size > capacity - used) {
    exhausted();
  }
  unpoison(start + used, size);
  /* What lies past the end was left by some other game, and must not show through. */
  block = memset(start + used, 0, size);
  block->size = size;
  used += size;
  return expose(block, wanted);
}

void __wrap_free(void *memory)
{
  if (memory != NULL && (char *) block_of(memory) >= start + sealed) {
    struct block *block = block_of(memory);
    struct block **list = &free_blocks[size_class(&block->size)];

    expose(block, 0);
    block->next_free = *list;
    *list = block;
  }
}

void *__wrap_calloc(size_t count, size_t each)
{
  size_t size;

  if (__builtin_mul_overflow(count, each, &size)) {
    exhausted();
  }
  return memset(__wrap_malloc(size), 0, size);
}

void *__wrap_realloc(void *memory, size_t wanted)
{
  if (memory == NULL) {
    return __wrap_malloc(wanted);
  }
  size_t held = block_of(memory)->size - HEADER;

  /* Moving every time lets the sanitizer find pointers to the old place. */
  if (wanted <= held && !SANITIZING) {
    return memory;
  }
  void *moved = memcpy(__wrap_malloc(wanted), expose(block_of(memory), held), held < wanted ? held : wanted);

  __wrap_free(memory);
  return moved;
}

char *__wrap_strdup(const char *text)
{
  return strcpy(__wrap_malloc(strlen(text) + 1), text);
}
