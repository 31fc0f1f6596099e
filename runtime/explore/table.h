// Hash tables that number what is put in them: 0, 1, 2 and so on. Both probe linearly, keep each
// entry's hash beside its number, and are at most half full. Finding is safe on many threads.
#pragma once

#include "runtime/vm/value.h"

#include <string.h>

constexpr uint32_t TABLE_ABSENT = UINT32_MAX;

// Sets item `count` of an array from g_malloc that has only ever grown through this macro.
#define array_push(array, count, ...)                                                              \
  ((array) = (count) & ((count) - 1)                                                               \
                 ? (array)                                                                         \
                 : g_realloc_n(array, (count) ? 2 * (size_t)(count) : 1, sizeof *(array)),         \
   (array)[count] = (__VA_ARGS__))

typedef struct {
  uint32_t hash;
  uint32_t entry; // its number plus one, so that zeroed memory is empty
} Slot;

typedef struct {
  Slot *slots;
  uint32_t mask;
} Slots;

// ---- Rows: keys that all have the same number of words

typedef struct {
  uint32_t width, count;
  uint64_t *words;
  Slots index;
} Rows;

void rows_init(Rows *rows, uint32_t width);
void rows_clear(Rows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rows, rows_clear)

size_t rows_size(const Rows *rows);

// Adding a row may move all rows.
static inline const uint64_t *rows_at(const Rows *rows, uint32_t number) {
  return rows->words + (size_t)number * rows->width;
}

static inline uint32_t rows_hash(const Rows *rows, const uint64_t *key) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < rows->width; i++) {
    hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return (hash * 0xD6E8FEB86659FD93) >> 32;
}

static inline void rows_prefetch(const Rows *rows, uint32_t hash) {
  __builtin_prefetch(&rows->index.slots[hash & rows->index.mask]);
}

static inline uint32_t rows_find(const Rows *rows, const uint64_t *key, uint32_t hash) {
  for (uint32_t place = hash;; place++) {
    Slot slot = rows->index.slots[place & rows->index.mask];
    if (!slot.entry)
      return TABLE_ABSENT;
    if (slot.hash != hash)
      continue;
    const uint64_t *row = rows_at(rows, slot.entry - 1);
    uint32_t same = 0;
    while (same < rows->width && row[same] == key[same])
      same++;
    if (same == rows->width)
      return slot.entry - 1;
  }
}

// Adds a key that is absent.
uint32_t rows_add(Rows *rows, const uint64_t *key, uint32_t hash);

// Finds the key, or gives TABLE_ABSENT.
uint32_t rows_look_up(const Rows *rows, const uint64_t *key);

// Finds the key, or else adds it.
uint32_t rows_number(Rows *rows, const uint64_t *key);

// ---- Pools: values

typedef struct Pool {
  uint32_t count;
  Value *values;
  Slots index;
  Arena *arena;       // holds the copies
  struct Pool *parts; // holds the items of its collections, each once; or null
} Pool;

void pool_init(Pool *pool, Arena *arena, Pool *parts);
void pool_clear(Pool *pool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pool, pool_clear)

// Without what is in the arena.
size_t pool_size(const Pool *pool);

uint32_t pool_find(const Pool *pool, Value value);

// Finds the value, or else adds a copy of it.
uint32_t pool_number(Pool *pool, Value value);
