#include "base/arena.h"

#include <stdio.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
static constexpr size_t RED_ZONE = 8;
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
static constexpr size_t RED_ZONE = 0;
#endif

static constexpr size_t FIRST_BLOCK = 16 << 10;
static constexpr size_t LARGEST_BLOCK = 1 << 20;

typedef struct Block {
  struct Block *earlier;
  size_t size;
  char bytes[];
} Block;

typedef struct Adopted {
  struct Adopted *earlier;
  void *object;
  GDestroyNotify destroy;
} Adopted;

struct Arena {
  Block *block;
  size_t used; // of `block`
  size_t total;
  Adopted *adopted;
};

static void add_block(Arena *arena, size_t size) {
  Block *block = g_malloc(sizeof *block + size);
  *block = (Block){.earlier = arena->block, .size = size};
  ASAN_POISON_MEMORY_REGION(block->bytes, size);
  arena->block = block;
  arena->used = 0;
}

Arena *arena_create() {
  Arena *arena = g_new0(Arena, 1);
  add_block(arena, FIRST_BLOCK);
  return arena;
}

void arena_clear(Arena *arena) {
  for (; arena->adopted; arena->adopted = arena->adopted->earlier)
    arena->adopted->destroy(arena->adopted->object);
  while (arena->block->earlier) {
    Block *block = arena->block;
    arena->block = block->earlier;
    g_free(block);
  }
  ASAN_POISON_MEMORY_REGION(arena->block->bytes, arena->block->size);
  arena->used = arena->total = 0;
}

void arena_free(Arena *arena) {
  if (!arena)
    return;
  arena_clear(arena);
  g_free(arena->block);
  g_free(arena);
}

size_t arena_size(const Arena *arena) {
  return arena->total;
}

static void *reserve(Arena *arena, size_t size) {
  size_t padded = ((size + 7) & ~(size_t)7) + RED_ZONE;
  if (padded > arena->block->size - arena->used)
    add_block(arena, MAX(padded, MIN(2 * arena->block->size, LARGEST_BLOCK)));
  void *bytes = arena->block->bytes + arena->used;
  arena->used += padded;
  arena->total += padded;
  ASAN_UNPOISON_MEMORY_REGION(bytes, size);
  return bytes;
}

void *arena_allocate(Arena *arena, size_t size) {
  return memset(reserve(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = reserve(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = reserve(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list values) {
  g_autofree char *text = g_strdup_vprintf(format, values);
  return arena_text(arena, text, strlen(text));
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *text = arena_vprintf(arena, format, values);
  va_end(values);
  return text;
}

void *arena_adopt(Arena *arena, void *object, GDestroyNotify destroy) {
  Adopted *adopted = arena_new(arena, Adopted, 1);
  *adopted = (Adopted){arena->adopted, object, destroy};
  arena->adopted = adopted;
  return object;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t size) {
  if (count & (count - 1))
    return items;
  void *larger = reserve(arena, (count ? 2 * count : 1) * size);
  return count ? memcpy(larger, items, count * size) : larger;
}

GHashTable *arena_table(Arena *arena) {
  return arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_direct_table(Arena *arena) {
  return arena_adopt(arena, g_hash_table_new(nullptr, nullptr), (GDestroyNotify)g_hash_table_unref);
}
