/* Most of the engine's memory never changes once the rules are loaded. It is frozen into a base: a file in
 * memory, mapped copy-on-write over the static data and the start of the arena. The kernel's page map then
 * tells which pages have been written since, and a snapshot holds only those. Where the page map cannot be
 * read, every page counts as written, which is slower and just as right.
 *
 * Pages are numbered through the static data and on into the arena. Python owns the bases and snapshots. */
#include "snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "arena.h"
#include "guard.h"
#include "sanitizer.h"

#define PAGE_PRESENT (1ULL << 63)
#define PAGE_SWAPPED (1ULL << 62)
#define PAGE_OF_FILE (1ULL << 61)

struct base {
  uint64_t serial; /* Descriptors are reused; serials are not. */
  int file;
  size_t pages;
};

struct snapshot {
  struct base base;
  size_t count;
  uint32_t pages[]; /* Ascending, and followed by their contents. */
};

/* What must outlive a restore, and so lies in neither the static data nor the arena. */
static struct {
  struct base base;
  const char *frozen; /* The base as it was frozen. */
  uint64_t serials;
  const struct snapshot *mark;
  size_t changed_count;
  uint32_t *changed;
  uint64_t *page_map;
} *live;

static size_t page_size;
static char *statics;
static size_t static_pages;

void *__real_calloc(size_t count, size_t each);

static size_t pages_for(size_t bytes)
{
  return (bytes + page_size - 1) / page_size;
}

static size_t pages_in_use(void)
{
  return static_pages + pages_for(arena_used());
}

static char *page_at(size_t page)
{
  return page < static_pages ? statics + page * page_size : arena_start() + (page - static_pages) * page_size;
}

static size_t contents_offset(size_t count)
{
  return (sizeof(struct snapshot) + count * sizeof(uint32_t) + 63) / 64 * 64;
}

/* Finds the segment that holds our variables, less the part that the dynamic linker made read-only. */
static int find_statics(struct dl_phdr_info *library, size_t size, void *unused)
{
  uintptr_t inside = (uintptr_t) &statics, low = 0, high = 0, read_only_end = 0;

  (void) size, (void) unused;
  for (int i = 0; i < library->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
    uintptr_t start = library->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;

    if (segment->p_type == PT_LOAD && start <= inside && inside < end) {
      low = start;
      high = end;
    } else if (segment->p_type == PT_GNU_RELRO) {
      read_only_end = end;
    }
  }
  if (high == 0) {
    return 0;
  }
  statics = (char *) ((low > read_only_end ? low : read_only_end) / page_size * page_size);
  static_pages = pages_for(high - (uintptr_t) statics);
  return 1;
}

static bool read_all(int file, void *to, size_t size, off_t offset)
{
  return pread(file, to, size, offset) == (ssize_t) size;
}

static bool write_all(int file, const char *from, size_t size)
{
  for (ssize_t written = 0; size > 0; from += written, size -= written) {
    if ((written = write_pages(file, from, size)) < 0) {
      return false;
    }
  }
  return true;
}

/* Opens the map anew each time, because after a fork an old descriptor would describe the parent. */
static void read_page_map(void)
{
  size_t entry = sizeof *live->page_map, arena_pages = live->base.pages - static_pages;
  int map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);

  if (map < 0 || !read_all(map, live->page_map, static_pages * entry, (uintptr_t) statics / page_size * entry)
      || !read_all(map, live->page_map + static_pages, arena_pages * entry,
                   (uintptr_t) arena_start() / page_size * entry)) {
    for (size_t page = 0; page < live->base.pages; page++) {
      live->page_map[page] = PAGE_PRESENT;
    }
  }
  if (map >= 0) {
    close(map);
  }
}

static bool differs_from_base(size_t page)
{
  uint64_t entry = live->page_map[page];
  bool written = (entry & (PAGE_PRESENT | PAGE_SWAPPED)) && !(entry & PAGE_OF_FILE);

  return written && compare_pages(page_at(page), live->frozen + page * page_size, page_size) != 0;
}

static bool map_over(char *address, size_t pages, int file, size_t first_page)
{
  int flags = MAP_FIXED | MAP_PRIVATE | (file < 0 ? MAP_ANONYMOUS | MAP_NORESERVE : 0);

  return pages == 0
         || mmap(address, pages * page_size, PROT_READ | PROT_WRITE, flags, file, first_page * page_size)
                != MAP_FAILED;
}

/* Makes the engine's memory equal to `base`, and gives back whatever the arena held beyond it. */
static bool switch_base(struct base base)
{
  size_t arena_pages = base.pages - static_pages;
  const char *frozen = mmap(NULL, base.pages * page_size, PROT_READ, MAP_SHARED, base.file, 0);

  if (frozen == MAP_FAILED) {
    return false;
  }
  if (live->frozen != NULL) {
    munmap((void *) live->frozen, live->base.pages * page_size);
  }
  live->frozen = frozen;
  live->base = base;
  if (map_over(statics, static_pages, base.file, 0) && map_over(arena_start(), arena_pages, base.file, static_pages)
      && map_over(page_at(base.pages), pages_for(arena_capacity()) - arena_pages, -1, 0)) {
    return true;
  }
  live->base.serial = 0;
  return false;
}

/* Call once, before anything else. Returns 0, or -1 with errno set. */
CR_EXPORT int cr_open(void)
{
  page_size = sysconf(_SC_PAGESIZE);
  dl_iterate_phdr(find_statics, NULL);
  if (!arena_reserve()) {
    return -1;
  }
  size_t most = static_pages + pages_for(arena_capacity());
  bool opened = (live = __real_calloc(1, sizeof *live)) && (live->changed = __real_calloc(most, sizeof *live->changed))
                && (live->page_map = __real_calloc(most, sizeof *live->page_map));

  return opened ? 0 : -1;
}

/* Makes the present state the base of later snapshots. Returns its descriptor, which the caller closes once
 * those snapshots are gone, or -1 with errno set. */
CR_EXPORT int cr_freeze(void)
{
  struct base base = {++live->serials, memfd_create("civreader", MFD_CLOEXEC), pages_in_use()};

  if (base.file < 0) {
    return -1;
  }
  arena_seal();
  if (write_all(base.file, statics, static_pages * page_size)
      && write_all(base.file, arena_start(), (base.pages - static_pages) * page_size) && switch_base(base)) {
    return base.file;
  }
  close(base.file);
  return -1;
}

/* Finds what has changed. Returns the bytes that cr_snapshot, called next, will fill. */
CR_EXPORT size_t cr_snapshot_size(void)
{
  size_t pages = pages_in_use();

  read_page_map();
  live->changed_count = 0;
  for (size_t page = 0; page < pages; page++) {
    if (page >= live->base.pages || differs_from_base(page)) {
      live->changed[live->changed_count++] = page;
    }
  }
  return contents_offset(live->changed_count) + live->changed_count * page_size;
}

CR_EXPORT void cr_snapshot(struct snapshot *snapshot)
{
  char *contents = (char *) snapshot + contents_offset(live->changed_count);

  snapshot->base = live->base;
  snapshot->count = live->changed_count;
  for (size_t i = 0; i < snapshot->count; i++) {
    snapshot->pages[i] = live->changed[i];
    copy_page(contents + i * page_size, page_at(live->changed[i]), page_size);
  }
}

/* Returns 0, or -1 with errno set. */
CR_EXPORT int cr_restore(const struct snapshot *snapshot)
{
  const char *contents = (const char *) snapshot + contents_offset(snapshot->count);
  bool new_base = snapshot->base.serial != live->base.serial;

  if (!new_base) {
    read_page_map();
    for (size_t page = 0, next = 0; page < live->base.pages; page++) {
      if (next < snapshot->count && snapshot->pages[next] == page) {
        next++;
      } else if (differs_from_base(page)) {
        copy_page(page_at(page), live->frozen + page * page_size, page_size);
      }
    }
  } else if (!switch_base(snapshot->base)) {
    return -1;
  }
  for (size_t i = 0; i < snapshot->count; i++) {
    copy_page(page_at(snapshot->pages[i]), contents + i * page_size, page_size);
  }
  arena_poison(new_base);
  return 0;
}

/* Names the snapshot that restore_mark goes back to. The caller keeps it alive. */
CR_EXPORT void cr_mark(const struct snapshot *snapshot)
{
  live->mark = snapshot;
}

bool restore_mark(void)
{
  return live->mark != NULL && cr_restore(live->mark) == 0;
}
